"""Works out what the cover says of a kit: its contents, and how to make it."""

from collections.abc import Iterable, Mapping, Sequence

from punchboard.drawing import DrawnPiece, KindTraits
from punchboard.frozen import frozen
from punchboard.model.pieces import STOCK_THICKNESS
from punchboard.paper.kit_info import KitInfo
from punchboard.paper.labels import LabelWriter, paper_name
from punchboard.paper.sheet import PrintSettings, SheetSide
from punchboard.paper.stocks import sheet_stock
from punchboard.units import decimal


@frozen()
class ContentsEntry:
    """A ContentsEntry is one row of the cover's contents: a set, or a lone piece."""

    name: str
    pieces: list[DrawnPiece]
    pages: set[int]

    @property
    def traits(self) -> KindTraits:
        return self.pieces[0].traits


def contents(sides: Mapping[int, SheetSide], info: KitInfo) -> list[ContentsEntry]:
    entries: dict[str, ContentsEntry] = {}
    seen: set[str] = set()
    for number, side in sides.items():
        for placement in side.placements:
            piece = placement.copy.piece
            key = piece.set or piece.id
            if key not in entries:
                entries[key] = ContentsEntry(info.heading(piece), [], set())
            entries[key].pages.add(number)
            if piece.key not in seen:  # the parts of a box count as one piece
                seen.add(piece.key)
                entries[key].pieces.append(piece)
    return sorted(entries.values(), key=lambda entry: entry.traits.rank)


def kind_heading(piece: DrawnPiece, labels: LabelWriter) -> str:
    """Returns what lone pieces like this one are called together."""
    is_standee = piece.construction and piece.construction.faces
    return labels.phrase("kind-standee") if is_standee else labels.kind(piece.traits)


def instructions(
    entries: Sequence[ContentsEntry],
    sides: Mapping[int, SheetSide],
    unfolded: Sequence[DrawnPiece],
    reference_page: int | None,
    settings: PrintSettings,
    labels: LabelWriter,
) -> list[tuple[str, list[str]]]:
    """Returns the heading and the paragraphs, as markup, of each step in making the kit."""
    firsts = [side.placements[0] for side in sides.values()]
    tiled = dict.fromkeys(first.copy.piece.name for first in firsts if first.tile)
    phrase = labels.phrase
    two_sided = any(side.reverse for side in sides.values())
    cropped = {n for e in entries if e.traits.cropped for n in e.pages}
    outlined = {n for e in entries if not e.traits.cropped for n in e.pages}
    sleeved = {n for e in entries if e.traits.is_card for n in e.pages}
    if any(sleeved & e.pages for e in entries if not e.traits.is_card):
        sleeved = set()  # that page needs card, and all of a deck must feel alike
    stocks: dict[str, set[int]] = {}
    for number, side in sides.items():
        name, is_net = sheet_stock(side.placements[0].copy.piece, settings)
        key = "sleeved" if name == "card" and not is_net and number in sleeved else name
        words = phrase(f"stock-{key}") if name in STOCK_THICKNESS else name
        stocks.setdefault(words, set()).add(number)
    if reference_page:
        stocks.setdefault(phrase("stock-paper"), set()).add(reference_page)
    placed = [each.copy.piece for side in sides.values() for each in side.placements]
    creased = any(piece.front.folds for piece in placed)
    built = [piece.construction for piece in placed if piece.construction]
    split = dict.fromkeys(piece.name for piece in placed if piece.section)
    printing = [
        phrase("print-size", paper=paper_name(settings.paper, phrase("mm"))),
        phrase(f"print-{settings.backs}" if two_sided else "print-single"),
    ]
    for stock, pages in stocks.items():
        # Blank backs join the fronts into ranges, so that no list is so long that it is cut short.
        backs = {n + 1 for n in pages if two_sided and n % 2 and n + 2 in pages}
        where = phrase("assembly-page", page=page_ranges(pages | backs))
        printing.append(phrase("print-stock", pages=where, stock=stock))
    cutting = {"cut-marks": cropped, "cut-lines": outlined, "cut-folds": creased}
    cutting |= {"cut-seams": creased and bool(tiled), "cut-fronts": two_sided}
    assembling = {
        phrase("assemble-fold"): any(side.fold for side in sides.values()),
        phrase("assemble-unfolded", names=_some(piece.name for piece in unfolded)): unfolded,
        phrase("assemble-tiles", names=_some(tiled)): tiled,
        **{phrase(e.traits.assembly): True for e in entries if e.traits.assembly},
        phrase("assemble-split", names=_some(split)): split,
        **{phrase(it.assembly, thickness=decimal(it.thickness)): True for it in built},
        phrase("assemble-sort"): True,
    }
    return [
        (phrase("print"), printing),
        (phrase("cut"), [phrase(key) for key, needed in cutting.items() if needed]),
        (phrase("assemble"), [text for text, needed in assembling.items() if needed]),
    ]


def page_ranges(pages: Iterable[int]) -> str:
    """Writes page numbers as ranges, such as `3–6, 9`."""
    spans: list[list[int]] = []
    for page in sorted(pages):
        if spans and spans[-1][1] == page - 1:
            spans[-1][1] = page
        else:
            spans.append([page, page])
    return _some(str(first) if first == last else f"{first}–{last}" for first, last in spans)


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed if len(listed) <= 5 else [*listed[:3], "…", listed[-1]])
