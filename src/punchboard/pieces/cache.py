"""Keeps drawn faces by their content, within a build and from one save to the next."""

from collections.abc import Generator, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain

from punchboard.diagnostics import Fault
from punchboard.folder import file_stamp
from punchboard.model.pieces import Piece
from punchboard.pieces.faces import DrawnFace, FaceDesign, draw_face
from punchboard.pieces.layout.compiler import LayoutCompiler
from punchboard.pieces.layout.element import Layout, Scope
from punchboard.pieces.layout.keys import SourceKey, scope_key, value_key
from punchboard.pieces.layout.references import layouts_reached
from punchboard.pieces.layout.renderer import ElementCache
from punchboard.pieces.layout.trials import SIZES, TRIAL, smallest_sizes
from punchboard.workers import batched, parallel_map

Faces = dict[Hashable, DrawnFace]  # those of one design, by the values that it reads from a piece
Face = tuple[Piece, FaceDesign]
_WantedFace = tuple[Face, Scope, Faces, Hashable]  # with where it is to be kept, and its key

_BATCH = 64  # faces that another core draws and sends at a time
_MANY_FACES = 256  # With fewer, more processes cost more time than they save.


class FaceCache:
    """A FaceCache may outlive a build. It keeps what each language's last build used."""

    def __init__(self) -> None:
        self.languages: dict[str, dict[Hashable, Faces]] = {}  # by each design's content
        self.faces_drawn = 0  # by the last build, as against those that it found here

    @contextmanager
    def kept_if_stopped(self) -> Iterator[None]:
        """Surrounds a build. If it is cut short, the faces that it did not reach are kept too."""
        earlier = dict(self.languages)
        try:
            yield
        except BaseException:
            for language, designs in earlier.items():
                now = self.languages[language]
                now |= {key: faces | now.get(key, {}) for key, faces in designs.items()}
            raise


class CachedDrawer:
    """A CachedDrawer draws the faces of one build, and takes all that it can from a cache."""

    def __init__(self, compiler: LayoutCompiler, cache: FaceCache) -> None:
        self._compiler, self._cache = compiler, cache
        language = compiler.context.language
        self._earlier = cache.languages.get(language, {})
        self._now = cache.languages[language] = {}
        self._designs: dict[FaceDesign, tuple[list[str], Faces, Faces]] = {}
        self._layouts: dict[Layout, Hashable] = {}
        self._elements = ElementCache()
        self._awaited: set[Face] = set()
        self._ahead: Iterator[tuple[Face, DrawnFace]] = iter(())  # gives the awaited faces in turn
        self._sizes: dict[str | None, object] = {}  # by set, the value of the name SIZES
        cache.faces_drawn = 0

    def find_sizes(self, faces: Iterable[Face]) -> None:
        """Tries the faces of each set, to find the size of each text that has `same_size`."""
        by_set: dict[str | None, list[Face]] = {}
        for piece, design in faces:
            if piece.count and self._compiler.needs_trial(design.layout, SIZES):
                by_set.setdefault(piece.set, []).append((piece, design))
        for id, members in by_set.items():
            self._sizes[id], tried = TRIAL, []
            for member in members:
                tried.append(face := self.draw(*member))
                if face.recording.has_errors:  # each further face might take as long to be refused
                    break
            self._sizes[id] = smallest_sizes(face.drawing for face in tried)

    def scope(self, piece: Piece, design: FaceDesign) -> Scope:
        scope = design.scope(piece, self._compiler.context)
        if self._sizes:
            scope[SIZES] = self._sizes.get(piece.set)
        return scope

    def draw(self, piece: Piece, design: FaceDesign) -> DrawnFace:
        if (asked := (piece, design)) in self._awaited:
            self._awaited.remove(asked)
            for made, drawn in self._ahead:
                if made == asked:
                    return drawn
        names, now, earlier = self._faces_of(design)
        scope = self.scope(piece, design)
        key = scope_key(scope, names)
        if face := now.get(key):
            return face
        face = earlier.get(key)
        if not face or any(file_stamp(path) != was for path, was in face.recording.files.items()):
            face = draw_face(design, scope, self._compiler, self._elements)
            self._cache.faces_drawn += 1
        if not face.recording.diagnostics:  # a diagnostic names its piece, so it serves no other
            now[key] = face
        return face

    @contextmanager
    def drawing_ahead(self, faces: Iterable[Face]) -> Iterator[None]:
        """Has every core draw the faces that differ, while the block asks `draw` for them."""
        distinct = dict[tuple[int, Hashable], _WantedFace]()
        for face in faces:
            piece, design = face
            names, now, _ = self._faces_of(design)
            scope = self.scope(piece, design)
            key = scope_key(scope, names)
            distinct.setdefault((id(now), key), (face, scope, now, key))
        self._awaited = {face for face, _, _, _ in distinct.values()}
        with closing(self._on_every_core(list(distinct.values()))) as self._ahead:
            yield

    def _on_every_core(self, wanted: list[_WantedFace]) -> Generator[tuple[Face, DrawnFace]]:
        """Stops at the first error, since each further face might take as long to be refused."""
        batches = batched(wanted, _BATCH)
        many = len(wanted) >= _MANY_FACES
        with parallel_map(self._draw_batch, batches, worthwhile=many, sharing=True) as made:
            for (face, _, now, key), drawn in zip(wanted, chain.from_iterable(made), strict=False):
                if not drawn.recording.diagnostics:
                    now[key] = drawn
                yield face, drawn
                if drawn.recording.diagnostics and drawn.recording.has_errors:
                    break

    def _draw_batch(self, faces: Iterable[_WantedFace]) -> list[DrawnFace]:
        drawn = []
        for (_, design), scope, _, _ in faces:
            drawn.append(face := draw_face(design, scope, self._compiler, self._elements))
            if face.recording.diagnostics and face.recording.has_errors:
                break
        return drawn

    def _faces_of(self, design: FaceDesign) -> tuple[list[str], Faces, Faces]:
        """Returns the names that a design reads, and its faces of this build and of the last."""
        if design not in self._designs:
            content = self._design_key(design)
            names = [name for name in design.layout.names if name not in ("game", "rules")]
            faces = self._now.setdefault(content, {}), self._earlier.get(content, {})
            self._designs[design] = names, *faces
        return self._designs[design]

    def _design_key(self, design: FaceDesign) -> Hashable:
        context, surface = self._compiler.context, design.surface
        game = context.game
        try:
            if design.layout not in self._layouts:
                self._layouts[design.layout] = self._layout_key(design.layout)
            values = [design.given, design.arguments]
            values += [space.values for space in (surface.spaces or {}).values()]
            return (
                self._layouts[design.layout],
                repr((surface, design.file, game.languages, game.colors, game.icons, game.fonts)),
                repr(game.styles),
                context.font_files,
                *map(value_key, values),
            )
        except Fault:  # a value is in error, which drawing it will report
            return object()

    def _layout_key(self, layout: Layout) -> Hashable:
        """Keys a layout by its YAML, places included, and by what it reads from the whole game."""
        layouts = layouts_reached(layout, self._compiler)
        evaluator = self._compiler.context.evaluator
        expressions = (expression for each in layouts for expression in each.expressions)
        values = (
            value for expression in expressions for value in evaluator.game_values(expression)
        )
        sources = tuple((each.id, SourceKey(each.source)) for each in layouts)
        return sources, *map(value_key, values)
