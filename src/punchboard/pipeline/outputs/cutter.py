"""Makes `cutter/`: sheets to print with registration marks, and a cut file for each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from punchboard.cutting.kerf import beam_path
from punchboard.cutting.parts import lines_of
from punchboard.cutting.sheet import LaserSheet, cutting_order
from punchboard.diagnostics import Fault
from punchboard.diagnostics.formats import counted
from punchboard.diagnostics.grouping import listed
from punchboard.drawing import Drawing, DrawnPiece, Group, Item, Page
from punchboard.drawing.piece import flat_parts
from punchboard.export.dxf import write_dxf
from punchboard.export.laser import MACHINES, write_laser_svg
from punchboard.export.pdf import pdf_parts
from punchboard.geometry import Box, Matrix, Path, Size, polygons
from punchboard.paper.bleed import with_bleed
from punchboard.paper.caption import caption
from punchboard.paper.duplex import backed, moved
from punchboard.paper.imposition import impose
from punchboard.paper.ink import low_ink
from punchboard.paper.labels import paper_name, plain
from punchboard.paper.registration import ARM, THICKNESS, Registration, registration
from punchboard.paper.sheet import PrintSettings, SheetSide, fits
from punchboard.paper.splitting import check_net_size, split_net
from punchboard.paper.stocks import sheet_stock
from punchboard.pieces.kinds.net import cube_folds, net_faces
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile
from punchboard.pipeline.outputs import CUTTER_BLEED
from punchboard.pipeline.outputs.components import unmarked
from punchboard.pipeline.outputs.game_text import label_writer
from punchboard.units import decimal, dimensions

_LEAST_AREA = 30.0  # mm each way
_CRICUT_DPI = 300


class _CutterPlan(NamedTuple):
    settings: PrintSettings
    marks: Registration
    sheets: Sequence[SheetSide]
    too_large: Sequence[str]  # the names of what is left out


def check(job: OutputJob) -> None:
    try:
        plan = _plan(job)
    except Fault as fault:
        job.report.fault(fault)
        return
    if plan.too_large:
        names = listed(f'"{name}"' for name in plan.too_large)
        job.report.note(f"Too large to cut by machine on this paper, and left out: {names}.")
    if job.options.backs == "fold":
        job.report.note("A machine cannot cut a folded sheet, so cutter/ is printed double-sided.")


def produce(job: OutputJob, write: WriteFile) -> OutputSummary:
    plan, options = _plan(job), job.options
    if not plan.sheets:
        return OutputSummary()
    settings = plan.settings
    sides = backed(plan.sheets, settings)
    two_sided = any(back for _, back in sides)
    digits = max(2, len(str(len(sides))))
    stems = [f"sheet-{number:0{digits}}" for number in range(1, len(sides) + 1)]
    name, labels = job.context.spoken(job.context.game.name), label_writer(job.context)

    def bled(side: SheetSide) -> tuple[Item, ...]:
        return _faces(side, job, lambda face: with_bleed(face, settings.bleed))

    def pages() -> Iterator[Page]:
        for stem, (front, back) in zip(stems, sides, strict=True):
            stock = sheet_stock(front.placements[0].copy.piece, settings).name
            strip = caption(plan.marks.caption, plain(f"{name} · {stock}"), stem, labels)
            yield Page(settings.paper, (*bled(front), *plan.marks.marks, strip))
            if two_sided:  # The fronts must keep to their marks, so the backs take all the offset.
                shift = Matrix.translation(*options.back_offset)
                yield Page(settings.paper, (Group(bled(back), shift),) if back else ())

    printed = job.progress(pages(), len(sides) * (1 + two_sided), "Printing")
    duplex = settings.duplex if two_sided else None
    write("cutter/sheets.pdf", pdf_parts(printed, title=name, duplex=duplex))
    machine = options.machine if options.cutter == "laser" else "lightburn"
    for stem, side in job.progress(zip(stems, plan.sheets, strict=True), len(stems), "Cut files"):
        lines = _cut_lines(side, plan, job)
        write(f"cutter/{stem}.svg", write_laser_svg(lines, machine))
        write(f"cutter/{stem}.dxf", write_dxf(lines))
    if options.cutter == "cricut":
        _write_pictures(stems, plan.sheets, job, write)
    elif options.cutter != "laser":
        job.report.note(
            f"In Silhouette Studio, set the registration marks to a length of {ARM:g} mm, a "
            f"thickness of {THICKNESS:g} mm and an inset of {decimal(plan.marks.inset)} mm."
        )
    words = f"{counted(len(sides), 'sheet')} of {paper_name(settings.paper)}, each with a cut file"
    if duplex:
        words += f"; print double-sided, flipped on the {duplex.replace('-', ' ')}"
    return OutputSummary([("cutter/sheets.pdf", words)])


def _plan(job: OutputJob) -> _CutterPlan:
    """Tries each area that the marks leave. Raises Fault if the paper is too small."""
    if "cutter" not in job.prepared:
        options, paper = job.options, Size(*job.options.paper)
        backs = "long-edge" if options.backs == "fold" else options.backs
        bleed = max(options.bleed, CUTTER_BLEED, options.kerf * (options.cutter == "laser"))
        settings = PrintSettings(paper, options.margin, options.gap, bleed, backs)
        marks = registration(options.cutter, paper, options.margin)
        areas = [it for it in marks.areas if min(it) - 2 * bleed >= _LEAST_AREA]
        if not areas:
            message = f"the registration marks leave too little of {dimensions(paper)} mm of paper"
            raise Fault("paper-too-small", message, hint="use larger --paper, or less --margin")
        plans = (_laid_out(job, settings, marks, area) for area in areas)
        job.prepared["cutter"] = min(plans, key=_cost)
    plan: _CutterPlan = job.prepared["cutter"]
    return plan


def _cost(plan: _CutterPlan) -> tuple[int, ...]:
    return len(plan.too_large), len(plan.sheets), *(-len(it.placements) for it in plan.sheets)


def _laid_out(
    job: OutputJob, settings: PrintSettings, marks: Registration, area: Size
) -> _CutterPlan:
    """Imposes the pieces as if the area were the paper, and moves that to the page's middle."""
    within = settings._replace(paper=area, margin=0.0, needs_caption=False)
    pieces, too_large = [], []
    for piece in flat_parts(it for it in job.selected if it.make != "laser"):
        for part in _for_machine(piece):
            if fits(part.front.size, within.trim_area):
                pieces.append(part)
            elif part.construction and part.front.folds:
                check_net_size(part, within.trim_area)
                pieces += split_net(part, within.trim_area, label_writer(job.context))
            else:
                too_large.append(piece.name)
    shift = Matrix.translation(*((a - b) / 2 for a, b in zip(settings.paper, area, strict=True)))
    sheets = [moved(sheet, shift) for sheet in impose(pieces, within).sheets]
    return _CutterPlan(settings, marks, sheets, list(dict.fromkeys(too_large)))


