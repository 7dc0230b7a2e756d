"""An open project: its file, its tree and the user's settings."""

from contextlib import AbstractContextManager, ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.core.home import private_folder
from sekterm.core.projects import Details, normalise_name
from sekterm.core.settings import Settings, load_settings
from sekterm.store import decisions
from sekterm.store.catalogue import Attachment, Catalogue
from sekterm.store.database import Store

if TYPE_CHECKING:
    from sekterm.llm.consent import Consents
    from sekterm.workspace.tree import Workspace


class NoProject(InputError):
    """The tree, the name or the file has no project yet."""


class Project:
    """Every operation takes one. It may be shared between threads."""

    def __init__(self, root: Path, settings: Settings, store: Store) -> None:
        self.root = root
        """The resolved folder, or file, under review."""
        self.settings = settings
        self.store = store
        self.resources = ExitStack()
        """What is released when the project closes."""

    @cached_property
    def workspace(self) -> Workspace:
        from sekterm.workspace.tree import Workspace

        return Workspace(self.root)

    @property
    def cache(self) -> Path:
        """The folder for what is derived from this project's code."""
        return private_folder(self.settings.home.project_cache(self.store.path))

    @property
    def consents(self) -> Consents:
        """The hosts that the user lets this project's code go to."""
        from sekterm.llm.consent import Consents

        return Consents(self.settings.home, str(self.store.path))

    @property
    def details(self) -> Details:
        return self.store.get("details", Details) or Details(name=self.store.path.stem)

    @property
    def name(self) -> str:
        return normalise_name(self.details.name) or "project"

    @property
    def attachment(self) -> Attachment:
        return Catalogue(self.settings.home).attachment(self.store.path) or Attachment(self.root)

    def attach(self, rule_folders: tuple[Path, ...] | None = None) -> None:
        """Remember this tree as the project's, with the rule folders that it is scanned with."""
        folders = self.attachment.rule_folders if rule_folders is None else rule_folders
        catalogue = Catalogue(self.settings.home)
        catalogue.attach(self.store.path, Attachment(self.root, folders))
        catalogue.prefer(self.store.path, self.root)

    def update(self, **changes: Any) -> Details:
        """Change fields of the project's details."""
        with self.store.write(durable=True):
            details = replace(self.details, **changes)
            self.store.put("details", details)
        return details

    def act(self, summary: str) -> AbstractContextManager[decisions.Batch]:
        """One action of the auditor's: committed as a whole, and undone as a whole."""
        return decisions.act(self.store, self.settings.auditor, summary)

    def close(self) -> None:
        self.resources.close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_project(
    root: Path | None,
    settings: Settings | None = None,
    *,
    name: str = "",
    db: Path | None = None,
    create: bool = True,
) -> Project:
    """Open the project of a tree, or the one that `name` or `db` gives.

    With no root, a named project uses the tree that it scanned last, and any other uses the
    working directory.
    """
    settings = settings or load_settings()
    catalogue = Catalogue(settings.home)
    file = db.expanduser().resolve() if db else catalogue.named(name) if name else None
    attached = catalogue.attachment(file) if file and root is None else None
    tree = attached.root if attached else _resolved(root or Path())
    file = file or catalogue.of_tree(tree)
    if file and file.exists():
        return Project(tree, settings, Store(file))
    if not create:
        subject = f"{file} does not exist" if db else f"There is no project for {name or tree}"
        raise NoProject(f"{subject}. Run `sekterm scan` to start one, or see `sekterm projects`.")

    with catalogue.locked():
        file = file or catalogue.of_tree(tree) or catalogue.unused(tree)
        private_folder(file.parent)
        if not file.exists():
            forget_project(settings, file)
        catalogue.attach(file, Attachment(tree))
        # Only a scan takes a tree from its project, so a mistyped name hides no audit.
        if catalogue.of_tree(tree) is None:
            catalogue.prefer(file, tree)
        # The file comes last, so that a full disk leaves none that no tree would find again.
        project = Project(tree, settings, Store(file))
        project.update(name=normalise_name(name or (tree.name if db else file.stem)))
    return project


def forget_project(settings: Settings, file: Path) -> None:
    """So that the next project with this file's name inherits neither trees nor consents."""
    from sekterm.llm.consent import Consents

    Catalogue(settings.home).forget(file)
    Consents(settings.home, str(file)).forget()


def _resolved(root: Path) -> Path:
    try:
        return root.expanduser().resolve(strict=True)
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot open {root}: {cause}. Give a folder or a file.") from error
