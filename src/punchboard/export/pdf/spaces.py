"""Says in which colours a PDF is painted. Files for a press have theirs in `export/press`."""

from collections.abc import Sequence

from punchboard.drawing import Color, Picture
from punchboard.export.pdf.objects import Object
from punchboard.units import decimal

Components = tuple[float, ...]


class ColorSpace:
    """A ColorSpace writes colours and pictures. This one leaves them in RGB."""

    name = "/DeviceRGB"
    operator = "rg"

    def __init__(self) -> None:
        self.for_lines = self  # the space of text, strokes and icons
        self.for_masks = self
        self._fills: dict[Color, str] = {}

    def components(self, color: Color) -> Components:
        return color[:3]

    def stops(self, stops: Sequence[tuple[float, Color]]) -> list[tuple[float, Components]]:
        """Returns the stops of a gradient, between which a viewer mixes the components evenly."""
        return [(offset, self.components(color)) for offset, color in stops]

    def image(self, picture: Picture) -> Object:
        from punchboard.export.pdf.images import image_object

        return image_object(picture)

    def fill(self, color: Color) -> str:
        if (known := self._fills.get(color)) is None:
            if len(self._fills) > 1024:
                self._fills.clear()
            numbers = " ".join(decimal(part, 4) for part in self.components(color))
            known = self._fills[color] = f"{numbers} {self.operator}"
        return known

    def stroke(self, color: Color) -> str:
        return self.fill(color).upper()

    def palette(self, color: Color) -> str:
        """Returns the space of a picture, of one bit to a pixel, that is all in this colour."""
        levels = bytes(round(255 * part) for part in self.components(color))
        return f"[/Indexed {self.name} 1 <{levels.hex() * 2}>]"


RGB = ColorSpace()
