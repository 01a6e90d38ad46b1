"""Draws the faces of a box, and lays them on its flat parts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from punchboard.drawing import Color, Drawing, Group, Item, Origin, Shape, with_origin
from punchboard.drawing.glue import glue_area
from punchboard.drawing.piece import Construction, side_by_side
from punchboard.geometry import Box, Path, polygons
from punchboard.model.boxes import GameBox
from punchboard.model.markers import Marker
from punchboard.model.outline import Outline
from punchboard.model.pieces import Piece, PieceSet
from punchboard.pieces.boxes import nets, views
from punchboard.pieces.boxes.parts import BoxFace, FlatPart
from punchboard.pieces.boxes.sizing import BoxPlan, outside, plan_box
from punchboard.pieces.boxes.trays import Tray
from punchboard.pieces.designs import FaceDesigner, StockLook
from punchboard.pieces.elements.bleed import REACH
from punchboard.pieces.kinds.declaration import DrawFace
from punchboard.pieces.kinds.stock import checked_field, stock_look
from punchboard.resources import stock_phrases
from punchboard.typeset import TextStyle

_WRAP = 2.0  # mm by which a face runs on over a fold, on to a coloured flap
_LABEL = TextStyle(font="sans", size=9, min_size=5, align="center", valign="middle", wrap=False)


def draw_box(box: GameBox, designer: FaceDesigner, draw_face: DrawFace) -> Construction:
    plan = plan_box(box, designer)
    painter = _BoxPainter(box, plan, designer, draw_face)
    return painter.tray() if box.style == "tray" else painter.paper_box()


class _BoxPainter:
    def __init__(
        self, box: GameBox, plan: BoxPlan, designer: FaceDesigner, draw_face: DrawFace
    ) -> None:
        self._box, self._plan, self._designer, self._draw_face = box, plan, designer, draw_face
        self._context = context = designer.context
        self._names = {
            "title": context.evaluator.words(box.name, box),
            "symbol": checked_field(box, "icon", context),
        }

    def paper_box(self) -> Construction:
        box, inside, context = self._box, self._plan.inside, self._context
        parts: Sequence[FlatPart]
        if box.style == "tuck":
            parts = [nets.tuck_net(inside, box.thickness, box.notch)]
        else:
            parts = nets.telescope_nets(inside, box.thickness, box.lid_depth, box.notch)
        look = stock_look("box", box, context, {**self._names, **self._listing()})
        main = "front" if box.style == "tuck" else "top"
        faces = {}
        for face in (face for part in parts for face in part.faces):
            role = "main" if face.name == main else "side"
            role = "rear" if face.name == ("back" if main == "front" else "bottom") else role
            faces[face.name] = self._face(face, look, role=role, notch=face.notch)
        tone = None
        if "color" in box.fields or not (box.layout or faces.keys() <= box.faces.keys()):
            tone = context.color(str(look.arguments["tone"]), box.at)
        drawn = {part.name: _framed(part, _net_items(part, faces, tone)) for part in parts}
        picture = views.closed_box(faces, 22 if box.style == "tuck" else 42)
        return self._construction(drawn, picture, assembly=f"assemble-{box.style}")

    def tray(self) -> Construction:
        tray = Tray(self._box, self._plan.inside, self._plan.grid)
        drawn, art = {}, {}
        for part in map(tray.part, tray.panels):
            items: list[Item] = []
            for face in part.faces:
                labels = self._tray_labels(tray, face)
                look = stock_look("tray", self._box, self._context, {"labels": labels})
                items.append(self._face(face, look).placed(face.matrix))
            art[part.name] = items
            wood = Shape(Path.rect(part.outline.bounds().grown(REACH)), views.WOOD)
            drawn[part.name] = _framed(part, [_unburnt(wood), *items])

        def label(text: str, box: Box) -> Iterable[Item]:
            return self._context.typesetter.fit(text, box, _LABEL, at=self._box.at).items

        made = self._construction(drawn, views.assembled_tray(tray, art), "assemble-tray")
        names = {name: _panel_name(name, self._context.language) for name in drawn}
        return replace(made, exploded=views.exploded_tray(tray, art, names, label))

    def _construction(
        self, parts: Mapping[str, Drawing], picture: Drawing, assembly: str
    ) -> Construction:
        box = self._box
        size = outside(box, self._plan.inside)
        flat = side_by_side(list(parts.values()))
        return Construction(flat, parts, picture, size, box.thickness, assembly)

    def _face(self, face: BoxFace, look: StockLook, **more: object) -> Drawing:
        """A face is drawn as a plain rectangular piece that has the box's fields."""
        box = self._box
        layout = box.faces.get(face.name, box.layout)
        piece = replace(box, outline=Outline(size=face.size, at=box.at), layout=layout)
        look = look._replace(arguments={**look.arguments, **more})
        design = self._designer.design(piece, "front", lambda *_: look, face=face.name)
        return self._draw_face(piece, design)

    def _name(self, thing: Piece | PieceSet) -> str:
        piece = thing if isinstance(thing, Piece) else None
        return self._context.evaluator.words(thing.name, piece)

    def _listing(self) -> dict[str, object]:
        """Returns what the stock look says of the game and of the contents."""
        game, words = self._context.game, self._context.evaluator.words
        piles = self._plan.cells[0]
        lines = [f"{self._name(pile.thing)}\u00a0**×{pile.copies}**" for pile in piles]
        return {
            "heading": words(game.name),
            "blurb": words(game.description) if game.description else "",
            "listing": (" · " if len(lines) > 4 else "<br>").join(lines[:12]),
        }

    def _tray_labels(self, tray: Tray, face: BoxFace) -> list[dict[str, object]]:
        """Names the tray on its lid or else its front, and each compartment on the floor."""
        t, whole = self._box.thickness, Box(0.0, 0.0, *face.size)
        found: list[tuple[Box, Mapping[str, object]]] = []
        if face.name == "top":
            found = [(whole.grown(-min(face.size) / 7), self._names)]
        elif face.name == "front" and not tray.lid:
            start, end = max(tray.columns, key=lambda span: round(span[1] - span[0], 3))
            room = Box(start - t, face.notch, end - start, whole.height - face.notch)
            found = [(room.grown(-1.5), self._names)]
        elif face.name == "floor" and len(self._plan.cells) > 1:
            floors = (
                Box(x0 - t, whole.height + t - y1, x1 - x0, y1 - y0)
                for y0, y1 in reversed(tray.rows)
                for x0, x1 in tray.columns
            )
            for room, piles in zip(floors, self._plan.cells, strict=True):
                if len(piles) == 1:
                    thing, icon = piles[0].thing, ""
                    if isinstance(thing, Marker):
                        icon = checked_field(thing, "icon", self._context)
                    found.append((room.grown(-1.5), {"title": self._name(thing), "symbol": icon}))
        labels = [label for room, names in found if (label := self._label(room, names))]
        # Names on one panel share the size of type at which they all fit.
        size = min((label["type"] for label in labels if label["title"]), default=0.0)
        return [label | {"type": size} for label in labels]

    def _label(self, room: Box, names: Mapping[str, object]) -> dict[str, Any] | None:
        """Leaves out the icon, and then the words, where there is no room for them."""
        if min(room.size) < 4:
            return None
        title, symbol = str(names["title"]), names["symbol"]
        smallest = TextStyle(font="heading", size=7, bold=True, hyphenate=False)
        needed = self._context.typesetter.measure(title, smallest, room.width)
        widest = max(
            self._context.typesetter.measure(w, smallest).width for w in [*title.split(), ""]
        )
        if needed.height > room.height - 0.5 or widest > room.width - 0.5:
            title = ""
        icon = min(room.width * 0.7, room.height * (0.5 if title else 0.9), 30.0)
        if title and (icon < 6 or room.height - icon < needed.height + 2):
            symbol = ""
        type_size = max(7.0, min(7 * (room.width - 1) / max(widest, 1.0), room.height * 1.6, 22.0))
        values = {"title": title, "symbol": symbol, "icon": icon, "type": type_size}
        return {"room": list(room), **values}


