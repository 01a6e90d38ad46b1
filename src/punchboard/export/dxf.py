"""Writes a laser sheet as DXF R2000 in mm, with a layer for each operation."""

import io
from collections.abc import Sequence

from punchboard.cutting.sheet import LaserSheet
from punchboard.geometry import Point
from punchboard.geometry.arcs import whole_circle, with_bulges

_LAYERS = {"engrave": 7, "score": 5, "cut": 1}  # with their colour numbers
_ORANGE = 30


def write_dxf(sheet: LaserSheet) -> bytes:
    from ezdxf import options  # type: ignore[attr-defined]
    from ezdxf.filemanagement import new
    from ezdxf.units import MM

    # Without this, each file holds the time and random ids.
    options.write_fixed_meta_data_for_testing = True
    document = new("R2000", units=MM)
    for name, color in _LAYERS.items():
        document.layers.add(name, color=color)
    if sheet.guides:
        document.layers.add("frame", color=_ORANGE, plot=False)
    space = document.modelspace()
    width, height = sheet.size
    # ezdxf copies the layout's extents over the header's, unless they start at the origin.
    space.dxf.extmin = document.header["$EXTMIN"] = (0, 0, 0)
    space.dxf.extmax = document.header["$EXTMAX"] = (width, height, 0)

    def add(layer: str, points: Sequence[Point], closed: bool = True) -> None:
        points = [(x, height - y) for x, y in points]  # DXF's y axis points up
        # Engraved areas are filled, not followed, and have far too many points to search for arcs.
        followed = layer != "engrave"
        if followed and closed and (circle := whole_circle(points)):
            centre = [round(part, 3) for part in circle.centre]
            space.add_circle(centre, round(circle.radius, 3), dxfattribs={"layer": layer})
            return
        vertices = with_bulges(points, closed) if followed else [(at, 0.0) for at in points]
        line = space.add_lwpolyline((), close=closed, dxfattribs={"layer": layer})
        # The zeros are the vertex's two widths.
        line.lwpoints.set(
            [(round(x, 3), round(y, 3), 0, 0, round(bulge, 8)) for (x, y), bulge in vertices]
        )

    for loops in sheet.engravings:
        for loop in loops:
            add("engrave", loop)
    for layer, lines in ("score", sheet.scores), ("frame", sheet.guides):
        for points in lines:
            closed = points[0] == points[-1]
            add(layer, points[:-1] if closed else points, closed)
    for slit in sheet.slits:
        add("cut", slit, False)
    for loop in (*sheet.holes, *sheet.outlines):
        add("cut", loop)

    # ezdxf would add these classes in the order of a set, which differs between processes.
    for kind in sorted(document.entitydb.dxf_types_in_use()):
        document.classes.add_class(kind)
    document.write(stream := io.StringIO())
    return document.encode(stream.getvalue())
