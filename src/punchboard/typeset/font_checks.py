"""Finds damage in a font, which HarfBuzz would set as blanks in silence, and reads its terms."""

import struct
import sys
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import uharfbuzz as hb

from punchboard.diagnostics import Fault, Location, Report
from punchboard.drawing import Font
from punchboard.drawing.interning import text_cache

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_AGAIN = "copy or download it again"
# What is printed comes from these. The others, such as the names, are often edited in place.
_PRINTED_TABLES = {"glyf", "loca", "CFF ", "CFF2", "gvar", "cmap", "hmtx", "GSUB", "GPOS"}
_PRINTED_TABLES |= {"COLR", "CPAL", "CBDT", "CBLC", "sbix", "fvar", "avar", "HVAR"}
_MOST = 200  # faces in a collection, and tables in a face
_SAMPLE = 1000  # glyphs


@text_cache(maxsize=16)  # the workbench reads each font again on every save
def file_problem(data: bytes) -> tuple[str, str] | None:
    """Returns what is wrong with a font file as a whole, and a hint."""
    if data[:4] in (b"wOFF", b"wOF2"):
        return "is a web font (WOFF)", "use the TTF or OTF file of the same font"
    if data[:4] == b"PK\3\4":
        return "is a ZIP archive", "unpack it, and name the TTF or OTF file inside"
    if data[:4] not in _SIGNATURES:
        return "is not a font", "use a whole TTF, OTF or TTC file"
    try:
        tables = set(_tables(data))
    except struct.error:
        return "is cut short or damaged", _AGAIN
    if any(start + length > len(data) for _, _, start, length in tables):
        return "is cut short or damaged", _AGAIN
    wrong = {
        tag
        for tag, checksum, start, length in tables
        if checksum and checksum != _checksum(data[start : start + length])
    }
    # Some old font editors get every checksum wrong, and then they prove nothing.
    if wrong & _PRINTED_TABLES and not wrong >= {"maxp", "hhea", "name", "cmap", "hmtx"}:
        problem = f"is damaged: its table {min(wrong & _PRINTED_TABLES).strip()} fails its checksum"
        return problem, f"{_AGAIN}, or save it anew from a font editor"
    return None


@text_cache(maxsize=None)
def damage(font: Font) -> str | None:
    """Returns what keeps a face from printing, if anything does."""
    head, hhea = _table(font, "head"), _table(font, "hhea")
    if head[12:16] != b"\x5f\x0f\x3c\xf5" or not 16 <= int.from_bytes(head[18:20]) <= 16384:
        return "its header cannot be read"
    count = font.face.glyph_count
    glyphs = sorted({*range(min(count, _SAMPLE // 2)), *range(0, count, count // _SAMPLE * 2 + 1)})
    widths = int.from_bytes(hhea[34:36])
    advances = sorted(filter(None, map(font.advance, glyphs)))
    is_whole = hhea[:2] == b"\0\1" and 0 < 4 * widths <= len(_table(font, "hmtx"))
    if not (is_whole and advances and 0.1 < advances[len(advances) // 2] < 8):
        return "the widths of its letters cannot be read"
    if "gvar" in font.face.table_tags and not (
        font.face.has_var_data and _table(font, "gvar")[:2] == b"\0\1"
    ):
        return "its range of styles cannot be read"
    letters = [code for code, _ in zip(font.face.unicodes, range(_SAMPLE), strict=False)]
    if not any(0 < (font.shaper.get_nominal_glyph(code) or 0) < count for code in letters):
        return "its list of letters cannot be read"
    if not 0 < font.cap_height < 4 and font.has_outlines:
        return "the height of its capitals makes no sense"
    if font.has_outlines and not _outlines_are_sound(
        font, glyphs, wide_offsets=head[51:52] != b"\0"
    ):
        return "the shapes of its letters cannot be read"
    request: Any = hb.SubsetInput()
    request.unicode_set.update(set(letters[:200]))
    with suppress(Fault):
        if font.subset(request)[0].glyph_count:
            return None
    return "it cannot be embedded"


def restriction(font: Font) -> str | None:
    """Returns what the font's `fsType` forbids of the things that a build does with it."""
    flags = int.from_bytes(_table(font, "OS/2")[8:10])
    if flags & 0x000E == 0x0002 or (flags & 0x0200 and font.has_outlines):
        return "embedding"
    return "subsetting" if flags & 0x0100 else None


def _outlines_are_sound(font: Font, glyphs: list[int], wide_offsets: bool) -> bool:
    starts: list[int] = []
    pen: Any = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, glyph: starts.append(glyph))
    for glyph in glyphs:
        font.shaper.draw_glyph(glyph, pen, glyph)
    drawn = set(starts)
    if not drawn - {0}:
        return font.has_color
    if "glyf" not in font.face.table_tags:
        return all(font.shaper.get_glyph_extents(glyph) is not None for glyph in glyphs)
    offsets = _numbers(_table(font, "loca"), "I" if wide_offsets else "H")
    unit, count = 1 if wide_offsets else 2, font.face.glyph_count
    sizes = [unit * (end - start) for start, end in pairwise(offsets[: count + 1])]
    if len(sizes) < count or min(sizes) < 0 or sum(sizes) > len(_table(font, "glyf")) + 3:
        return False
    # A blank glyph takes a few bytes at most.
    return all(glyph in drawn for glyph in glyphs if sizes[glyph] > 64)


def _tables(data: bytes) -> Iterator[tuple[str, int, int, int]]:
    """Yields each table's tag, checksum, start and length."""
    faces: tuple[int, ...] = (0,)
    if data[:4] == b"ttcf":
        faces = struct.unpack_from(f">{min(int.from_bytes(data[8:12]), _MOST)}I", data, 12)
    for face in faces:
        for number in range(min(struct.unpack_from(">H", data, face + 4)[0], _MOST)):
            tag, checksum, start, length = struct.unpack_from(
                ">4s3I", data, face + 12 + 16 * number
            )
            yield tag.decode("latin-1"), checksum, start, length


def _table(font: Font, tag: str) -> bytes:
    return bytes(font.face.reference_table(tag).data)


def _checksum(table: bytes) -> int:
    return sum(_numbers(table, "I")) % 2**32


def _numbers(data: bytes, kind: str) -> "array[int]":
    numbers = array(kind, data + bytes(-len(data) % 4))
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


def report_restriction(font: Font, name: str, report: Report, at: Location | None) -> None:
    if forbidden := restriction(font):
        message = f'the font "{name}" forbids {forbidden}, and the kit embeds a subset of it'
        hint = "use another font or, if your licence for this one permits it, allow this warning"
        report.warning("font-licence", message, at, hint=hint, subject=name)
