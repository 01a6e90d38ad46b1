"""Gives wrapped lines their places, and turns them into the items of a drawing."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter

from punchboard.drawing import Color, Group, Item, Origin, Run, Shape, Text
from punchboard.geometry import Box, Matrix, Path
from punchboard.typeset.color_glyphs import color_word
from punchboard.typeset.fragments import (
    ICON_BEARING,
    ICON_HEIGHT,
    PILL_PADDING,
    Fragment,
    TextPaint,
)
from punchboard.typeset.style import TextStyle
from punchboard.typeset.wrapping import WrappedLine

# How much of the spare room goes before the text.
SHARES = {"start": 0.0, "left": 0.0, "justify": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5}
SHARES |= {"right": 1.0, "bottom": 1.0}

PILL_HEIGHT = 1.16  # em
_PILL_DROP = 0.04  # em: how far its middle lies below that of the capitals, to hold descenders

_DESCENDER = 0.21  # em
_STRIKE = 0.07  # em: the thickness of a line through the text
_UNDERLINE, _UNDERLINE_DEPTH, _DIVIDER = 0.06, 0.14, 0.06  # em
_SLANT = 0.2  # of a made-up italic
_THICKENING = 0.022  # em, to either side, of a made-up bold
_WIDEST_SPACE = 1.5  # em; a justified line that needs to add more to each space is left ragged

# Fragments set one straight after another, from the point (x, y) on their baseline.
PlacedRun = tuple[float, float, Sequence[Fragment]]
_new_run = partial(tuple.__new__, Run)  # twice as fast as calling Run
_kind: Callable[[Fragment], tuple[TextPaint, bool]] = attrgetter("shaper.style.paint", "picture")


def place_lines(
    lines: Sequence[WrappedLine], x: float, y: float, width: float, em: float, style: TextStyle
) -> list[PlacedRun]:
    """Aligns the lines in a column of this width, whose first baseline starts at (x, y)."""
    share, leading = SHARES[style.align], style.line_height * em
    shares = share, 1.0 if style.align == "start" else share
    justify = style.align == "justify"
    placed: list[PlacedRun] = []
    for line in lines:
        baseline = y + line.depth * leading
        if justify:
            for offset, fragments in _justified(line, width / em):
                placed.append((x + offset * em, baseline, fragments))
        else:
            left = x + (width - line.width * em) * shares[line.from_right]
            placed.append((left, baseline, line.fragments))
    return placed


def _justified(line: WrappedLine, room: float) -> Iterator[tuple[float, Sequence[Fragment]]]:
    """Yields the parts between the spaces that are widened, each with its offset in em."""
    inner = list(enumerate(line.fragments[:-1], 1))
    gaps = [i for i, fragment in inner if fragment.text[-1:] == " "]
    gaps = gaps or [i for i, fragment in inner if fragment.breaks]
    extra = (room - line.width) / len(gaps) if gaps and not line.last else 0.0
    if not 0 < extra <= _WIDEST_SPACE:
        gaps = []
    offset = room - line.width if line.from_right and not gaps else 0.0
    for start, end in zip([0, *gaps], [*gaps, len(line.fragments)], strict=True):
        yield offset, line.fragments[start:end]
        offset += _width(line.fragments[start:end]) + extra


def items_of(
    placed: Sequence[PlacedRun], em: float, color: Color, origin: Origin | None, box: Box
) -> tuple[Item, ...]:
    """Returns the items that draw the runs. `box` lies around them all."""
    runs = []
    for x, y, fragments in placed:
        words = []
        for fragment in fragments:
            if fragment.special:
                pills, outlines, letters = layers_of(placed, em, color, origin)
                return (*pills, *outlines, *letters)
            words.append(fragment.word)
        runs.append(_new_run((x, y, tuple(words))))
    return (Text(tuple(runs), em, color, box, origin),)


def layers_of(
    placed: Sequence[PlacedRun], em: float, color: Color, origin: Origin | None
) -> tuple[list[Item], list[Item], list[Item]]:
    """Returns the pills, the outlines and the letters, which are painted in that order."""
    # Letters stay in the order of reading, which is the order in which a PDF gives its text back.
    pills: list[Item] = []
    outlines: list[Item] = []
    letters: list[Item] = []
    has_pills = False
    for (paint, is_picture), group in groupby(_uniform_runs(placed, em), _run_kind):
        own, runs, size = paint.color or color, list(group), em * paint.scale
        items: list[Item] = []
        if is_picture:
            items += [
                _picture(each[0], x, y, size, own, origin)
                for x, y, each in runs
                if not each[0].blank
            ]
        elif paint.slanted:
            for run in runs:
                skew = Matrix(1.0, 0.0, -_SLANT, 1.0, _SLANT * run[1], 0.0)
                items.append(Group(_painted([run], paint, em, own, origin), skew))
        else:
            for part in [[run] for run in runs] if paint.pill else [runs]:  # each on its own pill
                items += _painted(part, paint, em, own, origin)
        if is_picture:
            items += [_divider(run, em, own, origin) for run in runs if run[2][0].rule]
            runs = [run for run in runs if not run[2][0].blank]
        if paint.struck:
            items += [Shape(_strike(run, em), own, origin=origin) for run in runs]
        if paint.underlined:
            items += [
                Shape(_underline(list(line), em), own, origin=origin)
                for _, line in groupby(runs, itemgetter(1))
            ]
        if paint.outline:
            from punchboard.typeset.outlines import outlines_of

            outlines += outlines_of(items, paint.outline, own, origin)
        letters += items
        has_pills = has_pills or paint.pill is not None
    if has_pills:
        pills.append(Group(tuple(_pills(placed, em, origin)), laser="none"))
    return pills, outlines, letters


def links_of(placed: Sequence[PlacedRun], em: float) -> Iterator[tuple[Box, Hashable]]:
    for run in _uniform_runs(placed, em):
        link = run[2][0].shaper.style.paint.link
        if link is not None:
            yield bounds_of([run], em), link


def bounds_of(placed: Sequence[PlacedRun], em: float) -> Box:
    """Returns the box around the runs, from the first capitals to the last descenders."""
    left = min([x for x, _, _ in placed])
    right = max([x + (_width(fragments) - fragments[-1].hang) * em for x, _, fragments in placed])
    return text_box(placed, left, right - left, em)


def text_box(placed: Sequence[PlacedRun], left: float, width: float, em: float) -> Box:
    """Returns the same as `bounds_of`, for a caller that knows the left edge and the width."""
    _, first_baseline, fragments = placed[0]
    top = first_baseline - fragments[0].shaper.font.cap_height * em
    return Box(left, top, width, placed[-1][1] + _DESCENDER * em - top)


def _width(fragments: Sequence[Fragment]) -> float:
    return sum([fragment.width for fragment in fragments])


def _run_kind(run: PlacedRun) -> tuple[TextPaint, bool]:
    return _kind(run[2][0])


def _uniform_runs(placed: Sequence[PlacedRun], em: float) -> Iterator[PlacedRun]:
    """Splits the runs until each is one picture, or words of one paint."""
    for x, y, fragments in placed:
        if fragments and not [each for each in fragments if each.special]:
            yield x, y, fragments
            continue
        for (_, is_picture), group in groupby(fragments, _kind):
            for part in [[icon] for icon in group] if is_picture else [list(group)]:
                yield x, y, part
                x += _width(part) * em


def _painted(
    runs: Sequence[PlacedRun], paint: TextPaint, em: float, color: Color, origin: Origin | None
) -> tuple[Item, ...]:
    box = bounds_of(runs, em)
    if paint.scale != 1:
        em *= paint.scale
        box = text_box(runs, box.x, box.width, em)
    words = tuple([_new_run((x, y, tuple([each.word for each in run]))) for x, y, run in runs])
    text = Text(words, em, color, box, origin, under=paint.outline)
    if not paint.thickened:
        return (text,)
    outlines = text.outlines()
    shifts = (Matrix.translation(side * _THICKENING * em, 0.0) for side in (-1, 1))
    # The copies lie over the text, or they would count as the ground that it is read against.
    return (text, *(Shape(outlines.transformed(shift), color) for shift in shifts))


def _strike(run: PlacedRun, em: float) -> Path:
    """Returns a line through the run, at a height that crosses both digits and small letters."""
    return _line_across([run], em, -0.44 * run[2][0].shaper.font.cap_height, _STRIKE)


def _underline(runs: Sequence[PlacedRun], em: float) -> Path:
    """Returns one line under all the parts of a justified line."""
    return _line_across(runs, em, _UNDERLINE_DEPTH, _UNDERLINE)


def _line_across(runs: Sequence[PlacedRun], em: float, depth: float, thickness: float) -> Path:
    """The line's middle lies `depth` below the baseline. Both measures are in the run's own em."""
    x, y, fragments = runs[0]
    size = em * fragments[0].shaper.style.paint.scale
    width = bounds_of(runs, em).width
    return Path.rect(Box(x, y + depth * size - thickness * size / 2, width, thickness * size))


def _divider(run: PlacedRun, em: float, color: Color, origin: Origin | None) -> Shape:
    return Shape(_line_across([run], em, -0.3, _DIVIDER), color, origin=origin)


def _pills(placed: Sequence[PlacedRun], em: float, origin: Origin | None) -> Iterator[Shape]:
    """Yields a pill for each run of words that has one, on each line that it reaches."""
    # The parts of a justified line are runs of their own, and may share a pill.
    for y, line in groupby(_uniform_runs(placed, em), itemgetter(1)):
        for color, group in groupby(line, lambda run: _run_kind(run)[0].pill):
            if color and (runs := [run for run in group if not run[2][0].blank]):
                size = em * max(_run_kind(run)[0].scale for run in runs)
                left, _, width, _ = bounds_of(runs, em)
                top = y - (runs[0][2][0].shaper.font.cap_height + PILL_HEIGHT) / 2 * size
                padding, height = PILL_PADDING * size, PILL_HEIGHT * size
                box = Box(left - padding, top + _PILL_DROP * size, width + 2 * padding, height)
                yield Shape(
                    Path.rect(box, 0.42 * min(box.size)),
                    color,
                    origin=origin and origin._replace(element=""),
                )


def _picture(
    fragment: Fragment, x: float, y: float, em: float, color: Color, origin: Origin | None
) -> Group:
    """Places an emoji, or an icon. That is centred on the capitals, as a round letter is."""
    if not fragment.icon:
        items = color_word(fragment.word, color)
        return Group(items, Matrix(em, 0.0, 0.0, em, x, y), shared=True, origin=origin)
    drawing = fragment.shaper.icons.icon(fragment.icon, color)
    scale = ICON_HEIGHT * em / drawing.size.height
    top = y - (fragment.shaper.font.cap_height + ICON_HEIGHT) / 2 * em
    matrix = Matrix(scale, 0.0, 0.0, scale, x + ICON_BEARING * em, top)
    named = origin and origin._replace(icon=fragment.icon)
    return Group(drawing.items, matrix, shared=True, origin=named)
