"""The whole book as pages: the cover, the contents, the chapters and the quick reference."""

from collections.abc import Callable, Mapping, Sequence

from punchboard.drawing import Bookmark, Drawing, Item, Link, Page, Shape
from punchboard.geometry import Box, Path, Size
from punchboard.rulebook import tree
from punchboard.rulebook.book import Book
from punchboard.rulebook.press.galley import galley
from punchboard.rulebook.press.illustrations import fitted
from punchboard.rulebook.press.measure import Measure
from punchboard.rulebook.press.strips import (
    Strip,
    balanced_height,
    dealt,
    overlaid,
    spaced,
    stacked,
)
from punchboard.rulebook.tree import TEXT_WIDTH, Heading, Phrase
from punchboard.typeset import TextStyle

_TOP, _BOTTOM, _SIDE = 20.0, 23.0, 14.0
Spots = Mapping[str, tuple[int, float]]  # each anchor's page, from 0, and its height on it


def volume(book: Book, paper: Size, inked: Callable[[Drawing], Drawing] | None) -> list[Page]:
    width, palette = min(TEXT_WIDTH, paper.width - 2 * _SIDE), book.desk.scheme.printed
    area = Box((paper.width - width) / 2, _TOP, width, paper.height - _TOP - _BOTTOM)
    style = TextStyle(size=10.5, color=palette.ink, line_height=1.38)
    measure = Measure(book.desk, width, area.height / 2, style, at=book.desk.at)

    def paged(strips: Sequence[Strip]) -> list[Strip]:
        return [stacked(column).moved(area.x, area.y) for column in dealt(strips, area.height)]

    def front(spots: Spots) -> list[Strip]:
        opening = [_cover(book, measure), *spaced(galley(book.intro, measure.styled(1.1)), 8)]
        return paged([*opening, *spaced(_contents(book, measure, spots), 9)])

    # Page numbers take no room from the contents, so their pages can be counted without them.
    leaves = [*front({}), *paged(galley(book.body, measure))]
    if reference := book.reference_page(paper):
        leaves.append(Strip(0.0, reference.items, anchors=((book.reference_title.anchor, 0.0),)))
    spots: dict[str, tuple[int, float]] = {}
    for number, leaf in enumerate(leaves):
        for anchor, y in leaf.anchors:
            spots.setdefault(anchor, (number, y))
    opening = front(spots)
    leaves[: len(opening)] = opening

    pages = []
    for number, leaf in enumerate(leaves):
        items = (*leaf.items, *(_foot(book, measure, area, paper, number) if number else ()))
        targets = ((box, book.targets.get(link, link[1:])) for box, link in leaf.links)
        pages.append(
            Page(
                paper,
                inked(Drawing(paper, items)).items if inked else items,
                tuple(
                    Bookmark(tree.plain(heading.phrases), heading.level - 2, spot[1])
                    for heading in book.headings
                    if (spot := spots[heading.anchor])[0] == number
                ),
                tuple(Link(box, *spots[target]) for box, target in targets if target in spots),
            )
        )
    return pages


def _cover(book: Book, measure: Measure) -> Strip:
    palette, words = measure.palette, book.desk.words
    text = measure.within(measure.width - 20).styled(
        color=palette.on_cover, align="center", hyphenate=False
    )
    kicker = text.styled(0.9, font="sans", bold=True, caps=True, letter_spacing=0.2)
    title = text.styled(3.0, font="heading", bold=True, line_height=1.1)
    rule = Shape(Path.rect(Box(text.width / 2 - 9, 0, 18, 0.8)), palette.highlight)
    parts = [
        *kicker.say(words["rulebook"]),
        *spaced(title.text(book.title.phrases), 3),
        Strip(0.8, (rule,), gap=4),
        *spaced(text.styled(0.9, font="sans").text(book.credits), 4),
    ]
    if book.art:
        width, height = book.art.drawing.size
        height = min(height * min(1.0, text.width / width), 0.8 * measure.tallest)
        parts.append(Strip(height, (fitted(book.art.drawing, Box(0, 0, text.width, height)),), 8))
    cover = stacked(parts).moved(10).padded(13, 12)
    ground = Shape(Path.rect(Box(0, 0, measure.width, cover.height)), palette.cover)
    edge = Shape(Path.rect(Box(0, cover.height - 1.6, measure.width, 1.6)), palette.highlight)
    return cover.on(ground, edge).named(book.title.anchor)


def _contents(book: Book, measure: Measure, spots: Spots) -> list[Strip]:
    """In two columns where one page holds that."""
    if not book.headings:
        return []
    title = measure.small(bold=True, caps=True, letter_spacing=0.15)
    head = stacked(title.say(book.desk.words["contents"])).padded(0, 1.5)._replace(keep=True)
    column = measure.within(measure.width / 2 - 5)
    lines = [_entry(heading, column, spots) for heading in book.headings]
    height = balanced_height(lines, step=2.0)
    if height > 1.8 * measure.tallest:
        return [head, *(_entry(heading, measure, spots) for heading in book.headings)]
    columns = dealt(lines, height)
    halves = [stacked(part).moved(n * (measure.width / 2 + 5)) for n, part in enumerate(columns)]
    return [head, overlaid(halves)]


def _entry(heading: Heading, measure: Measure, spots: Spots) -> Strip:
    chapter, palette = heading.level == 2, measure.palette
    color = palette.ink if chapter else palette.muted
    text = measure.styled(0.92, font="sans", bold=chapter, color=color, line_height=1.25)
    phrases = tuple(phrase._replace(link=None) for phrase in heading.phrases)
    page = str(spots[heading.anchor][0] + 1) if spots else ""
    line = overlaid(
        [
            stacked(text.styled(color=palette.accent).say(str(heading.number or ""))),
            stacked(text.within(text.width - 15).text(phrases or (Phrase(" "),))).moved(6.5),
            stacked(text.styled(align="right").say(page)),
        ]
    )
    link = Box(0, 0, measure.width, line.height), f"#{heading.anchor}"
    return line._replace(links=(link,), gap=1.4 if chapter else 0.1)


def _foot(book: Book, measure: Measure, area: Box, paper: Size, number: int) -> tuple[Item, ...]:
    box = Box(area.x, paper.height - 14.0, area.width, 5.0)
    folio = measure.small(measure.palette.accent, bold=True, align="right")
    return (
        *measure.small().label(book.name, box._replace(width=box.width - 15)),
        *folio.label(str(number + 1), box),
    )
