"""Prints what the commands have to say, and gives them their exit codes."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

import click

from punchboard.cli.flags import list_shipped

if TYPE_CHECKING:
    from pathlib import Path

    from punchboard.diagnostics import Diagnostic
    from punchboard.pipeline.source import GameFile

T = TypeVar("T")

_COLOURS = {"error": "red", "warning": "yellow", "hint": "cyan"}
_BAR_DELAY = 0.4  # seconds before a job gets a progress bar
_PLAIN = str.maketrans(
    {"×": "x", "…": "...", "−": "-", "–": "-", "—": "-", "→": "->", "²": "2", "°": " deg"}
    | dict.fromkeys("█▉▊▋▌▍▎▏", "#")
)


class CommandGroup(click.Group):
    """A CommandGroup ends every command with a message and an exit code, never a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_commands(ctx, formatter)
        list_shipped(formatter)

    def main(self, *args: Any, **settings: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            say("Stopped. No file was left half-written.", err=True)
            ctx.exit(130)
        except Exception as error:
            _explain(error)
            ctx.exit(1)


def _explain(error: Exception) -> None:
    from punchboard.diagnostics import Fault
    from punchboard.pipeline.request import OptionError

    if isinstance(error, OptionError):
        raise click.UsageError(str(error))
    if isinstance(error, Fault):
        show_diagnostics([error.diagnostic])
    elif os.environ.get("PUNCHBOARD_DEBUG"):
        raise error
    elif isinstance(error, MemoryError):
        say("error: the machine ran out of memory; try fewer pieces, with --pieces", err=True)
    else:
        say(f"error: Punchboard met a fault of its own: {error}", err=True)
        say("  hint: please report it; PUNCHBOARD_DEBUG=1 shows the details", err=True)


def say(text: str, *, err: bool = False) -> None:
    """Prints a line, in plainer signs if the console lacks ours."""
    try:
        text.encode((sys.stderr if err else sys.stdout).encoding or "utf-8")
    except UnicodeError:
        text = text.translate(_PLAIN)
    click.echo(text, err=err)


def show_diagnostics(
    diagnostics: Sequence[Diagnostic],
    source: GameFile | None = None,
    root: Path | None = None,
    *,
    err: bool = True,
) -> None:
    from punchboard.diagnostics.formats import as_text

    def tint(text: str, role: str) -> str:
        plain = os.environ.get("NO_COLOR")
        return text if plain else click.style(text, fg=_COLOURS[role], bold=True)

    if diagnostics:
        lines = cache(partial(source.lines, root=root) if source else lambda _: ())
        say(as_text(diagnostics, lines, tint), err=err)


def show_notes(notes: Iterable[str]) -> None:
    from punchboard.diagnostics.formats import printable

    for note in notes:
        say(printable(note))


def summarise(out: Path, rows: Sequence[tuple[str, str]]) -> None:
    width = max((len(name) for name, _ in rows), default=0)
    show_notes([f"Wrote {out}{os.sep}", *(f"  {name:{width}}  {words}" for name, words in rows)])


def progress(steps: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Shows a bar on a terminal, once the steps have taken a while."""
    return _with_bar(iter(steps), total, label) if sys.stderr.isatty() else steps


def _with_bar(steps: Iterator[T], total: int, label: str) -> Iterator[T]:
    start = time.monotonic()
    for done, step in enumerate(steps, 1):
        yield step
        if time.monotonic() - start > _BAR_DELAY and done < total:
            with click.progressbar(
                length=total, label=label, file=sys.stderr, update_min_steps=total // 200 + 1
            ) as bar:
                bar.update(done)
                for later in steps:
                    yield later
                    bar.update(1)
