"""Check a model's examples: each line marked `flow: KIND` is reported, and no other line is."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Threat
from sekterm.graph.texts import Texts
from sekterm.ir.build import build_unit
from sekterm.languages.imports import Layout
from sekterm.languages.registry import FRONT_ENDS, imports_of, lower
from sekterm.library.models import Model, Models, bundled_models
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import check
from sekterm.taint.results import flow_candidates, rule_of, setting_candidates
from sekterm.taint.templates import Templates
from sekterm.workspace.tree import Workspace

_MARK = re.compile(r"\bflow: *([\w-]+(?:, *[\w-]+)*)")
FILE_NAMES = {
    "python": "app.py",
    "javascript": "app.js",
    "java": "App.java",
    "go": "app.go",
    "php": "app.php",
}
_NO_MODELS = Models(())


def analyse(
    program: Mapping[str, str],
    own: Models = _NO_MODELS,
    threats: tuple[Threat, ...] = tuple(Threat),
) -> list[Candidate]:
    """The flows in a small program of the auditor's own."""
    found: list[Candidate] = []
    for analysis in analyses(program, own):
        solver, _ = analysis.solve(threats)
        found += [*flow_candidates(analysis, solver), *setting_candidates(analysis)]
    return found


def analyses(program: Mapping[str, str], own: Models = _NO_MODELS) -> Iterator[Analysis]:
    """One for each of its languages. Its files last until the iterator ends."""
    with TemporaryDirectory() as folder:
        for path, text in program.items():
            if Path(path).is_absolute() or ".." in Path(path).parts:
                raise InputError(f"the example's file name {path} leaves its folder")
            (Path(folder) / path).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / path).write_bytes(text.encode())
        workspace = Workspace(Path(folder))
        files, texts = workspace.files(), Texts(workspace, str)
        for language in FILE_NAMES:
            units = {}
            for file in files:
                if FRONT_ENDS.get(file.language) == language:
                    source = texts.read(file.path).encode()
                    units[file.path] = build_unit(
                        lower(source, file.path, file.language), len(source)
                    )
            if units:
                namespaces = frozenset(unit.namespace for unit in units.values()) - {""}
                imports = imports_of(
                    language, Layout(frozenset(program), namespaces, texts.read, texts.finds)
                )
                outputs = Templates(files, texts).outputs
                yield Analysis(language, units, imports, texts, outputs, own)


def mismatches(program: Mapping[str, str], own: Models = _NO_MODELS) -> list[str]:
    expected = {
        (path, number, rule_of(kind.strip()))
        for path, text in program.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (mark := _MARK.search(line))
        for kind in mark[1].split(",")
    }
    found = {(c.location.path, c.location.line, c.rule) for c in analyse(program, own)}
    faults = []
    for path, line, rule in sorted(expected ^ found):
        outcome = "reported" if (path, line, rule) in found else "not reported"
        code = program[path].split("\n")[line - 1].strip()
        faults.append(f"{path}:{line}: {rule} was {outcome}: {code}")
    return faults


def every_bundled_model() -> list[Model]:
    models = (model for language in FILE_NAMES for model in bundled_models(language))
    return list({model.path: model for model in models}.values())


def failures(model: Model, own: Models = _NO_MODELS) -> Iterator[str]:
    """What is wrong with a model. `own` holds all of the auditor's models."""
    content = model.content
    language = content.language or model.path.parent.name
    defined = [*bundled_models(language), *own.models, model]
    try:
        check(content, {name for each in defined for name in each.content.kinds})
        for number, example in enumerate(content.examples, 1):
            name = FILE_NAMES.get(language, FILE_NAMES["python"])
            program = {name: example} if isinstance(example, str) else example
            yield from (f"example {number}, {each}" for each in mismatches(program, own))
    except InputError as error:
        yield str(error)
