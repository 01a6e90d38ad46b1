"""Draws a picture as an icon, which takes any colour unless it has several of its own."""

from collections.abc import Iterable, Iterator

from punchboard.art.artwork import Artwork, Svg, size_of
from punchboard.art.bitmaps import tinted
from punchboard.art.pictures import placeholder
from punchboard.art.svg.areas import extent
from punchboard.art.svg.tinting import without_black_ground
from punchboard.drawing import BLACK, Color, Drawing, Group, Item, Shape, walk
from punchboard.drawing.recoloring import colors_of, silhouette
from punchboard.geometry import Box, Path, Size

_LARGEST = 40.0  # mm: what an icon that needs pixels is made fine enough for
PLACEHOLDER = Drawing(Size(10.0, 10.0), placeholder(Box(0.0, 0.0, 10.0, 10.0)))


def icon_drawing(artwork: Artwork, color: Color) -> Drawing:
    box = Box(0.0, 0.0, *size_of(artwork))
    if isinstance(artwork, Svg) and artwork.needs_pixels:
        artwork = artwork.bitmap(_LARGEST, color)
    if not isinstance(artwork, Svg):
        return Drawing(box.size, (tinted(artwork, color).image(box),))
    items = without_black_ground(artwork.items(BLACK), box)
    colors = set(_colors(items))
    if len(colors) == 1 and None not in colors:
        items = silhouette(items, color)
    else:
        items = artwork.items(color)
    if not box.contains(extent(items), max(box.size) / 1000):
        items = (Group(items, clip=Path.rect(box)),)
    return Drawing(box.size, items)


def _colors(items: Iterable[Item]) -> Iterator[str | None]:
    """Yields each colour that is painted. A picture, which has many, gives None."""
    for item, _, _ in walk(items):
        if isinstance(item, Shape):
            yield from (color.hex for color in colors_of(item))
        else:
            yield None
