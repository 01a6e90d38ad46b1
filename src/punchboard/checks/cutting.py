"""Checks that a laser can make a piece: its size against the bed, its detail against the beam."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from punchboard.cutting.areas import PaintedArea, painted_areas
from punchboard.cutting.engraving import engrave
from punchboard.cutting.kerf import beam_path, uncut
from punchboard.cutting.parts import material
from punchboard.diagnostics import Diagnostic, Location, Report, Severity
from punchboard.drawing import DrawnPiece, Group, Item, Shape, Text
from punchboard.geometry import IDENTITY, Matrix, Size
from punchboard.geometry.footprint import fits, least_room
from punchboard.geometry.polygons import Region
from punchboard.units import PT, decimal, dimensions

_FINEST = 0.1  # mm: the spot of a well-focused beam


def check_material(piece: DrawnPiece, report: Report) -> None:
    if not material(piece.front, painted_areas(piece.front.items)):
        report.add(replace(_nothing_left(piece), subject=piece.key))


def check_part(
    piece: DrawnPiece, kerf: float, bed: Size, margin: float, report: Report, *, must_fit: bool
) -> None:
    for found in _problems(piece, kerf, bed, margin, "error" if must_fit else "warning"):
        report.add(replace(found, subject=piece.key))


def _problems(
    piece: DrawnPiece, kerf: float, bed: Size, margin: float, too_big: Severity
) -> Iterator[Diagnostic]:
    front = painted_areas(piece.front.items)
    stock = material(piece.front, front)
    if not stock:
        yield _nothing_left(piece)
        return
    yield from _too_big(piece, beam_path(stock, kerf), bed, margin, too_big)
    for gap in uncut(stock, kerf)[:1]:
        x, y = (decimal(part, 1) for part in gap.bounds.centre)
        message = (
            f'"{piece.part_key}" has a hole or notch at {x}, {y} mm that is narrower than the kerf '
            f"of {decimal(kerf)} mm, so it is not cut"
        )
        hint = "make it wider than the kerf, or score a line in its place"
        yield Diagnostic("warning", "too-fine", message, piece.at, hint)
    beam = max(_FINEST, kerf / 2)
    yield from _too_fine(piece, front, stock, beam)
    if piece.back:
        back = painted_areas(piece.back.items)
        cut = next((painted for painted in back if painted.role == "cut"), None)
        if cut and not any(painted.role == "cut" for painted in front):
            message = f'the back of "{piece.part_key}" has a cut, but only its front is cut'
            hint = "move it to the front's layout"
            yield Diagnostic("warning", "cut-on-back", message, _place(cut, piece), hint)
        flip = Matrix.mirroring(piece.front.size.width)
        yield from _too_fine(piece, back, stock.transformed(flip), beam)


def _nothing_left(piece: DrawnPiece) -> Diagnostic:
    message = f'the layout of "{piece.part_key}" cuts all of it away'
    hint = "`laser: cut` removes a shape; keep it for holes and windows"
    return Diagnostic("error", "nothing-left", message, piece.at, hint)


def _too_big(
    piece: DrawnPiece, path: Region, bed: Size, margin: float, severity: Severity
) -> Iterator[Diagnostic]:
    room = Size(bed.width - 2 * margin, bed.height - 2 * margin)
    if fits(path, room):
        return
    width, height = (math.ceil(side + 2 * margin - 1e-3) for side in least_room(path, room))
    enough = "x".join(decimal(max(sides)) for sides in zip((width, height), bed, strict=True))
    message = (
        f'"{piece.part_key}" is too big for the {dimensions(bed, 3)} mm bed: '
        f"with margins of {decimal(margin)} mm, it needs {width} × {height} mm"
    )
    hint = f"use --bed {enough}, or make it smaller"
    if severity == "warning":
        hint += "; it is left off the sheets, but has its own file in laser/parts"
    yield Diagnostic(severity, "too-big-for-bed", message, piece.at, hint)


def _too_fine(
    piece: DrawnPiece, art: Sequence[PaintedArea], stock: Region, beam: float
) -> Iterator[Diagnostic]:
    fine = [p for p in art if p.role in ("auto", "engrave") and p.thickness < beam - 1e-6]
    # Faint art is not engraved at all, but only the whole engraving can tell which that is.
    shown = set(engrave(art, stock, set(fine)).marks) if fine else set()
    finest_last = sorted((p for p in fine if p in shown), key=lambda painted: -painted.thickness)
    for at, painted in {_place(painted, piece): painted for painted in finest_last}.items():
        message = (
            f'{_named(painted)} on "{piece.part_key}" is too fine to engrave: its strokes are '
            f"{decimal(painted.thickness, 2)} mm wide, and the beam is {decimal(beam)} mm"
        )
        hint = "make it larger or bolder, or give it `laser: score` or `laser: none`"
        yield Diagnostic("warning", "too-fine", message, at, hint)


def _named(painted: PaintedArea) -> str:
    text = painted.item
    if not isinstance(text, Text):
        return "a line" if painted.kind == "line" else "a shape"
    size = decimal(text.size * painted.matrix.scale / PT, 1)
    if text.origin and text.origin.field:
        return f'field "{text.origin.field}" at {size} pt'
    words = "".join(word.text for run in text.runs for word in run.words).strip()
    return f'the text "{words[:30]}" at {size} pt' if len(words) > 1 else f"{size} pt text"


def _place(painted: PaintedArea, piece: DrawnPiece) -> Location:
    """Returns the place that `allow` may name: a plain shape is reported at its piece."""
    item, _, within = painted.source
    named: list[Item] = [group for group in within if _changes_its_items(group)]
    for each in reversed(named if isinstance(item, Shape) else [*named, item]):
        if each.origin and each.origin.at:
            return each.origin.at
    return piece.at


def _changes_its_items(group: Group) -> bool:
    return (group.transform, group.opacity, group.laser, group.ink) != (IDENTITY, 1, "auto", "auto")
