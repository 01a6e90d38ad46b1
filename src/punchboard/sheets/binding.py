"""The pages of a kit, in the order in which one job prints them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard.drawing import Bookmark, Drawing, DrawnPiece, Item, Page
from punchboard.sheets.assembly import assembly_maps, maps_needed
from punchboard.sheets.caption import caption, caption_strip
from punchboard.sheets.cover import cover
from punchboard.sheets.duplex import backed
from punchboard.sheets.edition import Edition
from punchboard.sheets.imposition import impose
from punchboard.sheets.lettering import Lettering, plain
from punchboard.sheets.page import Compositor
from punchboard.sheets.press import Press, Side
from punchboard.sheets.synopsis import synopsis


class Binding(NamedTuple):
    pages: Iterator[Page]  # each is composed only when it is asked for
    length: int
    sides: dict[int, Side]  # by page number, from 1
    two_sided: bool


def bind(
    pieces: Sequence[DrawnPiece],
    edition: Edition,
    reference: Drawing | None,
    press: Press,
    lettering: Lettering,
    compositor: Compositor,
) -> Binding:
    """The cover, assembly maps, the sheets of pieces, and the quick reference."""
    imposition = impose(pieces, press)
    sheets = backed(imposition.sheets, press)
    two_sided = any(back for _, back in sheets)
    step = 2 if two_sided else 1  # each sheet then starts on an odd page

    opening = edition.covered + maps_needed(imposition.sheets)
    number = opening + opening % step + 1
    sides: dict[int, Side] = {}
    for front, back in sheets:
        sides[number] = front
        if back:
            sides[number + 1] = back
        number += step
    count = number if reference else max(sides, default=opening)
    version = lettering.say("version", version=edition.version) if edition.version else ""

    def title(*subjects: str) -> str:
        # A bare spreadsheet names both the game and its deck.
        parts = dict.fromkeys((plain(edition.name), version, *subjects))
        return " · ".join(filter(None, parts))

    def folio(number: int) -> str:
        return lettering.say("page", page=number, pages=count)

    def front_matter(items: tuple[Item, ...], number: int, name: str, marked: bool) -> Page:
        if strip := caption_strip((press.roomy(press.printable).grown(-press.bleed),), press):
            items += (caption(strip, title(name), folio(number), lettering),)
        return Page(press.paper, items, (Bookmark(name),) if marked else ())

    def pages() -> Iterator[Page]:
        if edition.covered:
            last = count if reference else None
            facts = synopsis(sides, imposition.unfolded, last, edition, press, lettering)
            items = cover(edition, facts, press, lettering, compositor.inked)
            yield front_matter(items, 1, lettering.say("cover"), True)
        for i, items in enumerate(assembly_maps(sides, press, lettering, compositor.inked)):
            yield front_matter(items, edition.covered + i + 1, lettering.say("assembly"), i == 0)
        seen: set[str] = set()
        for number in range(opening + 1, count + 1):
            if side := sides.get(number):
                headings = _headings(side, edition, lettering)
                marks = tuple(Bookmark(name) for key, name in headings.items() if key not in seen)
                seen.update(headings)
                named = title(*_subjects(side, list(headings.values()), two_sided, lettering))
                yield Page(press.paper, compositor.items(side, named, folio(number)), marks)
            elif reference and number == count:
                items = (compositor.inked(reference).placed(),)
                yield front_matter(items, number, lettering.say("reference"), True)
            else:
                yield Page(press.paper, ())

    return Binding(pages(), count, sides, two_sided)


def _headings(side: Side, edition: Edition, lettering: Lettering) -> dict[str, str]:
    """What a page holds: sets, boards and tiled pieces by name, and the rest by kind."""
    headings = {}
    for (piece, _, _), _, _, tile in side.placements:
        if tile or piece.kind == "board":
            headings[piece.key] = piece.name
        elif piece.set:
            headings[piece.set] = edition.heading(piece)
        else:
            headings[f".{piece.kind}"] = lettering.say(f"kind-{piece.kind}")
    return headings


def _subjects(
    side: Side, headings: Sequence[str], two_sided: bool, lettering: Lettering
) -> Iterator[str]:
    yield plain(", ".join(headings[:3]) + (" …" if len(headings) > 3 else ""))
    copy, _, _, tile = side.placements[0]
    if tile:
        yield f"**{lettering.say('tile', tile=tile.label)}**"
        if copy.piece.copies > 1:
            yield lettering.say("copy", copy=copy.number)
    if side.fold:
        yield lettering.say("fold")
    elif all(each.copy.face == "back" for each in side.placements):
        yield lettering.say("backs")
    elif two_sided:
        yield lettering.say("fronts")
