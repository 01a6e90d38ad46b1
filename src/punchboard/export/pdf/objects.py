"""Makes reportlab's PDF objects from plain Python values."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import deflate
from reportlab.pdfbase import pdfdoc

from punchboard.units import decimal

Object = Any


class _Inline(pdfdoc.PDFObject):  # type: ignore[misc]
    """An _Inline is a list or dict on one line, so that no RL_* setting can change the bytes."""

    def __init__(self, value: object) -> None:
        self.value = value

    def format(self, document: Object) -> bytes:
        return _syntax(self.value, document).encode("ascii")


def _syntax(value: Any, document: Object) -> str:
    if isinstance(value, str) or type(value) is int:
        return str(value)
    if isinstance(value, pdfdoc.PDFObject):
        number, _ = document.idToObjectNumberAndVersion[document.Reference(value).name]
        return f"{number} 0 R"
    if isinstance(value, dict):
        return f"<<{' '.join([f'/{k} {_syntax(v, document)}' for k, v in value.items()])}>>"
    if isinstance(value, int | float):
        return decimal(value, 5)
    return f"[{' '.join([_syntax(item, document) for item in value])}]"


class _Stream(_Inline):
    def __init__(self, entries: dict[str, object], data: bytes) -> None:
        super().__init__({**entries, "Length": len(data)})
        self.data = data

    def format(self, document: Object) -> bytes:
        return b"%s\nstream\n%s\nendstream" % (super().format(document), self.data)


class _Deferred(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self, make: Callable[[], Object]) -> None:
        self._make = make

    def format(self, document: Object) -> bytes:
        return bytes(self._make().format(document))


def deferred(make: Callable[[], Object]) -> Object:
    """Returns an object that is made only when it is written, and is let go straight after."""
    return _Deferred(make)


def indirect(entries: dict[str, object]) -> Object:
    """Returns an object that others refer to. `entries` may change until the file is written.

    A str is written as it stands, so it is a name (`/Page`) or other PDF syntax.
    """
    return _Inline(entries)


def array(items: list[object]) -> Object:
    """Returns a list that others refer to."""
    return _Inline(items)


def stream(data: bytes, **entries: object) -> Object:
    """Returns a stream, which is deflated unless `entries` name a filter that `data` has."""
    if "Filter" not in entries:
        data = bytes(deflate.zlib_compress(data, 1))  # twice as fast as zlib, and as small
        entries["Filter"] = "/FlateDecode"
    return _Stream(entries, data)


def plain_stream(data: bytes, **entries: object) -> Object:
    """Returns a stream that is not compressed, so that programs that know no PDF can read it."""
    return _Stream(entries, data)


def string(text: str) -> str:
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"


def assemble(
    catalog: Object,
    info: Object,
    fingerprint: bytes,
    version: tuple[int, int] = (1, 7),
    leading: Iterable[Object] = (),
) -> Iterator[bytes]:
    """Yields, object by object, the file that holds these two and all that they refer to.

    The steps are those of reportlab's `PDFDocument.format`, which keeps the whole file in memory.
    The `leading` objects are written first, in their order.
    """
    document = pdfdoc.PDFDocument(invariant=1)
    document.signature.update(fingerprint)
    for each in leading:
        document.Reference(each)
    roots = {"Root": document.Reference(catalog), "Info": document.Reference(info)}
    part = pdfdoc.PDFFile(version).format(document)
    offset, names = 0, list[str]()
    while True:
        yield part
        offset += len(part)
        # Writing an object gives numbers to those that it refers to.
        name = document.numberToId.get(len(names) + 1)
        if name is None:
            break
        names.append(name)
        document.idToOffset[name] = offset
        part = b"%d 0 obj\n%s\nendobj\n" % (len(names), document.idToObject[name].format(document))
    table = pdfdoc.PDFCrossReferenceTable()
    table.addsection(0, names)
    yield table.format(document)
    trailer = pdfdoc.PDFTrailer(offset, Size=len(names) + 1, ID=document.ID(), **roots)
    yield trailer.format(document)
