"""Makes `press/`: a manufacturer's package of PDF/X files, with a specification sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from punchboard.diagnostics import Fault
from punchboard.diagnostics.formats import counted
from punchboard.drawing import Drawing, DrawnPiece, Group, Item
from punchboard.export.pdf.die_lines import CREASE, CUT
from punchboard.export.press.pdfx import STANDARDS, PressFile, PressPage
from punchboard.export.press.separation import Separator
from punchboard.geometry import Box, Matrix, Path, Size
from punchboard.model.pieces import STOCK_THICKNESS
from punchboard.paper.bleed import bled_page, with_bleed
from punchboard.paper.labels import LABEL, plain
from punchboard.paper.punchboards import MARGIN, Punchboard, fits_punchboard, punchboards
from punchboard.paper.specification import HEADINGS, SpecificationRow, specification_pages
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
    supplied_pieces,
    unmarked,
)
from punchboard.pipeline.outputs.game_text import label_writer
from punchboard.pipeline.outputs.press_colors import check_colors, read_profile
from punchboard.units import decimal, dimensions

_SMALLEST = 8.0  # mm; manufacturers say that they cannot punch a smaller piece


def check(job: OutputJob) -> None:
    try:
        separator = job.prepared["separator"] = read_profile(job.options)
    except Fault as fault:
        job.report.fault(fault)
        return
    if job.options.pdfx == "1a" and separator.version >= 4:
        job.report.note("The profile is of ICC version 4, and PDF/X-1a allows only version 2.")
    parts = [part for component in components(job, ()) for part in component.parts]
    check_colors(parts, separator, job.report)
    check_safe_zones(job, (part for part in parts if part.traits.is_card))
    size = Size(*job.options.punchboard)
    for part in filter(_is_punched, parts):
        if not fits_punchboard(part, size):
            job.report.note(
                f'"{part.name}" does not fit a punchboard of {dimensions(size)} mm, so it has a '
                "file of its own. --punchboard sets another size."
            )
        elif min(part.front.size) < _SMALLEST and not part.construction:
            job.report.warning(
                "too-small-to-punch",
                f'"{part.name}" is {dimensions(part.front.size)} mm, which is too small to punch',
                part.at,
                hint=f"make it {_SMALLEST:g} mm or more each way, or ask your manufacturer",
                subject=part.key,
            )


def produce(job: OutputJob, write: WriteFile) -> OutputSummary:
    found = components(job, ("rulebook", "specification"))
    package = _Package(job, job.prepared["separator"], write, [it.stem for it in found])
    size, punched = Size(*job.options.punchboard), dict[str, list[DrawnPiece]]()
    for component in found:
        if all(_is_punched(part) and fits_punchboard(part, size) for part in component.parts):
            for part in component.parts:
                punched.setdefault(package.stock(part), []).append(part)
        else:
            package.add_component(component)
    boards = [
        (stock, board)
        for stock, parts in punched.items()
        for board in punchboards(parts, size, package.bleed)
    ]
    for number, (stock, board) in enumerate(job.progress(boards, len(boards), "Punchboards"), 1):
        package.add_punchboard(board, number, stock)
    package.add_rulebook()
    if not package.rows:
        return OutputSummary()
    files = counted(len({row.file for row in package.rows}), "file")
    specification = package.add_specification()
    standard = f"{STANDARDS[job.options.pdfx]}, at most {job.options.ink_limit}% of ink"
    lines = [("press/", f"{files} as {standard}")]
    return OutputSummary([*lines, (specification, "the components, for a manufacturer to quote")])


def _is_punched(part: DrawnPiece) -> bool:
    """Tokens, tiles, templates, dials and standees are. Boards, boxes and nets are not."""
    traits = part.traits
    if traits.listed_alone or traits.creased or part.front.folds:
        return False
    return part.stock == "cardboard" or traits.stock != "card"


class _Package:
    """A _Package writes the files, and keeps a row of the specification for what each holds."""

    def __init__(
        self, job: OutputJob, separator: Separator, write: WriteFile, stems: Sequence[str]
    ) -> None:
        self.rows: list[SpecificationRow] = []
        self.bleed = max(BLEED, job.options.bleed)
        self._job, self._separator, self._write, self._stems = job, separator, write, stems
        game = job.context.game
        self._name, self._labels = job.context.spoken(game.name), label_writer(job.context)
        self._stocks = {(piece.set, piece.id): piece.stock for piece in game.pieces()}

    def stock(self, part: DrawnPiece) -> str:
        if part.traits.tabletop == "die":
            return part.stock or "die, with printed faces"
        usual = "card" if part.front.folds else part.traits.stock
        stated, built = self._stocks[part.set, part.id], part.construction
        if built and not part.stock:
            usual = min(STOCK_THICKNESS, key=lambda it: abs(STOCK_THICKNESS[it] - built.thickness))
        thickness = built.thickness if built else stated.thickness
        thickness = thickness or STOCK_THICKNESS.get(part.stock or usual)
        return (part.stock or usual) + (f", {decimal(thickness)} mm" if thickness else "")

    def add_component(self, component: Component) -> None:
        file, faces, bleed = self._file(), component.faces(), self.bleed
        if component.is_deck and self._job.options.backs_first:
            faces = [faces[number ^ 1] for number in range(len(faces))]
        pages: dict[int, PressPage] = {}
        for face in self._job.progress(faces, len(faces), f"press/{component.stem}.pdf"):
            if id(face) not in pages:
                art = with_bleed(unmarked(face), bleed, square=not face.folds)
                # A shop that cuts cards with its own die would print a line that it did not expect.
                lines = () if component.is_deck else _die_lines(face, bleed)
                pages[id(face)] = PressPage(bled_page(face, file.prepared(art), bleed), lines)
        name = f"{component.stem}.pdf"
        self._save(name, file, (pages[id(face)] for face in faces), component.name)
        fronts = [part.front for part in component.parts[: 1 if component.is_deck else None]]
        empty = (bled_page(face, Group(()), bleed) for face in fronts)
        dies = [PressPage(p, _die_lines(f, bleed)) for p, f in zip(empty, fronts, strict=True)]
        if is_cut := any(page.die_lines for page in dies):
            self._save(f"dielines/{name}", self._file(), dies, f"{component.name}: die lines")
        self.rows += self._component_rows(component, name, is_cut)

    def _component_rows(
        self, component: Component, file: str, is_cut: bool
    ) -> Iterator[SpecificationRow]:
        parts, first = component.parts, component.parts[0]
        sides = 2 if any(part.back for part in parts) else 1
        size, stock = dimensions(first.front.size), self.stock(first)
        row = SpecificationRow(component.name, 0, size, stock, _colors(sides == 2), file)
        cut = f" Cut to dielines/{file}." if is_cut else ""
        if component.is_deck:
            order = "back, then front" if self._job.options.backs_first else "front, then back"
            notes = f"Cards, {len(parts)} different. Every copy has two pages: {order}.{cut}"
            yield row._replace(quantity=sum(part.copies for part in parts), notes=notes)
        elif first.traits.tabletop == "die":
            notes = f"A die with {counted(len(parts), 'face')}, one to a page.{cut}"
            yield row._replace(quantity=first.copies, notes=notes)
        else:
            for number, part in enumerate(parts):
                page = number * sides + 1
                notes = f"Pages {page} and {page + 1}." if sides == 2 else f"Page {page}."
                if built := part.construction:
                    notes += f" Assembled, it is {dimensions(built.size)} mm."
                size, stock = dimensions(part.front.size), self.stock(part)
                name, colors = part_name(part), _colors(bool(part.back))
                yield SpecificationRow(name, part.copies, size, stock, colors, file, notes + cut)

    def add_punchboard(self, board: Punchboard, number: int, stock: str) -> None:
        file, bleed, title = self._file(), self.bleed, f"Punchboard {number}"
        name = f"{free_stem(f'punchboard-{number}', self._stems)}.pdf"
        arts: dict[int, Group] = {}

        def placed(faces: Iterable[tuple[Drawing, Matrix]]) -> Iterator[Item]:
            for face, matrix in faces:
                if id(face) not in arts:
                    art = file.prepared(with_bleed(unmarked(face), bleed))
                    arts[id(face)] = art._replace(shared=True)
                yield Group((arts[id(face)],), matrix)

        def page(items: Iterable[Item], cuts: Path) -> PressPage:
            sheet = bled_page(Drawing(board.size, ()), Group(tuple(items)), bleed)
            return PressPage(sheet, ((CUT, cuts.transformed(Matrix.translation(bleed, bleed))),))

        width, height = board.size
        foot = Box(MARGIN, height - 6.5, width - 2 * MARGIN, 3.5)
        caption = plain(f"{self._name} · {number}", 60)
        words = self._labels.write(caption, foot, LABEL._replace(size=7))
        label = file.prepared(Group(words, clip=Path.rect(foot.grown(1.0))))
        cuts, backs = board.cuts, list(placed(board.backs()))
        pages = [page((*placed(board.fronts()), label), cuts)]
        if backs:
            pages.append(page(backs, cuts.transformed(Matrix.mirroring(width))))
        self._save(name, file, pages, title)
        self._save(f"dielines/{name}", self._file(), [page((), cuts)], f"{title}: die lines")
        notes = f"{counted(len(board.pieces), 'piece')} on each. Cut to dielines/{name}."
        notes += " Page 2 is the back, turned from left to right." if backs else ""
        size, colors = dimensions(board.size), _colors(bool(backs))
        self.rows.append(SpecificationRow(title, board.copies, size, stock, colors, name, notes))
        sets = self._job.context.game.sets
        named = (
            part._replace(name=self._job.context.spoken(sets[part.set].name)) if part.set else part
            for part, _ in board.pieces
        )
        held = Counter((part_name(part), dimensions(part.front.size)) for part in named)
        self.rows += (
            SpecificationRow(what, count * board.copies, size, file=name, notes=f"On {title}.")
            for (what, size), count in held.items()
        )

    def add_rulebook(self) -> None:
        if pages := rulebook_pages(self._job, self.bleed):
            file, name = self._file(), f"{free_stem('rulebook', self._stems)}.pdf"
            self._save(name, file, map(file.whole_page, pages), "Rulebook")
            size = dimensions(pages[0].trim.size)
            notes = f"{len(pages)} single pages with the cover, in reading order, to be stapled."
            self.rows.append(SpecificationRow("Rulebook", 1, size, "paper", "4/4", name, notes))

    def add_specification(self) -> str:
        """Writes the sheet, and returns its path."""
        job, options, rows = self._job, self._job.options, list(self.rows)
        unprinted = [(piece, "Laser-cut.") for piece in job.selected if piece.make == "laser"]
        unprinted += ((piece, "A standard part.") for piece in supplied_pieces(job))
        for piece, why in unprinted:
            sides = piece.construction.size if piece.construction else piece.front.size
            size, notes = dimensions(sides), f"{why} It is not printed."
            rows.append(SpecificationRow(piece.name, piece.copies, size, piece.stock, notes=notes))
        game = job.context.game
        author, _ = game.credits(job.context.language)
        facts = [
            " · ".join(filter(None, (author, game.version, "Counts are for one game."))),
            f"{STANDARDS[options.pdfx]} in CMYK, for {self._separator.description}, with at most "
            f"{options.ink_limit}% of ink. The bleed is {decimal(self.bleed, 1)} mm.",
            f'The spot colours "{CUT}" and "{CREASE}" overprint, and are not to be printed.',
        ]
        file, stem = self._file(), free_stem("specification", self._stems)
        pages = specification_pages(f"{self._name}: specification", facts, rows, self._labels)
        self._save(f"{stem}.pdf", file, map(file.whole_page, pages), "Specification")
        self._write(f"press/{stem}.csv", csv_file([HEADINGS, *rows]))
        return f"press/{stem}.pdf"

    def _file(self) -> PressFile:
        return PressFile(self._separator, self._job.options.pdfx)

    def _save(self, name: str, file: PressFile, pages: Iterable[PressPage], title: str) -> None:
        parts = file.parts(pages, f"{self._name}: {title}", self._job.progress)
        self._write(f"press/{name}", parts)


def _die_lines(face: Drawing, bleed: float) -> tuple[tuple[str, Path], ...]:
    """Returns the cuts and creases on a face's own page. A plain rectangle is only trimmed."""
    if not (face.outline or face.holes or face.folds or face.slits):
        return ()
    lines = {CUT: (face.trim, *face.slits), CREASE: face.folds}
    move = Matrix.translation(bleed, bleed)
    return tuple((ink, Path.joined(it).transformed(move)) for ink, it in lines.items() if it)


def _colors(two_sided: bool) -> str:
    return "4/4" if two_sided else "4/0"
