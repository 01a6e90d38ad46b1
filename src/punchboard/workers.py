"""Runs a function over a list on every core, and gives the results in order.

A worker is a fork of this process, so it has the drawings without their being sent. It only
computes, and writes no file. `multiprocessing` does not serve: where it cannot fork it runs the
caller's script again, and its workers outlive a parent that is killed.
"""

import os
import pickle
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, Generic, NoReturn, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 8  # one process takes all the results, and cannot keep up with more
_PIPE_SIZE = 2**20  # bytes by which a worker may run ahead


class Progress(Protocol):
    def __call__(self, steps: Iterable[T], total: int, label: str) -> Iterable[T]:
        """Passes the steps on, and shows how far they have come."""


def no_progress(steps: Iterable[T], total: int, label: str) -> Iterable[T]:
    return steps


def batched(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Returns the items in runs of `size`, of which the last may be shorter."""
    return [items[i : i + size] for i in range(0, len(items), size)]


@contextmanager
def parallel_map(
    function: Callable[[T], R],
    items: Sequence[T],
    *,
    worthwhile: bool,
    threads: bool = False,
    sharing: bool = False,
) -> Iterator[Iterator[R]]:
    """Starts the work at once if it is `worthwhile`, and ends every worker when the block ends.

    Forking is safe only on Linux, in a process with one thread. Elsewhere the work is done in
    this process, on `threads` if the function spends its time outside the interpreter.
    `sharing` is for results that are slow to send. What a worker's results have in common is then
    sent once, and none is ever freed; and this process takes the place of one of the workers.
    """
    count = min(_cores(), len(items), _MOST_WORKERS)
    with ExitStack() as cleanup:
        if not worthwhile or not items or _cores() == 1:
            yield map(function, items)
        elif _can_fork():
            pipes: list[BinaryIO] = []
            loads: list[Callable[[], R]] = []
            for number in range(count):
                results = map(function, items[number::count])
                if sharing and number == 0:
                    loads.append(results.__next__)
                    continue
                _start(results, sharing, pipes, cleanup)
                pipe = pipes[-1]
                loads.append(pickle.Unpickler(pipe).load if sharing else partial(pickle.load, pipe))
            yield (_receive(loads[i % count], function, item) for i, item in enumerate(items))
        elif threads:
            from concurrent.futures import ThreadPoolExecutor

            pool = cleanup.enter_context(ThreadPoolExecutor(count))
            # A few items are handed out at a time, so that results do not pile up in memory.
            rounds = batched(items, 2 * count)
            yield (result for some in rounds for result in pool.map(function, some))
        else:
            yield map(function, items)


class Delegated(Generic[T, R]):
    """A Delegated function is one whose first call is slow, so that a worker may make it ahead."""

    def __init__(self, function: Callable[[T], R]) -> None:
        self._function = function
        self._workers: dict[int, tuple[int, BinaryIO]] = {}  # by the process that started each

    @contextmanager
    def to_worker(self, sample: T) -> Iterator[None]:
        """Has a worker call the function with `sample` now, and make all the block's calls."""
        with ExitStack() as cleanup:
            if _can_fork() and _cores() > 1:
                reader, writer = os.pipe()
                cleanup.callback(os.close, writer)
                pipes: list[BinaryIO] = []
                with open(reader, "rb") as received:
                    items = chain([sample], iter(partial(pickle.load, received), None))
                    _start(islice(map(self._function, items), 1, None), False, pipes, cleanup)
                self._workers[os.getpid()] = writer, pipes[0]
                cleanup.callback(self._workers.clear)
            yield

    def dismiss(self) -> None:
        """Lets the worker end, and does not wait for it. Later calls are made in this process."""
        if worker := self._workers.pop(os.getpid(), None):
            _, results = worker
            results.close()

    def __call__(self, item: T) -> R:
        if not (worker := self._workers.get(os.getpid())):
            return self._function(item)
        writer, results = worker
        with suppress(BrokenPipeError), open(writer, "wb", closefd=False) as calls:
            pickle.dump(item, calls)
        return _receive(partial(pickle.load, results), self._function, item)


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _receive(load: Callable[[], R], function: Callable[[T], R], item: T) -> R:
    """Returns the worker's next result. If the worker has failed, its work is done here instead."""
    with suppress(EOFError, pickle.UnpicklingError):
        return load()
    return function(item)  # which raises whatever error the worker met


if sys.platform == "linux":
    import fcntl

    def _start(
        results: Iterator[R], sharing: bool, pipes: list[BinaryIO], cleanup: ExitStack
    ) -> None:
        """Forks a worker that goes through `results`, and adds to `pipes` the one they come on."""
        reader, writer = os.pipe()
        pipes.append(cleanup.enter_context(os.fdopen(reader, "rb")))
        with suppress(OSError):
            fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        # Ctrl-C stays blocked in the worker. It is this process that ends it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            with suppress(OSError):  # With no worker, the pipe is simply empty.
                process = os.fork()
                if process == 0:
                    _work(results, sharing, writer, pipes)
                cleanup.callback(_stop, process)
        finally:
            os.close(writer)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _work(results: Iterable[R], sharing: bool, writer: int, pipes: list[BinaryIO]) -> NoReturn:
        try:
            for pipe in pipes:
                pipe.close()
            threading.Thread(target=_exit_with_parent, args=(writer,)).start()
            stream = os.fdopen(writer, "wb")
            pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
            for result in results:
                pickler.dump(result)
                stream.flush()
                if not sharing:
                    pickler.clear_memo()
        finally:
            os._exit(0)  # The parent's cleanup must not run here too.

    def _exit_with_parent(writer: int) -> None:
        """Waits until nobody reads the pipe, as after a kill, and then ends this worker."""
        poll = select.poll()
        poll.register(writer, select.POLLERR)
        poll.poll()
        os._exit(0)

    def _stop(process: int) -> None:
        with suppress(ProcessLookupError, ChildProcessError):  # The caller may ignore SIGCHLD.
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
