"""Turns drawing items into PDF operators. A content string holds one byte in each character."""

from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from punchboard.drawing import (
    Color,
    Font,
    Gradient,
    Group,
    Image,
    Item,
    Page,
    Shadow,
    Shape,
    Stroke,
    Text,
    Visitor,
    Word,
)
from punchboard.export.pdf.fonts import EmbeddedFonts, actual_text
from punchboard.export.pdf.objects import Object, indirect, stream
from punchboard.export.pdf.resources import PdfResources
from punchboard.export.pdf.spaces import RGB, ColorSpace
from punchboard.geometry import IDENTITY, Box, Matrix, Path
from punchboard.units import decimal

if TYPE_CHECKING:
    from punchboard.export.pdf.blur_queue import BlurQueue

_POINT = "{:z.4f} {:z.4f} "
_OPERATORS = {"M": f"{_POINT}m ", "L": f"{_POINT}l ", "C": f"{_POINT * 3}c ", "Z": "h "}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_EVERYWHERE = (-1_000_000, -1_000_000, 1_000_000, 1_000_000)  # an SVG's own units may be tiny
_MOST_REMEMBERED = 2_000


class PdfPainter(Visitor[str]):
    """A PdfPainter turns items into operators, and collects the resources that they name."""

    def __init__(self, space: ColorSpace = RGB, parent: "PdfPainter | None" = None) -> None:
        self.resources: PdfResources = parent.resources if parent else PdfResources()
        self._fonts: EmbeddedFonts = parent._fonts if parent else EmbeddedFonts(self.resources)
        self._space, self._lines = space, space.for_lines
        self._painters: dict[ColorSpace, PdfPainter] = parent._painters if parent else {}
        self._painters[space] = self
        # Both are keyed by identity. Each object is held, so that its id stays its own.
        self._painted: dict[int, str] = {}
        self._held: list[Item] = []
        self._forms: dict[int, tuple[tuple[Item, ...], str]] = {}
        self._stroked_words: dict[tuple[Stroke, float], dict[Word, str]] = {}
        self._blurs: BlurQueue | None = None

    def paint(self, items: Iterable[Item]) -> str:
        """Returns the items' operators. An item that many pieces share is painted once."""
        if len(self._held) > _MOST_REMEMBERED:
            self._painted.clear()
            self._held.clear()
        painted, parts = self._painted, []
        for item in items:
            if (operators := painted.get(id(item))) is None:
                operators = painted[id(item)] = self.visit(item)
                self._held.append(item)
            parts.append(operators)
        return "".join(parts)

    def blurring_ahead(self, pages: Iterator[Page]) -> Generator[Page]:
        """Passes on pages to be painted. Once one has had a blur, workers make those to come."""
        for page in pages:
            yield page
            if self._blurs:
                yield from self._blurs.ahead_of(pages)

    def finish(self) -> None:
        """Embeds the glyphs that were used."""
        for font in self._fonts.values():
            font.embed()
        self._painters.clear()  # They refer to one another, which would keep their items in memory.

    def _painter(self, space: ColorSpace) -> "PdfPainter":
        """Returns the painter for a part of the same file that is in other colours."""
        return self._painters.get(space) or PdfPainter(space, self)

    def group(self, group: Group) -> str:
        items, transform, clip, opacity, shared, _, _, origin, shadow, mask, blend, _, _ = group
        if self._lines is not self._space and origin and origin.element == "icon":
            return self._painter(self._lines).group(group)
        start = "" if transform == IDENTITY else _transform(transform)
        if clip is not None:
            if not clip.segments:
                return ""
            start += f"{_path(clip)}W* n\n"
        if opacity < 1 or blend or mask is not None:
            return f"q {start}{self._alpha(opacity)}{self._painted_apart(group)} Do\nQ\n"
        if shadow:
            start += self._shadow(shadow)
        body = f"{self._form(items, blended=False)} Do\n" if shared else self.paint(items)
        return f"q {start}{body}Q\n" if start else body

    def shape(self, shape: Shape) -> str:
        outline, fill, stroke, even_odd, _origin = shape
        if not outline.segments:
            return ""
        path, star, operators = _path(outline), "*" if even_odd else "", ""
        if isinstance(fill, Gradient):
            operators = f"q {path}W{star} n {self._gradient(fill, outline)}Q\n"
        elif fill:
            operators = f"q {self._alpha(fill.alpha)}{self._space.fill(fill)} {path}f{star} Q\n"
        if stroke and stroke.width > 0:
            space = self._space if stroke.color == fill else self._lines
            operators += f"q {self._stroke(stroke, space)}{path}S Q\n"
        return operators

    def image(self, image: Image) -> str:
        picture, matrix, _origin = image
        space = self._space
        name = self.resources.name("XObject", (picture, space), lambda: space.image(picture))
        return f"q {_transform(matrix)}1 0 0 -1 0 1 cm {name} Do Q\n"

    def text(self, text: Text) -> str:
        runs, size, color, _box, _origin, gradient, stroke, _under, turns = text
        if stroke:
            return self._stroked_text(text, stroke)
        if gradient or turns:
            return self._display_text(text)
        parts = [f"q {self._alpha(color.alpha)}{self._lines.fill(color)} BT"]
        font = None
        for x, y, words in runs:
            if not words:
                continue
            # The middle word's font is likely that of most words. The others switch by themselves.
            embedded = self._fonts[words[len(words) // 2].font]
            if embedded is not font:
                font = embedded
                parts.append(font.selection)
            parts += _line_start(size, x, y), "".join(map(embedded.__getitem__, words)), "]TJ"
        parts.append(" ET Q\n")
        return "".join(parts)

    def _display_text(self, text: Text) -> str:
        """Sets a text that is curved, or that is the clip through which a gradient shows."""
        parts = []
        for index, run in enumerate(text.runs):
            if run.words:
                font = self._fonts[run.words[0].font]
                words = "".join(map(font.__getitem__, run.words))
                matrix = Matrix.scaling(1.0, -1.0).then(_run_matrix(text, index))
                parts.append(f"{font.selection} {_numbers(matrix)} Tm[{words}]TJ")
        body = "".join(parts)
        if text.turns and "/ActualText" not in body:  # readers would take each letter for a line
            body = f"{actual_text(text.words)}{body} EMC"
        if not text.gradient:
            color = self._lines.fill(text.color)
            return f"q {self._alpha(text.color.alpha)}{color} BT{body} ET Q\n"
        shading = self._gradient(text.gradient, Path.rect(text.box.grown(text.size)))
        return f"q BT 7 Tr{body} ET {shading}Q\n"

    def _stroked_text(self, text: Text, stroke: Stroke) -> str:
        """Draws a form for each glyph. As text, the outline would be searched and copied too."""
        known = self._stroked_words.setdefault((stroke, text.size), {})
        parts = []
        for index, run in enumerate(text.runs):
            parts.append(f"q {_transform(_run_matrix(text, index))}")
            for word in run.words:
                if word not in known:
                    known[word] = self._stroked_word(word, stroke, text.size)
                parts.append(known[word])
            parts.append("Q\n")
        return "".join(parts)

    def _stroked_word(self, word: Word, stroke: Stroke, size: float) -> str:
        """Draws a word in em, and moves the origin to its end."""
        parts, pen = [], stroke._replace(width=stroke.width / size)
        for glyph in word.glyphs:
            if word.font.outline(glyph.id).segments:
                form = f"{self._stroked_glyph(word.font, glyph.id, pen)} Do "
                shift = (glyph.dx or glyph.dy) and Matrix.translation(glyph.dx, glyph.dy)
                parts.append(f"q {_transform(shift)}{form}Q " if shift else form)
            parts.append(f"1 0 0 1 {glyph.advance:z.5f} 0 cm ")
        return "".join(parts)

    def _stroked_glyph(self, font: Font, glyph: int, pen: Stroke) -> str:
        def form() -> Object:
            path = font.outline(glyph)
            box = path.control_box().grown(pen.width)
            operators = f"{self._stroke(pen, self._lines)}{_path(path)}S"
            return self._form_object(operators, False, (box.x, box.y, box.right, box.bottom))

        return self.resources.name("XObject", (font, glyph, pen, self._lines), form)

    def _stroke(self, stroke: Stroke, space: ColorSpace) -> str:
        color, width, dash, cap, join, miter_limit, dash_offset = stroke
        if len(dash) > 1 and len(dash) % 2:  # PDFium misreads three or five lengths
            dash *= 2
        limit = "" if miter_limit == 4 else f"{decimal(miter_limit)} M "  # each page starts with 4
        lengths = " ".join(decimal(length, 4) for length in dash) if any(dash) else ""
        return (
            f"{self._alpha(color.alpha)}{space.stroke(color)} {decimal(width, 4)} w "
            f"{_CAPS[cap]} J {_JOINS[join]} j {limit}[{lengths}] {decimal(dash_offset, 4)} d "
        )

    def die_line(self, ink: str, path: Path) -> str:
        """Strokes a path in a spot colour that overprints, and so leaves the art under it whole."""
        from punchboard.export.pdf.die_lines import OVERPRINT, WIDTH, spot_color

        spot = self.resources.name("ColorSpace", ink, lambda: spot_color(ink))
        state = self.resources.name("ExtGState", "overprint", lambda: indirect(OVERPRINT))
        return f"q {state} gs {spot} CS 1 SCN {WIDTH} w 1 j {_path(path)}S Q\n"

    def _painted_apart(self, group: Group) -> str:
        """Returns the state for a group's blend mode and mask, and the name of its form."""
        items, mask, state = group.items, group.mask, ""
        if group.blend:
            mode: dict[str, object] = {"BM": "/" + group.blend.title().replace("-", "")}
            state = f"{self.resources.name('ExtGState', group.blend, lambda: indirect(mode))} gs "
        if mask is not None:
            state += f"{self.resources.name('ExtGState', mask, lambda: self._soft_mask(mask))} gs "
        if group.shadow:
            items = (Group(items, shadow=group.shadow),)
        return state + self._form(items, blended=True)

    def _soft_mask(self, mask: tuple[Item, ...]) -> Object:
        from punchboard.export.shadows import ink_box

        box = ink_box(mask) or Box(0.0, 0.0, 1.0, 1.0)
        greys = self._painter(self._space.for_masks)
        form = greys._form_object(greys.paint(mask), True, (box.x, box.y, box.right, box.bottom))
        return indirect({"SMask": {"Type": "/Mask", "S": "/Luminosity", "G": form}})

    def _shadow(self, shadow: Shadow) -> str:
        _items, (dx, dy), blur, color, _strength = shadow
        if not blur:
            from punchboard.export.shadows import sharp_shadow

            return self.group(sharp_shadow(shadow))
        from punchboard.export.pdf.blur import shadow_object
        from punchboard.export.pdf.blur_queue import BlurQueue

        self._blurs = self._blurs or BlurQueue()
        if not (shape := self._blurs.shape_of(shadow)):
            return ""
        palette, (x, y, width, height) = self._space.palette(color), shape.box
        key = shape.jpeg, palette
        name = self.resources.name("XObject", key, lambda: shadow_object(shape, palette))
        place = f"{width:.4f} 0 0 {-height:.4f} {x + dx:z.4f} {y + dy + height:z.4f} cm"
        return f"q {self._alpha(color.alpha)}{place} {name} Do Q\n"

    def _form(self, items: tuple[Item, ...], *, blended: bool) -> str:
        """Returns the name of one form for all the items that give these same operators."""
        if id(items) not in self._forms:
            self._forms[id(items)] = items, self.paint(items)
        operators = self._forms[id(items)][1]
        return self.resources.name(
            "XObject", (operators, blended), lambda: self._form_object(operators, blended)
        )

    def _form_object(
        self, operators: str, blended: bool, box: tuple[float, ...] = _EVERYWHERE
    ) -> Object:
        content = operators.encode("latin-1")
        group = {"Group": {"S": "/Transparency", "CS": self._space.name, "I": "true"}}
        return stream(
            content,
            Type="/XObject",
            Subtype="/Form",
            BBox=box,
            Resources=self.resources.used_in(content),
            **(group if blended else {}),
        )

    def _alpha(self, alpha: float) -> str:
        if alpha >= 1:
            return ""
        name = self.resources.name("ExtGState", alpha, lambda: indirect({"ca": alpha, "CA": alpha}))
        return f"{name} gs "

    def _gradient(self, gradient: Gradient, path: Path) -> str:
        from punchboard.export.pdf.shadings import shading_object

        space = self._space
        name = self.resources.name(
            "Shading", (gradient, space), lambda: shading_object(gradient, space)
        )
        if all(color.alpha >= 1 for _, color in gradient.stops):
            return f"{name} sh "

        def soft_mask() -> Object:
            greys = tuple((at, Color(c.alpha, c.alpha, c.alpha)) for at, c in gradient.stops)
            # PDFium loses a mask whose box is far larger than the page, and the shape with it.
            box = path.control_box().grown(1.0)
            painter = self._painter(space.for_masks)
            shading = painter._gradient(gradient._replace(stops=greys), path)
            form = painter._form_object(shading, True, (box.x, box.y, box.right, box.bottom))
            return indirect({"SMask": {"Type": "/Mask", "S": "/Luminosity", "G": form}})

        return f"{self.resources.name('ExtGState', (gradient, path), soft_mask)} gs {name} sh "


@lru_cache(maxsize=1024)
def _line_start(size: float, x: float, y: float) -> str:
    return f" {size:.5f} 0 0 {-size:.5f} {x:z.3f} {y:z.3f} Tm["


@lru_cache(maxsize=1024)
def _transform(matrix: Matrix) -> str:
    return f"{_numbers(matrix)} cm "


def _numbers(matrix: Matrix) -> str:
    return " ".join(decimal(part, 7) for part in matrix)


def _run_matrix(text: Text, index: int) -> Matrix:
    """Returns the matrix from a run's own space, in em, to that of its text."""
    x, y, _ = text.runs[index]
    matrix = Matrix(text.size, 0.0, 0.0, text.size, x, y)
    return matrix.then(Matrix.rotation(text.turns[index], (x, y))) if text.turns else matrix


@lru_cache(maxsize=4096)
def _path(path: Path) -> str:
    operators = "".join([_OPERATORS[op] for op, _ in path.segments]).format(*path.coordinates())
    return operators.replace("000 ", " ")  # each number has four decimals, so one is left
