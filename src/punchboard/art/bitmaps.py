"""Reads and checks pictures made of pixels. A sound PNG or JPEG in sRGB is kept byte for byte."""

from __future__ import annotations

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from punchboard import limits
from punchboard.diagnostics import Fault, Location, Report
from punchboard.drawing import Color, Image, Origin, Picture
from punchboard.drawing.picture import content_digest, encode_png, exif_orientation, png_chunks
from punchboard.geometry import IDENTITY, Box, Matrix, Size
from punchboard.lazy import regex

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

_SIGNATURE = regex(rb"(?s)\x89PNG|\xff\xd8|GIF8|RIFF....WEBP|BM....\0\0|II\*\0|MM\0\*")
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
# How each EXIF orientation turns the unit square upright.
_UPRIGHT = {
    2: Matrix(-1, 0, 0, 1, 1, 0),
    3: Matrix(-1, 0, 0, -1, 1, 1),
    4: Matrix(1, 0, 0, -1, 0, 1),
    5: Matrix(0, 1, 1, 0, 0, 0),
    6: Matrix(0, 1, -1, 0, 1, 0),
    7: Matrix(0, -1, -1, 0, 1, 1),
    8: Matrix(0, -1, 1, 0, 0, 1),
}
_SRGB_CICP = bytes([1, 13, 0, 1])
_SAME_COLOR = 24  # of 255: how far the pixels of a one-colour picture may differ


class Bitmap(NamedTuple):
    """A Bitmap is a picture and the turn that its camera recorded."""

    picture: Picture
    upright: Matrix = IDENTITY

    @property
    def pixels(self) -> Size:
        """Returns the width and height after the picture is turned upright."""
        width, height = self.picture.width, self.picture.height
        return Size(width, height) if self.upright.a else Size(height, width)

    def image(self, box: Box, origin: Origin | None = None) -> Image:
        return Image(self.picture, self.upright.then(Matrix.onto(box)), origin)


def read_bitmap(
    data: bytes, name: str, file: Path | None = None, report: Report | None = None
) -> Bitmap | None:
    """Returns None if the content is no kind of bitmap, whatever the name says.

    If `file` says where `data` came from, the picture does not keep `data` in memory.
    `report` is warned of a colour profile that cannot be used.
    """
    if not _SIGNATURE.match(data):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(data, name, file or data, report or Report())
    except Fault:
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise Fault(
            "bad-picture",
            f'"{name}" holds a picture that is cut short or damaged',
            Location(name),
            hint="copy or export it again",
        ) from None


def tinted(bitmap: Bitmap, color: Color) -> Bitmap:
    """Recolours a one-colour shape on a clear ground, and returns any other picture as it is."""
    import PIL.Image

    image = bitmap.picture.decode().convert("RGBA")
    alpha = image.getchannel("A")
    counts = image.histogram(alpha.point(lambda value: 255 * (value > 127)))
    used = ([v for v in range(256) if counts[256 * band + v]] for band in range(3))
    if alpha.getextrema()[0] or any(not vs or vs[-1] - vs[0] > _SAME_COLOR for vs in used):
        return bitmap
    flat = PIL.Image.new("RGB", image.size, color.hex)
    flat.putalpha(alpha.point(lambda value: round(value * color.alpha)))
    data = encode_png(flat)
    picture = Picture(content_digest(data), "png", *flat.size, False, bitmap.picture.name, data)
    return Bitmap(picture, bitmap.upright)


def _open(data: bytes) -> PillowImage:
    import PIL.Image

    # Our own limit stands in for Pillow's, and names the file.
    PIL.Image.MAX_IMAGE_PIXELS = None
    try:
        return PIL.Image.open(io.BytesIO(data), formats=_FORMATS)
    finally:
        PIL.Image.MAX_IMAGE_PIXELS = limits.IMAGE_PIXELS.most


def _read(data: bytes, name: str, source: Path | bytes, report: Report) -> Bitmap:
    from punchboard.art.damage import check_jpeg, check_png, check_tiff

    image = _open(data)
    limits.IMAGE_PIXELS.check(image.width * image.height, Location(name))
    digest = content_digest(data)
    if image.format in ("JPEG", "MPO"):
        common = check_jpeg(data)
        converted = _has_own_colors(image, data, name, report) or not common
        picture = Picture(digest, "jpeg", *image.size, converted, name, source)
        return Bitmap(picture, _UPRIGHT.get(exif_orientation(image), IDENTITY))
    if image.format == "PNG":
        check_png(data)
    elif image.format == "TIFF":
        check_tiff(image, data)
    image.load()
    turned = exif_orientation(image) in _UPRIGHT
    converted = _has_own_colors(image, data, name, report) or turned or image.format != "PNG"
    if turned:
        from PIL.ImageOps import exif_transpose

        image = exif_transpose(image)
    return Bitmap(Picture(digest, "png", *image.size, converted, name, source))


def _has_own_colors(image: PillowImage, data: bytes, name: str, report: Report) -> bool:
    """Says whether the picture must be converted to sRGB, and warns if it cannot be."""
    from punchboard.drawing.profiles import srgb_conversion

    try:
        if image.format == "PNG" and "icc_profile" not in image.info:
            for kind, content, _ in png_chunks(data):
                if kind == b"cICP" and content != _SRGB_CICP:
                    raise ValueError("it is given only as a video colour code (cICP)")
        return srgb_conversion(image) is not None
    except ValueError as error:
        report.warning(
            "unusable-profile",
            f'the colour profile of "{name}" is ignored, so its colours may be off: {error}',
            Location(name),
            hint="convert the picture to sRGB in your picture editor, and export it again",
        )
        return False
