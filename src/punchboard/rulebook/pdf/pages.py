"""Makes the book's pages: the cover, the contents, the chapters, the index and the reference."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from punchboard.diagnostics import Fault
from punchboard.drawing import Bookmark, Drawing, Group, Item, Link, Page, Shape
from punchboard.geometry import Box, Matrix, Path, Size
from punchboard.model.values import Source
from punchboard.paper.bleed import with_bleed
from punchboard.paper.ink import low_ink_apart
from punchboard.rulebook import tree
from punchboard.rulebook.book import Book
from punchboard.rulebook.pdf import lookup
from punchboard.rulebook.pdf.bands import Band, BandLayer, overlaid, spaced, spanning, stacked
from punchboard.rulebook.pdf.blocks import lay_out
from punchboard.rulebook.pdf.column import PAGE_LINK, PageNumbers
from punchboard.rulebook.pdf.designs import design_of
from punchboard.rulebook.pdf.designs.plain import PageFoot
from punchboard.rulebook.pdf.flow import flow
from punchboard.rulebook.pdf.makeup import made_up
from punchboard.rulebook.pdf.page_format import PageFormat, page_format
from punchboard.rulebook.pdf.reference import reference_band

_FREE_PASSES, _MOST_PASSES = 3, 10
_NOTES = "book--notes"
_NOTES_PITCH = 8.0  # mm between the lines of a page for notes


def own_pages(book: Book, size: Size) -> dict[str, Drawing]:
    """Draws the game's layouts for the `front` cover, and under a `left` and a `right` page."""
    given, context = book.context.game.rulebook, book.context
    layouts: dict[str, Source | None] = {}
    if given:
        layouts = {"front": given.cover, "left": given.background, "right": given.background}
    if size not in book.own_pages:
        drawn = book.own_pages[size] = {}
        for side, layout in layouts.items():
            if layout:
                from punchboard.pieces.pages import draw_page

                try:
                    drawn[side] = draw_page(context.draw, layout, size, side)
                except Fault as fault:
                    context.report.fault(fault)
    return book.own_pages[size]


