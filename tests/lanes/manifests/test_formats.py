import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.errors import InputError
from sekterm.lanes.manifests.formats import format_of, read_packages
from sekterm.lanes.manifests.manifest import Manifest


def pretty(value):
    return json.dumps(value, indent=2)


def packages(path, text, others=None):
    def read(wanted):
        if wanted not in (others or {}):
            raise InputError("missing")
        return others[wanted]

    found = read_packages(format_of(path), Manifest(path, text, read))
    return [f"{each.name} {each.version or '?'} @{each.line}" for each in found]


SAMPLES = {
    "requirements/base.txt": (
        "# web\nFlask[async] == 1.0 ; python_version<'4'  # old\n--pre\nrequests>=2\n"
        "six==1.*\nPyYAML==5.1 \\\n    --hash=sha256:00\ngit+https://me:pw@host/x.git\n-e .\n",
        ["Flask 1.0 @2", "requests ? @4", "six ? @5", "PyYAML 5.1 @6", "the entry on line 8 ? @8"],
    ),
    "pyproject.toml": (
        '[project]\ndependencies = [\n "flask (==1.0)",\n "rich",\n]\n[dependency-groups]\n'
        'dev = ["pytest==7.0", {include-group = "x"}]\n[tool.poetry.dependencies]\n'
        'python = "^3.9"\njinja2 = "2.10"\nlxml = {version = "^4.0"}\n',
        ["flask 1.0 @3", "rich ? @4", "pytest 7.0 @7", "jinja2 2.10 @10", "lxml ? @11"],
    ),
    "uv.lock": (
        'version = 1\n[[package]]\nname = "app"\nversion = "0.1"\nsource = { editable = "." }\n'
        'dependencies = [\n    { name = "idna" },\n]\n[[package]]\nname = "idna"\nversion = "3.6"\n'
        'wheels = [\n    { url = "https://x/y.whl", hash = "sha256:0" },\n]\n',
        ["idna 3.6 @10"],
    ),
    "Pipfile": ('[packages]\nflask = "==1.0"\nsix = "*"\n', ["flask 1.0 @2", "six ? @3"]),
    "Pipfile.lock": (
        pretty({"default": {"flask": {"version": "==1.0"}}, "develop": {"own": {"path": "."}}}),
        ["flask 1.0 @3", "own ? @8"],
    ),
    "package.json": (
        pretty({"dependencies": {"a": "1.2.3", "b": "^1.0.0", "c": "workspace:*"}}),
        ["a 1.2.3 @3", "b ? @4"],
    ),
    "package-lock.json": (
        pretty(
            {
                "packages": {
                    "": {"version": "1.0.0"},
                    "node_modules/a/node_modules/@s/b": {"version": "2.0.0"},
                    "node_modules/old": {"name": "lodash", "version": "3.0.0"},
                    "node_modules/own": {"link": True},
                }
            }
        ),
        ["@s/b 2.0.0 @6", "lodash 3.0.0 @9"],
    ),
    "npm-shrinkwrap.json": (
        pretty(
            {
                "dependencies": {
                    "a": {"version": "1.0.0", "dependencies": {"b": {"version": "2.0.0"}}}
                }
            }
        ),
        ["a 1.0.0 @3", "b 2.0.0 @6"],
    ),
    "pnpm-lock.yaml": (
        "lockfileVersion: 6\npackages:\n  /a/1.0.0_peer@2.0.0:\n    dev: false\n"
        "  /@s/b@2.0.0(p@1.0.0):\n  '@s/c@3.0.0-rc.1':\n  d_e@4.0.0:\nsnapshots:\n  a@1.0.0: {}\n",
        ["a 1.0.0 @3", "@s/b 2.0.0 @5", "@s/c 3.0.0-rc.1 @6", "d_e 4.0.0 @7"],
    ),
    "yarn.lock": (
        '# yarn\n"@s/a@^1.0.0", "@s/a@^1.1.0":\n  version "1.2.0"\n__metadata:\n  version: 6\n'
        '"b@npm:^2.0.0":\n  version: 2.1.0\n"old@npm:lodash@^3":\n  version "3.0.0"\n'
        '"app@workspace:.":\n  version: 0.0.0-use.local\n',
        ["@s/a 1.2.0 @2", "b 2.1.0 @6", "lodash 3.0.0 @8"],
    ),
    "pom.xml": (
        '<?xml version="1.0" encoding="ISO-8859-1"?>\n<project xmlns="urn:pom">'
        "<properties><v>2.14.1</v><w>${v}</w><loop>${loop}${loop}</loop></properties>\n"
        "<dependencies><dependency><groupId>g</groupId>\n<artifactId>a</artifactId>"
        "<version>${w}</version></dependency>\n<dependency><groupId>g</groupId>"
        "<artifactId>b</artifactId><version>${loop}</version></dependency></dependencies></project>",
        ["g:a 2.14.1 @4", "g:b ? @5"],
    ),
    "build.gradle.kts": (
        'val v = "1.5"\ndependencies {\n  implementation("g:a:$v")\n  // api("g:off:1.0")\n'
        "  /*\n  api('g:off:1.0')\n  */\n  api group: 'g', name: 'b', version: '2.0'\n"
        "  api 'g:c:1.+'\n}\n",
        ["g:a 1.5 @3", "g:b 2.0 @8", "g:c ? @9"],
    ),
    "gradle/libs.versions.toml": (
        '[versions]\na = "1.0"\n[libraries]\na = { module = "g:a", version.ref = "a" }\n'
        'b = "g:b:2.0"\n',
        ["g:a 1.0 @4", "g:b 2.0 @5"],
    ),
    "gradle.lockfile": ("# lock\ng:a:1.0=runtimeClasspath\nempty=\n", ["g:a 1.0 @2"]),
    "go.mod": (
        "module m\ngo 1.21\ntoolchain go1.21.3\nrequire (\n\tx/a v1.0.0 // indirect\n"
        "\tx/b v1.0.0\n\tx/c v1.0.0\n)\nreplace x/b => y/b v2.0.0\nreplace x/c => ../c\n",
        ["stdlib 1.21.3 @3", "x/a 1.0.0 @5", "y/b 2.0.0 @9"],
    ),
    "composer.lock": (
        pretty(
            {
                "packages": [
                    {"name": "a/b", "version": "v1.0.0"},
                    {"name": "c/d", "version": "dev-main"},
                ]
            }
        ),
        ["a/b 1.0.0 @4", "c/d ? @8"],
    ),
    "Cargo.lock": (
        '[[package]]\nname = "own"\nversion = "0.1.0"\n[[package]]\nname = "time"\n'
        'version = "0.1.44"\nsource = "registry"\n',
        ["time 0.1.44 @5"],
    ),
    "Gemfile.lock": (
        "PATH\n  specs:\n    own (1.0)\n\nGEM\n  specs:\n    nokogiri (1.13.0-x86_64-linux)\n"
        "      racc (~> 1.4)\n",
        ["nokogiri 1.13.0 @7"],
    ),
    "app.cdx.json": (
        pretty(
            {
                "bomFormat": "CycloneDX",
                "version": 1,
                "components": [
                    {
                        "purl": "pkg:npm/%40s/a@1.0.0",
                        "components": [{"purl": "pkg:maven/g/a@2?type=jar"}],
                    }
                ],
            }
        ),
        ["@s/a 1.0.0 @6", "g:a 2 @9"],
    ),
    "go.cdx.json": (
        '{"bomFormat": "CycloneDX", "components": [\n'
        '{"name": "h/Owner/a/v2", "purl": "pkg:golang/h/owner/a@v2.0.0#v2"},\n'
        '{"name": "stdlib", "purl": "pkg:golang/stdlib@go1.21.3"}]}',
        ["h/Owner/a/v2 2.0.0 @2", "stdlib 1.21.3 @3"],
    ),
    "requirements.txt": (
        "a \\\n  == 1.0\n# b==0.1 \\\nb==2.0 -C k=v\n-e git+https://host/c.git#egg=c\n-i URL\n",
        ["a 1.0 @1", "b 2.0 @4", "the entry on line 5 ? @5"],
    ),
    "old/pnpm-lock.yaml": (
        "lockfileVersion: 5.4\npackages:\n  host.test/@s/a/1.0.0:\n    dev: true\n"
        "  host.test/me/b/0123abc:\n    name: '@s/b'\n    version: 2.0.0\n"
        "  c@https://host.test/c.tgz:\n    version: 3.0.0\n  file:..:\n    version: 1.0.0\n"
        "  d@file:../d: {}\n",
        ["@s/a 1.0.0 @3", "@s/b 2.0.0 @5", "c 3.0.0 @8"],
    ),
    "old/yarn.lock": ('a:\n  version "1.0.2"\n', ["a 1.0.2 @1"]),
    "bun.lock": (
        '{"lockfileVersion": 1,\n "packages": {\n  "old": ["@s/a@1.0.0", "", {"os": ["linux"]}],\n'
        '  "b": ["b@github:me/b#0123abc", {}],\n  "own": ["own@workspace:own"],\n }\n}\n',
        ["@s/a 1.0.0 @3", "b ? @4"],
    ),
    "docs/Pipfile.lock": (
        '{"_meta": {"pipfile-spec": 6},\n"docs": {"sphinx": {"version": "==5.0"}}}',
        ["sphinx 5.0 @2"],
    ),
    "web/pom.xml": (
        "<project><parent><version>3.0</version></parent><dependencies><dependency>"
        "<groupId>g</groupId><artifactId>a</artifactId><version>${project.parent.version}</version>"
        "</dependency></dependencies></project>",
        ["g:a 3.0 @1"],
    ),
    "bom.xml": (
        '<bom xmlns="http://cyclonedx.org/schema/bom/1.5"><components>\n'
        "<component><purl>pkg:golang/x/a@v1.0.0</purl></component></components></bom>",
        ["x/a 1.0.0 @2"],
    ),
}


