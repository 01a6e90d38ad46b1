"""Turns a compiled game into the files of its kit."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from punchboard.diagnostics import Fault, Recording
from punchboard.drawing import DrawnPiece
from punchboard.drawing.hashing import VERSION
from punchboard.folder import on_disk
from punchboard.frozen import frozen
from punchboard.pipeline import manifest
from punchboard.pipeline.compiling import Compilation
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile, output_module
from punchboard.pipeline.outputs import BACKGROUND_OUTPUTS, DEFAULT_OUTPUTS, OUTPUTS, PRINTED_KIT
from punchboard.pipeline.request import OptionError
from punchboard.pipeline.source import GameFile
from punchboard.pipeline.writing import OutputFolder
from punchboard.workers import no_progress, parallel_map

INDEX = "index.html"
_MANY_PIECES = 300  # With fewer, a second process costs more time than it saves.


@frozen()
class Kit:
    """A Kit lists what a build wrote. Its paths start from `out`."""

    out: Path
    files: Sequence[str]
    summary: Sequence[tuple[str, str]]


def refuse_sources(out: Path, source: GameFile) -> None:
    if Path(os.path.realpath(source.home)).is_relative_to(os.path.realpath(out)):
        raise OptionError(
            f'the output folder "{out}" holds the game\'s own files; '
            f"choose another, such as -o {Path(out, 'build')}"
        )


def write_kit(done: Compilation, out: Path) -> Kit | None:
    """Returns None if the game or the folder is at fault. The report then says why."""
    if done.failed:
        return None
    first = next(iter(done.jobs.values()))
    try:
        with OutputFolder(out, done.report) as folder:
            kit = KitWriter(folder)
            if done.options.lang == "all":
                for language, job in done.jobs.items():
                    kit.add_language(job, f"{language}/")
                kit.add_language_index(list(done.jobs.values()))
            else:
                kit.add_language(first, "")
            if done.failed:
                return None
            _note_changes(first)
            folder.commit(kit.owned, kit.obsolete - folder.digests.keys())
    except Fault as fault:
        done.report.fault(fault)
        return None
    if INDEX in folder.digests:
        kit.summary.append((INDEX, "open this to see everything"))
    return Kit(out, sorted(folder.digests), kit.summary)


def _note_changes(job: OutputJob) -> None:
    if job.options.changed_since and not job.selected:
        job.report.note("No piece is new or different.")
    if job.withdrawn:
        listed = ", ".join(f"{count} × {name}" for name, count in job.withdrawn)
        job.report.note(f"Take out of the box: {listed}.")


@frozen()
class _HeldOutput:
    """A _HeldOutput is an output that has been made in memory, with what it reported."""

    files: dict[str, bytes]
    summary: OutputSummary
    recording: Recording

    def produce(self, job: OutputJob, write: WriteFile) -> OutputSummary:
        job.report.replay(self.recording)
        for path, content in self.files.items():
            write(path, content)
        return self.summary


def _in_memory(job: OutputJob, name: str) -> _HeldOutput:
    files: dict[str, bytes] = {}

    def hold(path: str, content: bytes | Iterable[bytes]) -> None:
        files[path] = content if isinstance(content, bytes) else b"".join(content)

    quiet = replace(job, progress=no_progress)
    summary, recording = job.report.record(output_module(name).produce, quiet, hold)
    return _HeldOutput(files, summary, recording)


class _PieceLists(NamedTuple):
    """_PieceLists are the long parts of a manifest, which a worker makes beside the outputs."""

    state: str  # one hash of the whole inventory
    inventory: manifest.EncodedList
    pieces: manifest.EncodedList | None  # only if the PDF is being made


def _piece_lists(job: OutputJob, placed: Iterable[Mapping[str, object]] | None) -> _PieceLists:
    inventory = manifest.inventory(job.pieces)
    return _PieceLists(
        manifest.state((it["hash"], it["count"]) for it in inventory),
        manifest.encode_entries(inventory),
        None if placed is None else manifest.encode_entries(list(placed)),
    )


class KitWriter:
    """A KitWriter stages the outputs, index and manifest of each language's folder."""

    def __init__(self, folder: OutputFolder) -> None:
        self.summary: list[tuple[str, str]] = []
        self.owned: dict[str, str | None] = {}  # the earlier build's files, with their digests
        self.obsolete: set[str] = set()
        self._folder = folder
        self._first_lists: _PieceLists | None = None

    def add_language(self, job: OutputJob, prefix: str) -> None:
        earlier = self._folder.manifest(prefix)
        outputs = job.options.outputs
        background = [name for name in outputs if name in BACKGROUND_OUTPUTS and outputs[1:]]
        busy = any(name in job.prepared for name in background)  # its check found work for it
        many = len(job.pieces) >= _MANY_PIECES
        placed = None
        if PRINTED_KIT.name in outputs:
            from punchboard.pipeline.outputs.pdf import placements

            placed = placements(job)
        with (
            parallel_map(partial(_piece_lists, job), [placed], worthwhile=many) as listed,
            parallel_map(partial(_in_memory, job), background, worthwhile=busy) as held,
        ):
            made = {
                name: self._produce(name, output_module(name).produce, job, prefix)
                for name in outputs
                if name not in background
            }
            for name, output in zip(background, held, strict=True):
                made[name] = self._produce(name, output.produce, job, prefix)
            (lists,) = listed
        for name in outputs:
            self.summary += [(prefix + path, words) for path, words in made[name][1].lines]
        self._first_lists = self._first_lists or lists
        self._finish(job, prefix, made, lists, earlier)

    def add_language_index(self, jobs: Sequence[OutputJob]) -> None:
        """Stages a page that leads to each language, in place of a kit in one language."""
        replaced = () if jobs[0].options.only else DEFAULT_OUTPUTS
        made = {name: (list[str](), OutputSummary()) for name in replaced}
        links = [(f"{job.context.language}/{INDEX}", job.context.language) for job in jobs]
        made[manifest.LANGUAGES] = [], OutputSummary(links)
        assert self._first_lists
        lists = self._first_lists._replace(pieces=None)
        self._finish(jobs[0], "", made, lists, self._folder.manifest())

    def _produce(
        self,
        name: str,
        produce: Callable[[OutputJob, WriteFile], OutputSummary],
        job: OutputJob,
        prefix: str,
    ) -> tuple[list[str], OutputSummary]:
        files = set()  # A file that is named for its content may come twice.

        def write(path: str, content: bytes | Iterable[bytes]) -> None:
            self._folder.stage(prefix + path, content)
            files.add(path)

        summary = produce(job, write)
        if job.options.only and not files and not self._first_lists:
            job.report.note(f"There is nothing to make for --only {name}.")
        return sorted(files), summary

    def _finish(
        self,
        job: OutputJob,
        prefix: str,
        made: dict[str, tuple[list[str], OutputSummary]],
        lists: _PieceLists,
        earlier: manifest.Manifest,
    ) -> None:
        """Stages one folder's index and manifest, and notes which earlier files are left over."""
        folder, state = self._folder, lists.state
        records = _records(made, state, earlier, folder.path / prefix)
        _update_hashes(records, state, job.pieces)
        stale = [name for name, record in records.items() if record["of"] != state]
        if stale:
            job.report.note(
                "The pieces have changed since these outputs were made, and they were left alone: "
                f"{', '.join(stale)}. To remake them, use --only {','.join(stale)}."
            )
        files = {file for record in records.values() for file in record["files"]}
        # A page with one link is not worth its time, unless another page leads to it.
        if set(records) != {PRINTED_KIT.name} or prefix:
            from punchboard.pipeline.gallery import index_page

            folder.stage(prefix + INDEX, index_page(job, records, stale))
            files.add(INDEX)
        digests = {
            file: folder.digests.get(prefix + file) or earlier["digests"].get(file)
            for file in sorted(files)
        }
        latest = {
            "format": manifest.FORMAT,
            "files": list(digests),
            "digests": {file: known for file, known in digests.items() if known},
            "inventory": lists.inventory,
            "pieces": lists.pieces or (earlier["pieces"] if PRINTED_KIT.name in records else []),
            "outputs": records,
        }
        folder.stage(prefix + manifest.NAME, manifest.write(latest))
        self.owned |= {prefix + file: known for file, known in manifest.owned(earlier).items()}
        self.obsolete |= {prefix + file for file in earlier["files"] if file not in files}


