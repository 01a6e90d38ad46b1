"""Lets a process that runs for long free the words and fonts that no drawing uses any more."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_text_caches: list[Any] = []


class WeakTable(WeakValueDictionary[Hashable, T]):
    """A WeakTable gives every thread the same object for a key, for as long as any uses it."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()

    def setdefault(self, key: Hashable, default: T) -> T:
        with self._lock:
            return super().setdefault(key, default)


def text_cache(maxsize: int | None) -> Callable[[F], F]:
    """Works like `lru_cache`, for a function whose arguments or results hold words or fonts."""

    def declare(function: F) -> F:
        _text_caches.append(cached := lru_cache(maxsize)(function))
        return cast(F, cached)

    return declare


def clear_text_caches() -> None:
    for cached in _text_caches:
        cached.cache_clear()
