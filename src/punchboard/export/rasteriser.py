"""PDF pages as PNG files. Run as a script, it does that for another process, over its pipes.

It imports nothing of Punchboard, so that it starts quickly.
"""

import io
import pickle
import sys
import threading
from collections.abc import Iterator, Sequence

import pypdfium2
from PIL import Image

Finish = tuple[bool, float | None]  # whether the ground is clear, and the dpi to record

_PDFIUM = threading.Lock()  # it is not safe to enter from two threads


def _images(pdf: bytes, transparent: Sequence[bool]) -> Iterator[Image.Image]:
    """Each page at one pixel to the point."""
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        for page, clear in zip(document, transparent, strict=True):
            bitmap = page.render(fill_color=(255, 255, 255, 0 if clear else 255))
            image = bitmap.to_pil().convert("RGBA" if clear else "RGB")
            bitmap.close()
            page.close()
            yield image


def png_files(pdf: bytes, finishes: Sequence[Finish]) -> list[bytes]:
    files = []
    rendered = _images(pdf, [clear for clear, _ in finishes])
    for image, (_, dpi) in zip(rendered, finishes, strict=True):
        file = io.BytesIO()
        # Encoding costs more than rendering, and higher levels gain little on flat art.
        image.save(file, "PNG", compress_level=3, dpi=dpi and (dpi, dpi))
        files.append(file.getvalue())
    return files


def _serve() -> None:
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.dump(png_files(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
