"""Breaks the text into pages: it fills and balances the columns, and floats figures past gaps.

A page is a stack of tiers. A tier is one wide run, or else two columns of runs side by side.
Each page is tried at several heights, and the book takes the breaks that look best as a whole.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_LEAST_FILL = 0.72  # of the text's height, which brings it two thirds of the way down the page
_HEIGHTS = 1.03, 1.0, 0.97, 0.93, 0.87, 0.8, _LEAST_FILL + 0.03  # at which each page is tried
_MOST_SQUEEZED = 0.3  # of the gaps between tiers, on a page that is a little too long
_MOST_DRAFTS = 6
_MOST_SHRUNK, _MOST_PRESSED = 0.75, 0.4  # of a figure that nearly fits, and one on a short page
_UNDER_HEADING = 18.0  # mm that must be free below a chapter's heading
_STUB = 0.125  # of the text's height: less of a chapter looks stranded at the top of a page
_LEAST_OPENING = 28.8  # mm of a chapter that should follow its heading at the foot of a page
_FLOAT_COST = 4.0  # mm by which moving a figure must improve the balance of two columns


class BandRun(NamedTuple):
    """A BandRun is all that page breaks need to know of some bands that stay together."""

    number: int
    height: float
    gap: float
    opening: float  # what it takes in place of its gap at the top of a column: a table's header
    wide: bool
    floats: bool
    keep: bool
    opens_page: bool
    opens_chapter: bool
    figure: float  # the height of the figure that ends it, if that can shrink
    shrunk_by: float = 0.0


Column = list[BandRun]
Tier = list[Column]
Tiers = list[Tier]


class _Draft(NamedTuple):
    cost: float
    pages: tuple[Tiers, ...]
    waiting: deque[BandRun]


@lru_cache(maxsize=4)  # new page numbers in the text seldom change any height
def page_breaks(runs: tuple[BandRun, ...], height: float, ends_book: bool) -> tuple[Tiers, ...]:
    """Returns the pages. The last of them may be short if it `ends_book`."""
    drafts, finished = [_Draft(0.0, (), deque(runs))], []
    starts = [0.0, *accumulate(run.height / (1 if run.wide else 2) for run in runs)]
    while drafts:
        # Drafts that have come about as far compete, so that some behind the others stay in.
        best: dict[int, _Draft] = {}
        for draft in drafts:
            if not draft.waiting:
                finished.append(draft)
                continue
            for longer in _continued(draft, height, ends_book):
                reach = int(starts[-1 - len(longer.waiting)] / 16) if longer.waiting else -1
                if reach not in best or longer.cost < best[reach].cost:
                    best[reach] = longer
        drafts = sorted(best.values(), key=lambda draft: draft.cost)[:_MOST_DRAFTS]
    return min(finished, key=lambda draft: draft.cost).pages


def _continued(draft: _Draft, height: float, ends_book: bool) -> Iterator[_Draft]:
    used = 2 * height
    for share in _HEIGHTS:
        if share * height < used:
            waiting = draft.waiting.copy()
            page = _next_page(waiting, share * height, _LEAST_FILL * height)
            if not page:
                yield draft._replace(waiting=waiting)
                return
            gaps = sum(tier[0][0].gap for tier in page[1:])
            used = gaps + sum(map(_tier_height, page))
            if share > 1 and used - _MOST_SQUEEZED * gaps > height:
                used = 2 * height
                continue
            cost = _cost(page, height if ends_book and not waiting else used, height)
            cost += 25 * max(0.0, used - height)
            cost += _cost_of_break(page, waiting[0], max(0.0, height - used)) if waiting else 0.0
            yield _Draft(draft.cost + cost, (*draft.pages, page), waiting)


def _cost(page: Tiers, used: float, height: float) -> float:
    """Says how bad a page looks, whatever follows it."""
    cost = 400.0
    if (lacking := _LEAST_FILL * height - used) > 0:
        cost += 5000 + 50 * lacking + 0.2 * lacking**2
    above = 0.0
    for tier in page:
        first, tallest = tier[0][0], _tier_height(tier)
        cost += 5 * first.shrunk_by + 400 * (first.opens_chapter and 0 < above < _STUB * height)
        if not first.wide:
            cost += 0.15 * (tallest - min(map(_column_height, tier))) ** 2
            cost += 300 * (not tier[1])
        above += tallest
    return cost


def _cost_of_break(page: Tiers, following: BandRun, empty: float) -> float:
    """A page is best ended with a chapter, and worst with a figure left for the next chapter.

    An `empty` foot is natural after a chapter, odd within one, and a mistake within a paragraph.
    """
    if following.opens_chapter:
        return 0.04 * empty**2
    cost, below = 130 + (0.3 if following.gap else 1.0) * empty**2, 0.0
    for tier in reversed(page):
        if tier[0][0].opens_chapter:
            leaves_figure = tier[0][0].number > following.number
            return cost + 300 * (below < _LEAST_OPENING) + 900 * leaves_figure
        below += _tier_height(tier)
    return cost


def _next_page(waiting: deque[BandRun], height: float, least: float) -> Tiers:
    """Takes the runs of one page from those that wait."""
    page: Tiers = []
    text: Column = []  # runs for the columns of the next tier
    put_off: Column = []  # wide floats for the top of the next page
    used = length = 0.0

    def columns() -> tuple[Tier, Column, float]:
        """Returns the tier of the text that fits, the rest of it, and the height then used."""
        top = used + text[0].gap if page and text else used
        tier, rest = _filled(text, height - top, forced=not page)
        return tier, rest, top + _tier_height(tier) if tier else used

    while waiting and length < 3 * height:
        run = waiting[0]
        if not run.wide:
            text.append(waiting.popleft())
            length += run.height
            continue
        tier, rest, bottom = columns()
        if rest or (put_off and (run.opens_page or (run.opens_chapter and bottom > least))):
            break
        waiting.popleft()
        if run.opens_page:
            break
        above, below = run.gap if page or tier else run.opening, 0.0
        if run.keep and waiting:
            below = max(_UNDER_HEADING, waiting[0].gap + waiting[0].height)
        room = height - bottom - above - below
        lacking = max(0.0, run.height - room)
        fits = lacking <= run.figure * (1 - _MOST_SHRUNK)
        if not fits and bottom < least and not (run.floats and _text_follows(waiting, room)):
            fits = lacking <= run.figure * (1 - _MOST_PRESSED)
        if (fits and not (run.floats and put_off)) or not (page or tier):
            if fits and lacking:
                run = run._replace(height=room, shrunk_by=lacking)
            page += [tier, [[run]]] if tier else [[[run]]]
            text, used, length = [], bottom + above + run.height, 0.0
        elif run.floats and len(put_off) < 3:
            put_off.append(run)
        else:
            waiting.appendleft(run)
            break
    tier, rest, _ = columns()
    waiting.extendleft(reversed(put_off + rest))
    return [*page, tier] if tier else page


def _text_follows(waiting: deque[BandRun], room: float) -> bool:
    """Tells whether enough text comes before the next figure or break to fill half of a room."""
    for run in waiting:
        if room <= 0 or (run.floats and run.wide) or run.opens_page:
            break
        room -= (run.gap + run.height) * (2 if run.wide else 1)
    return room <= 0


def _filled(text: Column, room: float, *, forced: bool) -> tuple[Tier, Column]:
    """Fills two columns and balances them. Returns them, and the runs that are left over."""
    if not text:
        return [], text
    tier: Tier = []
    rest = text
    for _ in range(2):
        column: Column = []
        put_off: Column = []
        used, taken = 0.0, 0
        for run in rest:
            needs = used + (run.gap if column else run.opening) + run.height
            if (needs <= room and not (run.floats and put_off)) or (forced and not column):
                column.append(run)
                used = needs
            elif run.floats and len(put_off) < 2:
                put_off.append(run)
            else:
                break
            taken += 1
        tier.append(column)
        rest = put_off + rest[taken:]
    if not tier[0]:
        return [], text
    return min(_balanced(sorted(tier[0] + tier[1])), tier, key=_tier_height), rest


def _balanced(runs: Column) -> Tier:
    """Parts the runs where the taller column is least. One float may move to the second's top."""
    ends = [0.0, *accumulate([run.gap + run.height for run in runs])]

    def partings() -> Iterator[tuple[float, int, int]]:
        yield ends[-1] - runs[0].gap, len(runs), -1
        last_float = -1
        for cut, run in enumerate(runs[1:], 1):
            first, second = ends[cut] - runs[0].gap, ends[-1] - ends[cut]
            # The first column is better the longer one, and a table is better whole.
            yield max(first, second - run.gap + run.opening + 1.5) + run.opening, cut, -1
            if last_float >= 0 and not run.opening:
                moved = runs[last_float]
                taller = max(first - moved.gap - moved.height, second + moved.height + 3.0)
                yield taller + _FLOAT_COST + 0.1 * (cut - last_float), cut, last_float
            last_float = cut if run.floats else last_float

    _, cut, moved = min(partings())
    if moved < 0:
        return [runs[:cut], runs[cut:]]
    return [runs[:moved] + runs[moved + 1 : cut], [runs[moved], *runs[cut:]]]


def _column_height(column: Column) -> float:
    if not column:
        return 0.0
    opening = 0.0 if column[0].wide else column[0].opening
    return sum([run.gap + run.height for run in column]) - column[0].gap + opening


def _tier_height(tier: Tier) -> float:
    return max(map(_column_height, tier))
