"""Sets text in a box, on a curve, or line by line."""

import math
from collections.abc import Sequence
from dataclasses import replace

from punchboard import limits
from punchboard.diagnostics import Report
from punchboard.drawing import Font, IconSource, Origin
from punchboard.geometry import Box, Path, Size
from punchboard.model.game import Game
from punchboard.typeset import problems
from punchboard.typeset.bidi import has_right_to_left, reordered
from punchboard.typeset.fitting import (
    BODY,
    LineBreaker,
    break_lines,
    height_of,
    largest_fit,
    running_gap,
    widest,
)
from punchboard.typeset.fonts import FontLibrary
from punchboard.typeset.fragments import Fragment, Paragraph
from punchboard.typeset.markup import TextSpan, parse
from punchboard.typeset.paragraphs import ParagraphBuilder
from punchboard.typeset.placing import SHARES, bounds_of, items_of, links_of, place_lines, text_box
from punchboard.typeset.problems import TextPlace
from punchboard.typeset.style import FittedText, TextLine, TextStyle
from punchboard.typeset.stylesheet import StyleSheet
from punchboard.typeset.unicode import distinct_clusters
from punchboard.typeset.wrapping import WrappedLine, unbroken, wrap
from punchboard.units import PT

CUT_MARK = "[…]"


