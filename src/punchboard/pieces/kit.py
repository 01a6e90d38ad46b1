"""Draws every piece of a game."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from punchboard.diagnostics import Fault, LimitExceeded
from punchboard.drawing import Drawing, DrawnPiece
from punchboard.geometry import Size
from punchboard.model.pieces import Piece
from punchboard.pieces.cache import CachedDrawer, Face, FaceCache
from punchboard.pieces.context import DrawContext
from punchboard.pieces.designs import FaceDesigner
from punchboard.pieces.elements import ELEMENT_TYPES
from punchboard.pieces.faces import FaceDesign
from punchboard.pieces.kinds import KINDS, TRAITS
from punchboard.pieces.layout.compiler import LayoutCompiler
from punchboard.pieces.layout.references import check_around
from punchboard.pieces.layout.trials import SIZES
from punchboard.workers import Progress, no_progress

_MOST_AFTER_REFUSAL = 1000  # pieces; a small game still has all its faults found in one run

# A Preview is given all the pieces and a way to draw one, so that it can show a few of them early.
Preview = Callable[[DrawContext, Sequence[Piece], Callable[[Piece], DrawnPiece]], None]


def draw_pieces(
    context: DrawContext,
    progress: Progress = no_progress,
    cache: FaceCache | None = None,
    preview: Preview | None = None,
) -> list[DrawnPiece]:
    """Returns the pieces in the game's order, even those whose count is 0, and reports faults.

    Once a limit is passed in a big game, it raises LimitExceeded rather than go on.
    """
    pieces, report = list(context.game.pieces()), context.report
    drawer = _PieceDrawer(context, cache or FaceCache())
    drawn: list[DrawnPiece] = []
    drawer.find_sizes(piece for piece in pieces if piece.set)
    if preview:
        preview(context, pieces, drawer.draw)
    ahead = [piece for piece in pieces if piece.set] if cache is None else []  # a cache has most
    with drawer.drawing_ahead(ahead):
        for piece in progress(pieces, len(pieces), "Drawing"):
            drawn.append(drawer.draw(piece))
            if (refusal := report.refusal) and len(drawn) > _MOST_AFTER_REFUSAL:
                report.note("A limit is passed, so the rest of the game was not checked.")
                raise LimitExceeded(refusal.code, refusal.message, refusal.at)
    drawer.designer.check_spare_layouts()
    return drawn


class _PieceDrawer:
    def __init__(self, context: DrawContext, cache: FaceCache) -> None:
        compiler = LayoutCompiler(context, ELEMENT_TYPES)
        for id in context.game.layouts:  # so that no face is the one to report a layout's faults
            compiler.layout(id)
        if compiler.trial_names:
            check_around([compiler.layout(id) for id in context.game.layouts], context)
        self.designer = FaceDesigner(compiler, TRAITS)
        self._context, self._faces = context, CachedDrawer(compiler, cache)
        self._refused: dict[FaceDesign, Drawing] = {}

    def drawing_ahead(self, pieces: Iterable[Piece]) -> AbstractContextManager[None]:
        """Has the faces of the pieces drawn on every core, for the block to take."""
        return self._faces.drawing_ahead(self._wanted_faces(pieces))

    def find_sizes(self, pieces: Iterable[Piece]) -> None:
        if SIZES in self.designer.compiler.trial_names:
            self._faces.find_sizes(self._wanted_faces(pieces))

    def _wanted_faces(self, pieces: Iterable[Piece]) -> list[Face]:
        """Finds out which faces the pieces will ask for."""
        faces: list[Face] = []
        blank = Drawing(Size(0, 0), ())

        def ask(piece: Piece, design: FaceDesign) -> Drawing:
            faces.append((piece, design))
            return blank

        for piece in pieces:
            try:
                KINDS[piece.kind].draw(piece, self.designer, ask)
            except Fault:  # which `draw` reports
                continue
        return faces

    def draw(self, piece: Piece) -> DrawnPiece:
        kind, shape = KINDS[piece.kind], self.designer.shape(piece)
        built = None
        try:
            if built := kind.construct(piece, self.designer, self._face):
                front, back = built.flat, built.back
            else:
                front, back = kind.draw(piece, self.designer, self._face)
        except Fault as fault:
            self._context.report.fault(fault)
            front, back = Drawing(shape.size, (), shape.path, shape.holes), None
        drawn = DrawnPiece(
            kind.traits,
            piece.set,
            piece.id,
            self._context.spoken(piece.name, piece),
            piece.count,
            front,
            back,
            piece.at,
            kind.is_printed(piece),
            kind.anchors(piece, shape),
            make=piece.make,
            stock=piece.stock.standard or self._context.spoken(piece.stock.words),
            construction=built,
        )
        if "field" in self.designer.compiler.kinds_used and not built:
            from punchboard.drawing.forms import form_fields

            drawn = drawn._replace(form_fields=form_fields(front, back))
        return kind.finished(piece, drawn, self._context)

    def _face(self, piece: Piece, design: FaceDesign) -> Drawing:
        """A design that has passed a limit on one piece is not tried on the others."""
        if design in self._refused:
            return self._refused[design]
        drawing, recording = self._faces.draw(piece, design)
        if recording.diagnostics or recording.notes:
            report = self._context.report
            labelled = [replace(found, piece=piece.label) for found in recording.diagnostics]
            report.replay(replace(recording, diagnostics=labelled))
            if report.refusal and not drawing.items:
                self._refused[design] = drawing
        return drawing
