"""Lists the faces in font files, and chooses the best one for a weight and a slant."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import uharfbuzz as hb

from punchboard.drawing.font import Font, FontFile
from punchboard.frozen import frozen

STYLES = ((False, False), (True, False), (False, True), (True, True))  # bold, italic
_GLYPHS = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
_NEEDED = {"cmap", "head", "hhea", "hmtx", "maxp"}
_REGULAR, _BOLD = 400, 700


class FontFace(NamedTuple):
    """A FontFace describes one face of a file well enough to choose it without opening it."""

    file: FontFile
    number: int = 0  # within a collection
    weights: tuple[float, float] = (_REGULAR, _REGULAR)  # a range, in a variable font
    italic: bool = False
    width: float = 100.0  # per cent
    names: tuple[str, ...] = ()  # its family's first
    slant: tuple[str, float] | None = None  # the axis setting that makes it italic

    def weight(self, bold: bool) -> float:
        """Returns the nearest that the face comes to bold, or to regular."""
        return min(max(_BOLD if bold else _REGULAR, self.weights[0]), self.weights[1])

    def is_bold(self) -> bool:
        return self.weights[1] >= 600

    def font(self, bold: bool, italic: bool) -> Font:
        axes = [("wght", self.weight(bold))] if self.weights[0] < self.weights[1] else []
        if italic and self.slant:
            axes.append(self.slant)
        return Font(self.file, self.number, tuple(axes))


def best(faces: Iterable[FontFace], bold: bool, italic: bool) -> FontFace:
    return min(
        faces,
        key=lambda face: (
            abs(face.width - 100),
            face.italic != italic and not (italic and face.slant),
            abs(face.weight(bold) - (_BOLD if bold else _REGULAR)),
        ),
    )


def faces_in(file: FontFile) -> list[FontFace]:
    """Returns the faces that have glyphs to print."""
    blob = file.blob
    faces = []
    for number in range(min(hb.Face(blob).count, 200)):
        face: Any = hb.Face(blob, number)
        try:
            tables = set(face.table_tags)
            axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        except UnicodeDecodeError:  # a damaged tag
            continue
        if not (tables & _GLYPHS and tables >= _NEEDED and face.glyph_count):
            continue
        style = hb.Font(face).get_style_value
        ids = hb.OTNameIdPredefined
        names = map(face.get_name, (ids.TYPOGRAPHIC_FAMILY, ids.FONT_FAMILY, ids.FULL_NAME))
        slants = [(tag, axes[tag][end]) for tag, end in (("ital", 1), ("slnt", 0)) if tag in axes]
        faces.append(
            FontFace(
                file,
                number,
                axes.get("wght", (style(hb.StyleTag.WEIGHT),) * 2),
                bool(style(hb.StyleTag.ITALIC)),
                style(hb.StyleTag.WIDTH),
                tuple(filter(None, names)),
                slants[0] if slants else None,
            )
        )
    return faces


@frozen()
class LoadedFamily:
    """A LoadedFamily has the faces that were found for one of the game's font names."""

    styles: dict[tuple[bool, bool], FontFace]  # by bold and italic
    fallback: tuple[list[FontFace], ...] = ()

    def font(self, bold: bool, italic: bool) -> Font:
        return self.styles[bold, italic].font(bold, italic)

    def lacks_bold(self, italic: bool) -> bool:
        return self.font(True, italic) == self.font(False, italic)

    def lacks_italic(self, bold: bool) -> bool:
        return self.font(bold, False) == self.font(bold, True)


def family_of(faces: list[FontFace]) -> LoadedFamily:
    return LoadedFamily({style: best(faces, *style) for style in STYLES})
