"""Fill the offline OSV database, from files or by a download that the auditor asked for."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from sekterm.core.clock import today
from sekterm.core.dependencies import AdvisoryStock, Ecosystem
from sekterm.core.events import Progress
from sekterm.core.home import Home, private_folder
from sekterm.store import advisories

OSV_URL = "https://osv-vulnerabilities.storage.googleapis.com"


def status(home: Home) -> list[AdvisoryStock]:
    return advisories.stock(home.advisories)


def import_advisories(
    home: Home, paths: Sequence[Path], on_progress: Callable[[Progress], None]
) -> int:
    """Gives how many advisories were stored. If any file is malformed, none is."""
    from sekterm.library.osv import find_sources, read_advisories

    sources = chain.from_iterable(map(find_sources, paths))
    records = chain.from_iterable(read_advisories(source, on_progress) for source in sources)
    private_folder(home.advisories.parent)
    return advisories.add_advisories(home.advisories, records, today())


def update_advisories(
    home: Home, url: str, ecosystems: Sequence[Ecosystem], on_progress: Callable[[Progress], None]
) -> int:
    """With no ecosystem named: those that the database holds, or all for an empty one."""
    from sekterm.export.http import download

    wanted = ecosystems or [each.ecosystem for each in status(home)] or list(Ecosystem)
    with TemporaryDirectory(dir=private_folder(home.cache)) as folder:
        zips = {ecosystem: Path(folder, f"{ecosystem}.zip") for ecosystem in wanted}
        for ecosystem, file in zips.items():
            download(f"{url.rstrip('/')}/{ecosystem}/all.zip", file, on_progress)
        return import_advisories(home, list(zips.values()), on_progress)