def _update_hashes(
    records: dict[str, manifest.OutputRecord], state: str, pieces: Sequence[DrawnPiece]
) -> None:
    """Gives today's hash to each output that the first release made from these very pieces."""
    if old := [record for record in records.values() if not record["of"].startswith(VERSION)]:
        hashes = manifest.hashes_like(old[0]["of"], pieces)
        same = manifest.state((hashes[piece.key], piece.copies) for piece in pieces)
        for record in old:
            record["of"] = state if record["of"] == same else record["of"]


def _records(
    made: dict[str, tuple[list[str], OutputSummary]],
    state: str,
    earlier: manifest.Manifest,
    folder: Path,
) -> dict[str, manifest.OutputRecord]:
    """Lists the outputs that were just made, and the earlier ones that are still in the folder."""
    records: dict[str, manifest.OutputRecord] = {}
    shown = False  # The gallery takes its pictures of the pieces from one new output only.
    for name in (*OUTPUTS, manifest.LANGUAGES):
        if name in made:
            files, summary = made[name]
            if files or summary.lines:
                records[name] = {
                    "files": files,
                    "summary": list(summary.lines),
                    "previews": dict(summary.previews),
                    "thumbnails": [] if shown else list(summary.thumbnails),
                    "of": state,
                }
            shown = shown or bool(summary.thumbnails)
        elif kept := earlier["outputs"].get(name):
            ours = set(kept["files"]) & set(earlier["files"])
            kept["files"] = sorted(file for file in ours if (folder / on_disk(file)).exists())
            if kept["files"]:
                records[name] = kept
    return records
