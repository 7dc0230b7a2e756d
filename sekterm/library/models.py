"""Read the library models that a tree needs."""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.library.bundled import bundled
from sekterm.library.documents import parse_yaml
from sekterm.library.model_schema import ModelFile
from sekterm.library.rules import pack_files

_OTHER_PACKS = {"rules", "checklist", "standards", "disabled_rules"}
"""Top-level keys of the other kinds of YAML that share the auditor's folders."""


class Model(Struct, frozen=True):
    path: Path
    content: ModelFile
    own: bool = False
    """It is the auditor's, not bundled."""


class Models(Struct, frozen=True):
    models: tuple[Model, ...]
    faults: tuple[str, ...] = ()

    def used_by(self, imported: Collection[str]) -> Models:
        """Those for the libraries among these import names, and those that always apply."""
        names = prefixes(imported)
        kept = (
            model
            for model in self.models
            if model.own or not model.content.packages or names & {*model.content.packages}
        )
        return Models(tuple(kept), self.faults)


@cache
def bundled_models(language: str) -> list[Model]:
    rules = bundled("rules")
    paths = [rules / "kinds.yaml", rules / "models" / "core.yaml"]
    paths += sorted((rules / "models" / language).glob("*.yaml"))
    return [model for path in paths if (model := _read(path, own=False))]


def own_models(folders: Iterable[Path]) -> Models:
    models, faults = [], []
    for path in (path for path in pack_files(folders) if path.suffix.lower() != ".toml"):
        try:
            if model := _read(path, own=True):
                models.append(model)
        except InputError as error:
            faults.append(str(error))
    return Models(tuple(models), tuple(faults))


def load_models(language: str, own: Models) -> Models:
    mine = (model for model in own.models if model.content.language in (None, language))
    return Models((*bundled_models(language), *mine))


def _read(path: Path, own: bool) -> Model | None:
    try:
        document = (
            parse_yaml(read_given(path)) if own else yaml.load(path.read_bytes(), yaml.CSafeLoader)
        )
        if document is None or (isinstance(document, dict) and _OTHER_PACKS & document.keys()):
            return None
        return Model(path, msgspec.convert(document, ModelFile), own)
    except (InputError, msgspec.ValidationError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"The model {path} was left out: {cause}.") from None


def prefixes(imported: Collection[str]) -> set[str]:
    """Each import name, and the packages that it is under."""
    cuts = {name[:end] for name in imported for end, mark in enumerate(name) if mark in "./\\"}
    return cuts | {*imported}
