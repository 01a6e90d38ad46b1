"""Brings each file of cards that has a `url` up to date, and says which rows changed."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from punchboard import limits
from punchboard.diagnostics import Fault, Location, Related, Report
from punchboard.diagnostics.formats import counted
from punchboard.folder import Folder, MissingFile, OutsideFolder
from punchboard.phrasing import shortened
from punchboard.pieces import SECTIONS
from punchboard.pipeline.download import download
from punchboard.pipeline.replacing import replace_file
from punchboard.pipeline.source import GameFile
from punchboard.reading.forms import CardLink
from punchboard.reading.game import read_links
from punchboard.reading.table.files import read_table
from punchboard.reading.table.options import WORKBOOK_SUFFIXES, TableOptions
from punchboard.resources import shipped_games

ZIP = b"PK\x03\x04"
_VERBS = ("changed", "added", "removed")
_MOST_LINES = 40  # changes that are listed for one file
_LONGEST = 30  # characters of a cell that are shown


class SheetRow(NamedTuple):
    worksheet: str
    line: int
    name: str
    cells: frozenset[tuple[str, str]]  # by header, without the blank ones

    def __str__(self) -> str:
        sheet = f"{self.worksheet}, " * bool(self.worksheet)
        return f"{sheet}row {self.line}" + f" {_quoted(self.name)}" * bool(self.name)


class PulledFile(NamedTuple):
    """A PulledFile tells what happened to one file, in a summary and a line for each change."""

    file: str
    written: bool
    summary: str
    changes: Sequence[str] = ()


def pull_game(source: GameFile, report: Report, root: Path | None) -> list[PulledFile]:
    """Downloads each linked file. One that fails is reported and left as it was."""
    links = [] if source.bare else read_links(source.path, SECTIONS, report, root=root)
    by_file: dict[str, list[CardLink]] = {}
    for link in links:
        by_file.setdefault(link.file.text, []).append(link)
    if report.has_errors:
        return []
    if not links:
        hint = "give a deck `cards: {file: cards.csv, url: …}`, or start with `new DIR --from URL`"
        report.error("nothing-to-pull", "no file of cards has a url", None, hint=hint)
    pulled = []
    for same in by_file.values():
        try:
            pulled.append(_pull(Folder(source.home), same))
        except Fault as fault:
            report.fault(fault)
            report.note(f"{same[0].file.text} is left as it was.")
    return pulled


def _pull(folder: Folder, links: list[CardLink]) -> PulledFile:
    (name, at), url = links[0].file, links[0].url
    for other in links:
        if other.url.text != url.text:
            message, first = f'"{name}" is given two addresses', [Related("the first", url.at)]
            hint = "give each address a file of its own"
            raise Fault("bad-value", message, other.url.at, hint=hint, related=first)
    path = _target(folder, name, at)
    data = download(url.text, PurePosixPath(name).suffix.lower(), url.at).data
    try:
        old = folder.read(name, at, limits.BINARY_FILE)
    except MissingFile:
        old = None
    if data == old:
        return PulledFile(name, False, "no change")
    after = _downloaded_rows(data, links)
    try:
        before = _rows(folder, links, Report())
    except Fault:
        before = []
    columns = [{header for row in rows for header, _ in row.cells} for rows in (before, after)]
    if before and columns[0].isdisjoint(columns[1]):
        message = f'the download has none of the columns of "{name}"'
        hint = "check the address and its tab; if they are right, delete the file and pull again"
        raise Fault("download-failed", message, url.at, hint=hint)
    changes = list(_changes(before, after))
    counts = {verb: sum(it.startswith(verb) for it in changes) for verb in _VERBS}
    summary = ", ".join(f"{count} {verb}" for verb, count in counts.items() if count)
    if len(changes) > _MOST_LINES:
        changes[_MOST_LINES:] = [f"and {len(changes) - _MOST_LINES:,} more"]
    if old is None:
        _write(path, data, at)
        return PulledFile(name, True, f"a new file, with {counted(len(after), 'row')}")
    # The file may have been edited here too, and such edits must not be lost.
    _write(path.with_name(f"{path.name}.bak"), old, at)
    _write(path, data, at)
    summary = f"{summary or 'no row changed'}; the old file is {name}.bak"
    return PulledFile(name, True, summary, changes)


def _target(folder: Folder, name: str, at: Location) -> Path:
    """Returns where a download may be written. A link must not lead it onto another file."""
    if any(folder.home == game.resolve() for game in shipped_games(examples=True).values()):
        hint = "copy it with `punchboard new DIR --from NAME`"
        raise Fault("cannot-write", "a game that ships is never written to", at, hint=hint)
    hint = "a downloaded file must lie in the game's own folder, and must not be a link"
    try:
        path = folder.path(name, at)
    except OutsideFolder as fault:
        raise OutsideFolder("outside-folder", fault.diagnostic.message, at, hint=hint) from None
    if path.suffix.lower() != PurePosixPath(name).suffix.lower():
        raise Fault("cannot-write", f'"{name}" leads to "{path.name}"', at, hint=hint)
    return path


def _downloaded_rows(data: bytes, links: list[CardLink]) -> list[SheetRow]:
    """Reads the download as the game will, before it takes the old file's place."""
    name, at, report = links[0].file.text, links[0].url.at, Report()
    is_workbook = data.startswith(ZIP)
    if is_workbook != name.lower().endswith(WORKBOOK_SUFFIXES):
        message = f'the download is {"a" if is_workbook else "no"} workbook, unlike "{name}"'
        hint = f"give the file a name that ends in {'.xlsx' if is_workbook else '.csv'}"
        raise Fault("download-failed", message, at, hint=hint)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        _write(folder.path(name, at), data, at)
        try:
            rows = _rows(folder, links, report)
        except Fault as fault:
            report.fault(fault)
    for found in report.diagnostics:
        if found.severity == "error":
            message = f"the download cannot be read: {found.message}"
            raise Fault("download-failed", message, at, hint=found.hint)
    return rows


