"""Follows a game's files, and holds its last good build and what is wrong with it now."""

import gc
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal, TypeVar

from punchboard.diagnostics import Diagnostic, Fault
from punchboard.diagnostics.formats import counted, tally
from punchboard.drawing import DrawnPiece
from punchboard.model.pieces import Piece
from punchboard.pieces import DrawContext, FaceCache
from punchboard.pipeline.compiling import BuildObserver, Compilation, compile_game
from punchboard.pipeline.options import Options
from punchboard.pipeline.request import OptionError
from punchboard.pipeline.source import GameFile
from punchboard.play.program import is_playable
from punchboard.serve.guards import Refusal, is_packaged, writable_path
from punchboard.serve.memory import TextMemory
from punchboard.serve.shown import ShownPieces, with_hashes
from punchboard.serve.stamps import FileStamps
from punchboard.serve.tasks import Review, files_read, linked_files, problem_key, review
from punchboard.serve.view import PageState
from punchboard.serve.worker import WorkerProcess
from punchboard.workers import no_progress

T = TypeVar("T")

_PAUSE = 0.1  # seconds in which the server has the interpreter, to send what was just drawn
_IDLE = 1.0  # seconds without a save before the slower checks run
_MOST_EARLY = 100  # pieces that are drawn and shown before the rest
_RECENT = 4  # sets of drawings whose pictures can still be fetched
_LOCKED = {
    "read-only": "The workbench was started with --read-only, so it changes no file.",
    "packaged": "This game comes with Punchboard, so it is never changed. Edit a copy of it.",
}


class Superseded(BaseException):
    """A newer save has come. No `except Exception` in the build may take this for a fault."""


