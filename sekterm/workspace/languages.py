"""A file's language, from its name or its first bytes."""

import codecs
import re

TEXT = "text"
BINARY = "binary"
HEAD_SIZE = 512

_SUFFIXES = {
    "python": "py pyw pyi wsgi",
    "notebook": "ipynb",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "vue": "vue",
    "svelte": "svelte",
    "java": "java",
    "go": "go",
    "php": "php phtml php3 php4 php5 php7 php8",
    "ruby": "rb rake gemspec ru",
    "csharp": "cs",
    "kotlin": "kt kts",
    "scala": "scala sbt",
    "groovy": "groovy gradle",
    "rust": "rs",
    "c": "c h",
    "cpp": "cc cpp cxx hh hpp hxx",
    "swift": "swift",
    "dart": "dart",
    "elixir": "ex exs",
    "lua": "lua",
    "perl": "pl pm",
    "solidity": "sol",
    "shell": "sh bash zsh ksh",
    "powershell": "ps1 psm1",
    "batch": "bat cmd",
    "sql": "sql",
    "graphql": "graphql graphqls gql",
    "html": "html htm xhtml",
    "template": "jinja jinja2 j2 twig ejs erb hbs handlebars mustache njk pug jade liquid mako "
    "jsp jspx jspf ftl ftlh vm tmpl tpl gohtml cshtml razor aspx",
    "css": "css scss sass less",
    "yaml": "yml yaml",
    "json": "json jsonc json5",
    "toml": "toml",
    "xml": "xml xsd xsl xslt wsdl plist csproj config svg",
    "config": "properties ini cfg conf cnf env",
    "terraform": "tf tfvars hcl",
    "dockerfile": "dockerfile containerfile",
    "jenkins": "jenkinsfile",
    "makefile": "mk",
    "markdown": "md markdown mdx rst adoc",
    "lockfile": "lock lockfile",
    TEXT: "txt pem crt map po",
    BINARY: "png jpg jpeg gif bmp ico icns webp avif heic tif tiff psd xcf pdf doc docx xls xlsx "
    "ppt pptx odt ods odp zip gz tgz bz2 xz zst 7z rar tar jar war ear aar apk whl egg phar deb "
    "rpm dmg iso class pyc pyo pyd so dll dylib exe o a wasm node mo woff woff2 ttf otf eot mp3 "
    "mp4 m4a wav ogg flac avi mov mkv webm swf sqlite sqlite3 parquet npy npz pkl onnx pt gguf "
    "safetensors h5 p12 pfx jks keystore der ds_store",
}
_NAMES = {
    "dockerfile": "dockerfile containerfile",
    "jenkins": "jenkinsfile",
    "makefile": "makefile gnumakefile",
    "ruby": "gemfile rakefile vagrantfile podfile",
    "toml": "pipfile",
    "config": ".htaccess .npmrc .yarnrc .pypirc .netrc .flaskenv .envrc caddyfile sshd_config",
    "lockfile": "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json go.sum",
    TEXT: "go.mod license readme .gitignore .gitattributes .dockerignore",
}
_INTERPRETERS = {
    "python": "python pypy uv",
    "javascript": "node nodejs bun zx",
    "typescript": "deno ts-node tsx",
    "php": "php",
    "ruby": "ruby",
    "perl": "perl",
    "java": "java jbang",
    "powershell": "pwsh",
    "shell": "sh bash dash ash zsh ksh",
}


def _inverted(table: dict[str, str]) -> dict[str, str]:
    return {word: language for language, words in table.items() for word in words.split()}


_BY_SUFFIX = _inverted(_SUFFIXES)
_BY_NAME = _inverted(_NAMES)
_BY_INTERPRETER = _inverted(_INTERPRETERS)
_BY_STEM = {"dockerfile": "dockerfile", "containerfile": "dockerfile", "jenkinsfile": "jenkins"}
_SAMPLE_SUFFIXES = frozenset(
    {"example", "sample", "dist", "template", "default", "in", "bak", "old", "orig"}
)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

LANGUAGES = frozenset({*_SUFFIXES, "gitlab-ci", "github-actions"} - {BINARY})
CODE = frozenset(
    {"python", "notebook", "javascript", "typescript", "tsx", "vue", "svelte", "java", "go", "php"}
    | {"ruby", "csharp", "kotlin", "scala", "rust", "c", "cpp", "swift", "dart", "elixir", "lua"}
    | {"groovy", "perl", "solidity"}
)
"""The languages in which applications are written, as against markup, settings and scripts."""


def language_of(path: str) -> str | None:
    """The language that a path implies, `BINARY`, or None if only the content can tell."""
    folder, _, name = path.lower().rpartition("/")
    if name in _BY_NAME:
        return _BY_NAME[name]
    stem, dot, suffix = name.rpartition(".")
    language = _BY_SUFFIX.get(suffix) if dot else None
    if language == "yaml":
        return _yaml_dialect(f"/{folder}/", stem)
    if language:
        return language
    if name.startswith(".env."):
        return "config"
    if stem and suffix in _SAMPLE_SUFFIXES:
        return language_of(f"{folder}/{stem}")
    return _BY_STEM.get(re.split(r"[._-]", name)[0])


def language_from_head(head: bytes) -> str:
    """The language that a file's first `HEAD_SIZE` bytes imply, `BINARY` or `TEXT`."""
    head = head.removeprefix(codecs.BOM_UTF8)
    if head.startswith(b"#!"):
        for word in head[2:].splitlines()[0].split() if head[2:] else ():
            program = word.rpartition(b"/")[2].rstrip(b"0123456789.").decode("latin-1")
            if program in _BY_INTERPRETER:
                return _BY_INTERPRETER[program]
    if head.lstrip().lower().startswith(b"<?php"):
        return "php"
    return BINARY if b"\0" in head and not head.startswith(_WIDE_MARKS) else TEXT


def _yaml_dialect(folder: str, stem: str) -> str:
    if stem.endswith(".gitlab-ci") or "/.gitlab/ci/" in folder or "/.gitlab-ci/" in folder:
        return "gitlab-ci"
    if folder.endswith("/.github/workflows/") or stem == "action":
        return "github-actions"
    return "yaml"
