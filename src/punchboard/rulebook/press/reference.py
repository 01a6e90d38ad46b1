"""The quick reference: two columns on one page, in the largest type that fits."""

from dataclasses import replace

from punchboard.drawing import Drawing, Shape
from punchboard.geometry import Box, Path, Size
from punchboard.rulebook import tree
from punchboard.rulebook.book import Book
from punchboard.rulebook.press.galley import galley
from punchboard.rulebook.press.measure import SMALLEST, Measure
from punchboard.rulebook.press.strips import balanced_height, dealt, height_of, overlaid, stacked
from punchboard.typeset import TextStyle
from punchboard.typeset.typesetter import CUT_MARK

_MARGIN, _GUTTER = 15.0, 8.0
_SIZES = (11.0, 10.0, 9.5, 9.0, 8.5, 8.0, 7.5, SMALLEST)


def reference_page(book: Book, size: Size) -> Drawing:
    desk, palette = book.desk, book.desk.scheme.printed
    area = Box(0, 0, *size).grown(-min(_MARGIN, min(size) / 10))
    style = TextStyle(size=11, color=palette.ink, line_height=1.25)
    page = Measure(desk, area.width, area.height / 2, style, compact=True, at=book.reference_at)
    name = page.small(bold=True, caps=True, letter_spacing=0.12).text(desk.said(desk.game.name))
    head = stacked([*name, *page.titling(1.9).text(book.reference_title.phrases)]).padded(0, 6)
    head = head.on(Shape(Path.rect(Box(0, head.height - 4.8, area.width, 0.7)), palette.highlight))
    room, width = area.height - head.height, (area.width - _GUTTER) / 2
    for points in _SIZES:
        column = replace(page.within(width), style=style._replace(size=points))
        strips = galley(book.reference, column)
        if len(dealt(strips, room)) <= 2:
            columns = dealt(strips, balanced_height(strips, step=3.0, most=room))
            break
    else:
        desk.report.warning(
            "reference-overflow",
            f'"{tree.plain(book.reference_title.phrases)}" does not fit on one page, '
            f"even in {SMALLEST:g} pt type",
            book.reference_at,
            hint="shorten it; `rulebook: {reference: FILE}` gives it a text of its own",
        )
        mark = column.styled(bold=True, color=palette.warning).say(CUT_MARK)
        columns = dealt(strips, room - height_of(mark))
        columns[1] += mark
    placed = [stacked(part).moved(n * (width + _GUTTER)) for n, part in enumerate(columns[:2])]
    return Drawing(size, stacked([head, overlaid(placed)]).moved(area.x, area.y).items)
