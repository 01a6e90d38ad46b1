"""The typesetter takes a TextStyle, and gives back a FittedText or a list of TextLines."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from punchboard.drawing import BLACK, Color, Item, Stroke
from punchboard.geometry import Box, Point


class SpanFormat(NamedTuple):
    """A SpanFormat is what a named style does to words. What is None is left as it is."""

    color: Color | None = None
    font: str | None = None
    size: float | None = None  # pt
    scale: float | None = None  # of the text's size, where there is no `size`
    bold: bool | None = None
    italic: bool | None = None
    caps: bool | None = None
    underline: bool | None = None
    strike: bool | None = None
    outline: Stroke | None = None  # it is centred on the letters' edges, so half of it shows
    pill: Color | None = None

    def over(self, outer: "SpanFormat | None") -> "SpanFormat":
        """Returns this format within another, which supplies what this one leaves out."""
        if outer is None:
            return self
        if self.scale is not None:
            outer = outer._replace(size=None)
        return SpanFormat._make(b if a is None else a for a, b in zip(self, outer, strict=True))


class TextStyle(NamedTuple):
    font: str = "body"
    size: float = 10.0  # pt
    min_size: float | None = None
    color: Color = BLACK
    bold: bool = False
    italic: bool = False
    caps: bool = False
    align: Literal["start", "left", "center", "right", "justify"] = "start"  # the script's side
    valign: Literal["top", "middle", "bottom"] = "top"
    line_height: float = 1.2  # em
    letter_spacing: float = 0.0  # em
    hyphenate: bool = True
    wrap: bool = True
    keywords: bool = True  # the `words` of the game's styles take their styles
    format: SpanFormat | None = None  # of all its words
    bullet: str | None = None  # the markup that replaces the dash at the start of a line
    rule: Color | None = None  # the colour of the divider that a line of dashes becomes
    obstacles: Sequence[Box] = ()  # the lines keep clear of these
    max_size: float | None = None  # pt: it is set no larger, while sized styles keep their ratio

    @property
    def largest(self) -> float:
        return min(self.size, self.max_size) if self.max_size else self.size

    @property
    def smallest(self) -> float:
        """Returns the size, in pt, down to which the text may shrink."""
        return min(self.largest, self.min_size or max(6.0, 0.7 * self.size))


class FittedText(NamedTuple):
    items: tuple[Item, ...]
    size: float  # pt, after any shrinking
    overflow: bool
    width: float
    height: float
    ring: tuple[Point, float, float] | None = None  # an arch's centre, and radii at top and bottom


class TextLine(NamedTuple):
    """A TextLine is one line of running text, with its top left corner at the origin."""

    items: tuple[Item, ...]
    width: float
    height: float
    links: tuple[tuple[Box, Hashable], ...] = ()
