"""Makes `kit.pdf`, and a one-piece PDF of whatever had to be tiled."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar, cast

from punchboard.diagnostics import Fault
from punchboard.diagnostics.formats import counted
from punchboard.drawing import Drawing, DrawnPiece, Group, Page
from punchboard.drawing.piece import flat_parts
from punchboard.export.filenames import file_stems
from punchboard.export.pdf import pdf_parts
from punchboard.geometry import Box, Matrix, Size
from punchboard.limits import TILES
from punchboard.model.pieces import STOCK_THICKNESS
from punchboard.paper.duplex import backed
from punchboard.paper.forms import fields_of
from punchboard.paper.imposition import Imposition, impose, oversize
from punchboard.paper.labels import LABEL, paper_name, plain
from punchboard.paper.page import SheetRenderer
from punchboard.paper.pagination import Numbering, Pagination, numbering, paginate
from punchboard.paper.sheet import OVERLAP, PieceCopy, PrintSettings, SheetSide, fits
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile
from punchboard.pipeline.options import Options
from punchboard.pipeline.outputs import PRINTED_KIT
from punchboard.pipeline.outputs.game_text import default_label_writer, kit_info, label_writer
from punchboard.units import decimal, dimensions

T = TypeVar("T")


def check(job: OutputJob) -> None:
    settings, report = _print_settings(job.options), job.report
    try:
        _check_paper(settings)
        tiles = 0
        for piece in _oversize(job):
            from punchboard.paper.tiling import tiling

            tiles += tiling(piece, settings).tile_count * piece.copies
            TILES.check(tiles, piece.at)
            if piece.construction and piece.front.folds:
                from punchboard.paper.splitting import check_net_size

                check_net_size(piece, settings.trim_area)
    except Fault as fault:
        report.fault(fault)
        return
    _check_words(job)
    if settings.backs == "fold":
        _check_slots(job)
        for piece in _imposition(job).unfolded:
            report.warning(
                "too-large-to-fold",
                f'"{piece.name}" does not fit on half a sheet, so its back is printed apart',
                piece.at,
                hint="glue the two together, or use larger --paper, or --backs long-edge",
                subject=piece.key,
            )
    if any(settings.back_offset) and settings.duplex:
        _check_offset(job, settings)
    elif any(settings.back_offset):
        report.note(f"--back-offset does nothing with --backs {settings.backs}")


def produce(job: OutputJob, write: WriteFile) -> OutputSummary:
    settings = _print_settings(job.options)
    labels = label_writer(job.context)
    renderer = SheetRenderer(settings, labels, _inked(job.options))
    info = _kit_info(job)
    reference = None
    if job.book and not info.partial:
        from punchboard.rulebook.pdf.reference import reference_page

        reference = reference_page(job.book, settings.paper)
    pagination = paginate(_numbering(job), info, reference, settings, labels, renderer)
    if not pagination.length:
        return OutputSummary()

    def document(pages: Iterable[Page], title: str, duplex: bool) -> Iterable[bytes]:
        return pdf_parts(
            pages,
            title=title,
            author=info.author,
            language=job.context.language,
            duplex=settings.duplex if duplex else None,
        )

    pages = job.progress(pagination.pages, pagination.length, "Printing")
    write(PRINTED_KIT.file, document(pages, info.name, pagination.two_sided))
    summary = [(PRINTED_KIT.file, _summary_line(pagination, settings))]
    large = _oversize(job)
    stems = file_stems(piece.part_key for piece in large)
    for piece in large:
        name = f"large/{stems[piece.part_key]}.pdf"
        faces = _full_size_pages(piece, settings, renderer)
        write(name, document(faces, f"{info.name}: {piece.name}", False))
        summary.append((name, f"{dimensions(piece.front.size)} mm in one piece, for a copy shop"))
    return OutputSummary(summary)


def calibration(options: Options, write: WriteFile) -> None:
    """Writes the sheet from which to read `--back-offset`. Raises Fault if it cannot be made."""
    from punchboard.paper.calibration import calibration_pages

    settings = _print_settings(options)
    if not settings.duplex:
        settings = settings._replace(backs="long-edge")
    pages = calibration_pages(settings, default_label_writer(options.lang or "en"))
    write("calibration.pdf", pdf_parts(pages, title="Back offset", duplex=settings.duplex))


def _print_settings(options: Options) -> PrintSettings:
    lengths = options.margin, options.gap, options.bleed
    return PrintSettings(Size(*options.paper), *lengths, options.backs, options.back_offset)


def _prepared(work_out: Callable[[OutputJob], T]) -> Callable[[OutputJob], T]:
    """Makes a function keep its result with the job, since the check and the output both ask."""

    def once(job: OutputJob) -> T:
        if work_out not in job.prepared:
            job.prepared[work_out] = work_out(job)
        return cast(T, job.prepared[work_out])

    return once


_kit_info = _prepared(kit_info)


@_prepared
def _on_paper(job: OutputJob) -> list[DrawnPiece]:
    return flat_parts([piece for piece in job.selected if piece.make != "laser"])


@_prepared
def _oversize(job: OutputJob) -> list[DrawnPiece]:
    return oversize(_on_paper(job), _print_settings(job.options))


def _in_sections(job: OutputJob) -> list[DrawnPiece]:
    """Returns what is printed, with each net that is too large for the paper split into parts."""
    area, found = _print_settings(job.options).trim_area, []
    for piece in _on_paper(job):
        if piece.construction and piece.front.folds and not fits(piece.front.size, area):
            from punchboard.paper.splitting import split_net

            found += split_net(piece, area, label_writer(job.context))
        else:
            found.append(piece)
    return found


@_prepared
def _imposition(job: OutputJob) -> Imposition:
    return impose(_in_sections(job), _print_settings(job.options))


@_prepared
def _numbering(job: OutputJob) -> Numbering:
    return numbering(_imposition(job), _kit_info(job).covered, _print_settings(job.options))


def _inked(options: Options) -> Callable[[Drawing], Drawing] | None:
    if options.ink == "full":
        return None
    from punchboard.paper.ink import low_ink

    return low_ink


def _check_paper(settings: PrintSettings) -> None:
    area = settings.trim_area
    if min(area.size) < 3 * OVERLAP:
        left = Size(max(0, area.width), max(0, area.height))
        raise Fault(
            "paper-too-small",
            f"the margin and bleed leave {dimensions(left)} mm of the paper to print on",
            hint=f"leave {3 * OVERLAP:g} mm each way: use larger --paper (a bare size is in mm, "
            "so inches are 8.5x11in), or less --margin or --bleed",
        )


def _check_words(job: OutputJob) -> None:
    """Typesets what the cover and margins say of the game, so that its faults are found in time."""
    info, labels = _kit_info(job), label_writer(job.context)
    for text in (info.name, info.author, info.license, info.description, *info.sets.values()):
        if not text.isascii():
            labels.write(plain(text), Box(0, 0, 1000, 10), LABEL)


def _check_slots(job: OutputJob) -> None:
    """Folding makes a slotted standee two sheets thick, which a stated thickness may allow for."""
    imposition = _imposition(job)
    folded = (it.copy.piece for side in imposition.sheets if side.fold for it in side.placements)
    doubled = {piece.key for piece in (*folded, *imposition.unfolded)}
    for piece in job.selected:
        built, sheet = piece.construction, STOCK_THICKNESS.get(piece.stock, 0.0)
        if built and built.faces and piece.key in doubled and built.thickness < 2 * sheet:
            job.report.warning(
                "slot-too-narrow",
                f'--backs fold makes "{piece.name}" {decimal(2 * sheet)} mm thick, '
                f"but its slots are {decimal(built.thickness)} mm wide",
                piece.at,
                hint=f"write stock: {{name: {piece.stock}, thickness: {decimal(2 * sheet)}}}, "
                "or use --backs long-edge",
                subject=piece.key,
            )


def _check_offset(job: OutputJob, settings: PrintSettings) -> None:
    area, past = settings.trim_area, 0.0
    for sides in backed(_imposition(job).sheets, settings):
        for box in (each.box for side in sides if side for each in side.placements):
            sticks_out = area.x - box.x, area.y - box.y, box.right - area.right
            past = max(past, *sticks_out, box.bottom - area.bottom)
    if past > 0.005:
        job.report.warning(
            "offset-past-margin",
            f"--back-offset moves pieces {decimal(past, 2)} mm out of the printable area",
            hint=f"your printer may cut that off; --margin {decimal(settings.margin + past, 2)} "
            "leaves room, or use --backs fold, which needs no offset",
        )


def _full_size_pages(
    piece: DrawnPiece, settings: PrintSettings, renderer: SheetRenderer
) -> list[Page]:
    """Returns a page the size of the piece and its bleed, for each face."""
    pages = []
    for copy in (PieceCopy(piece, 1), PieceCopy(piece, 1, "back")):
        if copy.face == "front" or (piece.back and settings.backs != "none"):
            drawing = copy.drawing
            paper = drawing.box.grown(settings.bleed).size
            items = renderer.whole(drawing)
            placed = Group(items, Matrix.translation(settings.bleed, settings.bleed))
            trim = Box(settings.bleed, settings.bleed, *drawing.size)
            page = Page(paper, (placed,), trim_box=trim, bleed_box=Box(0, 0, *paper))
            pages.append(page._replace(form_fields=tuple(fields_of(copy, placed.transform))))
    return pages


def _summary_line(pagination: Pagination, settings: PrintSettings) -> str:
    pages = f"{counted(pagination.length, 'page')} of {paper_name(settings.paper)}"
    if pagination.two_sided:
        return f"{pages}; print double-sided, flipped on the {settings.backs.replace('-', ' ')}"
    return pages


def placements(job: OutputJob) -> Iterator[dict[str, object]]:
    """Lays out the kit at once, and returns the manifest's `pieces`, to be made when asked for."""
    return _placements(_numbering(job).sides)


def _placements(sides: Mapping[int, SheetSide]) -> Iterator[dict[str, object]]:
    rounded: dict[Box, list[float]] = {}
    for number, side in sides.items():
        for (piece, copy, face), _, box, tile in side.placements:
            if box not in rounded:
                rounded[box] = [round(part, 3) for part in box]
            entry: dict[str, object] = {
                "kind": piece.kind,
                "set": piece.set,
                "id": piece.id,
                "name": piece.name,
                "copy": copy,
                "side": face,
                "page": number,
                "box": rounded[box],
            }
            if piece.part or piece.section:
                number_in_net = piece.section and piece.section.number
                entry["section"] = "-".join(map(str, filter(None, (piece.part, number_in_net))))
            if tile:
                entry |= {"tile": tile.label, "part": [round(part, 3) for part in tile.shown]}
            yield entry
