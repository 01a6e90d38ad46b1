"""Finds room for the words of a stock look, on a shape of any kind."""

import math
from collections.abc import Callable
from itertools import pairwise

from punchboard.geometry import Box, Path, Point
from punchboard.model.pieces import Board
from punchboard.pieces.shape import CutShape
from punchboard.pieces.spaces import space_outline


def inner_box(shape: CutShape, margin: float) -> Box:
    """Returns a large upright box that keeps `margin` from every edge, notch and hole."""
    whole = Box(0.0, 0.0, *shape.size)
    if shape.path is None and not shape.holes:
        return whole.grown(-margin)

    from punchboard.geometry import polygons

    area = polygons.region(shape.trim, even_odd=True, tolerance=0.05)
    area = polygons.offset(area, -margin, tolerance=0.05) or area
    depth = _greatest(lambda by: bool(polygons.offset(area, -by, "miter")), min(shape.size) / 2)
    middle = polygons.offset(area, -depth, "miter")
    deepest = max(middle.outlines, key=polygons.area).bounds.centre
    aspects = (1.15, 1.6, max(whole.width / whole.height, 1.0))

    def widest(centre: Point, aspect: float) -> Box:
        def box(width: float) -> Box:
            return Box.centred(centre, width, width / aspect)

        def fits(width: float) -> bool:
            return not polygons.difference(Path.rect(box(width)), area)

        return box(_greatest(fits, whole.width))

    def worth(box: Box) -> float:
        return round(math.pow(box.width, 1.3) * box.height, 3)  # words want width more than height

    best = max((widest(deepest, aspect) for aspect in aspects), key=worth)
    if not shape.holes and area.covers(deepest):
        return best
    # The middle of a ring or a horseshoe is not on it, so places along both axes are tried too.
    (x, y), shares = whole.centre, [step / 20 for step in range(18, 1, -1)]
    centres = [(x, whole.height * share) for share in shares]
    centres += [(whole.width * share, y) for share in shares]
    deep = polygons.offset(area, -0.5 * depth, "miter")
    centres = [*filter(deep.covers, centres), middle.loops[0][0]]
    other = max((widest(at, aspect) for at in centres for aspect in (*aspects, 2.6)), key=worth)
    return other if worth(other) > 1.2 * worth(best) else best


def opposite_box(shape: CutShape, room: Box) -> Box | None:
    """Returns the box that faces `room` across a hole in the middle, if it lies on the piece."""
    if not shape.holes:
        return None
    from punchboard.geometry import polygons

    box = room._replace(x=shape.size.width - room.right, y=shape.size.height - room.bottom)
    is_free = not box.overlaps(room) and polygons.contains(shape.trim, Path.rect(box.grown(0.5)))
    return box if is_free else None


def clear_start(shape: CutShape, band: float, length: float) -> float:
    """Returns the first distance along a template from which `length` has no notch or hole."""
    line = shape.centre_line
    if not line or not shape.features:
        return 0.0

    from punchboard.geometry import polygons

    area, half = polygons.region(shape.trim, even_odd=True), band / 2 - 1
    for start in range(min(int(line.length - length), 100)):
        if polygons.contains(area, line.band(start, start + length, -half, half), 0.05):
            return start
    return 0.0


def title_place(board: Board, inside: Box, proportion: float) -> tuple[Box, str] | None:
    """Finds a corner or side of the board where a line of these proportions meets no space."""
    taken = [space_outline(space, 0.5).bounds() for space in board.spaces.values()]
    for track in board.tracks.values():
        stops = [board.spaces[id.text].centre for id in track.spaces if id.text in board.spaces]
        for (x0, y0), (x1, y1) in pairwise(stops):
            steps = [(x0 + (x1 - x0) * i / 24, y0 + (y1 - y0) * i / 24) for i in range(25)]
            taken += [Box.around(pair).grown(1.0) for pair in pairwise(steps)]
    tallest = min(inside.height / 6, inside.width / proportion, 14.0)
    for height in (tallest, tallest * 0.7, min(tallest, 5.0), min(tallest, 3.5)):
        width, gap = height * proportion, (height - min(height, 5.0)) / 3
        across = {"left": inside.x + 2 * gap, "right": inside.right - width - 2 * gap}
        across["center"] = inside.centre[0] - width / 2
        for y in (inside.y + gap, inside.bottom - height - gap):
            for align, x in across.items():
                box = Box(x, y, width, height)
                if height >= 3 and inside.contains(box) and not any(map(box.overlaps, taken)):
                    return box, align
    return None


def _greatest(holds: Callable[[float], bool], most: float) -> float:
    low, high = 0.0, most
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
