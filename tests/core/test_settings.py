import pytest

from sekterm.core.errors import InputError
from sekterm.core.settings import load_settings, save_settings


@pytest.fixture
def config(sekterm_home):
    return sekterm_home / "config.toml"


def test_there_is_no_default_endpoint():
    settings = load_settings()
    assert (settings.base_url, settings.server_url, settings.agent_shell) == ("", "", "")
    assert settings.auditor


def test_variables_override_the_file(config, monkeypatch):
    config.write_text('model = "small"\nworkers = 3\n[keys]\npromote = "P"\n')
    monkeypatch.setenv("SEKTERM_WORKERS", "1")
    settings = load_settings()
    assert (settings.model, settings.workers, settings.keys) == ("small", 1, {"promote": "P"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(config, encoding):
    config.write_bytes('auditor = "Équipe sécurité"\r\ncvss_version = 4.0\r\n'.encode(encoding))
    settings = load_settings()
    assert (settings.auditor, settings.cvss_version) == ("Équipe sécurité", "4.0")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wokers = 2", "Did you mean `workers`"),
        ("workers = -1", "`workers` cannot be -1"),
        ("model = small", "line 1"),
        ('api_key = "not-to-be-shown"', "SEKTERM_API_KEY"),
        ('home = "/"', "is no setting"),
    ],
)
def test_a_mistake_is_named(config, text, cause):
    config.write_text(text)
    with pytest.raises(InputError, match=cause) as raised:
        load_settings()
    assert "not-to-be-shown" not in str(raised.value)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*missing"):
        load_settings(tmp_path / "missing.toml")


def test_rule_folders_are_relative_to_the_file_and_not_to_the_tree(config):
    config.write_text('rules = "mine"')
    assert load_settings().rules == (str(config.parent / "mine"),)


def test_saving_keeps_comments_and_leaves_variables_out(config, monkeypatch):
    config.write_text('# mine\nworkers = 2\n[keys]\nquit = "Q"\n')
    monkeypatch.setenv("SEKTERM_MODEL", "for-today")
    assert save_settings(load_settings(), theme="light").theme == "light"
    monkeypatch.delenv("SEKTERM_MODEL")
    settings = load_settings()
    assert (settings.theme, settings.model, settings.keys) == ("light", "", {"quit": "Q"})
    assert config.read_text().startswith("# mine")