@pytest.mark.parametrize("path", SAMPLES)
def test_each_format_gives_names_versions_and_lines(path):
    text, expected = SAMPLES[path]
    assert packages(path, text) == expected


def test_an_included_file_is_read_once_whatever_it_is_called():
    others = {
        "pins/base.txt": "a==1.0\n-r base.txt\n-c../constraints.txt\n",
        "constraints.txt": "b==2.0\n",
    }
    text = "--requirement=pins/base.txt\n-r lost.txt\n"
    assert packages("requirements.txt", text, others) == ["a 1.0 @1", "the entry on line 2 ? @2"]


def test_a_module_takes_its_version_from_its_parent_pom():
    dependency = "<dependency><groupId>g</groupId><artifactId>a</artifactId>{}</dependency>"
    parent = (
        "<project><artifactId>top</artifactId><properties><v>1.2</v></properties>"
        f"<dependencyManagement><dependencies>{dependency.format('<version>${v}</version>')}"
        "</dependencies></dependencyManagement></project>"
    )
    child = (
        "<project><parent><artifactId>top</artifactId></parent>"
        f"<dependencies>{dependency.format('')}</dependencies></project>"
    )
    assert packages("web/pom.xml", child, {"pom.xml": parent}) == ["g:a 1.2 @1"]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("package-lock.json", '{"packages": {', "truncated"),
        ("package-lock.json", '{"dependencies":{"a":' * 50_000, "nested too deeply"),
        ("poetry.lock", "[[package]\n", "line 1"),
        ("Cargo.lock", "a." * 20000 + "a = 1", "32 parts"),
        ("yarn.lock", "<<<<<<< HEAD\n", "merge conflict"),
        ("pom.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities"),
        ("bun.lock", '{"lockfileVersion": 1, "packages": {"a": ["a@1', "cut short"),
        ("sbom.json", '{"spdxVersion": "SPDX-2.3", "packages": []}', "SPDX"),
        ("sbom.json", "\n", "empty"),
        ("go.mod", "require (\n x/a v1.0.0\n", "not closed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_file_names_the_cause(path, text, cause):
    with pytest.raises(InputError, match=cause):
        packages(path, text)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(sorted(SAMPLES)), st.integers(0, 400), st.integers(0, 30), st.text(max_size=4)
)
def test_a_damaged_file_is_refused_or_read_on_its_own_lines(path, start, cut, junk):
    text = SAMPLES[path][0]
    text = text[:start] + junk + text[start + cut :]
    try:
        found = packages(path, text)
    except InputError as error:
        assert str(error)
    else:
        assert all(1 <= int(each.rpartition("@")[2]) <= text.count("\n") + 1 for each in found)
