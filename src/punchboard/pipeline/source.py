"""Finds what GAME names: a folder, a YAML file, a bare spreadsheet or a game that ships."""

import os
import re
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.diagnostics import Fault, Report, closest
from punchboard.folder import Folder
from punchboard.frozen import frozen
from punchboard.lazy import regex
from punchboard.model.game import Game
from punchboard.pieces import SECTIONS
from punchboard.pipeline.options import Options
from punchboard.pipeline.request import OptionError
from punchboard.resources import shipped_games

if TYPE_CHECKING:
    from punchboard.reading.table.options import TableOptions

_YAML = (".yaml", ".yml")
_LIST = regex(rb"[\x80-\xff]{0,3}(?:\s|#[^\r\n]*+|---\s)*+(?:-\s|\[)")


@frozen()
class GameFile:
    path: Path

    @property
    def home(self) -> Path:
        return self.path.parent

    @property
    def bare(self) -> bool:
        """Says whether the file is only a list of cards, with no game round it."""
        if self.path.suffix.lower() not in _YAML:
            return True
        try:
            with self.path.open("rb") as file:
                start = file.read(2**14).replace(b"\0", b"")  # as UTF-16 spells ASCII
        except OSError:
            return False
        return self.path.stem.lower() != "game" and bool(_LIST.match(start))

    @property
    def default_out(self) -> Path:
        in_folder = not self.bare and self.path.stem.lower() == "game"
        name = self.home.name if in_folder else self.path.stem
        return Path("build", name.strip(". ") or "game")

    def read(self, options: Options, report: Report, folder: Folder | None = None) -> Game | None:
        """Reads the game. An editor gives a `folder` of its own, through which the files come."""
        game = self._read(options, report, folder)
        if game and options.backs == "fold":
            game = replace(game, folded_backs=True)
        if game and options.thickness:
            from punchboard.pipeline.outputs.cut_choice import is_cut

            cut = (
                it for it in game.pieces() if it.make in ("laser", "both") or is_cut(it, options)
            )
            game = replace(game, cut_thickness=dict.fromkeys(cut, options.thickness))
        if not (game and options.look):
            return game
        cards = (piece for group in game.sets.values() for piece in group.pieces)
        if game.read_whole and all(it.layout for it in cards if it.kind in ("card", "sheet")):
            raise OptionError(
                "--look is for cards with no layout, and every card of this game has one; "
                "take `layout` off a deck to see it in a look"
            )
        return replace(game, look=options.look)

    def _read(self, options: Options, report: Report, folder: Folder | None) -> Game | None:
        table = table_options(options)
        if self.bare:
            from punchboard.reading.bare import read_spreadsheet

            return read_spreadsheet(
                self.path,
                SECTIONS,
                report,
                table,
                root=options.root,
                folder=folder,
                card_size=options.card_size,
                language=options.one_language,
            )
        for name, value in (*asdict(table).items(), ("card_size", options.card_size)):
            if value is not None:
                key = "size: …" if name == "card_size" else f"cards: {{file: …, {name}: …}}"
                raise OptionError(
                    f"--{name.replace('_', '-')} is for a bare spreadsheet; "
                    f"in a game, give the deck `{key}`"
                )
        from punchboard.reading.game import read_game

        return read_game(self.path, SECTIONS, report, root=options.root, folder=folder)

    def lines(self, name: str, root: Path | None = None) -> list[str]:
        """Returns the lines of one of the game's text files, to quote in a message."""
        from punchboard.reading.encoding import decode

        if not name.lower().endswith((*_YAML, ".json", ".md", ".markdown", ".css", ".html")):
            return []
        try:
            text = decode(Folder(self.home, root).read(name, None), name, Report())
        except Fault:
            return []
        return re.split("\r\n|\r|\n", text)


def table_options(options: Options) -> "TableOptions":
    from punchboard.reading.table.options import TableOptions

    return TableOptions(**{key.name: getattr(options, key.name) for key in fields(TableOptions)})


def locate(game: str | os.PathLike[str]) -> GameFile:
    typed, path = os.fspath(game), Path(os.path.abspath(game))
    if os.path.isfile(path):
        if _is_readable(path):
            return GameFile(path)
        raise OptionError(
            f'"{typed}" is neither YAML nor a list of cards (.csv, .tsv, .json, .xlsx or .ods)'
        )
    for name in ("game.yaml", "game.yml"):
        if os.path.isfile(path / name):
            return GameFile(path / name)
    shipped = shipped_games(examples=True)
    if typed in shipped:
        return GameFile(shipped[typed] / "game.yaml")
    if os.path.isdir(path):
        inside = [name for name in _listing(path) if _is_readable(Path(name))]
        hint = f'; to use a file in it, name it: "{Path(typed, inside[0])}"' if inside else ""
        raise OptionError(f'the folder "{typed}" has no game.yaml{hint}')
    near = closest(path.name, [*_listing(path.parent), *shipped])
    raise OptionError(
        f'there is no file, folder or shipped game "{typed}"; '
        + (f'did you mean "{near}"?' if near else f"the games that ship are {', '.join(shipped)}")
    )


def _is_readable(file: Path) -> bool:
    from punchboard.reading.table.options import SUFFIXES

    return file.suffix.lower() in SUFFIXES


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
