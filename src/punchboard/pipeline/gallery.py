"""Makes `index.html`, which shows every piece as a picture and links to the files."""

from collections.abc import Collection, Mapping
from functools import cache

import jinja2

from punchboard.drawing import DrawnPiece
from punchboard.pieces import DrawContext
from punchboard.pipeline.job import OutputJob, Thumbnail
from punchboard.pipeline.manifest import LANGUAGES, OutputRecord
from punchboard.resources import TEMPLATES, VERSION, language_name, stock_phrases
from punchboard.units import decimal


@cache
def theme() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "gallery"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["mm"] = lambda length: decimal(length, 1)
    environment.globals["version"] = VERSION
    return environment


@cache
def gallery_words(language: str) -> Mapping[str, str]:
    """Returns the gallery's own words, and those that it shares with a kit's cover."""
    return stock_phrases("kit", language) | stock_phrases("gallery", language)


def heading(context: DrawContext, piece: DrawnPiece) -> str:
    """Returns the name of a piece's set or, for a lone piece, of its kind."""
    if piece.set:
        return context.spoken(context.game.sets[piece.set].name)
    return gallery_words(context.language).get(f"kind-{piece.kind}", piece.traits.plural.title())


def thumbnail(context: DrawContext, piece: DrawnPiece, files: list[str]) -> Thumbnail:
    return {
        "name": piece.name,
        "group": heading(context, piece),
        "count": piece.copies,
        "size": [round(side, 2) for side in piece.front.size],
        "files": files,
    }


def index_page(
    job: OutputJob, outputs: Mapping[str, OutputRecord], stale: Collection[str]
) -> bytes:
    context = job.context
    downloads: list[dict[str, object]] = []
    previews: list[dict[str, str]] = []
    groups: dict[str, list[Thumbnail]] = {}
    for kind, record in outputs.items():
        files = record["files"]
        for name, words in (pair for pair in record["summary"] if len(pair) == 2):
            link = name if kind == LANGUAGES else _link(name, files)
            inside = [file for file in files if file.startswith(name)]
            entry = {"name": name, "words": words, "link": link, "files": inside}
            if kind == LANGUAGES:  # whose summary pairs each page with its language's code
                entry |= {"name": language_name(words), "words": name}
            downloads.append({**entry, "stale": kind in stale})
        for caption, picture in record["previews"].items():
            file = _shown_by(picture, files)
            previews.append({"caption": caption, "picture": picture, "file": file})
        for piece in record["thumbnails"]:
            groups.setdefault(piece["group"], []).append(piece)
    template = theme().get_template("index.html")
    page = template.render(
        name=context.spoken(context.game.name),
        description=context.spoken(context.game.description),
        credits=[context.game.version, *context.game.credits(context.language)],
        language=context.language,
        downloads=downloads,
        groups=groups,
        previews=previews,
        words=gallery_words(context.language),
        linked=any("linked" in piece for group in groups.values() for piece in group),
    )
    return page.encode(errors="replace")


def _link(name: str, files: Collection[str]) -> str | None:
    """Returns None for a folder with no page of its own, because static hosts list no folders."""
    return next((file for file in (name, f"{name}index.html") if file in files), None)


def _shown_by(preview: str, files: Collection[str]) -> str:
    """Returns the file that a preview shows: `previews/laser-x.svg` shows `laser/x.svg`."""
    file = preview.removeprefix("previews/").replace("-", "/", 1)
    return file if file in files else preview