def _unburnt(*shapes: Shape) -> Item:
    """Returns shapes that only a printer makes, and only in full ink."""
    return with_origin(Group(shapes, laser="none", ink="drop"), Origin(None))


def _net_items(part: FlatPart, faces: Mapping[str, Drawing], tone: Color | None) -> list[Item]:
    """Each face runs on past its edges, wherever no other face lies."""
    whole = Path.rect(part.outline.bounds().grown(REACH))
    items = [_unburnt(Shape(whole, tone))] if tone else []
    taken = [Path.rect(face.box) for face in part.faces]
    for face, own in zip(part.faces, taken, strict=True):
        reach = Path.rect(face.box.grown(_WRAP if tone else REACH))
        # Neighbours overlap by a hair, or a screen would show a light line between them.
        others = polygons.offset(polygons.union(*(it for it in taken if it is not own)), -0.05)
        window = polygons.difference(reach, others).transformed(face.matrix.inverse())
        items.append(Group(faces[face.name].items, face.matrix, window.path))
    return [*items, *(glue_area(tab) for tab in part.glue)]


def _panel_name(name: str, language: str) -> str:
    """Translates the name of a panel's file, such as `row-2`."""
    kind, _, number = name.partition("-")
    return stock_phrases("kit", language)[f"panel-{kind}"].format(number=number)


def _framed(part: FlatPart, items: Sequence[Item]) -> Drawing:
    frame = part.outline.bounds()
    loose = Drawing(frame.size, tuple(items), part.outline, part.holes, part.folds, part.slits)
    return loose.moved(-frame.x, -frame.y)
