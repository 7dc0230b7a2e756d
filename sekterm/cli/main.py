"""The entry point: choose the command, run it, and turn failures into messages and exit codes."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence

from sekterm import __version__
from sekterm.cli.commands import COMMANDS, SECTIONS, WORKSTATION, Command
from sekterm.core.errors import InputError, SektermError, StepError
from sekterm.core.text import visible

SHARED_OPTIONS = ("--path", "--project", "--db", "--config")
HELP_FLAGS = ("--help", "-h")
INTERRUPTED = 130
PIPE_CLOSED = 141

_INTRODUCTION = """\
Usage: sekterm [PATH]            open the workstation on a tree
       sekterm COMMAND [OPTIONS]

Audit a repository's security, offline."""
_CLOSING = """\
Every command takes --path DIR, --project NAME, --db FILE and --config FILE,
and every listing takes --json. `sekterm COMMAND --help` gives the rest."""


def main() -> None:
    # The working folder may be the tree, so no program is ever looked for there.
    os.environ["PATH"] = os.pathsep.join(filter(os.path.isabs, os.get_exec_path())) or os.defpath
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    # A scheduler may start a command with any of its streams closed.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        # The interpreter flushes again as it exits, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = PIPE_CLOSED if isinstance(error, BrokenPipeError) else _fail(_of_system(error))
    except Exception as error:
        if os.environ.get("SEKTERM_DEBUG"):
            raise
        code = _fail(
            StepError(
                f"sekterm failed: {type(error).__name__}: {error}\n"
                "What was saved is kept. Set SEKTERM_DEBUG=1 for the details to report."
            )
        )
    # Searching a scan's graph for cycles, only to exit, would take a tenth of the scan.
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit code."""
    shared, rest = _leading_options(list(arguments))
    if rest[:1] == ["help"]:
        rest = [*rest[1:], "--help"]
    try:
        if rest[:1] == ["--version"]:
            print(f"sekterm {__version__}")
            return 0
        if rest and rest[0] in HELP_FLAGS:
            sections = [f"{name}:\n{_listing(section)}" for name, section in SECTIONS.items()]
            print("\n\n".join([_INTRODUCTION, *sections, _CLOSING]))
            return 0
        return _dispatch(shared, rest)
    except SektermError as error:
        return _fail(error)


def _dispatch(shared: list[str], rest: list[str]) -> int:
    first = rest[0] if rest else ""
    between, later = _leading_options(rest[1:])
    if later and (command := COMMANDS.get(f"{first} {later[0]}")):
        return _invoke(command, [*shared, *between, *later[1:]])
    if first in COMMANDS:
        return _invoke(COMMANDS[first], [*shared, *rest[1:]])
    if group := [each for each in COMMANDS.values() if each.words.startswith(f"{first} ")]:
        if later and later[0] in HELP_FLAGS:
            print(f"Usage: sekterm {first} COMMAND [OPTIONS]\n\n{_listing(group)}")
            return 0
        choices = ", ".join(each.words.split()[1] for each in group)
        raise InputError(f"`sekterm {first}` needs one of these after it: {choices}.")
    if first and not first.startswith("-") and not os.path.lexists(os.path.expanduser(first)):
        from difflib import get_close_matches

        near = get_close_matches(first, {words.split()[0] for words in COMMANDS}, n=1)
        advice = f"Did you mean `sekterm {near[0]}`?" if near else "See `sekterm --help`."
        raise InputError(f"`{first}` is no command, and no such file or folder exists. {advice}")
    return _invoke(WORKSTATION, [*shared, *rest])


def _invoke(command: Command, arguments: list[str]) -> int:
    from sekterm.cli.invoke import invoke

    return invoke(command, arguments)


def _leading_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Split off the shared options that were typed before a command's word."""
    end = 0
    while end < len(arguments) and arguments[end].partition("=")[0] in SHARED_OPTIONS:
        end += 1 if "=" in arguments[end] else 2
    return arguments[:end], arguments[end:]


def _listing(commands: Iterable[Command]) -> str:
    return "\n".join(f"  {command.words:<19}{command.summary}" for command in commands)


def _of_system(error: OSError) -> StepError:
    subject = f"{error.filename}: " if error.filename else ""
    return StepError(f"{subject}{error.strerror or error}. What was saved before is kept.")


def _fail(error: SektermError) -> int:
    print(visible(str(error)), file=sys.stderr)
    return error.exit_code
