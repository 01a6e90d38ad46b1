"""Makes `rulebook/`: the book as a website and as a PDF."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from punchboard.diagnostics.formats import counted
from punchboard.geometry import Size
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile
from punchboard.pipeline.options import Options
from punchboard.pipeline.outputs import PRINTED_KIT
from punchboard.units import PAPER_SIZES
from punchboard.workers import parallel_map

if TYPE_CHECKING:
    from punchboard.rulebook import Book

PDF, BOOKLET = "rulebook/rulebook.pdf", "rulebook/booklet.pdf"
_A4 = Size(*PAPER_SIZES["a4"])
_SMALLEST_PAGE = 100.0  # mm


def check(job: OutputJob) -> None:
    if job.book:
        from punchboard.rulebook.pdf.pages import own_pages
        from punchboard.rulebook.pdf.reference import reference_page

        reference_page(job.book, _paper(job.options))
        own_pages(job.book, page_size(job))


def produce(job: OutputJob, write: WriteFile) -> OutputSummary:
    if not job.book:
        return OutputSummary()
    from punchboard.export.pdf import pdf_parts
    from punchboard.paper.booklet import booklet_sides
    from punchboard.rulebook.pdf.pages import BookSetter

    book, options, size = job.book, job.options, page_size(job)
    title = f"{book.name}: {book.context.words['rulebook']}"
    author, _ = job.context.game.credits(job.context.language)
    document = partial(pdf_parts, title=title, author=author, language=job.context.language)
    bleed, low_ink = options.bleed, options.ink == "low"

    def booklet(sizes: tuple[Size, Size, Size]) -> tuple[bytes, int]:
        sheet, page, full = sizes
        pages = BookSetter(book, page, full).pages(bleed=bleed, low_ink=low_ink, multiple=4)
        sides = booklet_sides(pages, sheet, right_to_left=job.context.typesetter.right_to_left)
        return b"".join(document(sides, duplex="short-edge")), len(pages) // 4

    # The booklet is set on another core meanwhile.
    with parallel_map(booklet, [_booklet_sizes(job, book)], worthwhile=True) as booklets:
        pages = BookSetter(book, size, size).pages(bleed=bleed, low_ink=low_ink)
        write(PDF, document(pages))
        _write_site(job, book, write)
        folded, count = next(booklets)
    write(BOOKLET, folded)
    sheets = counted(count, "sheet")
    summary = [
        ("rulebook/index.html", "the rulebook, for any screen"),
        (PDF, f"the same on {counted(len(pages), 'page')}"),
        (BOOKLET, f"the same on {sheets}, to fold and staple; print on both sides, short edge"),
    ]
    return OutputSummary(summary)


def website(job: OutputJob) -> dict[str, bytes]:
    """Makes the pages without the PDF, in memory, for the workbench."""
    files: dict[str, bytes] = {}
    if job.book:
        _write_site(job, job.book, files.__setitem__, offline=False)
    return files


def _write_site(
    job: OutputJob, book: Book, write: Callable[[str, bytes], None], *, offline: bool = True
) -> None:
    from punchboard.rulebook.web.site import site

    options = job.options
    links = {"download": "rulebook.pdf"}
    made = PRINTED_KIT.name in options.outputs and job.selected
    if made or (job.out / PRINTED_KIT.file).exists():
        links["kit"] = f"../{PRINTED_KIT.file}"
    codes = job.context.game.languages if options.lang == "all" else ()
    languages = {code: f"../../{code}/rulebook/index.html" for code in codes if len(codes) > 1}
    site(
        book,
        lambda name, data: write(f"rulebook/{name}", data),
        downloads=links,
        languages=languages,
        offline=offline,
    )


def page_size(job: OutputJob) -> Size:
    given = job.context.game.rulebook
    return given.page if given and given.page else _paper(job.options)


def _booklet_sizes(job: OutputJob, book: Book) -> tuple[Size, Size, Size]:
    """Returns the booklet's sheet, its page, and the size at which its cover is drawn.

    A page too large for the sheet is made smaller.
    """
    from punchboard.paper.booklet import page_room
    from punchboard.rulebook.pdf.pages import own_pages

    sheet, page, bleed = Size(*job.options.paper), page_size(job), job.options.bleed
    if min(page_room(sheet, bleed)) < _SMALLEST_PAGE:
        sheet = _A4
    room = page_room(sheet, bleed)
    scale = min(room.width / page.width, room.height / page.height)
    if scale >= 1:
        return sheet, page, page
    if not own_pages(book, page):
        return sheet, Size(min(page.width, room.width), min(page.height, room.height)), page
    # The game's cover and background are scaled, so they keep their proportions. If the game names
    # no page, they are made for any paper, and can be drawn as tall as half a sheet needs.
    given = job.context.game.rulebook
    if not (given and given.page) and room.height - page.height * scale > 1:
        page = Size(page.width, room.height / scale)
        own_pages(book, page)  # here, since another core's faults are not reported
    return sheet, Size(page.width * scale, page.height * scale), page


def _paper(options: Options) -> Size:
    """Returns the paper, or A4 if that is too large or too small for a book."""
    width, height = sorted(options.paper)
    return Size(width, height) if 140 <= width <= 220 and height >= 200 else _A4
