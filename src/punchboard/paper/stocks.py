"""Decides what each piece is printed on, and so which pieces may share a sheet."""

from collections.abc import Iterable
from typing import NamedTuple

from punchboard.drawing import DrawnPiece
from punchboard.model.pieces import unmounted
from punchboard.paper.sheet import PrintSettings


class SheetStock(NamedTuple):
    """A SheetStock is what all the pieces of one sheet have in common."""

    name: str  # a standard stock, or the designer's own words
    creased: bool  # its pieces are scored and folded


def sheet_stock(piece: DrawnPiece, settings: PrintSettings) -> SheetStock:
    creased = bool(piece.front.folds or piece.section) or piece.traits.creased
    name = piece.stock or ("card" if creased else piece.traits.stock)
    has_backs = (piece.back or piece.among_backs) and settings.backs != "none"
    return SheetStock(unmounted(name) if creased or has_backs else name, creased)


def by_stock(pieces: Iterable[DrawnPiece], settings: PrintSettings) -> list[list[DrawnPiece]]:
    """Groups the pieces that may share a sheet. Groups with cards come first, and nets last."""
    groups: dict[SheetStock, list[DrawnPiece]] = {}
    for piece in pieces:
        groups.setdefault(sheet_stock(piece, settings), []).append(piece)
    return [groups[stock] for stock in sorted(groups, key=lambda stock: stock.creased)]
