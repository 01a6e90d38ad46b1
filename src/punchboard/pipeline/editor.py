"""Opens a game for editing, tries each edit on a copy in memory, and then saves it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from punchboard.diagnostics import Diagnostic, Report
from punchboard.diagnostics.formats import where
from punchboard.editing.open_game import OpenGame, TrialFolder
from punchboard.editing.pending import PendingEdit
from punchboard.editing.text_file import EditRefused
from punchboard.model.values import slug
from punchboard.phrasing import capitalized
from punchboard.pipeline.options import Options
from punchboard.pipeline.saving import ChangedOnDisk, EditHistory, FileEdit
from punchboard.pipeline.source import GameFile


class GameEditor:
    """A GameEditor keeps nothing but the history: the game is whatever the files now say."""

    def __init__(self, source: GameFile, options: Options) -> None:
        self.source, self.options = source, options
        self.history = EditHistory(source.home)
        self._last: tuple[GameFile, OpenGame] | None = None

    def open(self, language: str, versions: Mapping[str, str] | None = None) -> OpenGame:
        """Returns the game as it is on the disk. It must still have the `versions` given."""
        source, opened = self._last or (None, None)
        if not (
            opened
            and source == self.source
            and opened.context.language == (language or opened.game.languages[0])
            and opened.is_current()
        ):
            opened = self._read({}, language)
            self._last = self.source, opened
        if versions is not None and versions != opened.versions:
            names = {**versions, **opened.versions}
            raise ChangedOnDisk(next(n for n in names if versions.get(n) != opened.versions.get(n)))
        return opened

    def tried(self, pending: PendingEdit) -> OpenGame:
        """Returns the game as it would be after an edit."""
        before = pending.opened
        after = self._read({**before.files, **pending.files}, before.context.language)
        unchanged = {name: doc for name, doc in before.parsed.items() if name not in pending.files}
        after.parsed |= unchanged | pending.parsed
        return after

    def save(self, pending: PendingEdit, after: OpenGame, place: Callable[[str], Path]) -> None:
        """`place` says where a file may be written, and refuses those that may not."""
        before = pending.opened.files
        files = [FileEdit(place(n), before.get(n), data) for n, data in pending.files.items()]
        self.history.save(pending.label, files)
        self._last = self.source, after

    def picture_name(self, typed: str, data: bytes) -> tuple[str, bool]:
        """Returns a name under `art` for a picture, and whether that file is yet to be written."""
        given = PurePosixPath(typed.replace("\\", "/"))
        if given.suffix.lower() not in PICTURE_SUFFIXES:
            raise EditRefused(f'"{given.name}" is not a PNG, JPEG or SVG picture.')
        stem = slug(given.stem)[:80] or "picture"
        for number in count(1):
            name = f"art/{stem}{f'-{number}' if number > 1 else ''}{given.suffix.lower()}"
            path = self.source.home / name
            if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == data):
                break
        return name, not os.path.lexists(path)

    def _read(self, edited: Mapping[str, bytes], language: str) -> OpenGame:
        folder, report = TrialFolder(self.source.home, self.options.root, edited), Report()
        # An edit may give the last deck a layout, and a read would then refuse --look.
        if (game := self.source.read(replace(self.options, look=None), report, folder)) is None:
            first = next(found for found in report.diagnostics if found.severity == "error")
            place = f" at {where(first.at)}" if first.at else ""
            lead = "This change would give an error" if edited else "First mend the error"
            raise EditRefused(f"{lead}{place}. {explained(first)}")
        game = replace(game, look=self.options.look or game.look)
        return OpenGame(
            game, folder, language if language in game.languages else game.languages[0], report
        )


PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")


def new_error(before: OpenGame, after: OpenGame) -> str | None:
    """Describes an error that the game would have after an edit, and has not now."""
    known = {(found.code, found.message) for found in before.errors}
    fresh = (found for found in after.errors if (found.code, found.message) not in known)
    return next(map(explained, fresh), None)


def explained(found: Diagnostic) -> str:
    sentences = (capitalized(text) for text in (found.message, found.hint) if text)
    return " ".join(text if text.endswith("?") else f"{text}." for text in sentences)
