"""The `eventx` command, which is also `python -m spacy eventx`."""

import gc
from types import ModuleType
from typing import Any

import typer
from typer.core import TyperGroup
from wrapt import register_post_import_hook

from ..errors import EventxError
from .check import check
from .console import escaping_output, unquoted
from .convert import convert
from .extract import extract
from .init import init
from .maven_submission import maven_submission
from .render import render
from .score import score
from .tune import tune

COMMANDS = (extract, render, convert, score, check, init, tune, maven_submission)


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, unquoted(args))

    def invoke(self, ctx: Any) -> Any:
        try:
            with escaping_output():
                return super().invoke(ctx)
        except EventxError as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    name="eventx",
    help="Event extraction: raw text in, event records and triggers out.",
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in COMMANDS:
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="eventx")
    finally:
        gc.freeze()  # Python's last collection would spend a fifth of a short run on what is about to go anyway


def register(spacy_cli: ModuleType) -> None:
    """Add the commands to spaCy's own."""
    spacy_cli.app.add_typer(app)


# spaCy imports what its `spacy_cli` entry points name, and never calls it.
register_post_import_hook(register, "spacy.cli")
