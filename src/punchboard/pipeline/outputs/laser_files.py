"""Writes the files of `laser/`. Only a game with parts to cut loads this."""

from collections.abc import Sequence

from punchboard.cutting.kerf import beam_path
from punchboard.cutting.parts import CutPart, make_part
from punchboard.cutting.sheet import LaserSheet, PlacedPart, back_sheet, front_sheet, turned_over
from punchboard.diagnostics.formats import counted
from punchboard.drawing import DrawnPiece
from punchboard.export.dxf import write_dxf
from punchboard.export.filenames import file_stems
from punchboard.export.laser import MACHINES, write_laser_svg, write_preview
from punchboard.export.svg import write_svg
from punchboard.geometry import Matrix, Size
from punchboard.geometry.footprint import fits
from punchboard.geometry.nesting import nest
from punchboard.geometry.polygons import Region, area
from punchboard.pipeline.gallery import gallery_words
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile
from punchboard.pipeline.options import Options
from punchboard.pipeline.outputs.cut_choice import thickness_of
from punchboard.units import decimal, dimensions

_PART_MARGIN = 1.0  # mm round a part in its own file, so that no stroke lies on the page's edge


def write_laser_files(
    job: OutputJob, pieces: Sequence[DrawnPiece], write: WriteFile
) -> OutputSummary:
    options, stems = job.options, file_stems(piece.part_key for piece in pieces)
    bed, margin = Size(*options.bed), options.bed_margin
    fitting: dict[float, list[tuple[CutPart, Region]]] = {}  # by the thickness of the stock
    for piece in job.progress(pieces, len(pieces), "Engraving"):
        part, path = _write_part(job, piece, f"laser/parts/{stems[piece.part_key]}", write)
        if fits(path, Size(bed.width - 2 * margin, bed.height - 2 * margin)):
            fitting.setdefault(thickness_of(piece, options), []).append((part, path))
    sheets: list[list[PlacedPart]] = []
    for thickness, parts in fitting.items():
        copies = [(path, part.piece.copies) for part, path in parts]
        nested, first = nest(copies, bed, margin, options.spacing), len(sheets) + 1
        sheets += [[PlacedPart(*parts[index], matrix) for index, matrix in it] for it in nested]
        if any(piece.construction for piece in pieces):
            last = len(sheets)
            which = f"sheet {last}" if first == last else f"sheets {first}–{last}"
            job.report.note(f"Cut laser {which} from stock {decimal(thickness)} mm thick.")
    previews = _write_sheets(sheets, job, write) | _write_assembly(pieces, job, write)
    summary = [("laser/", _totals(sheets, options))] if sheets else []
    summary.append(("laser/parts/", f"{counted(len(pieces), 'part')}, each alone"))
    if options.kerf and options.machine == "lightburn":
        job.report.note("The kerf is in the laser files: leave LightBurn's own kerf offset at 0.")
    return OutputSummary(summary, previews)


def _write_part(
    job: OutputJob, piece: DrawnPiece, stem: str, write: WriteFile
) -> tuple[CutPart, Region]:
    """Writes one piece on a page of its own. Returns its part, and the path of the beam."""
    part = make_part(piece)
    path = beam_path(part.material, job.options.kerf)
    page = path.bounds.grown(_PART_MARGIN)
    alone = [PlacedPart(part, path, Matrix.translation(-page.x, -page.y))]
    for suffix, sheet in _sides(page.size, alone, job).items():
        write(f"{stem}{suffix}.svg", write_laser_svg(sheet, job.options.machine))
    if part.front.skipped_picture or (part.back and part.back.skipped_picture):
        job.report.note(
            "A picture that is a piece's background is not engraved, "
            "unless it says `laser: engrave`."
        )
    return part, path


def _sides(size: Size, placed: Sequence[PlacedPart], job: OutputJob) -> dict[str, LaserSheet]:
    """Returns the front and any back, by the ending of their files' names."""
    front, back = front_sheet(size, placed), back_sheet(size, placed)
    if back and MACHINES[job.options.machine].needs_frame:
        front, back = front.framed(), back.framed()
        job.report.note("The orange frame lines a back up with its front: keep it on layer T1.")
    return {"": front, "-back": back} if back else {"": front}


def _write_sheets(
    sheets: Sequence[Sequence[PlacedPart]], job: OutputJob, write: WriteFile
) -> dict[str, str]:
    """Writes each side of each sheet. Returns the paths of their previews, by caption."""
    options, words = job.options, gallery_words(job.context.language)
    bed, digits, previews = Size(*options.bed), max(2, len(str(len(sheets)))), {}
    for number, placed in enumerate(sheets, 1):
        name, title = f"sheet-{number:0{digits}}", words["laser-sheet"].format(number=number)
        made = _sides(bed, placed, job)
        front = made[""]
        sides = [(name, title, front, front)]
        if back := made.get("-back"):
            caption = words["laser-back"].format(sheet=title)
            sides.append((f"{name}-back", caption, back, turned_over(front, back)))
        for stem, caption, sheet, shown in sides:
            write_both_formats(f"laser/{stem}", sheet, options, write)
            previews[caption] = f"previews/laser-{stem}.svg"
            write(previews[caption], write_preview(shown))
    return previews


def _write_assembly(
    pieces: Sequence[DrawnPiece], job: OutputJob, write: WriteFile
) -> dict[str, str]:
    """Writes the picture of where each tray's panels go. Returns their paths, by caption."""
    wholes = {piece.key: piece for piece in pieces if piece.construction}
    stems, written = file_stems(wholes), {}
    for key, piece in wholes.items():
        if piece.construction and (exploded := piece.construction.exploded):
            caption = gallery_words(job.context.language)["laser-assembly"].format(tray=key)
            path = written[caption] = f"laser/assembly/{stems[key]}.svg"
            write(path, write_svg(exploded, title=piece.name))
    return written


def write_both_formats(stem: str, sheet: LaserSheet, options: Options, write: WriteFile) -> None:
    write(f"{stem}.svg", write_laser_svg(sheet, options.machine))
    write(f"{stem}.dxf", write_dxf(sheet))


def _totals(sheets: Sequence[Sequence[PlacedPart]], options: Options) -> str:
    placed = [each for sheet in sheets for each in sheet]
    width, height = options.bed
    used = sum(area(each.part.material) for each in placed)
    reach = max(path.transformed(matrix).bounds.right for _, path, matrix in sheets[-1])
    last = reach + options.bed_margin
    return (
        f"{counted(len(placed), 'part')} on {counted(len(sheets), 'sheet')} of "
        f"{dimensions((width, height), 3)} mm ({last:.0f} mm of "
        f"{'it' if len(sheets) == 1 else 'the last'}), {decimal(used / 100, 1)} cm² of material "
        f"({used / (len(sheets) * width * height):.0%}), "
        f"{sum(each.path.perimeter for each in placed) / 1000:.2f} m of cut"
    )
