"""Reads a spreadsheet alone, as the shortest game that could name it."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from punchboard.diagnostics import Fault, Location, Report
from punchboard.folder import Folder, from_disk
from punchboard.model.game import FORMAT, Game
from punchboard.model.values import field_name, slug
from punchboard.phrasing import capitalized
from punchboard.reading.game import Sections, read_game_text
from punchboard.reading.table.delimited import SEPARATORS
from punchboard.reading.table.files import read_table
from punchboard.reading.table.grid import CardTable
from punchboard.reading.table.options import TableOptions
from punchboard.reading.values import LANGUAGE_CODE
from punchboard.units import CARD_SIZES, column_letter, decimal

# A script that tells the language, the more telling first.
_SCRIPTS = {
    "ja": "[ぁ-ヺ]",
    "ko": "[가-힣]",
    "zh": "[一-鿿]",
    "uk": "[іїєґ]",
    "ru": "[а-яё]",
    "el": "[α-ω]",
}


class GameDraft(NamedTuple):
    """A GameDraft is a game's keys as plain data, which `new` writes and a bare build reads."""

    head: dict[str, object]
    decks: dict[str, dict[str, object]]


def read_spreadsheet(
    file: Path,
    sections: Sections,
    report: Report,
    options: TableOptions,
    *,
    root: Path | None = None,
    folder: Folder | None = None,
    card_size: tuple[float, float] | None = None,
    language: str | None = None,
) -> Game | None:
    folder = folder or Folder(file.parent, root)
    name = from_disk(file.name)
    draft = draft_game(folder, name, report, options, card_size, language)
    return read_draft(draft, folder, name, sections, report) if draft else None


def draft_game(
    folder: Folder,
    name: str,
    report: Report,
    options: TableOptions,
    card_size: tuple[float, float] | None,
    language: str | None,
) -> GameDraft | None:
    """Returns a game with one deck for each table, and notes what was assumed."""
    try:
        if name != name.encode(errors="replace").decode():
            message = "the name of this file is not UTF-8 text"
            raise Fault("unreadable-file", message, Location(name), hint="rename it")
        tables = read_table(folder, name, Location(name), report, options)
    except Fault as fault:
        report.fault(fault)
        return None
    stem = Path(name).stem
    decks: dict[str, dict[str, object]] = {}
    for table in tables:
        _note_assumptions(table, options, report)
        title = table.worksheet if len(tables) > 1 else stem
        deck = slug(title)[:60] or "cards"
        decks[deck if deck not in decks else f"{deck}-{len(decks) + 1}"] = {
            "name": _title(title),
            "size": _size(card_size),
            "cards": _source(table, options),
            "expressions": False,
        }
    head = {"format": FORMAT, "name": _title(stem), "languages": _languages(tables, language)}
    return GameDraft(head, decks)


def read_draft(
    draft: GameDraft, folder: Folder, name: str, sections: Sections, report: Report
) -> Game | None:
    """Reads a draft as a game. Its own keys are placed on the first line of the file `name`."""
    text = json.dumps({**draft.head, "decks": draft.decks}, ensure_ascii=False)
    game = read_game_text(text, folder, sections, report, name=name, id=Path(name).stem)
    return replace(game, bare=True) if game else None


def _title(stem: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", stem)) or "Cards"
    return capitalized(words)


def _size(size: tuple[float, float] | None) -> str | list[str]:
    if size is None:
        return "poker"
    named = (name for name, sides in CARD_SIZES.items() if sides == size)
    return next(named, None) or [decimal(side, 4) for side in size]


def _source(table: CardTable, options: TableOptions) -> str | dict[str, object]:
    """Returns the deck's `cards` key, with what the designer settled and any doubtful guess."""
    options = replace(options, sheet=table.worksheet if options.sheet else None)
    if table.encoding and not table.encoding.startswith("utf"):
        options = replace(options, encoding=table.encoding)
    if table.header_row == 0 and table.rows[0].line == 1:
        options = replace(options, header_row=0)
        if table.count_column is not None:
            letter = column_letter(table.headers[table.count_column].at.column - 1)
            options = replace(options, count_column=letter)
    if table.places:  # naming a column has the game read the list as a table too
        named = "none" if table.name_column is None else table.headers[table.name_column].text
        options = replace(options, name_column=named)
    given = {key: value for key, value in asdict(options).items() if value is not None}
    return {"file": table.file, **given} if given else table.file


def _languages(tables: Sequence[CardTable], asked: str | None) -> list[str]:
    """Returns the language of the plain columns, then those of columns such as `name.ru`."""
    headers = [header.text for table in tables for header in table.headers]
    parts = [header.rpartition(".") for header in headers]
    stems = [field_name(stem) for stem, _, _ in parts]
    plain = {field_name(header) for header in headers}
    translated = [
        (stem, code.lower())
        for stem, (_, _, code) in zip(stems, parts, strict=True)
        if stem
        and LANGUAGE_CODE.fullmatch(code.lower())
        and (stem in plain or stems.count(stem) > 1)
    ]
    codes = list(dict.fromkeys(code for _, code in translated))
    if codes and not any(stem in plain for stem, _ in translated):
        return codes
    if asked and asked not in codes:
        return [asked, *codes]
    text = "".join(
        cell
        for table in tables
        for row in table.rows[:50]
        for header, cell in zip(table.headers, row.cells, strict=True)
        if "." not in header.text
    )
    written = (code for code, script in _SCRIPTS.items() if _is_written_in(text, script))
    first = next(written, "en")
    return [first if first not in codes else "und", *codes]


def _is_written_in(text: str, script: str) -> bool:
    return not text.isascii() and 100 * len(re.findall(script, text)) > len(text)


def _note_assumptions(table: CardTable, options: TableOptions, report: Report) -> None:
    def header(column: int | None, otherwise: str) -> str:
        return otherwise if column is None else f'"{table.headers[column].text}"'

    separator = next((k for k, mark in SEPARATORS.items() if mark == table.separator), "")
    facts = {
        "sheet": table.worksheet and f'"{table.worksheet}"',
        "encoding": table.encoding,
        "separator": separator or (table.separator and f'"{table.separator}"'),
        "header row": table.header_row is not None and str(table.header_row or "none"),
        "name column": header(table.name_column, "none"),
        "count column": header(table.count_column, "none (one of each)"),
    }
    told = ", ".join(f"{what} {fact}" for what, fact in facts.items() if fact)
    report.note(f"{table.file}: {told}")
    if table.other_sheets and not options.sheet:
        others = ", ".join(f'"{sheet}"' for sheet in table.other_sheets)
        report.note(f"{table.file}: not read: {others}; choose with --sheet NAME, or --sheet all")
    empty = [
        f'"{header.text}"'
        for column, header in enumerate(table.headers)
        if not any(row.cells[column] for row in table.rows)
    ]
    if empty:
        report.note(f"{table.file}: nothing to print in {', '.join(empty)}")
