"""Turn a command's function into a parser, with the options that all commands share."""

from collections.abc import Callable
from importlib import import_module
from typing import cast

import typer
from typer.core import TyperCommand

from sekterm.cli.commands import Command
from sekterm.cli.options import shared_options
from sekterm.core.errors import InputError


def build(command: Command) -> TyperCommand:
    module, _, name = command.target.partition(":")
    built = _parser(getattr(import_module(f"sekterm.cli.{module}"), name))
    built.params += _parser(shared_options).params
    return built


def invoke(command: Command, arguments: list[str]) -> int:
    program = f"sekterm {command.words}".strip()
    # Help shows each choice as the vocabulary spells it.
    normalise = None if {"--help", "-h"} & {*arguments} else _spelling
    try:
        with build(command).make_context(
            program, arguments, token_normalize_func=normalise, help_option_names=["-h", "--help"]
        ) as ctx:
            ctx.command.invoke(ctx)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        problem = " ".join(error.format_message().split())
        raise InputError(f"{problem}\nSee `{program} --help`.") from error
    return 0


def _parser(function: Callable[..., None]) -> TyperCommand:
    # Without Rich's help and the shell's completion, a command starts twice as fast.
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(function)
    return cast(TyperCommand, typer.main.get_command(app))


def _spelling(word: str) -> str:
    """Accept `High`, `false-positive` and `Not applicable` for the words that they mean."""
    return word.strip().lower().replace("_", "-").replace(" ", "-")
