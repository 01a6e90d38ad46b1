"""Reads SVG's lengths, colours and transforms. A wrong one raises ValueError."""

import math
import re
from functools import lru_cache

from punchboard.art.svg.paths import LARGEST
from punchboard.drawing import Color
from punchboard.geometry import IDENTITY, Box, Matrix, Size
from punchboard.lazy import regex

PIXEL = 25.4 / 96  # mm
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
XML_START = regex(rb"(?:\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff|\x1f\x8b")  # or of gzip

_PIXELS = {"": 1, "px": 1, "mm": 1 / PIXEL, "cm": 10 / PIXEL, "in": 96, "pt": 4 / 3, "pc": 16}
_PIXELS |= {"q": 0.25 / PIXEL, "rem": 16}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_QUANTITY = regex(rf"\s*({NUMBER})\s*([a-zA-Z]*|%)\s*")
_FUNCTION = regex(r"[\s,]*(\w{1,12})\s*\(([^()]*)\)[\s,]*")
# The arguments that each transform may have: a number, an angle, or a length across or down.
_ARGUMENTS = {
    "matrix": "nnnnnn",
    "translate": "x xy",
    "translatex": "x",
    "translatey": "y",
    "scale": "n nn",
    "scalex": "n",
    "scaley": "n",
    "rotate": "a axy",
    "skew": "aa",
    "skewx": "a",
    "skewy": "a",
}
_ALIGNMENT = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(NUMBER, text)]
    if any(abs(number) > LARGEST for number in found):
        raise ValueError(f'"{text[:40]}" is too large')
    return found


def _quantity(text: str, units: dict[str, float], what: str) -> float:
    match = _QUANTITY.fullmatch(text)
    if not match or match[2].lower() not in units:
        raise ValueError(f'"{text[:40]}" is not {what}')
    return numbers(match[1])[0] * units[match[2].lower()]


@lru_cache(maxsize=4096)
def length(text: str, whole: float = 1.0, em: float = 16.0) -> float:
    """Returns a length in user units. A percentage is of `whole`."""
    return _quantity(text, _PIXELS | {"%": whole / 100, "em": em, "ex": em / 2}, "a length")


def lengths(text: str, whole: float = 1.0, em: float = 16.0) -> list[float]:
    return [length(part, whole, em) for part in text.replace(",", " ").split()]


def angle(text: str) -> float:
    return _quantity(text, _DEGREES, "an angle")


def share(text: str) -> float:
    return min(max(length(text), 0.0), 1.0)


@lru_cache(maxsize=4096)
def color(text: str, current: Color, opacity: float = 1.0) -> Color:
    name = text.partition("icc-color")[0].strip().lower()
    if name == "none":
        name = "transparent"
    found = current if name == "currentcolor" else Color.parse(name)
    if not found:
        raise ValueError(f'"{text[:40]}" is not a colour')
    return found._replace(alpha=found.alpha * opacity)


@lru_cache(maxsize=1024)
def transform(text: str, box: Size | None = None, em: float = 16.0) -> Matrix:
    """Reads a list of SVG or CSS transforms. A percentage is of `box`."""
    if text in ("", "none"):
        return IDENTITY
    import svgelements

    if _FUNCTION.sub("", text):
        raise ValueError(f'"{text[:40]}" is not a transform')
    width, height = box or (1.0, 1.0)
    wholes = {"n": 1.0, "x": width, "y": height}
    matrix = IDENTITY
    for name, arguments in _FUNCTION.findall(text.lower()):
        # svgelements passes over wrong arguments in silence, so it gets only checked numbers.
        parts = re.findall(rf"{NUMBER}[a-z%]*|[^\s,]+", arguments)
        parts += ["0"] * (name == "skew" and len(parts) == 1)
        kinds = [each for each in _ARGUMENTS.get(name, "").split() if len(each) == len(parts)]
        if not kinds:
            raise ValueError(f'"{text[:40]}" is not a transform')
        given = [
            angle(part) if kind == "a" else length(part, wholes[kind], em)
            for kind, part in zip(kinds[0], parts, strict=True)
        ]
        step = svgelements.Matrix(f"{name}({' '.join(map(repr, given))})")
        # It is rounded so that quarter turns are exact.
        matrix = Matrix(*(round(step[index], 15) for index in range(6))).then(matrix)
    if not all(abs(part) <= LARGEST for part in matrix):
        raise ValueError(f'"{text[:40]}" is too large')
    return matrix


def origin(text: str, box: Box, em: float = 16.0) -> tuple[float, float]:
    """Returns the point of the box that a transform-origin names."""
    across, down = [*text.split(), "center"][:2]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x = length(_SIDES.get(across, across), box.width, em)
    return box.x + x, box.y + length(_SIDES.get(down, down), box.height, em)


def view_box(text: str) -> Box | None:
    found = numbers(text)
    return Box(*found) if len(found) == 4 and min(found[2:]) > 1 / LARGEST else None


def viewing(view: Box, port: Box, aspect: str = "") -> Matrix:
    """Returns the transform that fits `view` into `port`, by a preserveAspectRatio value."""
    across, down = port.width / view.width, port.height / view.height
    if "none" not in aspect:
        across = down = (max if "slice" in aspect else min)(across, down)
    match = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    x, y = (_ALIGNMENT[side] for side in (match.groups() if match else ("Mid", "Mid")))
    left = port.x + (port.width - view.width * across) * x - view.x * across
    top = port.y + (port.height - view.height * down) * y - view.y * down
    return Matrix(across, 0.0, 0.0, down, left, top)


def reference(text: str) -> tuple[str, str]:
    """Splits `url(link) rest` into the link and the rest. Other text has no link."""
    match = re.match(r"""(?is)\s*url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))\s*\)(.*)""", text)
    if not match:
        return "", text
    return (match[1] or match[2] or match[3] or "#").strip(), match[4].strip()
