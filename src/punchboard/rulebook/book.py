"""Holds a composed book, ready to be written as a website or a PDF."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from punchboard.diagnostics import Location, Related
from punchboard.drawing import Drawing
from punchboard.frozen import frozen
from punchboard.geometry import Size
from punchboard.rulebook.builders import ListBuilder
from punchboard.rulebook.context import BookContext
from punchboard.rulebook.overrides import Overrides
from punchboard.rulebook.tree import Blocks, FigurePanel, Heading, Phrase, Phrases, plain


@frozen(kw_only=True, eq=False)
class Book:
    context: BookContext
    title: Heading
    art: FigurePanel | None  # on the cover
    intro: Blocks
    body: Blocks
    reference_title: Heading
    reference: Blocks
    reference_at: Location
    reference_sources: Sequence[Related]  # the longest part, if it was made from the rules
    targets: Mapping[str, str]  # the anchor to which each link that starts with `#` leads
    overrides: Overrides
    builders: Sequence[ListBuilder]
    reference_pages: dict[Size, Drawing] = field(default_factory=dict)  # those laid out so far
    own_pages: dict[Size, dict[str, Drawing]] = field(default_factory=dict)  # likewise

    @property
    def name(self) -> str:
        return plain(self.context.translate(self.context.game.name))

    @property
    def headings(self) -> list[Heading]:
        """Returns the headings that the table of contents lists."""
        listed = [each for each in self.body if isinstance(each, Heading) and each.level <= 3]
        return [*listed, self.reference_title] if self.reference else listed

    @property
    def credits(self) -> Phrases:
        game = self.context.game
        version = f"{self.context.words['version']} {game.version}" if game.version else ""
        author, terms = game.credits(self.context.language)
        text = " · ".join(filter(None, (author, version, terms)))
        return (Phrase(text),) if text else ()