class Typesetter:
    """The Typesetter sets a game's text in one language.

    Every call reports all that is wrong with its text, however often that text was set before.
    In each, `at` is where the text was typed, and `subject` is the piece that it is on.
    """

    def __init__(self, game: Game, language: str, icons: IconSource, report: Report) -> None:
        self.styles = StyleSheet({}, {})  # the game's, once its colours and fonts are known
        self._fonts = FontLibrary(game, language, report)
        self._builder = ParagraphBuilder(self._fonts, icons, language)
        self._icons, self._report = icons, report
        self.right_to_left = self._builder.right_to_left  # of the language
        self.families = self._fonts.names

    def font(self, family: str, bold: bool = False, italic: bool = False) -> Font:
        return self._fonts.family(family).font(bold, italic)

    def missing(self, text: str) -> list[str]:
        """Returns the text's letters that no font has."""
        letters = TextSpan(" ".join(distinct_clusters(text)))
        fragments = (each for part in self._paragraphs([letters], TextStyle()) for each in part)
        missing = self._builder.substitutions.missing
        return [fragment.text for fragment in fragments if fragment.word in missing]

    def fit(
        self,
        markup: str,
        box: Box,
        style: TextStyle,
        origin: Origin | None = None,
        at: TextPlace = None,
        subject: str | None = None,
    ) -> FittedText:
        """Sets the text in the box. It shrinks if it must, and past its smallest size is cut."""
        paragraphs = self._checked(markup, style, at or (origin.at if origin else None), subject)
        if not paragraphs or style.size <= 0:
            return FittedText((), style.size, False, 0.0, 0.0)
        x, y, room, headroom = box
        breaker = self._breaker(paragraphs, style, box)
        lines, size, overflow = largest_fit(
            paragraphs, (room, headroom), style, self._cut_mark, breaker
        )
        may_turn = self.right_to_left or has_right_to_left(markup)
        if may_turn:
            lines = self._ordered(lines)
        em = size * PT
        width, height = widest(lines) * em, height_of(lines, style) * em
        spare = headroom - height
        top = y + spare * (SHARES[style.valign] if spare > 0 else 0.5)
        if style.obstacles:  # the lines have their places already
            top = y
        baseline = top + (BODY + paragraphs[0][0].shaper.font.cap_height) / 2 * em
        placed = place_lines(lines, x, baseline, room, em, style)
        if style.align == "justify" or may_turn:
            bounds = bounds_of(placed, em)
        else:
            bounds = text_box(placed, x + (room - width) * SHARES[style.align], width, em)
        items = items_of(placed, em, style.color, origin, bounds)
        return FittedText(items, size, overflow, bounds.width, height)

    def measure(self, markup: str, style: TextStyle, width: float | None = None) -> Size:
        """Returns the smallest box that holds the text unshrunk, within `width` if it can."""
        # A text past the limit is refused when it is set, since its place is known there.
        spans = self._spans(markup[: limits.TEXT_LENGTH.most], style, None)
        paragraphs = self._paragraphs(spans, style)
        if not paragraphs or style.size <= 0:
            return Size(0.0, 0.0)
        em = style.largest * PT
        breaker = self._breaker(paragraphs, style, None)
        lines = breaker(paragraphs, math.inf if width is None else width / em, style)
        longest, height = widest(lines), height_of(lines, style)
        # A tighter box hyphenates other words, and may take a line more.
        wraps = style.hyphenate and len(lines) > len(paragraphs)
        if width and wraps and height_of(breaker(paragraphs, longest, style), style) > height:
            longest = max(longest, width / em)
        return Size(longest * em, height * em)

    def curve(
        self,
        markup: str,
        path: Path,
        style: TextStyle,
        origin: Origin | None = None,
        at: TextPlace = None,
        subject: str | None = None,
        *,
        whole: bool = False,
    ) -> FittedText:
        """Fits one line to the path's length, with the middle of its capitals on the path.

        Each letter is a text of its own unless `whole`, which an outline or a pill implies.
        """
        from punchboard.typeset.curves import MeasuredPath, along_path, bent

        paragraphs = self._checked(markup, style, at or (origin.at if origin else None), subject)
        measured = MeasuredPath(path)
        if not paragraphs or style.size <= 0 or not measured.length:
            return FittedText((), style.size, bool(paragraphs), 0.0, 0.0)
        joined = self._one_line(paragraphs, style)
        room, style = Size(measured.length, math.inf), style._replace(wrap=False)
        lines, size, overflow = largest_fit([joined], room, style, self._cut_mark)
        line, em = self._ordered(lines)[0], size * PT
        paints = (fragment.shaper.style.paint for fragment in joined)
        whole = whole or any(paint.outline or paint.pill for paint in paints)
        items = (bent if whole else along_path)(line, measured, em, style, origin)
        return FittedText(items, size, overflow, line.width * em, BODY * em)

    def arch(
        self,
        markup: str,
        box: Box,
        degrees: float,
        style: TextStyle,
        origin: Origin | None = None,
        at: TextPlace = None,
        subject: str | None = None,
    ) -> FittedText:
        """Bends one line through an angle, upward if that is positive, and fits it in the box."""
        from punchboard.typeset.arches import fitted_arch

        paragraphs = self._checked(markup, style, at or (origin.at if origin else None), subject)
        if not paragraphs or style.size <= 0:
            return FittedText((), style.size, False, 0.0, 0.0)
        [line] = self._ordered([unbroken(self._one_line(paragraphs, style))])
        return fitted_arch(line, box, degrees, style, self._cut_mark(style), origin)

    def measure_arch(self, markup: str, degrees: float, style: TextStyle) -> Size:
        """Returns the smallest box that holds the arched text unshrunk."""
        from punchboard.typeset.arches import arch_size

        spans = self._spans(markup[: limits.TEXT_LENGTH.most], style, None)
        if not (paragraphs := self._paragraphs(spans, style)):
            return Size(0.0, 0.0)
        return arch_size(unbroken(self._one_line(paragraphs, style)), degrees, style.largest * PT)

    def lines(
        self,
        spans: Sequence[TextSpan],
        width: float,
        style: TextStyle,
        at: TextPlace = None,
        subject: str | None = None,
        short: tuple[int, float] = (0, 0.0),
    ) -> list[TextLine]:
        """Sets running text at its full size, to be stacked. A word wider than a line is broken.

        `short` says how many lines at the start are narrower, and by how many mm.
        """
        paragraphs = self._paragraphs(spans, style)
        self._check_letters(paragraphs, at, subject)
        em = style.size * PT
        room = width / em if style.wrap else math.inf
        leading, cap_height = style.line_height * em, self.font(style.font).cap_height * em
        lines, depth = [], -1.0
        gap = running_gap(room, style)
        narrowed = short[0], short[1] / em
        wrapped = wrap(paragraphs, room, gap, force=True, whole_last=True, short=narrowed)
        if self.right_to_left or any(has_right_to_left(span.text) for span in spans):
            wrapped = self._ordered(wrapped)
        for line in wrapped:
            height, depth = (line.depth - depth) * leading, line.depth
            baseline = height - (leading - cap_height) / 2
            own = width - short[1] if depth < short[0] else width
            placed = place_lines([replace(line, depth=0)], 0.0, baseline, own, em, style)
            bounds = bounds_of(placed, em)
            items = items_of(placed, em, style.color, None, bounds)
            links = tuple(links_of(placed, em))
            lines.append(TextLine(items, bounds.width, height, links))
        return lines

    def least_width(self, spans: Sequence[TextSpan], style: TextStyle) -> float:
        """Returns the narrowest width at which `lines` divides no word."""
        lines = wrap(self._paragraphs(spans, style), 0.0)
        return max((line.width for line in lines), default=0.0) * style.size * PT

    def _one_line(self, paragraphs: list[Paragraph], style: TextStyle) -> Paragraph:
        joined = list(paragraphs[0])
        for paragraph in filter(None, paragraphs[1:]):
            joined += *self._builder.shaper(style, TextSpan(""))[" "], *paragraph
        return joined

    def _breaker(
        self, paragraphs: list[Paragraph], style: TextStyle, box: Box | None
    ) -> LineBreaker:
        """Picks how the lines are broken. Most texts have lines of one width and one height."""
        is_uneven = self.styles.has_sizes and any(
            each.shaper.style.paint.scale != 1 for part in paragraphs for each in part
        )
        if not (is_uneven or style.bullet or style.rule or style.obstacles):
            return break_lines
        from punchboard.typeset.flow import TextFlow

        bullet = self._paragraphs(self._spans(style.bullet or "", style, None), style)
        shaper = self._builder.shaper(style, TextSpan("", color=style.rule))
        return TextFlow(box, bullet[0] if bullet else [], shaper)

    def _spans(self, markup: str, style: TextStyle, at: TextPlace) -> list[TextSpan]:
        if len(markup) > limits.TEXT_LENGTH.most:
            raise limits.TEXT_LENGTH.refusal(len(markup), problems.locate(at))
        if self.styles.formats or style.format:
            return self.styles.spans(markup, self._icons.names, style.format, style.keywords)
        return parse(markup, self._icons.names)

    def _paragraphs(self, spans: Sequence[TextSpan], style: TextStyle) -> list[Paragraph]:
        paragraphs = self._builder.paragraphs(spans, style)
        if self._builder.substitutions.faces:
            problems.report_other_fonts(paragraphs, self._builder.substitutions, self._report)
        return paragraphs

    def _checked(
        self, markup: str, style: TextStyle, at: TextPlace, subject: str | None
    ) -> list[Paragraph]:
        paragraphs = self._paragraphs(self._spans(markup, style, at), style)
        if ":" in markup:
            problems.report_near_icons(markup, self._icons.names, self._report, at, subject)
        self._check_letters(paragraphs, at, subject)
        return paragraphs

    def _check_letters(
        self, paragraphs: list[Paragraph], at: TextPlace, subject: str | None
    ) -> None:
        substitutions = self._builder.substitutions
        if substitutions.missing:
            problems.report_missing(paragraphs, substitutions, self._report, at, subject)

    def _ordered(self, lines: list[WrappedLine]) -> list[WrappedLine]:
        """Orders each line from left to right, and says at which margin it starts."""
        lines = list(map(reordered, lines))
        leftward = self.right_to_left or (lines and lines[0].paragraph[0].paragraph_level)
        for line in lines:
            line.from_right = bool(leftward or line.paragraph[0].paragraph_level)
        return lines

    def _cut_mark(self, style: TextStyle) -> Sequence[Fragment]:
        return self._builder.shaper(style._replace(bold=True), TextSpan(""))[CUT_MARK]
