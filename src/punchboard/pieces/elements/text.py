"""The `text` element."""

from __future__ import annotations

from typing import Any

from punchboard.diagnostics import Location, Related
from punchboard.drawing import BLACK, Color, Item, walk
from punchboard.drawing.extent import extent
from punchboard.geometry import Box, Matrix, Path
from punchboard.geometry.path import arc
from punchboard.phrasing import shortened
from punchboard.pieces.elements.fills import panel
from punchboard.pieces.layout import text_values, trials
from punchboard.pieces.layout import values as v
from punchboard.pieces.layout.declaration import PANEL, ElementType
from punchboard.pieces.layout.frames import Frame, shrunk
from punchboard.pieces.layout.placed import PlacedElement
from punchboard.pieces.layout.placement import BY_CENTRE, MIDDLE, NO_LENGTH, own_frame
from punchboard.reading.forms import Key
from punchboard.typeset import FittedText, SpanFormat, TextStyle
from punchboard.units import PT, decimal

_STYLE = frozenset(TextStyle._fields)
_FINISH = frozenset(("style", "outline", "arch", "bullets", "divider", "same_size"))
_ARC = 300.0  # the degrees that a curved text may span
_SMALLEST_BENT = 5.0  # pt: a bent line cannot wrap, so it shrinks further than other text
_EDGE = 3.0  # mm: how far from the piece's edge a curve ends, if it would run off it


def _style(placed: PlacedElement) -> TextStyle:
    properties = placed.properties
    stated: dict[str, Any] = {name: properties[name] for name in _STYLE.intersection(properties)}
    if "curve" in properties or ("box" not in properties and not BY_CENTRE.isdisjoint(properties)):
        stated = {"align": "center", "valign": "middle", **stated}
    if type(stated.get("color")) is v.Pattern:
        from punchboard.pieces.elements.text_gradients import mean_color

        stated["color"] = mean_color(stated["color"])
    return TextStyle(**stated if _FINISH.isdisjoint(properties) else _finished(placed, stated))


def _finished(placed: PlacedElement, stated: dict[str, Any]) -> dict[str, Any]:
    """Adds what the properties in `_FINISH` say. The element's own beat those of its style."""
    properties = placed.properties
    named: SpanFormat = properties.get("style") or SpanFormat()
    for name in ("color", "font", "size", "bold", "italic", "caps"):
        if (value := getattr(named, name)) is not None:
            stated.setdefault(name, value)
    size = stated["size"] = stated.get("size", TextStyle().size) * (named.scale or 1.0)
    pen = named.outline
    if outline := properties.get("outline"):
        from punchboard.pieces.styles import outline_pen

        pen = outline_pen(outline.color, outline.width.of(size * PT))
    if pen or named.underline or named.strike or named.pill:
        stated["format"] = SpanFormat(
            underline=named.underline, strike=named.strike, outline=pen, pill=named.pill
        )
    sizes = placed.scope.get(trials.SIZES) if properties.get("same_size") else None
    if isinstance(sizes, dict):
        stated["max_size"] = sizes.get(trials.size_key(placed.element.origin))
    if "arch" in properties:
        stated = {"align": "center", "valign": "middle", "min_size": _SMALLEST_BENT, **stated}
    if divider := properties.get("divider"):
        stated["rule"] = divider if isinstance(divider, Color) else stated.get("color", BLACK)
    stated["bullet"] = properties.get("bullets")
    return stated


def _paint(placed: PlacedElement) -> list[Item]:
    properties, typesetter = placed.properties, placed.renderer.context.typesetter
    value, origin = properties["value"], placed.origin("value")
    style: TextStyle = placed.style
    box, subject = shrunk(placed.frame.box, properties.get("padding")), placed.scope.piece.key

    def at() -> Location:
        return placed.typed_at("value")

    if "around" in properties:
        neighbours = placed.scope.get(trials.NEIGHBOURS)
        if not isinstance(neighbours, trials.Neighbours):
            return []  # this is the trial, which finds out where the others lie
        from punchboard.pieces.elements.obstacles import obstacles

        style = style._replace(obstacles=obstacles(placed, neighbours, box))
    if "curve" in properties:
        route = _route(placed, box, style.size * PT)
        result = typesetter.curve(value, route, style, origin, at, subject)
        if shorter := _route_on_piece(placed, route, result):
            style = style._replace(min_size=style.min_size or _SMALLEST_BENT)
            result = typesetter.curve(value, shorter, style, origin, at, subject, whole=True)
    elif "arch" in properties and abs(properties["arch"]) >= 0.1:
        result = typesetter.arch(value, box, properties["arch"], style, origin, at, subject)
    else:
        result = typesetter.fit(value, box, style, origin, at, subject)
    if result.overflow:
        report_overflow(placed, value, origin.field, at(), result.size)
    items = result.items
    if type(properties.get("color")) is v.Pattern:
        from punchboard.pieces.elements.text_gradients import with_gradient

        items = with_gradient(result, properties["color"])
    if properties.get("same_size") and placed.scope.get(trials.SIZES) == trials.TRIAL:
        items += (trials.size_note(result.size, box, origin),)
    return [*panel(placed), *items]


def report_overflow(
    placed: PlacedElement, value: str, field: str | None, at: Location, size: float
) -> None:
    element, piece = placed.element, placed.scope.piece
    opening = shortened(value, 30)
    what = f'field "{field}" of' if field else f'the text "{" ".join(opening.split())}" on'
    hint = "shorten it, enlarge its box, or lower its min_size"
    if element.stock:
        hint = f"shorten it, or make the {piece.kind} larger"
    apart = not element.stock and (at.file, at.line) != (element.at.file, element.at.line)
    placed.renderer.context.report.warning(
        "text-overflow",
        f"{what} {piece.label} does not fit, even at {decimal(size, 1)} pt, and is cut",
        at,
        hint=hint,
        related=[Related("its box is set here", element.at)] if apart else [],
        subject=piece.key,
    )


