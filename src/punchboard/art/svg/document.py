"""Reads an SVG file into a tree, and the pictures that it embeds or links to."""

import base64
import binascii
import re
import zlib
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from punchboard import limits
from punchboard.art.bitmaps import Bitmap, read_bitmap
from punchboard.art.svg.pixels import NAMESPACE
from punchboard.art.svg.styles import Styles
from punchboard.art.svg.values import XML_START
from punchboard.diagnostics import Fault, Location, Report
from punchboard.folder import Folder

XHTML = "http://www.w3.org/1999/xhtml"

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class SvgDocument:
    """An SvgDocument follows a link only when asked, so a hidden layer's links do no harm."""

    def __init__(self, data: bytes, name: str, folder: Folder, report: Report) -> None:
        self.at = Location(name)
        self.root = _parse(data, name)  # its tags and attributes lose their namespaces
        self.ids: dict[str, Element] = {}
        self.has_links = False  # to other files
        self._folder, self._report = folder, report
        self._pictures: dict[str, Bitmap | SvgDocument | None] = {}
        if self.root.tag.rpartition("}")[2] != "svg":
            raise Fault("bad-picture", f'"{name}" is not a picture', self.at)
        self._clean(self.root, 1)
        self.styles = Styles(self.root, self.warn)

    def warn(self, what: str, hint: str = "") -> None:
        message = f'"{self.at.file}" is drawn without {what}'
        hint = hint or "do without it, or export the picture as PNG"
        self._report.warning("svg-left-out", message, self.at, hint=hint)

    def target(self, link: str) -> Element | None:
        """Returns the element that a link such as `#id` names, if this file has it."""
        if link.startswith("#"):
            return self.ids.get(link[1:], self.ids.get(unquote(link[1:])))
        if link:
            self._leave_out(link)
        return None

    def picture(self, link: str) -> "Bitmap | SvgDocument | None":
        if link not in self._pictures:
            self._pictures[link] = self._read_picture(link) if link else None
        return self._pictures[link]

    def _read_picture(self, link: str) -> "Bitmap | SvgDocument | None":
        if link.startswith("data:"):
            name, data = self.at.file, _embedded(link)
        elif (name := self._local(link)) and self._folder.path(name, self.at).is_file():
            self.has_links = True
            data = self._folder.read(name, self.at, limits.BINARY_FILE)
        else:
            self._leave_out(link)
            return None
        if bitmap := read_bitmap(data, name, report=self._report):
            return bitmap
        if XML_START.match(data):
            self.has_links = True  # the inner file may have some
            return SvgDocument(data, name, self._folder, self._report)
        self.warn("a picture within it", "embed that picture as PNG or JPEG")
        return None

    def _local(self, link: str) -> str:
        """Returns the name of the file that a link means, or nothing for an address on the web."""
        path = unquote(link.removeprefix("file://").partition("#")[0])
        if re.match("[a-zA-Z][a-zA-Z0-9+.-]+:", path):
            return ""
        return self._folder.name(path, self.at)

    def _leave_out(self, link: str) -> None:
        if name := self._local(link):
            self._folder.path(name, self.at)  # refuses what lies outside the folder
        self.warn(f'its link to "{link[:80]}"', "embed what it links to, and save it again")

    def _clean(self, element: Element, depth: int, in_html: bool = False) -> None:
        """Strips namespaces, and drops what editors keep for themselves in their own."""
        limits.DEPTH.check(depth, self.at)
        element.tag = element.tag.rpartition("}")[2]
        given = element.attrib
        element.attrib = {key: value for key, value in given.items() if key[0] != "{"}
        for key, value in given.items():
            if key.endswith("xlink}href"):
                element.attrib.setdefault("href", value)
            elif key == _XML_SPACE:
                element.set("white-space", "pre" if value == "preserve" else "normal")
        if "id" in given:
            self.ids.setdefault(given["id"], element)
        in_html = in_html or element.tag == "foreignObject"
        kept = ("", "{" + NAMESPACE)
        element[:] = [each for each in element if in_html or each.tag.rpartition("}")[0] in kept]
        for child in element:
            self._clean(child, depth + 1, in_html)


def _embedded(address: str) -> bytes:
    kind, _, content = address.partition(",")
    data = unquote_to_bytes(content)
    try:
        return base64.b64decode(data + b"==") if kind.endswith("base64") else data
    except binascii.Error:
        return b""


def _parse(data: bytes, name: str) -> Element:
    try:
        if data[:2] == b"\x1f\x8b":
            data = zlib.decompressobj(wbits=31).decompress(data, limits.TEXT_FILE.most + 1)
        limits.TEXT_FILE.check(len(data), Location(name))
        limits.SVG_ELEMENTS.check(data.count(b"<") - data.count(b"</"), Location(name))
        if re.search(rb"<!ENTITY[^>]{0,2000}&[^#]", data):
            raise ValueError("one of its entities holds another")
        source: str | bytes = data
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):  # whatever its declaration says
            source = data.decode("utf-16")
        elif b"encoding" not in data[:100] or b"utf-8" in data[:100].lower():
            source = data.decode("utf-8-sig", "replace")
        return ElementTree.fromstring(source.lstrip())
    except (ElementTree.ParseError, zlib.error, ValueError, LookupError) as error:
        line, column = getattr(error, "position", (1, 0))
        raise Fault(
            "bad-picture",
            f'"{name}" is cut short, or is not sound SVG: {str(error).partition(": line")[0]}',
            Location(name, line, column + 1),
            hint="save it again as plain SVG",
        ) from None
