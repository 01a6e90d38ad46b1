"""The shape of a board's space."""

import math

from punchboard.geometry import IDENTITY, Box, Matrix, Path
from punchboard.model.spaces import Space
from punchboard.pieces.outline import HEXAGON


def space_box(space: Space) -> Box:
    """Returns its box before it is turned. A hex with one size is that wide across its flats."""
    width, height = space.size
    if space.shape == "hex" and width == height:
        height *= 2 / math.sqrt(3)
    return Box.centred(space.centre, width, height)


def space_turn(space: Space) -> Matrix:
    return Matrix.rotation(space.rotate, space.centre) if space.rotate else IDENTITY


def space_path(space: Space, box: Box) -> Path:
    """Returns its shape in this box. A hex has corners at the ends of the longer side."""
    if space.shape == "circle":
        return Path.ellipse(box)
    if space.shape == "rect":
        return Path.rect(box)
    corners = [(y, x) for x, y in HEXAGON] if box.width > box.height else HEXAGON
    return Path.polygon((box.x + x * box.width, box.y + y * box.height) for x, y in corners)


def space_outline(space: Space, margin: float = 0.0) -> Path:
    """Returns its shape as it lies on the board."""
    return space_path(space, space_box(space).grown(margin)).transformed(space_turn(space))
