"""Turns one side of a sheet into the items of a page."""

from functools import lru_cache
from itertools import takewhile

from punchboard.drawing import WHITE, Drawing, Group, Item, Shape
from punchboard.geometry import Box, Path, Size
from punchboard.paper.bleed import with_bleed
from punchboard.paper.caption import caption
from punchboard.paper.labels import LabelWriter
from punchboard.paper.marks import CUT, crop_marks, fold_line, seam_marks
from punchboard.paper.sheet import (
    SLACK,
    Inking,
    PagePlacement,
    PrintSettings,
    SheetSide,
    caption_strip,
)

_STRIP_BORDER = 0.8  # mm


class SheetRenderer:
    """A SheetRenderer draws pieces with their marks. `inked` may change each drawing first."""

    def __init__(self, settings: PrintSettings, labels: LabelWriter, inked: Inking | None) -> None:
        self._settings, self._labels, self._inked = settings, labels, inked
        self._recurring: dict[int, Group] = {}  # by identity: the pieces keep the drawings alive

    def items(self, side: SheetSide) -> tuple[Item, ...]:
        """Draws all that is on one side of a sheet but its caption."""
        settings, strip = self._settings, self._caption_strip(side)
        items = [*self._strip_borders(side), *map(self._piece, side.placements)]
        for each in side.placements:
            # Backs drift, so a line on one would be left on the piece.
            if not side.reverse and (line := _cut_line(each)):
                items.append(line)
            if each.tile:
                items += seam_marks(each, strip, settings)
        marks, hairlines = crop_marks(side.grids, strip, settings)
        items += marks if side.reverse else (*marks, hairlines)
        if side.fold:
            items.append(fold_line(side.fold, settings, strip))
        return tuple(items)

    def caption(self, side: SheetSide, title: str, page: str) -> tuple[Item, ...]:
        """Draws the caption, if the side has room for one."""
        strip = self._caption_strip(side)
        return (caption(strip, title, page, self._labels),) if strip else ()

    def _caption_strip(self, side: SheetSide) -> Box | None:
        used = tuple([each.box for each in side.grids or side.placements])
        return caption_strip(used, self._settings)

    def inked(self, drawing: Drawing) -> Drawing:
        return self._inked(drawing) if self._inked else drawing

    def whole(self, drawing: Drawing) -> tuple[Item, ...]:
        """Draws a face for a page of its own size, where only an irregular edge needs a line."""
        if drawing.outline or drawing.holes:
            return self._face(drawing), Shape(drawing.trim, None, CUT)
        return (self._face(drawing),)

    def _strip_borders(self, side: SheetSide) -> list[Item]:
        """Runs each token's ground on past its strip, so that a stray cut shows no white."""
        borders: list[Item] = []
        for copy, matrix, _, tile in () if self._settings.bleed else side.placements:
            if copy.piece.strip and not tile and not copy.drawing.outline:
                face = self.inked(copy.drawing)
                ground = tuple(takewhile(lambda item: isinstance(item, Shape), face.items))
                borders.append(Group(ground, matrix, Path.rect(face.box.grown(_STRIP_BORDER))))
        if not borders:
            return []
        # A border must not show on a neighbour that has no back.
        return [*borders, *(Shape(Path.rect(grid.box), WHITE) for grid in side.grids)]

    def _face(self, drawing: Drawing) -> Group:
        return with_bleed(self.inked(drawing), self._settings.bleed)

    def _piece(self, placement: PagePlacement) -> Item:
        copy, matrix, _, tile = placement
        drawing = copy.drawing
        if copy.piece.copies == 1 and copy.face == "front" and not tile:
            if self._inked or self._settings.bleed or drawing.outline or drawing.holes:
                return self._face(drawing)._replace(transform=matrix)
            return Group(drawing.items + drawing.guides, matrix, _rectangle(drawing.size))
        # What is printed more than once is marked as shared, and the PDF stores it once.
        if id(drawing) not in self._recurring:
            self._recurring[id(drawing)] = self._face(drawing)._replace(shared=True)
        window = None
        if tile:
            window = Path.rect(_with_outer_bleed(tile.shown, drawing.box, self._settings.bleed))
        return Group((self._recurring[id(drawing)],), matrix, window)


@lru_cache(maxsize=64)  # working out each plain card's trim would add half to the cost of paging
def _rectangle(size: Size) -> Path:
    return Path.rect(Box(0.0, 0.0, *size))


def _with_outer_bleed(shown: Box, whole: Box, bleed: float) -> Box:
    """Grows a tile by the bleed, but only on the sides that are the piece's own edge."""
    left, top, right, bottom = (
        bleed if abs(getattr(shown, side) - getattr(whole, side)) < SLACK else 0.0
        for side in ("x", "y", "right", "bottom")
    )
    return Box(
        shown.x - left, shown.y - top, shown.width + left + right, shown.height + top + bottom
    )


def _cut_line(placement: PagePlacement) -> Item | None:
    copy, matrix, _, tile = placement
    drawing = copy.drawing
    if copy.piece.traits.cropped and not (drawing.outline or drawing.holes or tile):
        return None
    window = Path.rect(tile.shown.grown(CUT.width)) if tile else None
    return Group((Shape(drawing.trim, None, CUT),), matrix, window)
