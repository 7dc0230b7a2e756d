import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.library.rule_packs import read_bundled_pack
from sekterm.matchers.examples import example_text
from sekterm.matchers.secrets import SECRET_PACK, mask_secrets

EXAMPLES = [
    example_text(text, "text") for rule in read_bundled_pack(SECRET_PACK) for text in rule.match
]
KEY = example_text("‹fill 40›", "text")


def test_every_secret_that_a_rule_finds_is_masked():
    for example in EXAMPLES:
        assert "***" in mask_secrets(example), example


@pytest.mark.parametrize(
    "template",
    [
        "-----BEGIN PRIVATE KEY-----\n{0}{0}\n{0}\n-----END PRIVATE KEY-----\n",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES,00\n\n{0}\n{0}",
        '"-----BEGIN EC PRIVATE KEY-----\\n" +\n  "{0}\\n" +\n  "{0}\\n" +\n  "-----END EC',
        'api_key = "{0}"\n# was {0}\n',
        "redis://:{0}@cache:6379/0",
        "export AWS_SECRET_ACCESS_KEY={0}",
        'define("DB_PASSWORD", "{0}");',
        'client.setPassword("{0}");',
    ],
)
def test_no_part_of_the_value_is_left(template):
    assert KEY[:8] not in mask_secrets(template.format(KEY))


@pytest.mark.parametrize(
    "code",
    [
        'password = request.form["password"]',
        "connect(\n    password=form.password,\n    token=token2\n)",
        "SECRET_KEY = load_key",
        'password = "${DB_PASSWORD}"',
        'query = "SELECT a FROM t WHERE password = \'" + password + "\'"',
        "query = f\"SELECT a FROM t WHERE password='{password}'\"",
        "query = \"SELECT a FROM t WHERE password='%s'\" % password",
    ],
)
def test_code_that_holds_no_secret_stays_readable(code):
    assert mask_secrets(code) == code


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*EXAMPLES, "\n", " ", "é😀", '"']) | st.text(max_size=5), max_size=8)
)
def test_masking_keeps_every_line_and_column(parts):
    text = "".join(parts)
    masked = mask_secrets(text)
    for before, after in zip(text, masked, strict=True):
        assert after == before or (after == "*" and not before.isspace())


@pytest.mark.parametrize(
    "line",
    [
        'password = "<your password>"',
        'api_key = "xxxxxxxxxxxxxxxx12"',
        'password = "$2b$12$R9h/cIPz0gi.URNNX3kh2OPST9/PgBkqquzi.Ss7KIUgO2t0jWMUW"',
        'PASSWORD_FIELD = "password"',
        'error_password = "auth.errors.password"',
    ],
)
def test_placeholders_labels_and_hashes_are_left_out(match, line):
    assert not match("settings.py", line)


def test_a_credential_is_reported_once_by_the_most_specific_rule(match):
    found = match("a.py", example_text('token = "ghp_‹fill 36›"', "python"))
    assert [each.rule for each in found] == ["secret-github-token"]
