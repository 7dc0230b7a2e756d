"""Gemfile.lock."""

import re
from collections.abc import Iterator

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.manifest import Manifest

# What follows a dash is the platform, as in `nokogiri (1.13.0-x86_64-linux)`.
_GEM = re.compile(r" {4}(\S+) \(([^-)]+)(?:-[^)]*)?\)\s*")
_SECTION = re.compile(r"[A-Z][A-Z ]*")


def read_gemfile_lock(manifest: Manifest) -> Iterator[Package]:
    section = ""
    for number, line in enumerate(split_lines(manifest.text), 1):
        if line.strip() and not line.startswith((" ", "#")):
            section = line.strip()
            if not _SECTION.fullmatch(section):
                raise ValueError(f"line {number} begins no section")
        elif section in ("GEM", "GIT") and (gem := _GEM.fullmatch(line)):
            yield Package(Ecosystem.RUBYGEMS, gem[1], gem[2], number)
