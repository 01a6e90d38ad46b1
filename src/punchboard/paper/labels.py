"""Sets the kit's own words, such as captions and instructions, in the game's language."""

from punchboard.diagnostics import Location
from punchboard.drawing import Color, Item, KindTraits
from punchboard.geometry import Box, Size
from punchboard.phrasing import shortened
from punchboard.resources import stock_phrases
from punchboard.typeset import TextStyle, Typesetter
from punchboard.typeset.markup import escape
from punchboard.units import PAPER_SIZES, dimensions

INK = Color(0.11, 0.12, 0.14)
MUTED = Color(0.36, 0.38, 0.41)
RULE = Color(0.80, 0.81, 0.83)
BODY = TextStyle(
    font="sans", size=9, min_size=4, color=INK, align="left", line_height=1.3, hyphenate=False,
    keywords=False,
)  # fmt: skip
LABEL = BODY._replace(wrap=False, valign="middle", line_height=1.0)


class LabelWriter:
    """A LabelWriter looks up and sets labels. A letter that no font has is reported at `at`."""

    def __init__(self, typesetter: Typesetter, language: str, at: Location) -> None:
        self._typesetter, self._at = typesetter, at
        self._written: dict[tuple[str, Box, TextStyle], tuple[Item, ...]] = {}
        self._words = stock_phrases("kit", language)

    def phrase(self, key: str, **values: object) -> str:
        """Returns a stock phrase as markup, in which the `values` stay plain text."""
        return self._words[key].format_map({name: plain(value) for name, value in values.items()})

    def kind(self, traits: KindTraits) -> str:
        return self._words.get(f"kind-{traits.name}", traits.plural.title())

    def part(self, name: str) -> str:
        """Returns what one of a piece's parts is called, such as its lid."""
        return self._words.get(f"part-{name}", name)

    def dimensions(self, size: Size) -> str:
        return dimensions(size).replace(".", self._words["decimal-point"])

    def write(self, markup: str, box: Box, style: TextStyle) -> tuple[Item, ...]:
        """Sets a label once, however many sheets carry it."""
        items = self._written.get((markup, box, style)) if markup else ()
        if items is None:
            items = self._typesetter.fit(markup, box, style, at=self._at).items
            self._written[markup, box, style] = items
        return items

    def measure(self, markup: str, style: TextStyle, width: float | None = None) -> Size:
        return self._typesetter.measure(markup, style, width)


def plain(value: object, most: int = 300) -> str:
    """Returns markup that prints a value as it stands, on one line of up to `most` characters."""
    text = " ".join(str(value).split())
    return escape(shortened(text, most))


def paper_name(paper: Size, mm: str = "mm") -> str:
    named = (name for name, size in PAPER_SIZES.items() if size == paper)
    titles = (name.upper() if name[-1].isdigit() else name.title() for name in named)
    return next(titles, f"{dimensions(paper)} {mm}")
