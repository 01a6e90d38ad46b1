"""Draws the lines that guide a knife: crop marks, cut outlines, folds and the seams of tiles."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist

from punchboard.drawing import BLACK, WHITE, Item, Shape, Stroke
from punchboard.drawing.items import CUT_LINE
from punchboard.geometry import Box, Path, Point
from punchboard.geometry.path import arc
from punchboard.paper.sheet import SLACK, Axis, PagePlacement, PieceGrid, PrintSettings

MARK = Stroke(BLACK, 0.15)
CUT = CUT_LINE

_LONGEST, _SHORTEST = 4.0, 0.5
_FAINT = 2.0  # mm: a shorter mark is easy to miss, so it gets an arrowhead
_CLEAR = 0.25  # mm between a mark and any piece
_CAPTION_CLEAR = 1.0  # mm more between a mark and the caption, so that it is not read as part of it

Line = tuple[Point, Point]


def lines(strokes: Sequence[Line], stroke: Stroke = MARK) -> Shape:
    return Shape(Path.joined(Path.polygon(line, closed=False) for line in strokes), None, stroke)


@lru_cache(maxsize=16)  # every full sheet of a deck has the same marks
def crop_marks(
    grids: tuple[PieceGrid, ...], caption: Box | None, settings: PrintSettings
) -> tuple[tuple[Item, ...], Item]:
    """Returns a mark for each end of each cut, and a hairline for a cut with no room for two."""
    inked = [grid.box.grown(settings.bleed) for grid in grids]
    taken = inked + _round_caption(caption, inked)
    marks: dict[Line, None] = {}
    cuts: list[tuple[Line, set[Line]]] = []
    in_line: dict[tuple[int, float], set[Line]] = {}
    for grid, box in zip(grids, inked, strict=True):
        for across, cut in _cuts(grid) if grid.cropped else ():
            at = cut[0][across]
            ticks = list(_ticks(across, at, box, taken, settings.printable))
            marks |= dict.fromkeys(ticks)
            guides = in_line.setdefault((across, round(at, 3)), set())
            guides.update(ticks)
            cuts.append((cut, guides))
    hairlines = [cut for cut, guides in cuts if len(guides) < 2]
    heads = _arrowheads(marks, taken, settings.printable)
    return (lines(list(marks)), *heads), lines(hairlines, CUT)


def fold_line(axis: Axis, settings: PrintSettings, caption: Box | None) -> Shape:
    area = settings.printable
    x, y = area.centre
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    caption = caption and caption.grown(_CAPTION_CLEAR)
    if caption and caption.width > caption.height:
        top, bottom = (top, caption.y) if caption.y > y else (caption.bottom, bottom)
    elif caption:
        left, right = (left, caption.x) if caption.x > x else (caption.right, right)
    line = ((x, top), (x, bottom)) if axis == "x" else ((left, y), (right, y))
    return lines([line], MARK._replace(dash=(3.0, 1.0, 0.5, 1.0)))


def seam_marks(
    placement: PagePlacement, caption: Box | None, settings: PrintSettings
) -> list[Item]:
    """Draws ticks in the margin, and half targets in the overlap that the next tile covers."""
    assert placement.tile
    own, shown = placement.tile.own.transformed(placement.matrix), placement.box
    inked = shown.grown(settings.bleed)
    taken = _round_caption(caption, [inked])
    items: list[Item] = []
    edges = (
        (0, own.x, shown.x),
        (0, own.right, shown.right),
        (1, own.y, shown.y),
        (1, own.bottom, shown.bottom),
    )
    for across, at, edge in edges:
        items.append(lines(list(_ticks(across, at, inked, taken, settings.printable))))
        if abs(edge - at) < SLACK:
            continue
        way = 1 if edge > at else -1
        start, length = own[1 - across], own[3 - across]
        seam = _line(across, at + way * 0.15, start, start + length)
        items += lines([seam], Stroke(WHITE, 0.25)), lines([seam], Stroke(BLACK, 0.25, (2.0, 2.0)))
        for share in (0.15, 0.5, 0.85):
            centre = _line(across, at + way * 0.15, start + share * length, 0)[0]
            items += _half_target(centre, 90 * across + (0 if way > 0 else 180))
    return items


def _round_caption(caption: Box | None, inked: Sequence[Box]) -> list[Box]:
    """Returns the box that marks stay out of. It shrinks in a tight margin, so no mark is lost."""
    if not caption:
        return []
    ink = Box.enclosing(inked)
    both = Box.enclosing((ink, caption))
    between = max(both.size[i] - ink.size[i] - caption.size[i] for i in (0, 1))
    spare = between - _SHORTEST - 2 * _CLEAR
    return [caption.grown(min(max(spare / 2, 0.0), _CAPTION_CLEAR))]


def _arrowheads(marks: Iterable[Line], taken: Sequence[Box], area: Box) -> Iterator[Shape]:
    """Widens each faint mark into a triangle that points at its cut, if there is room beside it."""
    for tip, (x, y) in marks:
        if dist(tip, (x, y)) < _FAINT:
            dx, dy = 0.7 * (y - tip[1]), 0.7 * (x - tip[0])
            corners = tip, (x - dx, y - dy), (x + dx, y + dy)
            box = Box.around(corners)
            if area.contains(box) and not any(map(box.overlaps, taken)):
                yield Shape(Path.polygon(corners), BLACK)


def _half_target(centre: Point, heading: float) -> list[Item]:
    def wedge(start: float, sweep: float) -> Path:
        rim = arc(centre, 3.0, 3.0, start - 1, 1)[-1][1][-1]
        curve = arc(centre, 3.0, 3.0, start, sweep)
        return Path((("M", (centre,)), ("L", (rim,)), *curve, ("Z", ())))

    edge = MARK._replace(join="round")
    return [Shape(wedge(heading - 90, 180), WHITE, edge), Shape(wedge(heading - 90, 90), BLACK)]


def _cuts(grid: PieceGrid) -> Iterator[tuple[int, Line]]:
    """Yields each cut, with the coordinate that is constant along it: 0 for x, and 1 for y."""
    box = grid.box
    for across, count in enumerate((grid.columns, grid.rows)):
        side, start = grid.cell[across], box[1 - across]
        places = (
            box[across] + i * (side + grid.gap) + far for i in range(count) for far in (0, side)
        )
        for at in dict.fromkeys(round(place, 6) for place in places):
            yield across, _line(across, at, start, start + box[3 - across])


def _line(across: int, at: float, start: float, end: float) -> Line:
    return ((at, start), (at, end)) if across == 0 else ((start, at), (end, at))


def _ticks(across: int, at: float, box: Box, taken: Sequence[Box], area: Box) -> Iterator[Line]:
    """Yields the marks that carry a cut on past each end of a box, as far as there is room."""
    along = 1 - across
    if not area[across] - SLACK <= at <= area[across] + area[across + 2] + SLACK:
        return
    in_line = [
        (other[along] - _CLEAR, other[along] + other[along + 2] + _CLEAR)
        for other in taken
        if other is not box
        and other[across] - _CLEAR < at < other[across] + other[across + 2] + _CLEAR
    ]
    low, high = box[along], box[along] + box[along + 2]
    level = _CLEAR + 0.001  # a neighbour that ends level with the box is not in the way
    ends_before = [end for start, end in in_line if start < low - level]
    starts_after = [start for start, end in in_line if end > high + level]
    before = low - max([area[along], *ends_before])
    after = min([area[along] + area[along + 2], *starts_after]) - high
    for edge, way, room in ((low, -1, before), (high, 1, after)):
        offset = 1.0 if room >= 4 else _CLEAR
        length = min(_LONGEST, room - offset)
        if length >= _SHORTEST:
            yield _line(across, at, edge + way * offset, edge + way * (offset + length))
