import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.errors import InputError
from sekterm.core.files import Role, Scope
from sekterm.workspace import walk
from sekterm.workspace.access import MAX_FILE_BYTES
from sekterm.workspace.names import spell, system_name
from sekterm.workspace.tree import Workspace

MANY = range(walk.SMALL_FOLDER + 1)


def listing(root, **scope):
    return {file.path: file.skipped for file in Workspace(root).files(Scope(**scope))}


def test_hidden_and_ignored_files_are_listed_in_order(make_tree):
    root = make_tree({".gitignore": "*\n", ".env": "A=1", "b/a.py": "", ".github/x.yml": ""})
    assert list(listing(root).items()) == [
        (path, "") for path in (".env", ".github/x.yml", ".gitignore", "b/a.py")
    ]


def test_what_cannot_be_read_is_listed_with_its_reason(make_tree, tmp_path):
    root = make_tree({"a.py": "x", "logo.PNG": "x", "blob": b"\x7fELF\0\0", "big.py": ""})
    (tmp_path / "secret.py").write_text("outside")
    os.truncate(root / "big.py", MAX_FILE_BYTES + 1)
    os.mkfifo(root / "pipe.py")
    links = {"out.py": "../secret.py", "up": "..", "loop": "loop", "gone": "x", "in.py": "a.py"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    assert listing(root) == {
        "a.py": "",
        "big.py": "too large: over the limit of 20 MB",
        "blob": "binary file",
        "gone": "a broken or looping link",
        "in.py": "a link to a.py; not followed",
        "logo.PNG": "binary file",
        "loop": "a broken or looping link",
        "out.py": "a link that leads out of the tree; not followed",
        "pipe.py": "a named pipe (FIFO), not a regular file",
        "up": "a link that leads out of the tree; not followed",
    }
    refused = [*links, "big.py", "pipe.py", "up/secret.py", "../secret.py", "", "a\0", "none.py"]
    for path in [*refused, str(tmp_path / "secret.py")]:
        with pytest.raises(InputError):
            Workspace(root).read(path)


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read everything")
def test_an_unreadable_file_or_folder_does_not_stop_the_walk(make_tree):
    root = make_tree({"a.py": "", "b.py": "", "c/d.py": ""})
    for name in ("b.py", "c"):
        (root / name).chmod(0)
    denied = "unreadable: Permission denied"
    assert listing(root) == {"a.py": "", "b.py": denied, "c/": denied}
    (root / "c").chmod(0o700)


def test_a_missing_root_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere: No such file"):
        Workspace(tmp_path / "nowhere")


def test_one_file_is_a_tree_without_its_neighbours(make_tree):
    workspace = Workspace(make_tree({"a.py": "x = 1\r\ny\x0c = 2", "b.py": ""}) / "a.py")
    assert [file.path for file in workspace.files()] == ["a.py"]
    assert workspace.lines("a.py") == ["x = 1", "y\x0c = 2"]
    with pytest.raises(InputError):
        workspace.read("b.py")


def test_every_name_is_valid_unicode_and_reads_its_own_file(make_tree):
    names = [os.fsdecode(b"caf\xe9.py"), "caf\ufffdE9.py", "café [1] 50%#.py", "a\\b\n.py"]
    workspace = Workspace(make_tree({name: str(index) for index, name in enumerate(names)}))
    paths = [file.path.encode().decode() for file in workspace.files()]
    assert sorted(map(workspace.read, paths)) == ["0", "1", "2", "3"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([b"\xe9", b"\xef\xbf\xbd", b"E9", b"\xc3", b"\xa9", b"a"])))
def test_spelling_a_name_can_be_reversed(pieces):
    name = b"".join(pieces)
    assert os.fsencode(system_name(spell(name).encode().decode())) == name


def test_the_scope_skips_with_a_reason(make_tree):
    root = make_tree({"app/a.py": "", "app/old/b.py": "", "c.py": ""})
    assert listing(root, include=("./app",), exclude=("old/",)) == {
        "app/a.py": "",
        "app/old/b.py": "out of scope: excluded",
        "c.py": "out of scope: not included",
    }
    with pytest.raises(InputError, match="glob"):
        listing(root, include=("!",))


def test_a_large_installed_folder_is_one_row_unless_asked_for(make_tree):
    files = {f"env/lib/m{number}.py": "" for number in MANY} | {"env/pyvenv.cfg": ""}
    root = make_tree(files | {"node_modules/small/index.js": ""})
    assert list(listing(root)) == ["env/", "node_modules/small/index.js"]
    assert "installed dependencies" in listing(root)["env/"]
    assert listing(root, all_files=True)["env/lib/m0.py"] == ""
    assert listing(root, include=("env/lib",))["env/lib/m0.py"] == ""


def test_a_tracked_file_is_listed_wherever_it_is(make_repository, make_tree):
    make_repository({".gitignore": "*", "node_modules/a/kept.js": "", "app.py": ""})
    root = make_tree({f"node_modules/a/m{number}.js": "" for number in MANY})
    files = {file.path: file for file in Workspace(root).files()}
    assert list(files) == [".gitignore", "app.py", "node_modules/", "node_modules/a/kept.js"]
    assert files["node_modules/a/kept.js"].role is Role.VENDORED
    with pytest.raises(InputError):
        Workspace(root).read(".git/config")


def test_limits_on_depth_and_count(make_tree, monkeypatch):
    root = make_tree({"d/" * (walk.MAX_DEPTH + 1) + "a.py": "", "a.py": "", "b.py": ""})
    assert "nested more than 100" in listing(root)["d/" * (walk.MAX_DEPTH + 1)]
    monkeypatch.setattr(walk, "MAX_FILES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        listing(root)
