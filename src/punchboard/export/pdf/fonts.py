"""Embeds Type 0 fonts that hold only the glyphs used, and give their text back when searched."""

import hashlib
import unicodedata
from functools import cache
from typing import Any

import uharfbuzz as hb

from punchboard.drawing import Font, Glyph, Word
from punchboard.export.pdf.objects import Object, indirect, stream
from punchboard.export.pdf.resources import PdfResources
from punchboard.units import decimal
from punchboard.workers import batched

_ESCAPES = str.maketrans({"\\": "\\\\", "(": "\\(", ")": "\\)", "\r": "\\r", "\n": "\\n"})
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL")


class EmbeddedFonts(dict[Font, "EmbeddedFont"]):
    def __init__(self, resources: PdfResources) -> None:
        self.resources = resources

    def __missing__(self, font: Font) -> "EmbeddedFont":
        self[font] = EmbeddedFont(font, self)
        return self[font]


class EmbeddedFont(dict[Word, str]):
    """An EmbeddedFont maps each word to elements of a TJ array. `selection` selects the font."""

    def __init__(self, font: Font, fonts: EmbeddedFonts, *, keeps_ids: bool = False) -> None:
        self._font, self._fonts = font, fonts
        self._truetype = "glyf" in font.face.table_tags
        self._keeps_ids = keeps_ids or not self._truetype  # each code is then its glyph's id
        self._codes: dict[tuple[int, str], int] = {}
        self._encoded = cache(self._encode_glyph)
        self.entries: dict[str, object] = {}
        self.selection = (
            f" {fonts.resources.name('Font', font, lambda: indirect(self.entries))} 1 Tf"
        )

    def __missing__(self, word: Word) -> str:
        if word.font is self._font:
            # Within a string a bracket is escaped, so a bare "(" can only open one.
            encoded = "".join(map(self._encoded, word.glyphs)).replace(")(", "")
            if not word.text.isascii():
                encoded = self._with_actual_text(word, encoded)
        else:
            other = self._fonts[word.font]
            encoded = f"]TJ{other.selection}[{other[word]}]TJ{self.selection}["
        self[word] = encoded
        return encoded

    def _with_actual_text(self, word: Word, encoded: str) -> str:
        """Says what a word's text is, where its glyphs are not its letters one by one."""
        leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word.text)
        if all(len(glyph.text) == 1 or (glyph.text and not leftward) for glyph in word.glyphs):
            return encoded
        # Readers take a page's text from left to right, and turn such a word round themselves.
        text = word.text[::-1] if leftward else word.text
        # They also take the word to lie between its first glyph and its last, either of which may
        # be an accent. So a blank glyph that takes no room is set at each end.
        if blank := self._font.shaper.get_nominal_glyph(ord(" ")):
            first = self._encode_glyph(Glyph(blank, 0.0, ""))
            last = self._encode_glyph(Glyph(blank, 0.0, "", -self._font.advance(blank)))
            encoded = first + encoded + last
        return f"]TJ{actual_text(text)}[{encoded}]TJ EMC["

    def _encode_glyph(self, glyph: Glyph) -> str:
        shown = f"({self._code(glyph).to_bytes(2).decode('latin-1').translate(_ESCAPES)})"
        if glyph.dy:
            shown = f"]TJ {-glyph.dy:.4f} Ts[{shown}]TJ 0 Ts["
        kern = self._font.advance(glyph.id) + glyph.dx - glyph.advance
        return _shift(-glyph.dx) + shown + _shift(kern)

    def _code(self, glyph: Glyph) -> int:
        # TrueType lets one glyph have a code for each text that it stands for; CFF does not.
        code = glyph.id if self._keeps_ids else len(self._codes) + 1
        return self._codes.setdefault((glyph.id, glyph.text), code)

    def include(self, letters: str) -> None:
        """Embeds the glyphs of these letters too, where the font has them."""
        for letter in letters:
            if glyph := self._font.shaper.get_nominal_glyph(ord(letter)):
                self._code(Glyph(glyph, 0.0, letter))

    def embed(self) -> None:
        font = self._font
        program, new_ids = self._subset()
        digest = hashlib.sha1(program, usedforsecurity=False).digest()
        name = f"/{''.join(chr(65 + byte % 26) for byte in digest[:6])}+{font.name[:100]}"
        descriptor: dict[str, object] = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-1000, -1000, 3000, 2000],
            "ItalicAngle": 0,
            "Ascent": round(font.ascent * 1000),
            "Descent": round(-font.descent * 1000),
            "CapHeight": round(font.cap_height * 1000),
            "StemV": 80,
        }
        widths = {code: font.advance(glyph) * 1000 for (glyph, _), code in self._codes.items()}
        glyphs: dict[str, object] = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2" if self._truetype else "/CIDFontType0",
            "BaseFont": name,
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": indirect(descriptor),
            "W": [part for code in sorted(widths) for part in (code, [widths[code]])],
        }
        if self._truetype:
            descriptor["FontFile2"] = stream(program, Length1=len(program))
            ids = (0, *(new_ids.get(glyph, 0) for glyph, _ in self._codes))
            table = b"".join(glyph.to_bytes(2) for glyph in ids)
            glyphs["CIDToGIDMap"] = "/Identity" if self._keeps_ids else stream(table)
        else:
            descriptor["FontFile3"] = stream(program, Subtype="/OpenType")
        self.entries.update(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=[indirect(glyphs)],
            ToUnicode=self._to_unicode(),
        )

    def _subset(self) -> tuple[bytes, dict[int, int]]:
        request: Any = hb.SubsetInput()
        request.glyph_set.update({glyph for glyph, _ in self._codes})
        request.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
        flags = hb.SubsetFlags
        request.flags = flags.NO_HINTING | flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE
        if self._keeps_ids:
            request.flags |= flags.RETAIN_GIDS
        if not self._truetype:
            request.flags |= flags.CFF_IDENTITY_CHARSET | flags.DOWNGRADE_CFF2
        face, new_ids = self._font.subset(request)
        return face.blob.data, new_ids

    def _to_unicode(self) -> Object:
        texts = {code: text for (_, text), code in reversed(self._codes.items()) if text}
        # A glyph with no entry would be read as its code, so the rest of a cluster maps to nothing.
        texts = dict.fromkeys(self._codes.values(), "") | texts
        pairs = [f"<{code:04X}> <{_utf16(text)}>" for code, text in sorted(texts.items())]
        blocks = batched(pairs, 100)
        lines = [
            "/CIDInit /ProcSet findresource begin",
            "12 dict begin",
            "begincmap",
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
            "/CMapName /Adobe-Identity-UCS def",
            "/CMapType 2 def",
            "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange",
            *("\n".join((f"{len(block)} beginbfchar", *block, "endbfchar")) for block in blocks),
            "endcmap",
            "CMapName currentdict /CMap defineresource pop",
            "end\nend",
        ]
        return stream("\n".join(lines).encode())


def actual_text(text: str) -> str:
    """Opens a span, which EMC closes, whose glyphs a reader copies as this text."""
    return f"/Span<</ActualText<FEFF{_utf16(text)}>>>BDC"


def _utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex().upper()


def _shift(em: float) -> str:
    """Returns a move to the left, in thousandths of an em."""
    number = decimal(em * 1000, 1)
    return "" if number == "0" else f"{number} "