def _for_machine(piece: DrawnPiece) -> list[DrawnPiece]:
    """A machine needs no strips of tokens. It scores a die's cube, or else cuts each face out."""
    if piece.traits.tabletop != "die":
        return [piece._replace(strip=None) if piece.strip else piece]
    faces = net_faces(piece.front)
    if piece.front.outline:
        folds = cube_folds(faces[0].size.width)
        return [piece._replace(front=piece.front._replace(folds=(folds,)))]
    return [piece._replace(front=face, part=str(n)) for n, face in enumerate(faces, 1)]


def _faces(side: SheetSide, job: OutputJob, finish: Callable[[Drawing], Group]) -> tuple[Item, ...]:
    """Draws no line along a cut or a fold, since the machine would leave some of it showing."""
    faces: dict[int, Group] = {}
    for drawing in (it.copy.drawing for it in side.placements):
        if id(drawing) not in faces:
            face = unmarked(drawing)
            faces[id(drawing)] = finish(low_ink(face) if job.options.ink == "low" else face)
    return tuple(faces[id(it.copy.drawing)]._replace(transform=it.matrix) for it in side.placements)


def _cut_lines(side: SheetSide, plan: _CutterPlan, job: OutputJob) -> LaserSheet:
    is_laser = job.options.cutter == "laser"

    @cache
    def path(trim: Path) -> polygons.Region:
        return beam_path(polygons.region(trim, even_odd=True), job.options.kerf * is_laser)

    placed = [(it.copy.drawing, it.matrix) for it in side.placements]
    holes, outlines = cutting_order([(path(face.trim), matrix) for face, matrix in placed])
    scores = lines_of(it.transformed(matrix) for face, matrix in placed for it in face.folds)
    slits = lines_of(it.transformed(matrix) for face, matrix in placed for it in face.slits)
    sheet = LaserSheet(plan.settings.paper, (), scores, holes, outlines, slits)
    if is_laser and not MACHINES[job.options.machine].needs_frame:
        return sheet  # It would burn the guides.
    return sheet._replace(guides=plan.marks.targets).framed()


def _write_pictures(
    stems: Sequence[str], sheets: Sequence[SheetSide], job: OutputJob, write: WriteFile
) -> None:
    """Design Space cuts along the edge of what is clear. It must be told each picture's width."""
    from punchboard.export.raster import RasterArea, on_paper, pixels_at, rendering

    areas = {}
    for stem, side in zip(stems, sheets, strict=True):
        edges = (it.copy.drawing.trim.transformed(it.matrix).bounds() for it in side.placements)
        box = Box.enclosing(edges)
        items, pixels = _faces(side, job, on_paper), pixels_at(box.size, _CRICUT_DPI)
        name = f"cutter/{stem}-{decimal(box.width, 1)}mm-wide.png"
        areas[name] = RasterArea(items, box, pixels, True, _CRICUT_DPI)
    with rendering(areas.values()) as made:
        for name, data in zip(areas, job.progress(made, len(areas), "PNG"), strict=True):
            write(name, data)