def _rows(folder: Folder, links: list[CardLink], report: Report) -> list[SheetRow]:
    rows = (
        SheetRow(
            table.worksheet,
            row.line,
            "" if table.name_column is None else str(row.cells[table.name_column]),
            frozenset(
                (header.text, str(cell))
                for header, cell in zip(table.headers, row.cells, strict=True)
                if cell
            ),
        )
        for link in links
        for table in read_table(folder, *link.file, report, TableOptions(**link.settings))
        for row in table.rows
    )
    return list(dict.fromkeys(rows))  # two decks may read the same worksheet


def _changes(before: list[SheetRow], after: list[SheetRow]) -> Iterator[str]:
    """Pairs equal rows wherever they moved, then rows of one name, then renamed ones."""
    old = dict.fromkeys(before)
    pairs: dict[SheetRow, SheetRow] = {}
    for key in (
        lambda row: row.cells,
        lambda row: row.name or row.line,
        lambda row: (row.line, frozenset(cell for cell in row.cells if cell[1] != row.name)),
    ):
        waiting: dict[object, list[SheetRow]] = {}
        for row in reversed(old):
            waiting.setdefault((row.worksheet, key(row)), []).append(row)
        for row in after:
            if row not in pairs and (same := waiting.get((row.worksheet, key(row)))):
                pairs[row] = same.pop()
                del old[pairs[row]]
    for row in after:
        if row not in pairs:
            yield f"added    {row}"
        elif row.cells != pairs[row].cells:
            was, now = dict(pairs[row].cells), dict(row.cells)
            headers = sorted({header for header, _ in row.cells ^ pairs[row].cells})
            cells = (f"{it} {_difference(was.get(it, ''), now.get(it, ''))}" for it in headers)
            yield f"changed  {row}: {', '.join(cells)}"
    yield from (f"removed  {row}" for row in old)


def _difference(was: str, now: str) -> str:
    """Shows two values, and long ones from a little before the place where they differ."""
    start = sum(1 for _ in takewhile(bool, map(eq, was, now))) - 10
    if start > 0 and max(len(was), len(now)) > _LONGEST:
        was, now = f"…{was[start:]}", f"…{now[start:]}"
    return f"{_quoted(was)} → {_quoted(now)}"


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{shortened(text, _LONGEST)}"'


def _write(path: Path, data: bytes, at: Location) -> None:
    try:
        replace_file(path, data)
    except OSError as error:
        hint = "if another program has it open, close that and pull again"
        message = f'"{path.name}" cannot be written: {error.strerror}'
        raise Fault("cannot-write", message, at, hint=hint) from None
