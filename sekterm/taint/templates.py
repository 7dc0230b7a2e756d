"""The templates that a render call can mean, and what they write without escaping."""

from collections.abc import Sequence
from functools import cached_property

from sekterm.core.files import TreeFile
from sekterm.graph.texts import Texts
from sekterm.matchers.templates import TemplateOutput, unescaped_outputs

_LANGUAGES = ("html", "template", "php")
_MOST_NAMESAKES = 4


class Templates:
    def __init__(self, files: Sequence[TreeFile], texts: Texts, escaping: bool = True) -> None:
        self._escaping = escaping
        self._files = [file for file in files if file.language in _LANGUAGES and not file.skipped]
        self._texts = texts
        self._outputs: dict[str, list[TemplateOutput]] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[TreeFile]]:
        """Code names a template by the end of its path, with or without its suffixes."""
        found: dict[str, list[TreeFile]] = {}
        for file in self._files:
            *folders, name = file.path.split("/")
            for start in range(len(folders) + 1):
                for last in dict.fromkeys((name, name.partition(".")[0])):
                    found.setdefault("/".join((*folders[start:], last)), []).append(file)
        return found

    def outputs(self, name: str) -> list[TemplateOutput]:
        if name not in self._outputs:
            plain = name.lstrip("./")
            files = self._by_name.get(plain) or self._by_name.get(plain.replace(".", "/"), [])
            self._outputs[name] = [
                output
                for file in sorted(files, key=lambda file: file.path.count("/"))[:_MOST_NAMESAKES]
                for output in unescaped_outputs(file, self._texts.read(file.path), self._escaping)
            ]
        return self._outputs[name]
