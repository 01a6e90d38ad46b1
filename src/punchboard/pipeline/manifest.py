"""Reads and writes `manifest.json`, which says what a build wrote and what the box holds."""

import json
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict, cast

from punchboard.diagnostics import Fault
from punchboard.drawing import DrawnPiece
from punchboard.drawing.hashing import VERSION, digest, piece_hashes
from punchboard.pipeline.job import Thumbnail

NAME = "manifest.json"
FORMAT = 1
LANGUAGES = "languages"  # In `outputs`, it stands for the page that leads to each language.

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class InventoryEntry(TypedDict):
    kind: str
    set: str | None
    id: str
    name: str
    count: int
    hash: str


class OutputRecord(TypedDict):
    """An OutputRecord lets `index.html` show an output even after a build that skips it."""

    files: list[str]
    summary: list[tuple[str, str]]
    previews: dict[str, str]
    thumbnails: list[Thumbnail]
    of: str  # a hash of the inventory that it was made from


class Manifest(TypedDict):
    format: int
    files: list[str]
    digests: dict[str, str]  # the SHA-256 of each file as it was written, where that is known
    inventory: list[InventoryEntry]
    pieces: list[Mapping[str, object]]
    outputs: dict[str, OutputRecord]


def empty() -> Manifest:
    return Manifest(format=FORMAT, files=[], digests={}, inventory=[], pieces=[], outputs={})


def owned(manifest: Manifest) -> dict[str, str | None]:
    """Lists the files that the next build may replace, each with its digest if that is known."""
    return {name: manifest["digests"].get(name) for name in (*manifest["files"], NAME)}


def inventory(pieces: Iterable[DrawnPiece]) -> list[InventoryEntry]:
    pieces = list(pieces)
    hashes = piece_hashes(pieces, compared=True)
    return [
        {
            "kind": piece.kind,
            "set": piece.set,
            "id": piece.id,
            "name": piece.name,
            "count": piece.copies,
            "hash": hashes[piece.key],
        }
        for piece in pieces
    ]


def hashes_like(earlier: str, pieces: Iterable[DrawnPiece]) -> dict[str, str]:
    """Hashes the pieces in the way that an earlier hash was made, so that they can be compared."""
    if earlier.startswith(VERSION):
        return piece_hashes(pieces, compared=True)
    from punchboard.pipeline.first_hashes import first_hashes

    return first_hashes(pieces)


def state(entries: Iterable[tuple[str, int]]) -> str:
    """Returns one hash of a whole box, from the hash and the count of each piece."""
    text = "".join([f"{hash}{count}" for hash, count in entries])
    return VERSION * text.startswith(VERSION) + digest(text)


class EncodedList(str):
    """An EncodedList is the JSON of one of a manifest's lists, which `write` takes as it stands."""


def encode_entries(entries: Sequence[Mapping[str, object]]) -> EncodedList:
    """Encodes `inventory` or `pieces`. It is quicker to encode such a long list whole."""
    lines = _encode(entries)[1:-1].replace('}, {"kind": ', '},\n  {"kind": ')
    return EncodedList(f"[\n  {lines}\n ]" if entries else "[]")


def write(manifest: Mapping[str, object]) -> bytes:
    """Returns JSON with one entry to a line, which reads well in a diff."""
    members = []
    for key, value in manifest.items():
        if isinstance(value, EncodedList):
            text: str = value
        elif isinstance(value, list) and value:
            text = "[\n  " + ",\n  ".join(map(_encode, value)) + "\n ]"
        elif isinstance(value, dict) and value:
            pairs = (f"{_encode(name)}: {_encode(entry)}" for name, entry in value.items())
            text = "{\n  " + ",\n  ".join(pairs) + "\n }"
        else:
            text = _encode(value)
        members.append(f"{_encode(key)}: {text}")
    return ("{\n " + ",\n ".join(members) + "\n}\n").encode(errors="replace")


def read(file: Path, hint: str) -> Manifest:
    """Reads a manifest that anyone may have edited. `hint` says what to do if it is damaged."""

    def refusal(reason: str) -> Fault:
        return Fault("bad-manifest", f'"{file}" {reason}', hint=hint)

    try:
        data = json.loads(file.read_bytes())
    except OSError as error:
        raise refusal(f"cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise refusal("is not valid JSON") from None
    if not isinstance(data, dict) or "files" not in data or "format" not in data:
        raise refusal("is not a Punchboard manifest")
    if data["format"] != FORMAT:
        raise refusal(f"has format {data['format']}, and this release reads format {FORMAT}")
    manifest: Any = {**empty(), **data}
    if not _fits(manifest, _SHAPE):
        raise refusal("is not as Punchboard wrote it")
    for name in manifest["files"]:
        if not stays_inside(name):
            raise refusal(f'lists "{name}", which leads outside the output folder')
    return cast(Manifest, manifest)


def stays_inside(name: str) -> bool:
    """Says whether a path stays inside its folder, on every system."""
    return (
        posixpath.normpath(name) == name
        and name.split("/")[0] not in ("", ".", "..")
        and not any(letter in name for letter in "\\:\0")
    )


_TEXT = str | None
_THUMBNAIL = {"name": str, "group": str, "count": int, "size": [int | float], "files": [str]}
_RECORD = {
    "files": [str],
    "summary": [[str]],
    "previews": {str: str},
    "thumbnails": [_THUMBNAIL],
    "of": str,
}
_SHAPE = {
    "files": [str],
    "digests": {str: str},
    "inventory": [{"kind": str, "set": _TEXT, "id": str, "name": str, "count": int, "hash": str}],
    "pieces": [dict],
    "outputs": {str: _RECORD},
}


def _fits(value: object, shape: Any) -> bool:
    """Checks a value against a type, `[shape]`, `{str: shape}` or `{key: shape}`."""
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return isinstance(value, shape)
    if not isinstance(value, dict):
        return False
    if str in shape:
        return _fits(list(value.values()), [shape[str]])
    return all(key in value and _fits(value[key], inner) for key, inner in shape.items())
