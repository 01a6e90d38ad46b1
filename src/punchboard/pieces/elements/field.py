"""The `field` element: a blank on paper, and a form field in the PDF."""

from punchboard.drawing import BLACK, Color, FormField, Group, Item, Shape
from punchboard.geometry import Box, Path
from punchboard.pieces.elements.fills import panel, pen
from punchboard.pieces.layout import values as v
from punchboard.pieces.layout.declaration import FILL_AND_LINE, RADIUS, ElementType
from punchboard.pieces.layout.placed import PlacedElement
from punchboard.reading.forms import Key
from punchboard.units import PT

_RULE = Color(0.35, 0.37, 0.4)
_TICK_SIDE, _LINE_HEIGHT = 5.0, 7.0  # mm, in a row or column; both suit a pencil
_LARGEST_TYPE = 14.0  # pt


def _paint(placed: PlacedElement) -> list[Item]:
    properties, box = placed.properties, placed.frame.box
    if min(box.size) <= 0:
        return []
    kind, lines = properties.get("type", "text"), int(properties.get("lines", 1))
    if kind == "tick" and not _has_own_look(placed):
        side = min(box.size)
        box = Box.centred(box.centre, side, side)
    field = FormField(
        name=properties["name"],
        kind=kind,
        box=box,
        font=placed.renderer.context.typesetter.font(properties.get("font", "sans")),
        size=properties.get("text_size", min(box.height / lines * 0.7 / PT, _LARGEST_TYPE)),
        color=properties.get("color", BLACK),
        align=properties.get("align", "center" if kind == "number" else "left"),
        lines=lines,
        label=properties.get("label", ""),
    )
    return [Group(tuple(_blank(placed, field)), form_field=field)]


def _has_own_look(placed: PlacedElement) -> bool:
    return "fill" in placed.properties or "stroke" in placed.properties


def _blank(placed: PlacedElement, field: FormField) -> list[Item]:
    """Returns a box to tick or a line for each line of writing, unless it has a fill or stroke."""
    box = field.box
    if field.kind == "tick" or _has_own_look(placed):
        placed = placed if _has_own_look(placed) else placed.with_defaults(stroke=_RULE)
        return panel(placed.within(placed.frame._replace(box=box)))
    heights = (box.y + box.height * (line + 1) / field.lines for line in range(field.lines))
    rules = (Path.polygon(((box.x, y), (box.right, y)), closed=False) for y in heights)
    return [Shape(Path.joined(rules), None, pen(placed, _RULE, 0.2))]


def _natural_size(
    placed: PlacedElement, axis: int, other: float | None, least: bool
) -> float | None:
    if placed.properties.get("type") == "tick":
        return _TICK_SIDE
    return _LINE_HEIGHT * placed.properties.get("lines", 1) if axis else None


_FIELD = ElementType(
    "field",
    _paint,
    {
        "name": Key(v.NAME, "Its name in the PDF."),
        "type": Key(v.one_of("text", "number", "tick"), "What it takes; text unless given."),
        "lines": Key(v.number("a whole number from 1 to 100", 1, 100, whole=True), "Of a text."),
        "label": Key(v.TEXT, "What a viewer shows as its tip, and a screen reader says."),
        "font": Key(v.FONT, "The font of what is typed; sans unless given."),
        "text_size": Key(v.TYPE_SIZE, "The size of what is typed."),
        "color": Key(v.COLOR, "The colour of what is typed, or of the tick."),
        "align": Key(v.one_of("left", "center", "right"), "From side to side."),
        **FILL_AND_LINE,
        **RADIUS,
    },
    short="name",
    needs=("name",),
    content="name",
    natural_size=_natural_size,
    needs_room=True,
)
TYPES = (_FIELD,)
