"""The prompts, and the questions for each weakness. The auditor's own files override ours."""

from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.cwe import family, parse_cwe
from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.core.vocabulary import Lane
from sekterm.library.bundled import bundled
from sekterm.library.documents import parse_yaml

_QUESTIONS = "questions.yaml"
_DEFAULT = "default"


class Prompts(Struct, frozen=True):
    texts: dict[str, str]
    questions: dict[str, tuple[str, ...]]
    """By lane, by CWE number, and `default`."""

    def digest(self, name: str) -> str:
        return blake2b(self.texts[name].encode(), digest_size=4).hexdigest()

    def questions_for(self, candidate: Candidate) -> tuple[str, ...]:
        cwe = candidate.cwe or 0
        keys = (candidate.lane.value, str(cwe), str(family(cwe)), _DEFAULT)
        return next(self.questions[key] for key in keys if key in self.questions)


def load_prompts(library: Path) -> Prompts:
    """In the user's `library`, a prompt replaces ours whole, and questions do so by weakness."""
    own = library / "prompts"
    texts = {file.stem: _read(file) for file in sorted(bundled("prompts").glob("*.md"))}
    for file in sorted(own.glob("*.md")):
        if file.stem not in texts:
            raise InputError(f"{file} overrides no prompt. The prompts are {', '.join(texts)}.")
        texts[file.stem] = _read(file)
    questions = _questions(bundled("prompts") / _QUESTIONS)
    if (own / _QUESTIONS).exists():
        questions |= _questions(own / _QUESTIONS)
    return Prompts(texts, questions)


def _read(file: Path) -> str:
    text = read_given(file).strip()
    if not text:
        raise InputError(f"{file} is empty. Write the prompt, or delete the file.")
    return text


def _questions(file: Path) -> dict[str, tuple[str, ...]]:
    text = _read(file)
    try:
        rows = msgspec.convert(parse_yaml(text, typed=False), dict[str, tuple[str, ...]])
        return {_key(key): questions for keys, questions in rows.items() for key in keys.split(",")}
    except (msgspec.ValidationError, InputError) as error:
        raise InputError(
            f"{file}: {error}\nWrite each entry as a CWE number with a list of questions."
        ) from error


def _key(typed: str) -> str:
    word = typed.strip().lower()
    return word if word in (_DEFAULT, *Lane) else str(parse_cwe(word))
