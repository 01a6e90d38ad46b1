"""Makes `pod/`: each component as print-on-demand shops take it, and a list of what to order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard.diagnostics.formats import counted
from punchboard.drawing import BLACK, Drawing, DrawnPiece, Group, Page, Shape, Stroke
from punchboard.export.filenames import file_stem, file_stems
from punchboard.export.pdf import pdf_parts
from punchboard.export.raster import RasterArea, rendering
from punchboard.export.shops import DPI, GAME_CRAFTER, SHOPS, Family, Product, Shop, contour, window
from punchboard.geometry import Box, Matrix, Path, Size
from punchboard.paper.bleed import bled_page, with_bleed
from punchboard.paper.sheet import onto
from punchboard.pipeline.job import OutputJob, OutputSummary, WriteFile
from punchboard.pipeline.outputs import BLEED
from punchboard.pipeline.outputs.components import (
    Component,
    check_safe_zones,
    components,
    csv_file,
    free_stem,
    part_name,
    rulebook_pages,
    unmarked,
)
from punchboard.units import dimensions

ORDER = "pod/order.csv"
_COLUMNS = ("Shop", "Product", "Component", "Size (mm)", "Quantity", "Files")
_OWN_SIZE = "Own size"
_MOST_PIXELS = 50_000_000  # The largest folding board has fewer. A larger piece is only a PDF.
_LONGEST_BOOKLET = 40  # pages
_FAMILIES: dict[str, Family] = {"card": "deck", "board": "board", "sheet": "mat"}

_PathsBySize = dict[tuple[int, int], list[str]]


class _Format(NamedTuple):
    """A _Format is how one shop takes the pictures of a piece."""

    product: Product | None
    turned: bool
    pixels: tuple[int, int]


class _ShopPictures:
    """_ShopPictures are gathered first, so that a face is drawn once for all its files."""

    def __init__(self) -> None:
        # By face, side and turn: the face, and the paths of each size that is cut from it.
        self._wanted: dict[tuple[int, bool, bool], tuple[Drawing, _PathsBySize]] = {}

    def add(self, path: str, face: Drawing, format: _Format, *, is_back: bool = False) -> None:
        key = id(face), is_back and format.turned, format.turned
        self._wanted.setdefault(key, (face, {}))[1].setdefault(format.pixels, []).append(path)

    def write(self, job: OutputJob, write: WriteFile) -> None:
        areas = [
            _area(face, is_back, turned, tuple(sizes))
            for (_, is_back, turned), (face, sizes) in self._wanted.items()
        ]
        names = [paths for _, sizes in self._wanted.values() for paths in sizes.values()]
        with rendering(areas) as made:
            for paths, data in zip(names, job.progress(made, len(names), "Shops"), strict=True):
                for path in paths:
                    write(path, data)


def check(job: OutputJob) -> None:
    own_size = []
    for component in components(job, ()):
        first = component.parts[0]
        if not component.is_deck:
            if not all(_format(GAME_CRAFTER, part).product for part in component.parts):
                own_size.append(component)
            continue
        if unknown := [shop.name for shop in SHOPS if not _format(shop, first).product]:
            job.report.note(
                f'Deck "{first.set}" is {dimensions(first.front.size)} mm: check that '
                f"{' and '.join(unknown)} can print that size before you order."
            )
        if blank := sum(card.copies for card in component.parts if not card.back):
            job.report.note(f'Deck "{first.set}" has {counted(blank, "card")} with a blank back.')
        check_safe_zones(job, component.parts)
    if own_size:
        job.report.note(
            f"{GAME_CRAFTER.name} has no product that we know to fit "
            f"{counted(len(own_size), 'other component')}; {ORDER} gives their own sizes."
        )


def produce(job: OutputJob, write: WriteFile) -> OutputSummary:
    found, pictures = components(job, ("rulebook",)), _ShopPictures()
    order: list[Sequence[object]] = []
    for component in found:
        if component.is_deck:
            order += _deck(component, pictures)
        else:
            order += _other_component(component, pictures, write)
        faces, path = component.faces(), f"pod/{component.stem}.pdf"
        pages = job.progress(_pages(faces), len(faces), path)
        write(path, pdf_parts(pages, title=component.name, language=job.context.language))
    if book := rulebook_pages(job, BLEED):
        stem = free_stem("rulebook", (component.stem for component in found))
        title = job.context.spoken(job.context.game.name)
        write(f"pod/{stem}.pdf", pdf_parts(book, title=title, language=job.context.language))
        order.append(_rulebook(book, stem, pictures))
    if lasered := sum(piece.make == "laser" for piece in job.selected):
        job.report.note(f"--only pod left out {counted(lasered, 'piece')} with make: laser.")
    if not order:
        return OutputSummary()
    pictures.write(job, write)
    write(ORDER, csv_file([_COLUMNS, *order]))
    what = counted(len(found) + bool(book), "component")
    lines = [("pod/", f"{what} for print shops, as PNG and as PDF")]
    return OutputSummary([*lines, (ORDER, "the products, files and quantities to order")])


def _format(shop: Shop, piece: DrawnPiece) -> _Format:
    face, product = piece.front, None
    if piece.traits.tabletop != "die" and not piece.construction:
        product = shop.product(_FAMILIES.get(piece.kind, "token"), face)
    width, height = face.size
    if product:
        wide = product.inches[0] > product.inches[1]
        turned = product.inches[0] != product.inches[1] and wide != (width > height)
    else:  # A card stands upright, but a hex lies on a flat side.
        turned = piece.traits.is_card and (width > height) != (contour(face) == "hex")
    size = Size(height, width) if turned else face.size
    return _Format(product, turned, shop.pixels(size, product))


def _deck(deck: Component, pictures: _ShopPictures) -> Iterator[Sequence[object]]:
    """Asks for a picture of each copy, and yields the deck's lines of the order."""
    faces, size = deck.faces(), dimensions(deck.parts[0].front.size)
    copies = [card for card in deck.parts for _ in range(card.copies)]
    shared, digits = len(set(map(id, faces[1::2]))) == 1, max(3, len(str(len(copies))))
    for shop in SHOPS:
        format, folder = _format(shop, deck.parts[0]), f"{shop.folder}/{deck.stem}/"
        if format.pixels[0] * format.pixels[1] > _MOST_PIXELS:
            continue
        if shared:
            pictures.add(f"pod/{folder}back.png", faces[1], format, is_back=True)
        for number, (card, back) in enumerate(zip(copies, faces[1::2], strict=True), 1):
            stem, paired = f"{number:0{digits}}-{file_stem(card.id)}", shop is GAME_CRAFTER
            name = f"{stem}[face].png" if paired else f"fronts/{stem}.png"
            pictures.add(f"pod/{folder}{name}", card.front, format)
            if not shared:
                name = f"{stem}[back].png" if paired else f"backs/{stem}.png"
                pictures.add(f"pod/{folder}{name}", back, format, is_back=True)
        product = format.product.name if format.product else _OWN_SIZE
        yield shop.name, product, deck.name, size, len(copies), folder
    yield "Any", _OWN_SIZE, deck.name, size, len(copies), f"{deck.stem}.pdf"


