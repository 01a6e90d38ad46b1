"""Finds the path of the beam's centre, which runs half a kerf outside the material."""

from punchboard.geometry import polygons
from punchboard.geometry.polygons import Region

_NEAREST = 0.0015  # mm: two points any nearer may change places when a file rounds them


def beam_path(material: Region, kerf: float) -> Region:
    return polygons.simplified(polygons.offset(material, kerf / 2, "miter"), _NEAREST)


def uncut(material: Region, kerf: float) -> list[Region]:
    """Returns the holes and notches that are too narrow for the beam to enter."""
    if not kerf:
        return []
    path = beam_path(material, kerf)
    left = polygons.difference(
        polygons.offset(path, -kerf / 2 - polygons.TOLERANCE, "miter"), material
    )
    # A round beam leaves a little in every sharp inside corner, which is no fault.
    slots = [gap for gap in left.outlines if max(gap.bounds.size) > 5 * kerf]
    holes = [
        hole for hole in material.holes if not polygons.difference(hole, path.near(hole.bounds))
    ]
    return holes + slots
