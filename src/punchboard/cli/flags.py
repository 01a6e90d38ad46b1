"""Declares the flags, in groups. `pipeline.request` reads their values."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from punchboard.pipeline.outputs import DEFAULT_OUTPUTS, OUTPUTS
from punchboard.resources import shipped_games

F = TypeVar("F", bound=Callable[..., Any])

EXAMPLE = max(shipped_games(), default="my-game")
GAME_HELP = (
    "GAME is a folder, a game.yaml, a spreadsheet (.csv, .tsv, .xlsx, .ods) "
    "or the name of a game that ships, from the list below."
)


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  punchboard {line}" for line in lines)


def list_shipped(formatter: click.HelpFormatter) -> None:
    """Adds the names of the games that ship to a help page."""
    games = shipped_games()
    small = [name for name in shipped_games(examples=True) if name not in games]
    with formatter.section("Games that ship"):
        formatter.write_dl(
            [("Whole games", ", ".join(games)), ("Small examples", ", ".join(small))]
        )


class Flag(click.Option):
    section = "Options"


class Command(click.Command):
    """A Command lists its flags under their sections in its help."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "section", Flag.section), []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records, col_max=24)
        if any(parameter.name in ("game", "origin") for parameter in self.params):
            list_shipped(formatter)


def _flags(section: str, *flags: tuple[str, str]) -> Callable[[F], F]:
    """Takes each flag as `--name VALUE` and its help. A value ending in `,...` may be repeated."""
    kind = type("Flag", (Flag,), {"section": section})

    def add(command: F) -> F:
        for usage, words in reversed(flags):
            name, _, value = usage.partition(" ")
            shape = {"metavar": value, "multiple": "," in value and "..." in value}
            settings = shape if value else {"is_flag": True}
            command = click.option(name, cls=kind, help=words, **settings)(command)
        return command

    return add


root = _flags(
    Flag.section, ("--root DIR", "Let the game read files anywhere in this wider folder.")
)
language = _flags(Flag.section, ("--lang CODE", "The language. [the game's first]"))
scope = _flags(
    Flag.section,
    (
        "--only NAME,...",
        f"{', '.join(OUTPUTS[:-1])} or {OUTPUTS[-1]}. [{','.join(DEFAULT_OUTPUTS)}]",
    ),
    ("--lang CODE|all", "One language, or each in a folder of its own."),
    ("--strict", "Fail on a warning too."),
    ("--pieces ID,...", "Only these sets or pieces."),
    ("--changed-since MANIFEST", "Only what is new or different since that build."),
)
look = _flags(
    Flag.section,
    (
        "--look NAME",
        "For cards with no layout: modern, full-art, classic, plain or playing-card. [modern]",
    ),
)
spreadsheet = _flags(
    "A bare spreadsheet (each is worked out unless given)",
    ("--sheet NAME|all", "The worksheet to read. [the first]"),
    ("--encoding NAME", "Such as utf-8, cp1251 or shift_jis."),
    ("--separator CHAR", "Between cells: , or ; or tab."),
    ("--header-row N", "The row of the headers; 0 if there is none."),
    ("--name-column NAME", "The column of the cards' names."),
    ("--count-column NAME", "The column of how many to print; none if there is none."),
    ("--card-size SIZE", "poker, bridge, mini, tarot and others, or WxH. [poker]"),
)
printer = _flags(
    "Paper (lengths are in mm)",
    ("--paper SIZE", "a4, letter, legal, tabloid, a3, a5 and others, or WxH. [a4]"),
    ("--margin MM", "What the printer cannot reach. [5]"),
    ("--backs MODE", "long-edge, short-edge, fold or none. [long-edge]"),
    ("--back-offset X,Y", "Correct the printer's drift; see `punchboard calibrate`."),
)
sheets = _flags(
    "Paper (lengths are in mm)",
    ("--gap MM", "Between cards. [0]"),
    ("--bleed MM", "Print this far past each cut. [0]"),
    ("--ink full|low", "low drops the backgrounds. [full]"),
    (
        "--cutter NAME",
        "For --only cutter: silhouette, silhouette-alpha, cricut or laser. [silhouette]",
    ),
)
pictures = _flags(
    "Pictures",
    ("--dpi N", "For --only png and sprites. [300]"),
    ("--tts-base-url URL", "Where the files of --only tts will be hosted."),
)
press = _flags(
    "A manufacturer's files (--only press)",
    ("--icc PROFILE", "The CMYK profile of the press, which your manufacturer names."),
    ("--ink-limit PERCENT", "The most ink in any one place. [300]"),
    ("--pdfx 4|1a", "The kind of PDF/X; 1a is flattened. [4]"),
    ("--punchboard WxH", "The size of a punchboard. [280x280]"),
    ("--backs-first", "Put each card's back before its front."),
)
machine = _flags(
    "Lasers and 3D printers",
    ("--machine NAME", "lightburn, glowforge, epilog or trotec. [lightburn]"),
)
laser = _flags(
    "Lasers and 3D printers",
    ("--kerf MM", "The whole width of the cut. [0]"),
    ("--bed WxH", "The size of a sheet of material. [300x200]"),
    ("--bed-margin MM", "Kept clear at its edges. [5]"),
    ("--spacing MM", "Between parts. [2]"),
    ("--cut NAME,...", "The kinds, sets or pieces to cut. [templates,markers]"),
    ("--thickness MM", "Of the stock, and of STL solids. [3]"),
)


def kit(command: F) -> F:
    """Adds the flags that `build` and `check` share."""
    for group in reversed(
        (scope, look, root, spreadsheet, printer, sheets, pictures, press, machine, laser)
    ):
        command = group(command)
    return command