def _route(placed: PlacedElement, box: Box, size: float) -> Path:
    """Returns the path of a curved text: a template's centre line, or an arc of a circle."""
    properties = placed.properties
    if properties["curve"] == "along":
        line, surface = placed.centre_line("curve"), placed.frame.surface
        middle = properties.get("along", MIDDLE).of(line.length)
        half = max(min(middle, line.length - middle), 0.0)
        if "width" in properties:
            half = properties["width"].of(line.length) / 2
        if 0 < properties.get("rotate", 0) % 360 <= 180:
            half = -half
        across = properties.get("across", NO_LENGTH).of(surface.band)
        return line.line(middle - half, middle + half, across)
    # The tallest letters reach the circle, at the top and at the bottom alike.
    (x, y), radius = box.centre, max(min(box.size) / 2 - 0.45 * size, 0.1)
    on_top = properties["curve"] == "top"
    start, sweep = (-90 - _ARC / 2, _ARC) if on_top else (90 + _ARC / 2, -_ARC)
    first = Matrix.rotation(start, (x, y)).apply((x + radius, y))
    return Path((("M", (first,)), *arc((x, y), radius, radius, start, sweep)))


def _route_on_piece(placed: PlacedElement, route: Path, text: FittedText) -> Path | None:
    """Returns the part of an arc that lies on the piece, if the text on it runs off the edge."""
    frame = placed.frame
    piece = frame.surface.box
    if placed.properties["curve"] == "along" or piece.contains(frame.box.transformed(frame.matrix)):
        return None
    letters = (extent(each) for each in walk(text.items, frame.matrix))
    if all(piece.contains(letter) for letter in letters if letter):
        return None
    points = route.flattened(0.001)[0]
    room, middle = piece.grown(-_EDGE - text.size * PT / 4), len(points) // 2
    reach = 0
    while reach < middle and all(
        room.covers(frame.matrix.apply(point))
        for point in (points[middle - reach - 1], points[reach - middle])
    ):
        reach += 1
    return (
        Path.polygon(points[middle - reach : len(points) + reach - middle], closed=False)
        if reach > 1
        else None
    )


def _frame(placed: PlacedElement, slot: Box | None) -> Frame:
    """A text that follows the centre line lies on the whole piece, and its route places it."""
    if placed.properties.get("curve") == "along":
        placed = placed.without("anchor", "along", "across", "rotate")
        placed = placed.within(placed.frame.surface.frame)
    return own_frame(placed, slot)


def _natural_size(
    placed: PlacedElement, axis: int, other: float | None, least: bool
) -> float | None:
    properties = placed.properties
    if "curve" in properties or "around" in properties:
        return None
    style = _style(placed)
    if least:
        style = style._replace(max_size=style.smallest)
    typesetter = placed.renderer.context.typesetter
    if abs(properties.get("arch", 0)) >= 0.1:
        size = typesetter.measure_arch(properties["value"], properties["arch"], style)
        return size[axis] * (min(1.0, other / size.width) if axis and other and size.width else 1.0)
    return typesetter.measure(placed.properties["value"], style, other if axis else None)[axis]


_TEXT = ElementType(
    "text",
    _paint,
    {
        "value": Key(v.TEXT, "The text, with markup."),
        "size": Key(v.TYPE_SIZE, "The type size."),
        "font": Key(v.FONT, "A stock font, or one of the game's."),
        "min_size": Key(v.TYPE_SIZE, "How far it may shrink."),
        "color": Key(text_values.INK, "The colour of the letters."),
        "outline": Key(text_values.OUTLINE, "A line outside the letters."),
        "style": Key(text_values.STYLE, "One of the game's styles, for the whole text."),
        "keywords": Key(v.FLAG, "With false, the words that styles list stay plain."),
        "bold": Key(v.FLAG, "Bold type."),
        "italic": Key(v.FLAG, "Italic type."),
        "caps": Key(v.FLAG, "Capital letters."),
        "align": Key(v.one_of("left", "center", "right", "justify"), "From side to side."),
        "valign": Key(v.one_of("top", "middle", "bottom"), "From top to bottom."),
        "line_height": Key(v.number("a multiple of the size, from 0.5 to 5", 0.5, 5), "Leading."),
        "letter_spacing": Key(
            v.number("a share of the size, from -0.5 to 2", -0.5, 2), "Tracking."
        ),
        "hyphenate": Key(v.FLAG, "Breaks long words."),
        "wrap": Key(v.FLAG, "Breaks long lines."),
        "curve": Key(v.one_of("top", "bottom", "along"), "Sets one line on a curve."),
        "arch": Key(text_values.ARCH, "Bends one line through so many degrees."),
        "around": Key(text_values.AROUND, "The elements that it flows round."),
        "gap": Key(v.EXTENT, "Room between it and what it flows round."),
        "bullets": Key(text_values.BULLET, "Makes a list of the lines that start with a dash."),
        "divider": Key(text_values.DIVIDER, "Draws a rule in place of a line of dashes."),
        "same_size": Key(v.FLAG, "Gives it the largest size that fits on every card of the deck."),
        **PANEL,
    },
    short="value",
    needs=("value",),
    content="value",
    frame=_frame,
    style=_style,
    natural_size=_natural_size,
    can_shrink=True,
    reads={"around": trials.NEIGHBOURS, "same_size": trials.SIZES},
    exclusive=("curve", "arch", "around"),
)
TYPES = (_TEXT,)
