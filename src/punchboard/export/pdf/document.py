"""Puts pages, bookmarks and viewer settings together."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from punchboard.drawing import Bookmark, Page
from punchboard.export.pdf.objects import Object, assemble, indirect, stream, string
from punchboard.export.pdf.painter import PdfPainter
from punchboard.export.pdf.spaces import RGB, ColorSpace
from punchboard.geometry import Box
from punchboard.resources import VERSION
from punchboard.units import PT, decimal

if TYPE_CHECKING:
    from punchboard.export.pdf.structure import StructureTree

T = TypeVar("T")

# Pages are composed, painted and deflated this many at a time, so that each step stays in the
# processor's caches. That takes a tenth off a big deck.
_BATCH = 16
_DUPLEX = {
    None: "/Simplex",
    "long-edge": "/DuplexFlipLongEdge",
    "short-edge": "/DuplexFlipShortEdge",
}


def write_pdf(pages: Iterable[Page]) -> bytes:
    """Returns a whole PDF at once, which suits a small one."""
    return b"".join(pdf_parts(pages))


def pdf_parts(
    pages: Iterable[Page],
    *,
    title: str = "",
    author: str = "",
    language: str = "",
    duplex: Literal["long-edge", "short-edge"] | None = None,
    space: ColorSpace = RGB,
) -> Iterator[bytes]:
    """Returns, in parts, a PDF that asks viewers to print it unscaled.

    It holds the items of only a few pages at once, and pictures are read one at a time.
    """
    painter = PdfPainter(space)
    fingerprint = hashlib.sha1(usedforsecurity=False)
    kids: list[Object] = []
    tree: dict[str, object] = {"Type": "/Pages", "Kids": kids}
    parent = indirect(tree)
    written: list[tuple[Page, dict[str, object]]] = []
    structure: StructureTree | None = None

    def paint(page: Page) -> tuple[Page, dict[str, object], str]:
        nonlocal structure
        entries: dict[str, object] = {}
        kids.append(indirect(entries))
        if not page.tags:
            return page, entries, painter.paint(page.items)
        from punchboard.export.pdf.structure import StructureTree

        structure = structure or StructureTree()
        return page, entries, structure.marked(page, kids[-1], painter.paint)

    with closing(painter.blurring_ahead(_in_batches(iter(pages)))) as composed:
        for page, entries, operators in _in_batches(map(paint, composed)):
            entries |= page_entries(page, operators, painter, fingerprint.update)
            entries["Parent"] = parent
            written.append((page._replace(items=()), entries))
    tree["Count"] = len(kids)
    painter.finish()

    def destination(number: int, y: float) -> list[object]:
        return [kids[number], "/XYZ", "null", (written[number][0].size.height - y) / PT, "null"]

    bookmarks = []
    for number, (page, entries) in enumerate(written):
        bookmarks += [(mark, destination(number, mark.y)) for mark in page.bookmarks]
        if page.links:
            entries["Annots"] = [
                indirect(
                    {
                        "Type": "/Annot",
                        "Subtype": "/Link",
                        "Border": [0, 0, 0],
                        "Rect": _rectangle(link.box, page.size.height),
                        "Dest": destination(link.page, link.y),
                    }
                )
                for link in page.links
            ]

    preferences = {"PrintScaling": "/None", "Duplex": _DUPLEX[duplex]}
    catalog: dict[str, object] = {
        "Type": "/Catalog",
        "Pages": parent,
        "ViewerPreferences": preferences,
    }
    if any(page.form_fields for page, _ in written):
        catalog["AcroForm"] = _form(written, kids)
    if language:
        catalog["Lang"] = string(language)
    if structure:
        catalog |= {"StructTreeRoot": structure.root, "MarkInfo": {"Marked": "true"}}
        preferences["DisplayDocTitle"] = "true"
    if bookmarks:
        catalog |= {"Outlines": _outline(bookmarks), "PageMode": "/UseOutlines"}
    facts = {
        "Title": title,
        "Author": author,
        "Creator": f"Punchboard {VERSION}",
        "Producer": "ReportLab",
    }
    info = indirect({key: string(text) for key, text in facts.items() if text})
    return assemble(indirect(catalog), info, fingerprint.digest())


def _in_batches(steps: Iterator[T]) -> Iterator[T]:
    while batch := list(islice(steps, _BATCH)):
        yield from batch


def page_entries(
    page: Page, operators: str, painter: PdfPainter, fingerprint: Callable[[bytes], None]
) -> dict[str, object]:
    """Returns a page's boxes, content and resources. The `operators` are in mm, from the top."""
    height = page.size.height
    to_points = f"{1 / PT:.8f} 0 0 {-1 / PT:.8f} 0 {height / PT:.5f} cm 4 M\n"
    content = (to_points + operators).encode("latin-1")
    contents = stream(content)
    fingerprint(contents.data)
    entries: dict[str, object] = {
        "Type": "/Page",
        "MediaBox": _rectangle(Box(0, 0, *page.size), height),
        "Resources": painter.resources.used_in(content),
        "Contents": contents,
    }
    for key, box in (("TrimBox", page.trim_box), ("BleedBox", page.bleed_box)):
        if box:
            entries[key] = _rectangle(box, height)
    return entries


def _form(written: list[tuple[Page, dict[str, Any]]], kids: list[Object]) -> dict[str, object]:
    """Adds each page's form fields to its annotations, and returns the form that they make."""
    from punchboard.export.pdf.forms import PdfForm

    form = PdfForm()
    for (page, entries), kid in zip(written, kids, strict=True):
        rectangle = partial(_rectangle, page_height=page.size.height)
        for field in page.form_fields:
            entries.setdefault("Annots", []).append(form.widget(field, kid, rectangle))
    return form.catalog_entry()


@lru_cache(maxsize=16)  # the pages of a file are mostly of one size
def _rectangle(box: Box, page_height: float) -> str:
    sides = box.x, page_height - box.bottom, box.right, page_height - box.y
    return f"[{' '.join(decimal(side / PT, 5) for side in sides)}]"


def _outline(bookmarks: list[tuple[Bookmark, list[object]]]) -> Object:
    """Returns the bookmarks as PDF's tree of doubly linked lists, all open."""
    root = indirect({"Type": "/Outlines"})
    ancestors: list[tuple[int, Object]] = [(-1, root)]
    for mark, destination in bookmarks:
        while ancestors[-1][0] >= mark.level:
            ancestors.pop()
        parent = ancestors[-1][1]
        node = indirect({"Title": string(mark.title), "Dest": destination, "Parent": parent})
        if previous := parent.value.get("Last"):
            previous.value["Next"], node.value["Prev"] = node, previous
        parent.value.setdefault("First", node)
        parent.value["Last"] = node
        for _, ancestor in ancestors:
            ancestor.value["Count"] = ancestor.value.get("Count", 0) + 1
        ancestors.append((mark.level, node))
    return root
