"""A project file is private, loses nothing, and is never trusted or overwritten blindly."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from sekterm.core.decisions import Topic
from sekterm.core.errors import InputError, StepError
from sekterm.store import decisions, schema
from sekterm.store.database import Store

WORDS = Topic("word", str)


def decide(store, **values):
    with decisions.act(store, "auditor", f"Set {', '.join(values)}") as batch:
        for subject, value in values.items():
            batch.set(WORDS, subject, value)


@pytest.fixture
def file(tmp_path):
    """A closed project that holds one decision."""
    with closing(Store(tmp_path / "p.db")) as store:
        decide(store, a="one")
    return store.path


@pytest.fixture
def store(file):
    with closing(Store(file)) as store:
        yield store


def tamper(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def test_undo_takes_back_whole_actions_in_turn_and_keeps_the_trail(store):
    decide(store, a="two", b="three")
    decide(store, b=None)
    assert decisions.current(store, WORDS) == {"a": "two"}
    assert decisions.undo(store, "reviewer").summary == "Set b"
    assert decisions.current(store, WORDS) == {"a": "two", "b": "three"}
    assert decisions.undo(store, "reviewer").subjects == ("a", "b")
    assert decisions.current(store, WORDS) == {"a": "one"}
    assert decisions.signed(store, WORDS)["a"].auditor == "auditor"
    assert [each.value for each in decisions.history(store, WORDS, "a")] == ["one", "two", "one"]
    decisions.undo(store, "reviewer")
    assert decisions.undo(store, "reviewer") is None
    assert decisions.current(store, WORDS) == {}


def test_an_action_that_changes_nothing_leaves_nothing_to_undo(store):
    decide(store, a="one", b=None)
    assert len(decisions.actions(store, 10)) == 1


def test_nested_actions_are_one_and_fail_as_one(store):
    with pytest.raises(InputError), decisions.act(store, "auditor", "Outer"):
        decide(store, b="two")
        raise InputError("The second half is bad.")
    assert decisions.current(store, WORDS) == {"a": "one"}
    with decisions.act(store, "auditor", "Outer"):
        decide(store, b="two")
        decide(store, b="three", c="four")
    assert decisions.undo(store, "auditor").summary == "Outer"
    assert decisions.current(store, WORDS) == {"a": "one"}


def test_threads_may_create_and_write_one_file_at_once(tmp_path):
    def work(number):
        with closing(Store(tmp_path / "new.db")) as store:
            for turn in range(5):
                decide(store, **{f"{number}.{turn}": "x"})

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    with closing(Store(tmp_path / "new.db")) as store:
        assert len(decisions.current(store, WORDS)) == 30


def test_closing_leaves_a_busy_thread_its_connection(store):
    begun, closed = Event(), Event()

    def work():
        with decisions.act(store, "auditor", "Slow"):
            begun.set()
            closed.wait()
            decide(store, b="two")

    with ThreadPoolExecutor(1) as pool:
        finished = pool.submit(work)
        begun.wait()
        store.close()
        closed.set()
        finished.result()
    assert decisions.get(store, WORDS, "b") == "two"


def test_a_full_disk_names_itself_and_keeps_what_was_saved(store):
    store.rows(f"PRAGMA max_page_count = {store.value('PRAGMA page_count')}")
    with pytest.raises(StepError, match="Free some disk space"):
        decide(store, b="small", c="x" * 100_000)
    assert decisions.current(store, WORDS) == {"a": "one"}
    store.rows("PRAGMA max_page_count = 100000")
    decide(store, b="small")
    assert store.value("PRAGMA integrity_check") == "ok"


def test_the_file_and_its_journals_are_private(store):
    decide(store, b="two")
    files = list(store.path.parent.iterdir())
    assert len(files) == 3
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.write_bytes(b"notes, not a database\n" * 50), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:6000]), "damaged"),
        (lambda file: tamper(file, "PRAGMA user_version = 99"), "newer"),
        (lambda file: tamper(file, "PRAGMA application_id = 0"), "not a sekterm project"),
        (lambda file: tamper(file, "CREATE VIEW v AS SELECT 1"), "did not write"),
        (lambda file: tamper(file, "DROP TABLE standing"), "damaged"),
        (lambda file: tamper(file, "ALTER TABLE actions DROP COLUMN summary"), "damaged"),
        (
            lambda file: tamper(
                file, "CREATE TRIGGER t AFTER INSERT ON decisions BEGIN DELETE FROM standing; END"
            ),
            "did not write",
        ),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_alone(file, damage, message):
    damage(file)
    before = file.read_bytes()
    with pytest.raises(InputError, match=message):
        Store(file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


def test_damage_deep_in_the_file_is_found_before_the_first_write(file):
    with closing(sqlite3.connect(file)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'leads'").fetchone()
    data = bytearray(file.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    file.write_bytes(data)
    with pytest.raises(InputError, match="damaged"), closing(Store(file)) as store:
        decide(store, b="two")
    assert file.read_bytes() == data


def test_a_record_that_was_tampered_with_is_a_clear_error(file):
    tamper(file, "UPDATE decisions SET value = x'c1'")
    with closing(Store(file)) as store, pytest.raises(InputError, match="damaged record"):
        decisions.current(store, WORDS)


@pytest.fixture
def next_release(tmp_path_factory, monkeypatch):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path_factory.mktemp("release") / "migrations")
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    (folder / "999").mkdir()
    return folder / "999" / "change.sql"


def test_a_migration_makes_a_backup_first(file, next_release):
    next_release.write_text("CREATE TABLE extra (a);\n")
    with closing(Store(file)) as store:
        assert store.rows("SELECT * FROM extra") == []
        assert decisions.current(store, WORDS) == {"a": "one"}
    (backup,) = file.parent.glob("*.bak")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT count(*) FROM decisions").fetchone() == (1,)
        assert not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'extra'").fetchall()


def test_a_migration_that_fails_changes_nothing(file, next_release):
    next_release.write_text("DROP TABLE standing;\nDROP TABLE missing;\n")
    with pytest.raises(sqlite3.OperationalError):
        Store(file)
    shutil.rmtree(next_release.parent)
    with closing(Store(file)) as store:
        assert decisions.current(store, WORDS) == {"a": "one"}
