"""Works out an element's box and transform from the properties that every element has."""

from punchboard.diagnostics import Fault
from punchboard.geometry import Box, Matrix
from punchboard.pieces.layout.frames import Frame, shrunk, space_frame
from punchboard.pieces.layout.placed import PlacedElement, Properties
from punchboard.pieces.layout.values import Length
from punchboard.units import dimensions

NO_LENGTH, MIDDLE = Length(0.0), Length(0.0, 0.5)
BY_CENTRE = frozenset(("at", "along", "across", "anchor", "space"))  # these place its centre

_ANCHOR_SIDE = 20.0  # mm: the side of an anchor's box, on a piece that has no width of its own


def stated_size(properties: Properties, parent: Box) -> tuple[float | None, float | None]:
    """Returns the width and the height that an element gives itself."""
    width = height = None
    match properties.get("size"):  # a text's `size` is one number: that of its type
        case (side,):
            width = height = side.of(min(parent.size))
        case (across, down):
            width, height = across.of(parent.width), down.of(parent.height)
    if "width" in properties:
        width = properties["width"].of(parent.width)
    if "height" in properties:
        height = properties["height"].of(parent.height)
    return width, height


def own_frame(placed: PlacedElement, slot: Box | None) -> Frame:
    """Returns the element's frame. A row or a column gives each of its items a `slot`."""
    properties, parent = placed.properties, _parent_frame(placed)
    box = shrunk(slot or _box(placed, parent.box), properties.get("inset"), parent.box)
    matrix = parent.matrix
    if angle := properties.get("rotate"):
        matrix = Matrix.rotation(angle, box.centre).then(matrix)
    return Frame(parent.surface, box, matrix, parent.space)


def _parent_frame(placed: PlacedElement) -> Frame:
    properties, surface = placed.properties, placed.frame.surface
    if "space" in properties:
        spaces = placed.spaces("space")
        placed.check_place("space", "space", properties["space"], spaces)
        return space_frame(spaces[properties["space"]].space, surface)
    if "anchor" in properties:
        placed.check_place("anchor", "anchor", properties["anchor"], surface.shape.anchors)
        pose = surface.shape.anchors[properties["anchor"]]
    elif "along" in properties or "across" in properties:
        line = placed.centre_line("along" if "along" in properties else "across")
        across = properties.get("across", NO_LENGTH).of(surface.band)
        pose = line.pose(properties.get("along", MIDDLE).of(line.length), across)
    else:
        return placed.frame
    side = surface.band or _ANCHOR_SIDE
    return Frame(surface, Box(-side / 2, -side / 2, side, side), pose.matrix)


def _box(placed: PlacedElement, parent: Box) -> Box:
    properties = placed.properties
    width, height = stated_size(properties, parent)
    if box := properties.get("box"):
        width = box[2].of(parent.width) if width is None else width
        height = box[3].of(parent.height) if height is None else height
        x, y = parent.x + box[0].of(parent.width), parent.y + box[1].of(parent.height)
    else:
        width = parent.width if width is None else width
        height = parent.height if height is None else height
        across, down = properties.get("at", (MIDDLE, MIDDLE))
        x = parent.x + across.of(parent.width) - width / 2
        y = parent.y + down.of(parent.height) - height / 2
    if min(width, height) < -1e-6:
        size = f"{dimensions((width, height))} mm"
        message = f"this {placed.element.kind} comes out {size} on {placed.scope.piece.label}"
        hint = "a box is [x, y, width, height], and neither side can be less than 0"
        raise Fault("bad-value", message, placed.element.at, hint=hint)
    return Box(x, y, max(width, 0.0), max(height, 0.0))