def _other_component(
    component: Component, pictures: _ShopPictures, write: WriteFile
) -> Iterator[Sequence[object]]:
    """Asks for the pictures of each part once, and yields a line of the order for each."""
    names = ["-".join(filter(None, (part.id, part.part))) for part in component.parts]
    stems = file_stems(names, ())
    for part, name in zip(component.parts, names, strict=True):
        format, files = _format(GAME_CRAFTER, part), []
        stem = f"{GAME_CRAFTER.folder}/{component.stem}/{stems[name]}"
        if format.pixels[0] * format.pixels[1] <= _MOST_PIXELS:
            for side, face in (("face", part.front), ("back", part.back)):
                if face:
                    files.append(f"{stem}[{side}].png")
                    pictures.add(f"pod/{files[-1]}", face, format, is_back=side == "back")
        if format.product:
            shop, product = GAME_CRAFTER.name, format.product.name
        else:
            shop, product = "Any", _OWN_SIZE
            files.append(f"{component.stem}.pdf")
            if part.front.outline or part.front.holes:
                files.append(f"{stem}[cut].svg")
                write(f"pod/{files[-1]}", _cut_file(part.front, format.pixels))
        label = f"{component.name}: {part_name(part)}" if part.set else part_name(part)
        yield shop, product, label, dimensions(part.front.size), part.copies, "; ".join(files)


def _rulebook(pages: Sequence[Page], stem: str, pictures: _ShopPictures) -> Sequence[object]:
    trim = pages[0].trim
    product = GAME_CRAFTER.product("book", Drawing(trim.size, ()))
    line = f"Rulebook, {len(pages)} pages", dimensions(trim.size), 1
    if not product or trim.width > trim.height or len(pages) > _LONGEST_BOOKLET:
        return "Any", _OWN_SIZE, *line, f"{stem}.pdf"
    format = _Format(product, False, GAME_CRAFTER.pixels(trim.size, product))
    folder = f"{GAME_CRAFTER.folder}/{stem}/"
    for number, page in enumerate(pages, 1):
        face = Drawing(trim.size, (Group(page.items, Matrix.translation(-trim.x, -trim.y)),))
        pictures.add(f"pod/{folder}{number:03}.png", face, format)
    return GAME_CRAFTER.name, product.name, *line, folder


def _cut_file(face: Drawing, pixels: tuple[int, int]) -> bytes:
    """Draws the cuts in red and the folds in blue, on a sheet of the size of the face's picture."""
    from punchboard.export.svg import write_svg

    lines = [(Path.joined((face.trim, *face.slits)), BLACK._replace(red=1.0))]
    lines.append((Path.joined(face.folds), BLACK._replace(blue=1.0)))
    area = window(face.size, pixels)
    shapes = tuple(Shape(path, None, Stroke(color, 0.1)) for path, color in lines)
    placed = Group(shapes, Matrix.translation(-area.x, -area.y))
    return write_svg(Drawing(area.size, (placed,)), paper=False)


def _area(
    face: Drawing, is_back: bool, turned: bool, sizes: tuple[tuple[int, int], ...]
) -> RasterArea:
    """Returns the face at true size, in the middle of an area that holds each of the `sizes`."""
    size = Size(face.size.height, face.size.width) if turned else face.size
    pixels = max(width for width, _ in sizes), max(height for _, height in sizes)
    area = window(size, pixels)
    bled = with_bleed(unmarked(face), 0.5 - min(area.x, area.y), square=True)
    turn = onto(face.box, Box(0, 0, *size), turned)
    if is_back and turned:
        # Turned the other way, a wide card's back has its top behind the front's top.
        turn = turn.then(Matrix.rotation(180, area.centre))
    return RasterArea((Group((bled,), turn),), area, pixels, False, DPI, sizes)


def _pages(faces: Sequence[Drawing]) -> Iterator[Page]:
    pages: dict[int, Page] = {}
    for face in faces:
        if id(face) not in pages:
            pages[id(face)] = bled_page(face, with_bleed(unmarked(face), BLEED, square=True), BLEED)
        yield pages[id(face)]
