import re

from sekterm.languages.imports import Layout


def layout_of(files, namespaces=()):
    def finds(path, pattern):
        return bool(re.search(pattern, files[path]))

    return Layout(frozenset(files), frozenset(namespaces), files.__getitem__, finds)
