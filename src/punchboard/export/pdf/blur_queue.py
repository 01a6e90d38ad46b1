"""Has workers blur the shadows of the next pages, while this process paints those pages."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from punchboard.drawing import Group, Item, Page, Shadow
from punchboard.export.pdf.blur import BlurredShape, blurred
from punchboard.export.shadows import casters
from punchboard.workers import batched, parallel_map

_PAGES = 128  # that are held at once, and for which workers are started
_BATCH = 12  # shadows that a worker sends together
_FEWEST = 50  # different shadows, for workers to be worth starting

_Arguments = tuple[tuple[Item, ...], float, float]  # those of `blurred`


class BlurQueue:
    """A BlurQueue gives each shadow the same shape, whether a worker has made it or not."""

    def __init__(self) -> None:
        self._places: dict[int, int] = {}  # in the queue, by the identity of each shadow
        self._received: list[BlurredShape | None] = []
        self._coming: Iterator[BlurredShape | None] = iter(())

    def shape_of(self, shadow: Shadow) -> BlurredShape | None:
        if (place := self._places.get(id(shadow))) is None:
            return blurred(*_arguments(shadow))
        while place >= len(self._received):
            self._received.append(next(self._coming))
        return self._received[place]

    def ahead_of(self, pages: Iterator[Page]) -> Iterator[Page]:
        """Passes the pages on. Each is to be painted before the next is asked for."""
        while held := list(islice(pages, _PAGES)):
            distinct: dict[_Arguments, int] = {}
            for shadow in _blurred_shadows(item for page in held for item in page.items):
                if id(shadow) not in self._places:
                    place = distinct.setdefault(_arguments(shadow), len(distinct))
                    self._places[id(shadow)] = place
            batches = batched(list(distinct), _BATCH)
            with parallel_map(_all_blurred, batches, worthwhile=len(distinct) >= _FEWEST) as shapes:
                self._coming = chain.from_iterable(shapes)
                yield from held
            self._places.clear()
            self._received.clear()


def _arguments(shadow: Shadow) -> _Arguments:
    return casters(shadow.items), shadow.blur, shadow.strength


def _all_blurred(batch: Iterable[_Arguments]) -> list[BlurredShape | None]:
    return [blurred(*arguments) for arguments in batch]


def _blurred_shadows(items: Iterable[Item]) -> Iterator[Shadow]:
    for item in items:
        if isinstance(item, Group):
            if item.shadow and item.shadow.blur:
                yield item.shadow
            yield from _blurred_shadows(item.items)
