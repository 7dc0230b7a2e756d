import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.workspace.changes import changed_ranges, changes_since
from sekterm.workspace.git import GitFacts, git_facts
from sekterm.workspace.tree import Workspace

FIVE = "a\nb\nc\nd\ne\n"


def changed(root, ref="main"):
    return changes_since(Workspace(root), ref).lines


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:token@example.invalid/team/shop.git", "https://example.invalid/team/shop.git"),
        ("git@example.invalid:shop.git", "example.invalid:shop.git"),
    ],
)
def test_facts_hold_no_credentials(make_repository, git, url, shown):
    root = make_repository({"a.py": ""})
    git(root, "remote", "add", "origin", url)
    assert git_facts(root) == GitFacts("main", git(root, "rev-parse", "HEAD"), shown)
    assert git_facts(root).name == "shop"


def test_a_folder_that_an_outer_repository_does_not_track_has_no_facts(make_repository):
    drop = make_repository({"a.py": "", ".gitignore": "drop"}) / "drop"
    drop.mkdir()
    assert git_facts(drop) == GitFacts()
    with pytest.raises(InputError, match="ignores this folder"):
        changed(drop)


def test_changes_cover_commits_edits_and_new_files(make_repository, make_tree, git):
    files = dict.fromkeys(["committed.py", "edited.py", "cut.py", "crlf.py", "same.py"], FIVE)
    root = make_repository(files | {".gitignore": "local.py\n"})
    git(root, "branch", "feature")
    make_tree({"same.py": "moved on\n"})
    git(root, "commit", "-am", "Main moves on")
    git(root, "switch", "feature")
    make_tree({"committed.py": "a\nB\nc\nd\nE\n"})
    git(root, "commit", "-am", "Change")
    git(root, "update-index", "--assume-unchanged", "edited.py")
    make_tree({"edited.py": "a\nb\nx\ny\nc\nd\ne\n", "cut.py": "a\nb\nd\ne\n", "local.py": "x"})
    make_tree({"crlf.py": FIVE.replace("\n", "\r\n"), "new/é.py": "x\ny\n"})
    changes = changes_since(Workspace(root), "main")
    assert changes.lines == {
        "committed.py": ((2, 2), (5, 5)),
        "cut.py": ((2, 3),),
        "edited.py": ((3, 4),),
        "new/é.py": ((1, 2),),
    }
    assert changes.touches(Location("edited.py", 1, end_line=3))
    assert not changes.touches(Location("edited.py", 5))


def test_a_folder_of_a_worktree(make_repository, git, tmp_path):
    root = make_repository({"api/a.py": FIVE, "web/b.py": FIVE})
    git(root, "worktree", "add", "-b", "topic", tmp_path / "linked")
    for path in ("api/a.py", "web/b.py"):
        (tmp_path / "linked" / path).write_text(FIVE + "f\n")
    assert git_facts(tmp_path / "linked/api").branch == "topic"
    assert changed(tmp_path / "linked/api") == {"a.py": ((6, 6),)}


def test_edits_in_a_submodule_count_and_so_does_all_of_one_that_moved(make_repository, git):
    library, root = make_repository({"a.py": FIVE, "b.py": FIVE}, "lib"), make_repository({"c": ""})
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", library, "lib")
    git(root, "commit", "-m", "Add")
    assert changed(root) == {}
    (root / "lib/a.py").write_text(FIVE + "f\n")
    assert changed(root) == {"lib/a.py": ((6, 6),)}
    git(root / "lib", "commit", "-am", "Move on")
    assert changed(root) == {"lib/a.py": ((1, 6),), "lib/b.py": ((1, 5),)}


@pytest.mark.parametrize(("option", "first"), [("--filter=blob:none", 1), ("--depth=1", 6)])
def test_a_partial_or_shallow_clone_is_compared_with_what_it_has(
    make_repository, git, tmp_path, option, first
):
    root = make_repository({"a.py": FIVE, "b.py": "same\n"})
    git(root, "config", "uploadpack.allowFilter", "true")
    git(root, "switch", "-c", "topic")
    (root / "a.py").write_text(FIVE + "f\n")
    git(root, "commit", "-am", "Change")
    git(tmp_path, "clone", option, "--no-single-branch", root.as_uri(), "clone")
    assert changed(tmp_path / "clone", "origin/main") == {"a.py": ((first, 6),)}


def test_a_branch_with_no_commit_and_a_tag_of_its_name(make_repository, git):
    root = make_repository({"a.py": FIVE})
    git(root, "tag", "main")
    assert git_facts(root).branch == "main"
    git(root, "checkout", "--orphan", "fresh")
    (root / "a.py").write_text(FIVE + "f\n")
    assert git_facts(root) == GitFacts("fresh")
    assert changed(root) == {"a.py": ((6, 6),)}


def test_bad_refs_and_plain_folders_are_refused(make_repository, make_tree):
    root = make_repository({"a.py": ""})
    for ref in ("nowhere", "--output=x", ""):
        with pytest.raises(InputError, match="knows no commit"):
            changed(root, ref)
    with pytest.raises(InputError, match="needs a git repository"):
        changed(make_tree({"a.py": ""}, name="plain"))


def test_nothing_that_the_repository_names_is_run(make_repository, git, tmp_path, monkeypatch):
    marker = tmp_path / "ran"
    root = make_repository(
        {
            "a.py": FIVE,
            "lost.py": "lost\n",
            ".gitattributes": "* filter=x diff=x\n",
            "git": f"#!/bin/sh\necho > {marker}\n",
        }
    )
    script = root / "git"
    script.chmod(0o755)
    blob = git(root, "rev-parse", "HEAD:lost.py")
    (root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    commands = "core.fsmonitor core.pager core.sshCommand diff.external diff.x.textconv"
    commands += " filter.x.clean filter.x.smudge filter.x.process remote.origin.uploadpack"
    hostile = dict.fromkeys(commands.split(), script) | {
        "remote.origin.url": root,
        "remote.origin.promisor": "true",
        "protocol.file.allow": "always",
        "core.worktree": tmp_path,
    }
    for key, value in hostile.items():
        git(root, "config", key, value)
    (root / "a.py").write_text(FIVE + "f\n")
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", f".:{root}:{os.environ['PATH']}")
    before = {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    assert git_facts(root).branch == "main"
    assert changed(root)["a.py"] == ((6, 6),)
    assert not marker.exists()
    assert {path: path.stat().st_mtime_ns for path in root.rglob("*")} == before


def test_a_fifo_in_place_of_the_configuration_blocks_nothing(make_repository):
    root = make_repository({"a.py": ""})
    (root / ".git/config").unlink()
    os.mkfifo(root / ".git/config")
    assert git_facts(root) == GitFacts()


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abcd"), min_size=1))
def test_lines_outside_the_ranges_were_there_before(old, new):
    ranges = changed_ranges(old, new)
    marked = {line for first, last in ranges for line in range(first, last + 1)}
    remaining = iter(old)
    assert all(text in remaining for line, text in enumerate(new, 1) if line not in marked)
    assert marked <= set(range(1, len(new) + 1))
    assert bool(ranges) == (old != new)
