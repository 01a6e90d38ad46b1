"""Draws pieces that lie on the table, and the marks over them, as one picture."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard.drawing import BLACK, WHITE, Color, Drawing, Group, Item, Shape, Stroke
from punchboard.geometry import IDENTITY, Box, Matrix, Path, Point, Pose, Size
from punchboard.typeset import TextStyle, Typesetter

# Marks keep these sizes, in printed mm, at any scale of the pieces.
_PEN = 0.7
_HALO = 0.4
_HEAD = 3.0
_LEADER = 4.0
_BADGE = 3.0
_MARGIN = 0.8
_LABEL = TextStyle(font="sans", size=10, bold=True, align="center", hyphenate=False)

_EDGE = Color(0.1, 0.09, 0.08, 0.6)
SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1), "on": (0, 0)}


class PlacedFace(NamedTuple):
    face: Drawing
    matrix: Matrix = IDENTITY
    ghost: bool = False

    @property
    def path(self) -> Path:
        return self.face.trim.transformed(self.matrix)

    def points(self, view: Matrix) -> Iterator[Point]:
        return map(self.matrix.then(view).apply, _points(self.face.trim))


class Arrow(NamedTuple):
    """An Arrow points along its path or, if it `measures`, is a dimension line."""

    path: Path
    color: Color
    measures: bool = False


class Zone(NamedTuple):
    path: Path
    color: Color


class DiagramLabel(NamedTuple):
    markup: str
    point: Point
    side: str
    color: Color


class Pointer(NamedTuple):
    """A Pointer is a number beside the picture, with a line to a part of it."""

    number: int
    part: Box
    color: Color


Mark = PlacedFace | Arrow | Zone | DiagramLabel | Pointer


class Scene(NamedTuple):
    marks: tuple[Mark, ...]
    turn: float = 0.0
    window: Box | None = None  # all that is shown

    @property
    def bounds(self) -> Box:
        """Returns the box around the scene at full size, without the labels."""
        view = Matrix.rotation(self.turn)
        return self.window or Box.around(p for mark in self.marks for p in _reach(mark, view))

    @property
    def size(self) -> Size:
        return self.bounds.size

    def scale_for(self, room: Size, most: float = 1.0) -> float:
        width, height = self.size
        return min(most, room.width / max(width, 1.0), room.height / max(height, 1.0))


def fanned(faces: Sequence[Drawing]) -> Scene:
    """Arranges cards as a hand, with the last on top."""
    spread = 11.0 if len(faces) < 5 else 10.0
    marks = []
    for number, face in enumerate(faces):
        width, height = face.size
        angle = (number - (len(faces) - 1) / 2) * spread
        held = Matrix.translation(-width / 2, -height / 2 - 2.2 * min(width, height))
        marks.append(PlacedFace(face, held.then(Matrix.rotation(angle))))
    return Scene(tuple(marks))


def in_rows(faces: Sequence[Drawing], room: Size) -> Scene:
    """Arranges pieces side by side at one scale, in as many rows as shows them largest."""
    gap = max(3.0, 0.06 * max(face.size.width for face in faces))
    length = sum(face.size.width + gap for face in faces)
    counts = range(1, min(len(faces), 8) + 1)
    widths = [length if rows == 1 else length / rows + length / len(faces) / 2 for rows in counts]
    scenes = [_wrapped(faces, width + 0.01, gap) for width in widths]
    # One more row must be worth its height.
    return max(enumerate(scenes), key=lambda each: each[1].scale_for(room) * 0.8 ** each[0])[1]


def _wrapped(faces: Sequence[Drawing], width: float, gap: float) -> Scene:
    rows: list[list[Drawing]] = []
    used = math.inf
    for face in faces:
        if used + face.size.width + gap > width:
            rows.append([])
            used = 0.0
        rows[-1].append(face)
        used += face.size.width + gap
    marks, y = [], 0.0
    for row in rows:
        x = -sum(face.size.width + gap for face in row) / 2
        y += max(face.size.height for face in row) + gap
        for face in row:
            marks.append(PlacedFace(face, Matrix.translation(x, y - face.size.height)))
            x += face.size.width + gap
    return Scene(tuple(marks))


def drawn(scene: Scene, scale: float, setter: Typesetter) -> Drawing:
    """Draws the scene at `scale`, cropped to what it shows, with no background."""
    view = Matrix.rotation(scene.turn).then(Matrix.scaling(scale))
    items: list[Item] = []
    points: list[Point] = []
    for mark in scene.marks:
        reach = _reach(mark, view)
        if isinstance(mark, PlacedFace):
            items += _piece(mark, mark.matrix.then(view))
        elif isinstance(mark, Zone):
            edge = Stroke(mark.color, 0.35, (1.4, 0.9))
            items.append(Shape(mark.path.transformed(view), mark.color._replace(alpha=0.2), edge))
        elif isinstance(mark, Arrow):
            items += _arrow(mark.path.transformed(view), mark)
            reach = iter(Box.around(reach).grown(_HEAD / 2).corners)
        points += reach
    if scene.window:
        window = scene.window.transformed(view)
        frame, points = Path.rect(window, 1.5), list(window.corners)
        items = [Group(tuple(items), clip=frame), Shape(frame, None, Stroke(_EDGE, 0.2))]
    labels = [(it, view.apply(it.point)) for it in scene.marks if isinstance(it, DiagramLabel)]
    pointers = [mark for mark in scene.marks if isinstance(mark, Pointer)]
    for pointer, tip, badge in _beside(pointers, Box.around(points), view):
        line, dot = Path.polygon([tip, badge], closed=False), Box(*tip, 0, 0).grown(0.7)
        items += (Shape(line, None, Stroke(*pen)) for pen in ((WHITE, 0.8), (pointer.color, 0.35)))
        items.append(Shape(Path.ellipse(dot), pointer.color, Stroke(WHITE, 0.25)))
        labels.append((DiagramLabel(str(pointer.number), badge, "on", pointer.color), badge))
    for note, point in labels:
        label, box = _label(note, point, setter)
        items += label
        points += box.corners
    box = Box.around(points).grown(_MARGIN)
    return Drawing(box.size, (Group(tuple(items), Matrix.translation(-box.x, -box.y)),))


def _beside(
    pointers: Sequence[Pointer], picture: Box, view: Matrix
) -> Iterator[tuple[Pointer, Point, Point]]:
    """Yields each pointer with its tip and its number, which stands on the nearer side."""
    parts = [pointer.part.transformed(view) for pointer in pointers]
    lowest = {-1: -math.inf, 1: -math.inf}
    for pointer in sorted(pointers, key=lambda each: each.part.centre[1]):
        part = pointer.part.transformed(view)
        x, y = part.centre
        if abs(x - picture.centre[0]) > picture.width / 12:
            side = 1 if x > picture.centre[0] else -1
        else:  # a part in the middle takes the side that has no other in the way, or more room
            level = [it.centre[0] for it in parts if abs(it.centre[1] - y) < _BADGE and it != part]
            side = min(
                (any((at - x) * way > 0 for at in level), lowest[way], way) for way in lowest
            )[2]
        lowest[side] = max(y, lowest[side] + 2 * _BADGE + 0.8)
        tip = x + side * (part.width / 2 + (1.2 if part.width else 0.0)), y
        yield pointer, tip, (picture.centre[0] + side * (picture.width / 2 + _LEADER), lowest[side])


def _points(path: Path) -> list[Point]:
    return [point for line in path.flattened(0.2) for point in line]


def _reach(mark: Mark, view: Matrix) -> Iterator[Point]:
    if isinstance(mark, PlacedFace):
        return mark.points(view)
    if isinstance(mark, Pointer):
        return iter(())
    return map(view.apply, [mark.point] if isinstance(mark, DiagramLabel) else _points(mark.path))


def _piece(placed: PlacedFace, matrix: Matrix) -> list[Item]:
    trim, face, mm = placed.face.trim, placed.face.placed(shared=True), 1 / matrix.scale
    if placed.ghost:
        pale = Shape(trim, WHITE._replace(alpha=0.55), even_odd=True), Group((face,), opacity=0.38)
        dashes = Stroke(_EDGE._replace(alpha=0.9), 0.3 * mm, (mm, 0.7 * mm))
        return [Group((*pale, Shape(trim, None, dashes)), matrix)]
    shadow = Shape(trim, BLACK._replace(alpha=0.18), even_odd=True)
    edge = Shape(trim, None, Stroke(_EDGE, 0.15 * mm, join="round"))
    return [
        Group((shadow,), matrix.then(Matrix.translation(0.25, 0.4))),
        Group((Shape(trim, WHITE, even_odd=True), face, edge), matrix),
    ]


def _arrow(path: Path, mark: Arrow) -> Iterator[Item]:
    points = [point for line in path.flattened(0.02) for point in line]
    if mark.measures:
        heading = heading_between(points[0], points[-1])
        tick = Path.polygon([(-1.3, 0), (1.3, 0)], closed=False)
        ticks = [tick.transformed(Pose(*points[end], heading).matrix) for end in (0, -1)]
        shaft, head, pen = Path.joined([path, *ticks]), Path(), _PEN / 2
    else:
        tip, (*body, neck) = points[-1], _shortened(points, _HEAD * 0.7)
        barbs = Path.polygon([(0, 0), (1.4, _HEAD), (0, _HEAD * 0.78), (-1.4, _HEAD)])
        head = barbs.transformed(Pose(*tip, heading_between(neck, tip)).matrix)
        shaft, pen = Path.polygon([*body, neck], closed=False), _PEN
    for color, spread in ((WHITE, 2 * _HALO), (mark.color, 0.0)):
        yield Shape(shaft, None, Stroke(color, pen + spread, cap="round", join="round"))
        if head.segments:
            yield Shape(head, color, Stroke(color, 0.1 + spread, join="round"))


def _shortened(points: list[Point], by: float) -> list[Point]:
    points = list(points)
    while len(points) > 1:
        (x0, y0), (x1, y1) = points[-2:]
        if (length := math.hypot(x1 - x0, y1 - y0)) > by:
            return [*points[:-1], (x1 + (x0 - x1) * by / length, y1 + (y0 - y1) * by / length)]
        by -= length
        points.pop()
    return points * 2  # a line of no length still needs two ends


def heading_between(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def curve(start: Point, end: Point, bend: float) -> Path:
    """Returns a line that turns by `bend` degrees on its way, to the right if positive."""
    heading, reach = heading_between(start, end), math.dist(start, end) / 2.8
    leaving = Pose(*start, heading - bend / 2).matrix.apply((0, -reach))
    arriving = Pose(*end, heading + bend / 2).matrix.apply((0, reach))
    return Path((("M", (start,)), ("C", (leaving, arriving, end))))


def _label(note: DiagramLabel, point: Point, setter: Typesetter) -> tuple[list[Item], Box]:
    badge = len(note.markup) <= 2
    on_color = WHITE if note.color.contrast(WHITE) > 3 else BLACK
    on_white = note.color if on_color is WHITE else BLACK
    style = _LABEL._replace(color=on_color if badge else on_white, valign="middle")
    text = setter.fit(note.markup, Box(-17.0, -40.0, 34.0, 80.0), style)
    width, height = (2 * _BADGE,) * 2 if badge else (text.width + 3.4, text.height + 1.6)
    dx, dy = (0, 0) if badge else SIDES[note.side]
    x, y = point[0] + dx * (_LEADER + width / 2), point[1] + dy * (_LEADER + height / 2)
    box = Box.centred((x, y), width, height)
    items: list[Item] = []
    if dx or dy:
        items += [
            Shape(Path.polygon([point, (x, y)], closed=False), None, Stroke(note.color, 0.3)),
            Shape(Path.ellipse(Box(*point, 0, 0).grown(0.7)), note.color, Stroke(WHITE, 0.25)),
        ]
    if badge:
        items.append(Shape(Path.ellipse(box), note.color, Stroke(WHITE, _HALO)))
    else:
        items.append(Shape(Path.rect(box, 1.2), WHITE, Stroke(note.color, 0.25)))
    return [*items, Group(text.items, Matrix.translation(x, y))], box
