"""What a language says about names that cross files. Subclasses never import a parser."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from msgspec import Struct


class Layout(Struct, frozen=True):
    """The tree, as far as import rules may look at it."""

    paths: frozenset[str]
    """Every file that can be read, manifests included."""
    namespaces: frozenset[str]
    """Every `Module.namespace` in this language."""
    read: Callable[[str], str]
    """A file's text; empty if it cannot be read."""
    finds: Callable[[str, str], bool]
    """Whether a file has a pattern. Unlike its text, that outlasts most edits."""


class Imports:
    exports: ClassVar[str] = ""
    """If set, importing a module gives this top-level variable of it, not the module."""
    implicit: ClassVar[Sequence[str]] = ()
    """Packages whose names every file sees."""
    explicit_receiver: ClassVar[bool] = False
    """`Class.method(x)` passes `x` as the receiver."""
    overloads: ClassVar[bool] = False
    """Methods of one name differ in their parameters, and a lambda is called through one."""
    prototypes: ClassVar[bool] = False
    """Functions construct objects, and a computed key can reach a shared prototype."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.broken: set[str] = set()
        """The manifests that were consulted, and could not be parsed."""

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        """The paths or namespaces that a specifier names; none if it is a library."""
        raise NotImplementedError

    def child(self, place: str, name: str) -> Sequence[str]:
        """The submodule that `name` reaches on a path or namespace that `locate` gave."""
        return ()

    def library_name(self, specifier: str) -> str:
        """The name by which models know a library."""
        return specifier

    def shared(self, name: str) -> bool:
        """Whether a top-level name is visible throughout its namespace."""
        return True

    def published(self, path: str) -> bool:
        """Whether the file is part of the public interface of a package made to be published."""
        return False


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one above it as far as the root, which is empty."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""
