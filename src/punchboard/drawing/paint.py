"""Colours and gradients."""

from __future__ import annotations

import colorsys
import math
from itertools import pairwise, product
from typing import NamedTuple

from punchboard.geometry import Point

# How each combination of solid inks looks on coated paper: none, K, Y, YK, M and so on to CMYK.
_OVERPRINTS = (
    *("ffffff", "231f20", "fff200", "1b1a00", "ec008c", "230000", "ed1c24", "220000"),
    *("00aeef", "000e23", "00a650", "001200", "2e3092", "000001", "363639", "000000"),
)


class Color(NamedTuple):
    """A Color is sRGB, with each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0
    inks: tuple[float, ...] = ()  # cyan, magenta, yellow and black, if it was given as those

    @staticmethod
    def of_inks(inks: tuple[float, ...], alpha: float = 1.0) -> Color:
        """Returns the colour that a press prints with these inks, and a screen shows roughly."""
        parts = [0.0, 0.0, 0.0]
        for present, overprint in zip(product((0, 1), repeat=4), _OVERPRINTS, strict=True):
            share = math.prod(i if p else 1 - i for i, p in zip(inks, present, strict=True))
            for index, level in enumerate(bytes.fromhex(overprint)):
                parts[index] += share * level
        red, green, blue = (round(part) / 255 for part in parts)
        return Color(red, green, blue, alpha, inks)

    @staticmethod
    def parse(text: str) -> Color | None:
        """Reads a CSS colour (`#17455c`, `teal`, `rgb(0 0 0 / 50%)`). Other text gives None."""
        from tinycss2 import color5, parse_one_component_value

        token = parse_one_component_value(text, skip_comments=True)
        # CSS lacks hsv() and hsb(), whose arguments are written like those of hsl().
        is_hsv = token.type == "function" and token.lower_name in ("hsv", "hsb")
        if is_hsv:
            token.lower_name = "hsl"
        try:
            found = color5.parse_color(token)
            if found in (None, "currentcolor") or not all(math.isfinite(n or 0) for n in found):
                return None
            if is_hsv:
                hue, saturation, value = found.to("hsl").coordinates
                parts = colorsys.hsv_to_rgb(hue / 360, saturation / 100, value / 100)
            elif found.space in ("srgb", "hsl", "hwb"):
                parts = found.to("srgb").coordinates
            else:
                import coloraide

                wide = coloraide.Color(found.space, found.to(found.space).coordinates)
                red, green, blue = wide.convert("srgb").coords()
                parts = red, green, blue
        except (ValueError, TypeError, OverflowError, RecursionError):
            return None
        red, green, blue, alpha = (min(max(part, 0.0), 1.0) for part in (*parts, found.alpha))
        return Color(red, green, blue, alpha)

    @property
    def hex(self) -> str:
        """Returns `#rrggbb`, without the alpha."""
        return (
            f"#{round(self.red * 255):02x}{round(self.green * 255):02x}{round(self.blue * 255):02x}"
        )

    @property
    def luminance(self) -> float:
        red, green, blue = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in self[:3]
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: Color) -> float:
        """Returns the WCAG contrast ratio, from 1 to 21."""
        dark, light = sorted((self.luminance, other.luminance))
        return (light + 0.05) / (dark + 0.05)

    def readable(self) -> Color:
        """Returns white or black, whichever reads better on this colour."""
        return max(WHITE, BLACK, key=self.contrast)

    def mixed(self, other: Color, share: float) -> Color:
        """Returns this colour with `share` of the other in it. Inks are mixed as inks."""

        def between(first: tuple[float, ...], second: tuple[float, ...]) -> tuple[float, ...]:
            return tuple([a + (b - a) * share for a, b in zip(first, second, strict=True)])

        red, green, blue, alpha = between(self[:4], other[:4])
        if self.inks or other.inks:
            own, others = (it.inks or _PLAIN_INKS.get(it[:3]) for it in (self, other))
            if own and others:
                return Color.of_inks(between(own, others), alpha)
        return Color(red, green, blue, alpha)

    def over(self, ground: Color) -> Color:
        """Returns how this colour looks when painted on an opaque one."""
        return ground.mixed(self._replace(alpha=1.0), self.alpha)


BLACK = Color(0.0, 0.0, 0.0)
WHITE = Color(1.0, 1.0, 1.0)
_PLAIN_INKS = {WHITE[:3]: (0.0, 0.0, 0.0, 0.0), BLACK[:3]: (0.0, 0.0, 0.0, 1.0)}


class Gradient(NamedTuple):
    """A Gradient runs from `start` to `end`. If it is `radial`, `start` is its centre."""

    stops: tuple[tuple[float, Color], ...]  # two or more, at rising offsets from 0 to 1
    start: Point
    end: Point
    radial: bool = False
    focus: Point | None = None  # where a radial one begins inside its circle, if not at the centre

    def share_at(self, point: Point) -> float:
        """Returns the offset at a point. Past either end it is below 0 or above 1."""
        (x0, y0), (x1, y1), (x, y) = self.start, self.end, point
        length = math.dist(self.start, self.end) or 1e-9
        along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length
        share = (math.dist(self.start, point) if self.radial else along) / length
        if self.focus:
            # The point is on the circle that has grown, and moved to the centre, by that share.
            dx, dy = x0 - self.focus[0], y0 - self.focus[1]
            px, py = x - self.focus[0], y - self.focus[1]
            room, ahead = length**2 - dx * dx - dy * dy, px * dx + py * dy
            share = (math.sqrt(ahead**2 + room * (px * px + py * py)) - ahead) / room
        return share

    def color_at(self, point: Point) -> Color:
        share = self.share_at(point)
        for (low, first), (high, second) in pairwise(self.stops):
            if share <= high:
                return first.mixed(second, (share - low) / (high - low)) if share > low else first
        return self.stops[-1][1]


Paint = Color | Gradient


def paint_colors(paint: Paint) -> list[Color]:
    return [color for _, color in paint.stops] if isinstance(paint, Gradient) else [paint]
