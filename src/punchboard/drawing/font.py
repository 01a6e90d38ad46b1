"""Fonts as a drawing holds them: a small key, for which HarfBuzz opens the file on demand."""

from __future__ import annotations

import hashlib
import os
from functools import cached_property
from typing import Any

from punchboard.diagnostics import Fault
from punchboard.drawing.interning import WeakTable
from punchboard.frozen import frozen
from punchboard.geometry import Path, Point, Segment

Axes = tuple[tuple[str, float], ...]

_files: WeakTable[FontFile] = WeakTable()


class FontFile:
    """Names a font file. A designer's file may be saved again, so its key has its digest too.

    Files with equal keys are one object. It holds the content and the fonts, which go when it does.
    """

    path: str
    digest: str

    def __new__(cls, path: str, digest: str = "") -> FontFile:
        file = object.__new__(cls)
        file.path, file.digest = path, digest
        return _files.setdefault((path, digest), file)

    def __reduce__(self) -> tuple[object, ...]:
        return FontFile, (self.path, self.digest)

    @classmethod
    def holding(cls, path: str, content: bytes) -> FontFile:
        """Returns the file with this content, whatever is saved at the path later."""
        import uharfbuzz as hb

        file = cls(path, hashlib.sha256(content).hexdigest())
        if "blob" not in vars(file):
            file.blob = hb.Blob(content)
        return file

    @cached_property
    def blob(self) -> Any:
        """Returns the content as HarfBuzz takes it."""
        import uharfbuzz as hb

        if not self.digest:
            return hb.Blob.from_file_path(self.path)
        with open(self.path, "rb") as stream:  # The key was made in another process.
            content = stream.read()
        if hashlib.sha256(content).hexdigest() != self.digest:
            raise Fault("bad-font", f'"{self.path}" changed during the build')
        return hb.Blob(content)

    @cached_property
    def fonts(self) -> dict[tuple[int, Axes], Font]:
        return {}


def file_count() -> int:
    """Returns how many font files are in memory."""
    return len(_files)


@frozen(eq=False)
class Font:
    """A Font is one face of a file, at one setting of its axes. Its measures are in em.

    Its fields are its key. Fonts with equal keys are one object, so each is opened only once.
    """

    file: FontFile
    index: int = 0  # within a collection
    axes: Axes = ()

    def __new__(cls, file: FontFile, index: int = 0, axes: Axes = ()) -> Font:
        return file.fonts.setdefault((index, axes), object.__new__(cls))

    def __reduce__(self) -> tuple[object, ...]:
        return Font, (self.file, self.index, self.axes)

    @cached_property
    def digest(self) -> str:
        """Identifies the file's content, the index and the axes alike on every machine."""
        content = self.file.digest or hashlib.sha256(self.file.blob.data).hexdigest()
        return hashlib.sha256(f"{content} {self.index} {self._setting}".encode()).hexdigest()[:16]

    @cached_property
    def face(self) -> Any:
        import uharfbuzz as hb

        return hb.Face(self.file.blob, self.index)

    @cached_property
    def shaper(self) -> Any:
        import uharfbuzz as hb

        shaper = hb.Font(self.face)
        if self.axes:
            shaper.set_variations(dict(self.axes))
        return shaper

    @cached_property
    def name(self) -> str:
        """Returns the PostScript name and the axes. Hashes in users' manifests depend on it."""
        import uharfbuzz as hb

        base = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
        return "".join(c for c in base + self._setting if c.isascii() and (c.isalnum() or c == "-"))

    @property
    def _setting(self) -> str:
        return "".join(f"-{tag}{value:g}" for tag, value in sorted(self.axes))

    @cached_property
    def units(self) -> int:
        return int(self.face.upem)

    @property
    def ascent(self) -> float:
        return float(self.shaper.get_font_extents("ltr").ascender / self.units)

    @property
    def descent(self) -> float:
        return float(-self.shaper.get_font_extents("ltr").descender / self.units)

    @cached_property
    def cap_height(self) -> float:
        import uharfbuzz as hb

        height = self.shaper.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT)
        return height / self.units if height else 0.7

    @cached_property
    def has_outlines(self) -> bool:
        """Says whether its glyphs have shapes. Those of some emoji fonts are only pictures."""
        return not {"glyf", "CFF ", "CFF2"}.isdisjoint(self.face.table_tags)

    @cached_property
    def has_color(self) -> bool:
        return not {"COLR", "CBDT", "sbix"}.isdisjoint(self.face.table_tags)

    def subset(self, request: Any) -> tuple[Any, dict[int, int]]:
        """Returns the face that a HarfBuzz `SubsetInput` asks for, and its map of glyph ids.

        The subset of a variable font is a static font, at this setting of the axes.
        """
        import uharfbuzz as hb

        if self.face.has_var_data:
            request.pin_all_axes_to_default(self.face)
            for tag, value in self.axes:
                request.pin_axis_location(self.face, tag, value)
        try:
            plan = hb.SubsetPlan(self.face, request)
            return plan.execute(), dict(plan.old_to_new_glyph_mapping.items())
        except (RuntimeError, MemoryError):
            message = f'"{os.path.basename(self.file.path)}" is damaged: it cannot be embedded'
            raise Fault("bad-font", message, hint="copy or download it again") from None

    def advance(self, glyph: int) -> float:
        """Returns a glyph's own width, before kerning."""
        return float(self.shaper.get_glyph_h_advance(glyph) / self.units)

    def outline(self, glyph: int) -> Path:
        """Returns a glyph's shape, with the origin on its baseline and y pointing down."""
        if glyph not in self._outlines:
            pen = _OutlinePen(self.units)
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = Path(tuple(pen.segments))
        return self._outlines[glyph]

    @cached_property
    def _outlines(self) -> dict[int, Path]:
        return {}


class _OutlinePen:
    """Receives a glyph from HarfBuzz, under the method names of the fontTools pen protocol."""

    def __init__(self, units: int) -> None:
        self.units = units
        self.segments: list[Segment] = []

    def _em(self, *points: Point) -> tuple[Point, ...]:
        return tuple((x / self.units, -y / self.units) for x, y in points)

    def moveTo(self, point: Point) -> None:
        self.segments.append(("M", self._em(point)))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("L", self._em(point)))

    def curveTo(self, *points: Point) -> None:
        self.segments.append(("C", self._em(*points)))

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x0, y0), (x1, y1), (x2, y2) = self.segments[-1][1][-1], *self._em(control, end)
        first = (x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3
        second = (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3
        self.segments.append(("C", (first, second, (x2, y2))))

    def closePath(self) -> None:
        self.segments.append(("Z", ()))
