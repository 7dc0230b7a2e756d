from sekterm.workspace.tree import Workspace

CASES = {
    "APP.PY": ("", "python"),
    "study.ipynb": ("", "notebook"),
    "a.mjs": ("", "javascript"),
    "a.tsx": ("", "tsx"),
    "bin/serve": ("#!/usr/bin/env -S python3.12 -u\r\n", "python"),
    "bin/tool": ("\ufeff#!/usr/bin/node\n", "javascript"),
    "bin/odd": ("#!", "text"),
    "page.cgi": ("#!/usr/bin/perl -w\n", "perl"),
    "db.inc": ("<?php echo 1;", "php"),
    "config.php.dist": ("", "php"),
    "Dockerfile.prod": ("", "dockerfile"),
    "api.Dockerfile": ("", "dockerfile"),
    "dockerfile_parser.py": ("", "python"),
    "Jenkinsfile": ("", "jenkins"),
    ".gitlab-ci.yml": ("", "gitlab-ci"),
    ".github/workflows/ci.yaml": ("", "github-actions"),
    ".env": ("", "config"),
    ".env.production": ("", "config"),
    "package-lock.json": ("", "lockfile"),
    "notes": ("wide".encode("utf-16"), "text"),
}


def test_language_by_name_suffix_or_first_line(make_tree):
    files = Workspace(make_tree({path: case[0] for path, case in CASES.items()})).files()
    assert {file.path: file.language for file in files if not file.skipped} == {
        path: case[1] for path, case in CASES.items()
    }
