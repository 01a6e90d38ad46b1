"""Makes bands up into pages, at the breaks that `breaking` finds, and levels their columns."""

from collections.abc import Iterator, Sequence

from punchboard.rulebook.pdf.bands import Band, height_of, overlaid, stacked, unbroken_runs
from punchboard.rulebook.pdf.breaking import BandRun, Column, Tiers, page_breaks

_MOST_STRETCH = 0.8  # of a gap, to make columns end level
_BELOW_FLOAT = 3.0  # mm, since a float may land between any two lines

_Runs = Sequence[Sequence[Band]]


def made_up(
    bands: Sequence[Band], height: float, pitch: float | None, *, ends_book: bool
) -> list[Band]:
    """Returns one band for each page. `pitch` is from one column to the next, if there are two."""
    runs = unbroken_runs(bands, 0.9 * height)
    measured = tuple(_measured(runs, all_wide=pitch is None))
    pages = page_breaks(measured, height, ends_book)
    return [_assembled(page, runs, height, pitch or 0.0) for page in pages]


def _measured(runs: _Runs, *, all_wide: bool) -> Iterator[BandRun]:
    for number, bands in enumerate(runs):
        first, last, floats = bands[0], bands[-1], all(band.floats for band in bands)
        yield BandRun(
            number,
            height_of(bands) + _BELOW_FLOAT * floats,
            first.gap,
            opening=first.header.height if first.header else 0.0,
            wide=all_wide or first.wide,
            floats=floats,
            keep=last.keep,
            opens_page=first.opens_page,
            opens_chapter=first.opens_chapter,
            figure=last.height if last.shrunk else 0.0,
        )


def _assembled(page: Tiers, runs: _Runs, height: float, pitch: float) -> Band:
    tiers: list[Band] = []
    for tier in page:
        columns = [list(_bands(column, runs)) for column in tier if column]
        for column in columns:
            if column[0].header and not (tiers and tier[0][0].wide):
                column.insert(0, column[0].header)
        level = max(map(height_of, columns))
        placed = (stacked(_stretched(it, level)).moved(n * pitch) for n, it in enumerate(columns))
        tiers.append(overlaid(list(placed))._replace(gap=tier[0][0].gap))
    return stacked(_stretched(tiers, height, partly=True))


def _bands(column: Column, runs: _Runs) -> Iterator[Band]:
    for run in column:
        *before, last = runs[run.number]
        if run.shrunk_by and last.shrunk:
            last = last.shrunk(last.height - run.shrunk_by)._replace(gap=last.gap)
        yield from (*before, last.padded(0, _BELOW_FLOAT * run.floats))


def _stretched(bands: list[Band], height: float, *, partly: bool = False) -> list[Band]:
    """Changes the gaps so that the bands end at this height, unless that would show."""
    gaps = sum(band.gap for band in bands[1:])
    share = (height - height_of(bands)) / gaps if gaps else 0.0
    if share < -0.5 or (share > _MOST_STRETCH and not partly):
        return bands
    share = share if share <= _MOST_STRETCH else _MOST_STRETCH / 2
    return [band._replace(gap=band.gap * (1 + share)) for band in bands]
