"""The `new`, `serve`, `odds`, `calibrate` and `schema` commands."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from punchboard.cli import flags
from punchboard.cli.console import (
    say,
    show_diagnostics,
    show_notes,
    summarise,
)
from punchboard.cli.flags import EXAMPLE, GAME_HELP, examples
from punchboard.cli.kit import build


@click.command(
    cls=flags.Command,
    epilog=examples("new mine", "new mine --from cards.csv", f"new mine --from {EXAMPLE}"),
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "origin",
    metavar="NAME|FILE|URL",
    default="starter",
    help="A spreadsheet, its address, starter, or a game from the list below. [starter]",
)
@flags.language
@flags.look
@flags.root
@flags.spreadsheet
def new(folder: Path, origin: str, **typed: Any) -> None:
    """Start a game to edit. Nothing is ever overwritten."""
    from punchboard.diagnostics import Report
    from punchboard.diagnostics.grouping import grouped
    from punchboard.pipeline.request import read_options
    from punchboard.pipeline.scaffold import create

    report = Report()
    written = create(folder, origin, report, read_options(**typed))
    show_notes(report.notes)
    show_diagnostics(grouped(report.diagnostics))
    if report.has_errors:
        say("Nothing was written.", err=True)
        sys.exit(1)
    quoted = f'"{folder}"' if " " in str(folder) else folder
    say(f"Wrote {len(written)} files in {folder}{os.sep}. Edit game.yaml there, then:")
    say(f"  punchboard serve {quoted}\n  punchboard build {quoted}")


@click.command(
    cls=flags.Command,
    help=f"Show a game in the browser, and redraw it on each save.\n\n{GAME_HELP}",
    epilog=examples("serve my-game", "serve cards.csv --port 8100"),
)
@click.argument("game")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    help="On this machine only; 0 takes any free one. [8000]",
)
@click.option("--read-only", is_flag=True, help="Only look: change none of the game's files.")
@flags.language
@flags.look
@flags.root
@flags.spreadsheet
@flags.printer
@flags.sheets
@flags.machine
@flags.laser
@flags.press
def serve(game: str, port: int, read_only: bool, **typed: Any) -> None:
    from punchboard.pipeline.request import read_options
    from punchboard.pipeline.source import locate
    from punchboard.serve import run

    flag_help = {
        it.name or "": "In mm. " * (it.metavar == "MM") + (getattr(it, "help", None) or "")
        for it in build.params
    }
    run(locate(game), read_options(**typed), port, say, read_only=read_only, flag_help=flag_help)


@click.command(
    cls=flags.Command,
    help=f"Print the exact odds of a roll, table or die, or of a hand of cards.\n\n{GAME_HELP}",
    epilog=examples(
        "odds my-game",
        "odds my-game attack dice=4",
        'odds my-game crew draw=5 where="cost <= 3" at_least=2',
    ),
)
@click.argument("game")
@click.argument("roll", required=False)
@click.argument("settings", nargs=-1, metavar="[NAME=VALUE]...")
@flags.language
@flags.root
@flags.spreadsheet
def odds(game: str, roll: str | None, settings: tuple[str, ...], **typed: Any) -> None:
    from punchboard.diagnostics import Report
    from punchboard.pipeline.compiling import languages_of
    from punchboard.pipeline.odds import odds_text
    from punchboard.pipeline.request import read_options
    from punchboard.pipeline.source import locate

    if roll and "=" in roll:  # A game's only deck need not be named.
        settings = (roll, *settings)
        roll = None
    arguments = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not (name and equals):
            raise click.UsageError(f'"{setting}" is not NAME=VALUE, such as dice=3')
        arguments[name] = value
    source, options, report = locate(game), read_options(**typed), Report()
    model = source.read(options, report)
    if model and not report.has_errors:
        text = odds_text(model, languages_of(model, options)[0], report, roll, arguments)
        show_notes(text.splitlines())
    if report.has_errors:
        show_diagnostics(report.diagnostics, source, options.root)
        sys.exit(1)


@click.command(
    cls=flags.Command,
    epilog=examples("calibrate --paper letter", "calibrate --laser --machine glowforge"),
)
@click.option("--laser", is_flag=True, help="A piece to cut, from which to read --kerf.")
@click.option("-o", "--out", metavar="DIR", help="The output folder. [build/calibration]")
@flags.printer
@flags.machine
def calibrate(laser: bool, out: str | None, **typed: Any) -> None:
    """Make a test sheet from which to read --back-offset."""
    from punchboard.diagnostics import Report
    from punchboard.pipeline.calibrating import write_calibration
    from punchboard.pipeline.request import read_options

    folder = Path(out or "build/calibration")
    report = Report()
    written = write_calibration(read_options(**typed), folder, report, for_laser=laser)
    show_notes(report.notes)
    summarise(folder, written)


@click.command(epilog=examples("schema > game.schema.json"))
def schema() -> None:
    """Print the JSON Schema of a game's YAML, for editors."""
    from punchboard.pipeline.schema import schema_json

    click.echo(schema_json(), nl=False)
