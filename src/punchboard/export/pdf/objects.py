"""reportlab's PDF objects, made from plain Python values."""

import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc

from punchboard.units import decimal

Object = Any


class _Inline(pdfdoc.PDFObject):  # type: ignore[misc]
    """Writes a list or dict on one line, so that no RL_* setting can change the bytes."""

    def __init__(self, value: object) -> None:
        self.value = value

    def format(self, document: Object) -> bytes:
        return _spelled(self.value, document)


def _spelled(value: object, document: Object) -> bytes:
    if isinstance(value, str):
        return value.encode("ascii")
    if isinstance(value, int | float):
        return decimal(value, 5).encode()
    if isinstance(value, dict):
        pairs = (b"/%s %s" % (k.encode(), _spelled(v, document)) for k, v in value.items())
        return b"<<%s>>" % b" ".join(pairs)
    if isinstance(value, list | tuple):
        return b"[%s]" % b" ".join(_spelled(item, document) for item in value)
    return bytes(document.Reference(value).format(document))


class _Stream(_Inline):
    def __init__(self, entries: dict[str, object], data: bytes) -> None:
        super().__init__({**entries, "Length": len(data)})
        self.data = data

    def format(self, document: Object) -> bytes:
        return b"%s\nstream\n%s\nendstream" % (super().format(document), self.data)


def indirect(entries: dict[str, object]) -> Object:
    """An object that others refer to. `entries` may still be filled in until the file is written.

    A str is written as it stands, so it is a name (`/Page`) or other PDF syntax.
    """
    return _Inline(entries)


def stream(data: bytes, **entries: object) -> Object:
    """Deflated, unless `entries` name the filter that `data` already has."""
    if "Filter" not in entries:
        # Over twice as fast as the default settings, for a file a sixth bigger.
        deflater = zlib.compressobj(level=2, memLevel=5)
        data = deflater.compress(data) + deflater.flush()
        entries["Filter"] = "/FlateDecode"
    return _Stream(entries, data)


def string(text: str) -> str:
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"


def assemble(catalog: Object, info: Object, fingerprint: bytes) -> bytes:
    """The file that holds these two objects and all that they refer to."""
    document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
    document.Catalog, document.info = catalog, info
    document.signature.update(fingerprint)
    return bytes(document.format())