class Workbench(BuildObserver):
    """One thread runs `follow`, and does all the drawing. Requests come from other threads."""

    def __init__(
        self,
        source: GameFile,
        options: Options,
        say: Callable[[str], None],
        *,
        read_only: bool,
        flag_help: Mapping[str, str],
    ) -> None:
        self.source, self.options, self.read_only = source, options, read_only
        self.language = options.one_language  # that which the page has chosen
        self.flag_help = flag_help  # what `build --help` says of each option, by its name
        self.token = secrets.token_urlsafe(32)
        self.started = time.time_ns() // 1000
        self.view = PageState(version=self.started)
        self.listeners: set[Callable[[], object]] = set()  # called when `view` changes
        self.in_view: frozenset[str] = frozenset()  # the keys of the pieces on screen
        self.stamps = FileStamps(source.home)
        self._say = say
        # These count redraws: the last that was asked for, begun, drawn, and checked.
        self._asked, self._begun, self._drawn, self._checked = 1, 0, 0, 0
        self._awaited = 0  # the last that a request has waited for
        self._reviewer: WorkerProcess[Review] | None = None
        self._quick: Sequence[Diagnostic] = ()
        self._slow: Sequence[Diagnostic] = ()  # what only the last review found
        self._faces, self._text = FaceCache(), TextMemory()
        self._writing = threading.Lock()
        self._changed = threading.Condition()

    @property
    def locked(self) -> Literal["read-only", "packaged"] | None:
        """Says why the game cannot be edited, if it cannot."""
        if self.read_only:
            return "read-only"
        return "packaged" if is_packaged(self.source.home) else None

    def writable(self, name: str) -> Path:
        """Returns the path of a file that may be written, by its name in the game's folder."""
        self._refuse_if_locked()
        return writable_path(self.source.home, name)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._refuse_if_locked()
        with self._writing:
            try:
                yield
            finally:
                self.look_for_saves()

    def latest(self, *, checked: bool = True) -> PageState:
        """Waits until the files, as they are on the disk now, have been drawn and `checked`."""
        self.look_for_saves()
        with self._changed:
            asked = self._awaited = self._asked
            self._changed.notify_all()
            self._changed.wait_for(lambda: (self._checked if checked else self._drawn) >= asked)
            return self.view

    def pieces(self) -> ShownPieces:
        """Returns the game and its pieces as last saved or, after an error, the last good ones."""
        if shown := self.latest(checked=False).shown:
            return shown
        raise Refusal(HTTPStatus.CONFLICT, "The game cannot be drawn until its errors are mended.")

    def switch(self, language: str) -> bool:
        known = bool(self.view.job and language in self.view.job.context.game.languages)
        if known:
            self.language = language
            self._ask()
        return known

    def move_to(self, source: GameFile) -> None:
        """Follows another game from now on."""
        self.source = source
        self._ask()

    def look_for_saves(self) -> int:
        """Has the game redrawn if a file has changed. Returns a number that grows when one has."""
        with self._changed:
            if self.stamps.changed():
                self._ask()
            return self._asked

    def watch(self, files: set[Path], begun: int) -> None:
        """Follows more files, whose reading `begun` at that time, in ns."""
        if self.stamps.add(files, begun):
            self._ask()

    def follow(self) -> None:
        """Redraws after each save, for ever."""
        reviewed = 0
        try:
            while True:
                with self._changed:
                    saved = self._changed.wait_for(self._is_superseded, _IDLE)
                if saved:
                    with suppress(Superseded):
                        self.redraw()
                elif reviewed < self._checked:
                    reviewed = self._checked
                    threading.Thread(target=self._review, args=(reviewed,), daemon=True).start()
        finally:
            self._ask()  # which stops a review

    def redraw(self) -> None:
        """Draws and checks one language, which is quick."""
        self._begun, begun = self._asked, time.time()
        self._announce(busy="Drawing")
        gc.disable()  # a full collection would add a third to the wait, so it comes after
        try:
            done = self._compile()
        finally:
            gc.enable()
        has = {**self.view.has, **dict(self._abilities(done))}
        with self._changed:
            self._quick, self._drawn, self._checked = done.diagnostics, self._begun, self._begun
            outcome: dict[str, Any] = {"notes": done.report.notes, "busy": "", "has": has}
            outcome["diagnostics"] = _joined(self._quick, self._slow)
            if done.report.has_errors:
                self._show(self.view.checked, shown=self.view.checked, **outcome)
            else:
                job, drawn = next(iter(done.jobs.values())), self._next_version()
                self._announce(job=job, checked=self.view.shown, drawn=drawn, **outcome)
        took = time.time() - begun
        redrawn = f" ({counted(self._faces.faces_drawn, 'new face')})" if done.jobs else ""
        self._say(f"Drawn in {took:.2f} s{redrawn}: {tally(self._quick) or 'nothing wrong'}.")
        self._text.trim()

    def preview(
        self, context: DrawContext, pieces: Sequence[Piece], draw: Callable[[Piece], DrawnPiece]
    ) -> None:
        """Shows the pieces on screen, and any new ones among them, before the rest are drawn."""
        keys, known = [piece.key for piece in pieces], self.view.listing.pieces
        seen = [index for index, key in enumerate(keys) if key in self.in_view]
        if not seen or context.report.has_errors:
            return
        near = pieces[max(seen[0] - 1, 0) : seen[-1] + 2]
        wanted = [piece for piece in near if piece.key in self.in_view or piece.key not in known]
        early = list(map(draw, wanted[:_MOST_EARLY]))
        if not context.report.has_errors:
            self._show(with_hashes(context, early, self.view.known), keys)
            with self._changed:
                self._changed.wait_for(
                    lambda: max(self._asked - 1, self._awaited) >= self._begun, _PAUSE
                )

    def drawn(self, context: DrawContext, pieces: Sequence[DrawnPiece]) -> None:
        if not context.report.has_errors:
            shown = with_hashes(context, pieces, self.view.known)
            with self._changed:
                self._drawn = self._begun
                name = context.spoken(context.game.name)
                self._show(shown, shown=shown, name=name, busy="Checking")
                self._changed.wait_for(self._is_superseded, _PAUSE)
            self.between_checks()

    def between_checks(self) -> None:
        if self._is_superseded():
            raise Superseded

    def _is_superseded(self) -> bool:
        return self._asked > self._begun

    def _until_superseded(self, steps: Iterable[T], total: int, label: str) -> Iterator[T]:
        for step in steps:
            self.between_checks()
            yield step

    def _compile(self) -> Compilation:
        source, begun = self.source, time.time_ns()
        options = replace(self.options, lang=self.language)
        try:
            with self._faces.kept_if_stopped():
                done = compile_game(
                    source,
                    options,
                    progress=self._until_superseded,
                    quick=True,
                    observer=self,
                    cache=self._faces,
                )
        except Exception as error:  # the workbench must outlive whatever a save does
            if isinstance(error, OptionError):
                if not self._checked:
                    raise
                self.options, self.language = replace(self.options, lang=None), None
            done = Compilation(source, options)
            done.report.error("preview-failed", f"the preview failed: {error}")
        self.watch(files_read(done), begun)
        # A job outlives its build, and what is later made from it must not be stopped.
        done.jobs = {code: replace(job, progress=no_progress) for code, job in done.jobs.items()}
        return done

    def _abilities(self, done: Compilation) -> Iterator[tuple[str, bool]]:
        if done.game and not done.report.has_errors:
            yield "play", is_playable(done.game)
        with suppress(Fault):
            yield "links", bool(linked_files(done.source, done.options))

    def _review(self, asked: int) -> None:
        """Runs the rest of `punchboard check`: the other languages, and the outputs' own checks."""
        begun = time.time_ns()
        with self._changed:
            if self._asked > asked:
                return
            reviewer = self._reviewer = WorkerProcess(review, self.source, self.options)
            self._announce(busy="Checking")
        try:
            found = reviewer.result()
        except Fault as fault:
            found = Review([fault.diagnostic], {}, set())
        except OptionError:  # A save has taken away the language of --lang.
            found = Review(self._quick, {}, set())
        self.watch(found.read, begun)
        with self._changed:
            if self.look_for_saves() == asked:
                quick = set(map(problem_key, self._quick))
                self._slow = [it for it in found.diagnostics if problem_key(it) not in quick]
                # With --lang, the review leaves out the language that the page may have chosen.
                whole = _joined(found.diagnostics, self._quick if self.options.lang else ())
                self._announce(diagnostics=whole, languages=found.languages, busy="")

    def _refuse_if_locked(self) -> None:
        if self.locked:
            raise Refusal(HTTPStatus.FORBIDDEN, _LOCKED[self.locked])

    def _ask(self) -> None:
        with self._changed:
            self._asked += 1
            self._changed.notify_all()
            if self._reviewer:
                self._reviewer.stop()

    def _show(
        self, pieces: ShownPieces | None, order: Sequence[str] | None = None, **changes: Any
    ) -> None:
        with self._changed:
            version, view = self._next_version(), self.view
            recent = (pieces, *view.recent)[:_RECENT] if pieces else view.recent
            listing = view.listing.showing(pieces, version, order)
            self._announce(listing=listing, recent=recent, **changes)

    def _next_version(self) -> int:
        return self.view.version + 1

    def _announce(self, **changes: Any) -> None:
        with self._changed:
            self.view = replace(self.view, version=self._next_version(), **changes)
            self._changed.notify_all()
        for listener in list(self.listeners):
            listener()


def _joined(first: Sequence[Diagnostic], more: Sequence[Diagnostic]) -> list[Diagnostic]:
    known = set(map(problem_key, first))
    return [*first, *(found for found in more if problem_key(found) not in known)]
