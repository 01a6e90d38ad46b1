"""Works out the inner size of a box from what it holds, and refuses a size that cannot work."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from punchboard import limits
from punchboard.diagnostics import Fault, did_you_mean
from punchboard.geometry import Size
from punchboard.model.boxes import Compartments, GameBox, Volume
from punchboard.model.markers import Dial, Marker
from punchboard.model.pieces import LASER_STOCK, STOCK_THICKNESS, Piece, PieceSet, unmounted
from punchboard.model.values import Source
from punchboard.pieces.boxes import nets, trays
from punchboard.pieces.designs import FaceDesigner
from punchboard.pieces.standees import stowed
from punchboard.units import decimal

_SLEEVE_MARGIN = 3.0  # mm by which a sleeve is wider and longer than its card
_FINGER_ROOM = 22.0  # mm: a narrower compartment is hard to empty
_TALLEST_PILE = 25.0  # mm, of tokens in a tray
_THICKEST_PAPER = 2.0
_MOST_ALLOWANCE = 0.5


class Pile(NamedTuple):
    """A Pile is like pieces that lie flat. It may be spread over several heaps."""

    thing: Piece | PieceSet
    size: Size
    thickness: float
    copies: int
    is_cards: bool


class BoxPlan(NamedTuple):
    inside: Volume
    grid: Compartments
    cells: Sequence[Sequence[Pile]]  # what each compartment holds, row by row from the back


def plan_box(box: GameBox, designer: FaceDesigner, within: Sequence[GameBox] = ()) -> BoxPlan:
    """Raises Fault, with the size that would work, if the box cannot be made as it is declared."""
    _check_material(box)
    piles = [_pile(name, box, designer, (*within, box)) for name in box.fits]
    piles = [pile for pile in piles if pile.copies]
    if box.compartments or not piles:
        plan = _snug(box, piles, box.compartments or Compartments(), False)
    else:
        limits.COMPARTMENTS.check(len(piles), box.places["fits"])
        counts = ((math.ceil(len(piles) / rows), rows) for rows in range(1, len(piles) + 1))
        grids = (Compartments((1.0,) * columns, (1.0,) * rows) for columns, rows in counts)
        plan = min((_snug(box, piles, grid, True) for grid in grids), key=_awkwardness)
    if box.inside:
        plan = _checked(box, box.inside, plan, designer.context.game.folded_backs)
    limits.PIECE_SIDE.check(max(plan.inside), box.at)
    _check_lid(box, plan.inside)
    return plan


def outside(box: GameBox, inside: Volume) -> Volume:
    if box.style == "tray":
        return trays.tray_outside(box, inside)
    measure = nets.tuck_outside if box.style == "tuck" else nets.telescope_outside
    return measure(inside, box.thickness)


def _pile(name: Source, box: GameBox, designer: FaceDesigner, within: Sequence[GameBox]) -> Pile:
    game = designer.context.game
    found = game.find(name.text)
    if len(found) != 1:
        options = " or ".join(thing.key for thing in found[:5])
        hint = (
            f"write {options}"
            if found
            else did_you_mean(name.text, [*game.sets, *game.lone_pieces])
        )
        problem = "several sets have a piece" if found else "nothing in the game has the id"
        raise Fault("broken-reference", f'{problem} "{name.text}"', name.at, hint=hint)
    thing = found[0]
    pieces = thing.pieces if isinstance(thing, PieceSet) else (thing,)
    copies = sum(piece.count for piece in pieces)
    if not copies:
        return Pile(thing, Size(0.0, 0.0), 0.0, 0, False)
    piece = pieces[0]
    if isinstance(piece, GameBox):
        if piece in within:
            message = f'"{piece.id}" would have to fit inside itself'
            raise Fault("impossible-size", message, name.at, hint="take it out of fits")
        limits.DEPTH.check(len(within), name.at)
        width, length, depth = outside(piece, plan_box(piece, designer, within).inside)
        return Pile(thing, Size(width, length), depth, copies, False)
    traits, size = designer.traits[piece.kind], designer.shape(piece).size
    thickness = piece.stock.thickness or STOCK_THICKNESS[traits.stock]
    if game.folded_backs:
        thickness = _when_folded(pieces, thickness, designer)
    if traits.tabletop == "die":
        thickness = max(size)
    elif not piece.stock.thickness:
        thickness = max(thickness, *(game.cut_thickness.get(it, 0.0) for it in pieces))
        # What may be cut with a tray is as thick as the tray.
        if box.style == "tray" and traits.stock == "cardboard" and piece.make != "print":
            thickness = max(thickness, box.thickness)
        elif piece.make in ("laser", "both"):
            thickness = max(thickness, LASER_STOCK)
    if isinstance(piece, Dial):
        thickness *= 2  # It has two discs.
    elif isinstance(piece, Marker) and piece.standee:
        size, thickness = stowed(piece.standee, size, thickness)
    if traits.is_card and box.sleeves:
        size = Size(size.width + _SLEEVE_MARGIN, size.height + _SLEEVE_MARGIN)
        thickness += box.sleeves
    if box.style == "tuck":  # it opens at its narrow end
        size = Size(min(size), max(size))
    return Pile(thing, size, thickness, copies, traits.is_card)


def _when_folded(pieces: Sequence[Piece], thickness: float, designer: FaceDesigner) -> float:
    """Returns how thick `--backs fold` may make the pieces of a set.

    Those with no back are folded too, if it saves paper to lay them among pieces that have one.
    """

    def stock(piece: Piece) -> object:
        words = piece.stock.words
        return words.value if words else piece.stock.standard or designer.traits[piece.kind].stock

    first, game = pieces[0], designer.context.game
    is_cardboard = stock(first) == "cardboard"
    backed = (it for it in (pieces if is_cardboard else game.pieces()) if it.back)
    stocks = {unmounted(stock(it)) for it in backed}
    if first.make == "laser" or unmounted(stock(first)) not in stocks:
        return thickness
    if is_cardboard and thickness == STOCK_THICKNESS["cardboard"]:
        return thickness  # which is more than two sheets of heavy card
    if isinstance(first, Marker) and first.standee:  # its stated thickness is that of its slots
        return max(thickness, 2 * STOCK_THICKNESS.get(first.stock.standard, thickness))
    return 2 * thickness


def _depth(piles: Sequence[Pile], floor: Size, clearance: float) -> float:
    """Returns the depth of piles laid one on another. It is infinite if one is too wide."""
    width, length = (side - 2 * clearance + 1e-6 for side in floor)
    depth = 2 * clearance if piles else 0.0
    for pile in piles:
        ways = (pile.size, pile.size[::-1])
        heaps = max(max(0, int(width / a)) * max(0, int(length / b)) for a, b in ways)
        depth += math.ceil(pile.copies / heaps) * pile.thickness if heaps else math.inf
    return depth


def _least(box: GameBox) -> Volume:
    if box.style == "tray":
        return trays.least_cell(box.thickness)
    return nets.least_inside(box.style, box.thickness)


def _cell(box: GameBox, piles: Sequence[Pile]) -> Volume:
    """Returns the room for some piles. Cards make one heap, and other pieces spread out."""
    least, spare = _least(box), 2 * box.clearance
    if not piles:
        return least
    largest = max(piles, key=lambda pile: math.prod(pile.size))
    short, long = (max(pick(pile.size) for pile in piles) for pick in (min, max))
    unit = Size(long, short) if largest.size.width > largest.size.height else Size(short, long)
    narrowest = _FINGER_ROOM if box.style == "tray" and not box.inside else 0.0
    across = down = 1
    while True:
        width = max(across * unit.width + spare, least.width, narrowest)
        length = max(down * unit.height + spare, least.length, narrowest)
        depth = _depth(piles, Size(width, length), box.clearance)
        tallest = _TALLEST_PILE + spare if box.style == "tray" else 0.7 * min(width, length)
        flattest = sum(pile.thickness for pile in piles) + spare
        if largest.is_cards or depth <= max(tallest, flattest) + 1e-6:
            return Volume(width, length, max(depth, least.depth))
        # A tray's compartments grow from front to back, since they lie side by side.
        wider = length > (2 * width if box.style == "tray" else width - 1e-6)
        across, down = across + wider, down + (not wider)


def _snug(box: GameBox, piles: Sequence[Pile], grid: Compartments, uneven: bool) -> BoxPlan:
    """Returns the smallest plan. If `uneven`, each column and row is only as wide as it must be."""
    across, down = len(grid.columns), len(grid.rows)
    slots = max(across * down, len(piles)) if piles else 0
    owners = [slot * len(piles) // slots for slot in range(slots)]
    cells: list[list[Pile]] = [[] for _ in range(across * down)]
    for slot, owner in enumerate(owners):
        share = math.ceil(piles[owner].copies / owners.count(owner))
        cells[slot * len(cells) // slots].append(piles[owner]._replace(copies=share))
    needs = [_cell(box, cell) for cell in cells]
    widths = tuple(max(need.width for need in needs[i::across]) for i in range(across))
    lengths = tuple(max(it.length for it in needs[i * across :][:across]) for i in range(down))
    if uneven:
        grid = Compartments(widths, lengths)

    def side(needed: Sequence[float], shares: Sequence[float]) -> float:
        unit = max(need / share for need, share in zip(needed, shares, strict=True))
        return unit * sum(shares) + (len(shares) - 1) * box.thickness

    depth = max(need.depth for need in needs)
    return BoxPlan(Volume(side(widths, grid.columns), side(lengths, grid.rows), depth), grid, cells)


def _awkwardness(plan: BoxPlan) -> float:
    """Prefers a small tray, and one that is not long and thin."""
    width, length, _ = plan.inside
    return width * length * (1 + 0.2 * max(width / length, 1.2 * length / width))


def _checked(box: GameBox, inside: Volume, snug: BoxPlan, folded: bool) -> BoxPlan:
    grid, least = snug.grid, _least(box)

    def depth_needed(width: float, length: float) -> float:
        widths = trays.cell_sizes(width, grid.columns, box.thickness)
        lengths = trays.cell_sizes(length, grid.rows, box.thickness)
        if min(widths) < least.width - 1e-6 or min(lengths) < least.length - 1e-6:
            return math.inf
        floors = (Size(width, length) for length in lengths for width in widths)
        pairs = zip(snug.cells, floors, strict=True)
        return max(least.depth, *(_depth(piles, floor, box.clearance) for piles, floor in pairs))

    width, length, depth = inside
    if depth_needed(width, length) <= depth + 1e-6:
        return snug._replace(inside=inside)
    if math.isinf(depth_needed(width, length)):
        width, length = max(width, snug.inside.width), max(length, snug.inside.length)
    enough = width, length, max(depth, depth_needed(width, length))
    reason = "its joints" if box.style == "tray" else "its flaps"
    if any(snug.cells):
        reason = ", ".join(f'"{name.text}"' for name in box.fits[:5])
        reason += " with --backs fold" * folded
    raise Fault(
        "impossible-size",
        f'"{box.id}" is too small for {reason}: it needs {" × ".join(map(_up, enough))} mm inside',
        box.places["inside"],
        hint=f"write inside: [{', '.join(map(_up, enough))}]"
        + ", or leave it out" * bool(box.fits),
    )


def _up(length: float) -> str:
    return decimal(math.ceil(length * 10 - 1e-6) / 10, 1)


def _check_material(box: GameBox) -> None:
    def refuse(key: str, problem: str, hint: str) -> Fault:
        at = box.places.get(key) or box.places.get("stock", box.at)
        return Fault("impossible-size", f'"{box.id}" {problem}', at, hint=hint)

    t = decimal(box.thickness)
    if box.style != "tray":
        if box.thickness > _THICKEST_PAPER:
            hint = f"use a thickness of {_THICKEST_PAPER:g} mm at most, or make it a tray"
            raise refuse("thickness", f"cannot be folded from a sheet {t} mm thick", hint)
        return
    if box.thickness < 1:
        hint = "use a thickness of at least 1 mm, or make it a telescope box"
        raise refuse("thickness", f"cannot have finger joints in a sheet {t} mm thick", hint)
    if box.finger and box.finger < box.thickness:
        hint = f"make them at least {t} mm, which is its thickness"
        raise refuse("finger", "has fingers so short that they would break off", hint)
    if abs(box.allowance) > (most := min(_MOST_ALLOWANCE, box.thickness / 4)):
        hint = f"give from -{decimal(most)} to {decimal(most)} mm; the kerf has its own flag"
        raise refuse("allowance", "has an allowance at which its joints would not hold", hint)


def _check_lid(box: GameBox, inside: Volume) -> None:
    least, most = _least(box).depth, inside.depth + box.thickness
    if box.lid_depth and not least <= box.lid_depth <= most + 1e-6:
        message = f'the lid of "{box.id}" is too {"deep" if box.lid_depth > most else "shallow"}'
        hint = f"give from {_up(least)} to {decimal(math.floor(most * 10) / 10, 1)} mm"
        raise Fault("impossible-size", message, box.places["lid_depth"], hint=hint)
