"""Lays out the spaces of a numbered track, round a board's edge or along a path."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations, pairwise, repeat

from punchboard.diagnostics import Fault, Report
from punchboard.geometry import Box, Path, Point
from punchboard.geometry.path import smooth
from punchboard.model.outline import Outline
from punchboard.model.spaces import Space, SpaceShape, Track
from punchboard.model.values import Record, Source, Words, scalar, slug
from punchboard.reading.forms import Given
from punchboard.reading.grids import INSET, SIDES, TRACK_SIZE
from punchboard.reading.lengths import point
from punchboard.reading.outlines import extent
from punchboard.units import decimal

_LEAST_SIZE = 6.0  # in which a number of two digits can still be read
_NOWHERE = Box(0.0, 0.0, 0.0, 0.0)  # for a space with no room, which rules may still name

Cells = Callable[[float], list[Box] | None]  # the spaces at one size, or None if they do not fit


def numbered_track(
    name: Source, given: Given, board: Outline, report: Report
) -> tuple[Track, list[Space]]:
    """Returns the track and its spaces. Raises Fault if its keys give no route."""
    numbers: Sequence[Source] = given["numbers"]
    if ("edge" in given) == ("path" in given):
        code = "conflicting-keys" if "edge" in given else "missing-key"
        hint = "write edge: all, or edge: top, or path: [[10, 10], [90, 40]]"
        raise Fault(code, f'track "{name.text}" needs either edge or path', name.at, hint=hint)
    cells, shape = _route(given, board, len(numbers))
    try:
        size = _size(name, given, cells)
    except Fault as fault:
        report.fault(fault)
        size = 0.0
    boxes = cells(size) if size else None
    spaces: dict[str, Space] = {}
    for (text, at), box in zip(numbers, boxes or repeat(_NOWHERE), strict=False):
        id = f"{name.text}-{slug(text.replace('-', 'minus ', text.startswith('-')))}"
        if id in spaces:
            message = f'track "{name.text}" has "{text}" twice'
            raise Fault("duplicate-id", message, at, hint="give each space its own number")
        spaces[id] = Space(
            id=id,
            name=Words(scalar(text), at) if boxes else None,
            centre=box.centre,
            shape=shape,
            size=box.size,
            holds=given.get("holds", ()),
            fields=given.get("data", Record()),
            number=scalar(text),
            at=name.at,
        )
    ids = [*spaces, *list(spaces)[: given.get("ring", False)]]
    depth = given.get("inset", INSET) + size if "edge" in given else 0.0
    track = Track(name.text, tuple(Source(id, name.at) for id in ids), name.at, depth)
    return track, list(spaces.values())


def _route(given: Given, board: Outline, count: int) -> tuple[Cells, SpaceShape]:
    shape: SpaceShape = given.get("shape", "circle")
    if "path" in given:
        points, ring = [point(it, extent(board)) for it in given["path"]], given.get("ring", False)
        if len(set(points)) < 2:
            message = "a track's path needs two points or more"
            raise Fault("bad-value", message, given.places["path"], hint="write [[x, y], [x, y]]")
        line = (smooth if given.get("smooth") else Path.polygon)(points, closed=ring)
        centres = _spread(line.flattened(0.01)[0], count, ring)
        return lambda size: _apart(centres, size, shape), shape
    room = Box(0.0, 0.0, *(board.size or (0.0, 0.0))).grown(-given.get("inset", INSET))
    sides: tuple[str, ...] = given["edge"]
    if board.shape == "rect":
        if "shape" in given:
            message = '"shape" has no effect here: the spaces along a straight edge are rects'
            raise Fault("conflicting-keys", message, given.places["shape"], hint="remove it")
        return lambda size: _along_sides(room, sides, count, size), "rect"
    if board.shape != "circle" or len(sides) < len(SIDES):
        message = "a track can follow only the sides of a rect, or the whole edge of a circle"
        raise Fault("bad-value", message, given.places["edge"], hint="give it a path instead")

    def round_the_rim(size: float) -> list[Box] | None:
        rim = room.grown(-size / 2)
        (x, y), angles = rim.centre, (math.radians(step / 2) for step in range(721))
        line = [(x + rim.width / 2 * math.sin(a), y - rim.height / 2 * math.cos(a)) for a in angles]
        return _apart(_spread(line, count, True), size, shape) if min(rim.size) > 0 else None

    return round_the_rim, shape


def _size(name: Source, given: Given, cells: Cells) -> float:
    """Returns the size given, or else the largest that fits, up to the usual one."""
    wanted: float = given.get("size", TRACK_SIZE)
    if cells(wanted):
        return wanted
    low, high = 0.0, wanted
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (middle, high) if cells(middle) else (low, middle)
    most = math.floor(low * 10) / 10
    if "size" not in given and most >= _LEAST_SIZE:
        return most
    tried = wanted if "size" in given else _LEAST_SIZE
    other = "a longer path" if "path" in given else "a larger board"
    raise Fault(
        "impossible-size",
        f'track "{name.text}" has no room for {len(given["numbers"])} spaces '
        f"of {decimal(tried)} mm",
        given.places.get("size", name.at),
        hint=f"size: {decimal(most)} would fit; or use fewer numbers, or {other}"
        if most >= 1
        else f"use fewer numbers, or {other}",
    )


def _spread(line: Sequence[Point], count: int, ring: bool) -> list[Point]:
    """Returns points at even distances along a line, from its start."""
    steps = [(a, b) for a, b in pairwise(line) if a != b]
    ends = list(accumulate(math.dist(a, b) for a, b in steps))
    points = []
    for index in range(count):
        distance = ends[-1] * index / max(count - (not ring), 1)
        step = min(bisect_right(ends, distance), len(steps) - 1)
        (x0, y0), (x1, y1) = steps[step]
        rest = (ends[step] - distance) / math.dist(*steps[step])
        points.append((x1 + (x0 - x1) * rest, y1 + (y0 - y1) * rest))
    return points


def _apart(centres: Sequence[Point], size: float, shape: str) -> list[Box] | None:
    least = size * (2 / math.sqrt(3) if shape == "hex" else 1.0) - 1e-6
    for (x0, y0), (x1, y1) in combinations(centres, 2):
        near = abs(x1 - x0) < least and abs(y1 - y0) < least
        if near and (shape == "rect" or math.hypot(x1 - x0, y1 - y0) < least):
            return None
    return [Box.centred(centre, size, size) for centre in centres]


def _along_sides(room: Box, sides: Sequence[str], count: int, size: float) -> list[Box] | None:
    """Puts a square at each corner that the track turns, and stretches the rest between them."""
    whole, last = len(sides) == len(SIDES), len(sides) - 1
    turns = [(whole or index > 0, whole or index < last) for index in range(len(sides))]
    lengths = [
        room.size[SIDES.index(side) % 2] - size * sum(ends)
        for side, ends in zip(sides, turns, strict=True)
    ]
    shares = [1] * len(sides)
    spare = count - len(sides) - sum(starts for starts, _ in turns)
    for _ in range(spare):
        shares[max(range(len(sides)), key=lambda it: lengths[it] / (shares[it] + 1))] += 1
    pitches = [length / share for length, share in zip(lengths, shares, strict=True)]
    if spare < 0 or min(*pitches, *room.size) < size - 1e-6:
        return None
    boxes = []
    for side, (starts, _), share, pitch in zip(sides, turns, shares, pitches, strict=True):
        edges = accumulate([size] * starts + [pitch] * share, initial=0.0)
        boxes += [_on_side(room, side, start, end, size) for start, end in pairwise(edges)]
    # A lone side is read as a line of text is, and not clockwise.
    return boxes[::-1] if tuple(sides) in (("bottom",), ("left",)) else boxes


def _on_side(room: Box, side: str, start: float, end: float, depth: float) -> Box:
    """Returns the box between two distances along a side, measured clockwise."""
    long = end - start
    return {
        "top": Box(room.x + start, room.y, long, depth),
        "right": Box(room.right - depth, room.y + start, depth, long),
        "bottom": Box(room.right - end, room.bottom - depth, long, depth),
        "left": Box(room.x, room.bottom - end, depth, long),
    }[side]
