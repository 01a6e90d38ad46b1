"""Changing the output folder: all of it, or none of it.

New files are first written to a staging folder inside it. A journal then lists what will change,
and each file is renamed into place while its forerunner is kept. A failure undoes the renames.
Only a kill or a power cut can stop among them, and then the next build undoes them.
"""

import errno
import json
import os
import shutil
import signal
import sys
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from punchboard.diagnostics import Fault
from punchboard.folder import on_disk
from punchboard.pipeline import manifest

_STAGE = ".punchboard-staging"


class OutputFolder:
    """While it is open, no other build writes here."""

    def __init__(self, path: Path) -> None:
        self._typed = path
        self._path = Path(os.path.realpath(path))
        self._stage = self._path / _STAGE
        self._journal = self._stage / "journal.json"
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as held, self._explained(""):
            self._path.mkdir(parents=True, exist_ok=True)
            held.enter_context(_lock(self._path))
            self._undo()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def manifest(self, prefix: str = "") -> manifest.Manifest:
        """That of the earlier build, in the folder or in one below it."""
        name = prefix + manifest.NAME
        if not os.path.lexists(self._inside(name)):
            return manifest.empty()
        hint = "move that folder away, or choose another with -o"
        return manifest.read(self._typed / name, hint)

    def replace(
        self, files: Mapping[str, bytes], owned: Collection[str], obsolete: Collection[str] = ()
    ) -> None:
        """Write `files` and remove `obsolete`. Of what is there, only `owned` may be replaced."""
        folders = {os.path.dirname(name) for name in (*files, *obsolete)}
        for folder in folders - {""}:
            self._inside(folder)
        # Where the disk ignores letter case, a renamed piece's new file is its old one.
        renamed = {name.casefold() for name in obsolete}
        changes: dict[str, bytes | None] = dict.fromkeys(
            name for name in sorted(obsolete) if not self._at(name).is_dir()
        )
        for name, data in files.items():
            with self._explained(name):
                if name.casefold() in renamed or self._differs(name, data, name in owned):
                    changes[name] = data
        try:
            self._commit(changes)
        finally:
            with _uninterrupted(), suppress(OSError):
                self._undo()
        for folder in sorted({os.path.dirname(name) for name in obsolete}, reverse=True):
            self._prune(folder)

    def _differs(self, name: str, data: bytes, ours: bool) -> bool:
        path = self._at(name)
        if not os.path.lexists(path):
            return True
        if path.is_symlink():
            self._inside(name)
        elif path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return False
        if not ours or path.is_dir():
            raise Fault(
                "output-taken",
                f'"{self._typed / name}" is in the way, and no earlier build lists it as its own',
                hint="move it away, or choose another folder with -o",
            )
        return True

    def _commit(self, changes: Mapping[str, bytes | None]) -> None:
        if not changes:
            return
        with self._explained(""):
            self._stage.mkdir()
        for number, (name, data) in enumerate(changes.items()):
            with self._explained(name):
                if data is not None:
                    (self._stage / f"new-{number}").write_bytes(data)
        with self._explained(""):
            draft = self._stage / "draft"
            draft.write_text(json.dumps(list(changes)))
        with _uninterrupted():
            with self._explained(""):
                draft.replace(self._journal)
            for number, (name, data) in enumerate(changes.items()):
                with self._explained(name):
                    self._swap(number, self._at(name), keep=data is not None)
            self._journal.unlink()
            shutil.rmtree(self._stage, ignore_errors=True)

    def _swap(self, number: int, path: Path, *, keep: bool) -> None:
        old = self._stage / f"old-{number}"
        if not os.path.lexists(path):
            (self._stage / f"none-{number}").touch()
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not keep or not _linked(path, old):
            os.replace(path, old)
        if keep:
            os.replace(self._stage / f"new-{number}", path)

    def _undo(self) -> None:
        """Put back whatever an unfinished build changed, and clear the stage."""
        if not os.path.lexists(self._stage):
            return
        self._inside(_STAGE)
        try:
            names = json.loads(self._journal.read_bytes())
        except (FileNotFoundError, ValueError):
            names = []
        for number, name in reversed(list(enumerate(names if isinstance(names, list) else ()))):
            if not isinstance(name, str) or not manifest.stays_inside(name):
                continue
            path = self._inside(os.path.dirname(name)) / on_disk(os.path.basename(name))
            old = self._stage / f"old-{number}"
            if os.path.lexists(old):
                if not (path.exists() and old.exists() and path.samefile(old)):
                    os.replace(old, path)
            elif (self._stage / f"none-{number}").exists():
                with suppress(FileNotFoundError, NotADirectoryError):
                    path.unlink()
                self._prune(os.path.dirname(name))
        self._journal.unlink(missing_ok=True)
        shutil.rmtree(self._stage)

    def _prune(self, folder: str) -> None:
        with suppress(OSError):  # a folder that still holds something
            while folder:
                self._at(folder).rmdir()
                folder = os.path.dirname(folder)

    def _at(self, name: str) -> Path:
        return self._path / on_disk(name)

    def _inside(self, name: str) -> Path:
        path = self._at(name)
        if not Path(os.path.realpath(path)).is_relative_to(self._path):
            raise Fault(
                "outside-output",
                f'"{self._typed / name}" is a link that leads outside the output folder',
                hint="remove the link, or choose another folder with -o",
            )
        return path

    @contextmanager
    def _explained(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                hint = "free some room on the disk, or choose another with -o"
            elif name and os.path.isfile(self._at(name)):
                hint = "if a viewer or another program has it open, close that and build again"
            else:
                hint = "choose a folder that you may write to, with -o"
            message = f'"{self._typed / name}" cannot be written: {error.strerror}'
            raise Fault("cannot-write", message, hint=hint) from None


def _linked(path: Path, other: Path) -> bool:
    """Keep a file under a second name, so that its own is never vacant. Not every disk can."""
    try:
        os.link(path, other)
    except OSError:
        return False
    return True


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".punchboard.lock"):
            yield
    else:
        import fcntl

        # On the folder itself, which leaves no file behind.
        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network disks have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and a request to end until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    earlier = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