class BookSetter:
    """A BookSetter sets the book on pages of one size. The book's own size is `full`."""

    def __init__(self, book: Book, size: Size, full: Size) -> None:
        self._book, self._design = book, design_of(book.context)
        self._format = page_format(book, size, full)
        self._own = own_pages(book, full)
        self._reference = reference_band(book, self._format.area.size) if book.reference else None
        self._whole = self._format.page.exactly(size.width)

    def pages(self, *, bleed: float, low_ink: bool, multiple: int = 1) -> list[Page]:
        """Returns the pages. Some for notes make their number a `multiple`."""
        size, book = self._format.size, self._book
        sheets = self._sheets(multiple)
        grounds = {side: self._ground(side, bleed) for side in ("front", "left", "right")}
        if low_ink:
            grounds |= {"left": (), "right": ()}
        heights = _anchor_places(sheets)
        bookmarks: list[list[Bookmark]] = [[] for _ in sheets]
        for heading in book.headings:
            number, y = heights[heading.anchor]
            bookmarks[number].append(
                Bookmark(tree.plain(heading.phrases), heading.level - 2, y + bleed)
            )
        pages, chapter = [], ""
        for number, sheet in enumerate(sheets):
            opened = [mark for mark in bookmarks[number] if not mark.level]
            running = opened[0].title if opened else chapter
            chapter = opened[-1].title if opened else chapter
            running = book.context.words["notes"] if _NOTES in dict(sheet.anchors) else running
            sheet = overlaid([sheet, self._foot(number + 1, running)]) if number else sheet
            ground = grounds["front" if not number else "left" if number % 2 else "right"]
            # The game's own cover is all that its page shows, so that is no ornament.
            under = Band(0.0, (BandLayer(ground, None if sheet.layers else ()),))
            sheet = self._whole.turned(sheet, size.width).after(under.tagged("Figure", book.name))
            sheet = sheet.moved(bleed, bleed)
            targets = ((box, book.targets.get(link, link[1:])) for box, link in sheet.links)
            links = [
                Link(box, heights[target][0], heights[target][1] + bleed)
                for box, target in targets
                if target in heights
            ]
            page = _page(sheet, size, bleed, low_ink=low_ink)
            pages.append(page._replace(bookmarks=tuple(bookmarks[number]), links=tuple(links)))
        return pages

    def _sheets(self, multiple: int) -> list[Band]:
        """Sets the book until the page numbers that it prints are the true ones.

        A number can move the text that it names. One that keeps on doing so is left out.
        """
        targets = self._book.targets
        numbers = PageNumbers(dict.fromkeys(targets, 9))
        for attempt in range(1, _MOST_PASSES + 1):
            sheets = self._sheets_with(numbers, multiple)
            places = _anchor_places(sheets)
            found = {link: places[to][0] + 1 for link, to in targets.items() if to in places}
            uses: dict[str, set[int]] = {}
            for number, sheet in enumerate(sheets, 1):
                for _, link in sheet.links:
                    uses.setdefault(link, set()).add(number)
            if (found, uses) == numbers[:2]:
                break
            moved = {link for link, page in found.items() if page != numbers.of.get(link)}
            left_out = numbers.left_out | moved if attempt >= _FREE_PASSES else frozenset[str]()
            numbers = PageNumbers(found, uses, frozenset(left_out))
        cover = Band(0.0)
        if "front" not in self._own:
            column = self._whole.styled(align="start", hyphenate=False)
            cover = self._design.cover(self._book, column, self._format.size)
        return [cover.named(self._book.title.anchor), *sheets[1:]]

    def _sheets_with(self, numbers: PageNumbers, multiple: int) -> list[Band]:
        """Returns a band for each page. That of the cover is still empty."""
        book, format = self._book, self._format
        page = replace(format.page, pages=numbers)
        column = replace(format.column, pages=numbers) if format.pitch else page
        align = "center" if self._design.drop_caps else "start"
        intro = lay_out(book.intro, page.styled(1.22, align=align, hyphenate=False))
        bands = spanning([*intro, *spaced(lookup.contents(book, page), 7.0)])
        bands += flow(book.body, page, column)
        last = [self._reference] if self._reference else []
        if book.reference and not self._reference:  # it is too long for a page of this size
            sections = tree.rewritten(book.reference, _as_section)
            reference = flow((book.reference_title, *sections), page, column)
            if multiple == 1:
                bands += reference
            else:  # it still ends the book, after any pages for notes
                last = made_up(reference, format.area.height, format.pitch, ends_book=True)
        pages = made_up(bands, format.area.height, format.pitch, ends_book=not last)
        if pages and last and multiple == 1:  # a small book has room for it under the text
            both = stacked([pages[-1], last[0]._replace(gap=3 * page.em)])
            pages, last = (
                ([*pages[:-1], both], []) if both.height <= format.area.height else (pages, last)
            )
        pages += [_notes(book, format) for _ in range(-(1 + len(pages + last)) % multiple)]
        placed = (each.moved(format.area.x, format.area.y) for each in pages + last)
        sheets = [Band(0.0).named(book.title.anchor), *placed]
        return [sheet.named(f"{PAGE_LINK[1:]}{n}") for n, sheet in enumerate(sheets, 1)]

    def _ground(self, side: str, bleed: float) -> tuple[Item, ...]:
        """Returns what lies under the cover, or under a page on one side, out into the bleed."""
        size, turned = self._format.size, self._whole.context.typesetter.right_to_left
        other = {"left": "right", "right": "left"}.get(side, side)
        if own := self._own.get(other if turned else side):
            scale = size.width / own.size.width
            return (Group((with_bleed(own, bleed / scale),), Matrix.scaling(scale), shared=True),)
        if side == "front":
            items = self._design.cover_ground(self._whole, size)
        else:
            items = self._design.ground(self._whole, size, right=side == "right")
        items = self._whole.turned_items(items, Box(0, 0, *size))
        return (with_bleed(Drawing(size, items), bleed),) if items else ()

    def _foot(self, number: int, chapter: str) -> Band:
        area, size = self._format.area, self._format.size
        box = Box(
            area.x, area.bottom + min(7.0, 0.3 * (size.height - area.bottom)), area.width, 5.0
        )
        column = replace(self._format.page, at=self._book.context.game.name.at)
        foot = PageFoot(box, number, self._book.name, chapter)
        return self._design.foot(column, foot).as_ornament()


def _anchor_places(sheets: Sequence[Band]) -> dict[str, tuple[int, float]]:
    """Returns each anchor's page, from 0, and its height on that page."""
    places: dict[str, tuple[int, float]] = {}
    for number, sheet in enumerate(sheets):
        for anchor, y in sheet.anchors:
            places.setdefault(anchor, (number, y))
    return places


def _as_section(block: tree.Block) -> tree.Block:
    return replace(block, level=max(3, block.level)) if isinstance(block, tree.Heading) else block


def _notes(book: Book, format: PageFormat) -> Band:
    head = stacked(lay_out((tree.Heading(2, book.context.word("notes"), _NOTES),), format.page))
    count = int((format.area.height - head.height) / _NOTES_PITCH)
    boxes = (
        Box(0, head.height + _NOTES_PITCH * (n + 1), format.area.width, 0.15) for n in range(count)
    )
    return head.on(Shape(Path.joined(map(Path.rect, boxes)), format.page.palette.line))


def _page(sheet: Band, size: Size, bleed: float, *, low_ink: bool) -> Page:
    trim = Box(bleed, bleed, *size)
    whole = trim.grown(bleed)
    layers = [layer for layer in sheet.layers if layer.items]
    items: Iterator[Item] = (layer.group for layer in layers)
    if low_ink:
        items = map(Group, low_ink_apart(Drawing(whole.size, tuple(items))))
    page = Page(whole.size, tuple(items), tags=tuple(layer.tags or () for layer in layers))
    return page._replace(trim_box=trim, bleed_box=whole) if bleed else page
