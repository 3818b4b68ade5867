"""A lazy, ordered map over threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
# Enough work to a task that handing it over costs little, and little enough that threads finish together.
_TASK_CHARACTERS = 2_000
_TASK_TEXTS = 32
_TASKS_AHEAD = 4  # to a thread


def available_cores() -> int:
    """Those that this process may use, by its affinity and its container's quota."""
    from joblib import cpu_count  # slow to import, and one text does not need it

    return int(cpu_count())


def map_texts(function: Callable[[str], Result], texts: Iterable[str], threads: int) -> Iterator[Result]:
    """Apply a function to each text, reading only a little ahead of the results that have been taken.

    If `texts` raises an error, the results for all the texts before it come first.
    """
    pool = ThreadPoolExecutor(threads, "tasci")
    pending: deque[Future[list[Result]]] = deque()
    tasks = batches(texts, _TASK_CHARACTERS, _TASK_TEXTS)
    failure = None
    try:
        while True:
            try:
                task = next(tasks)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            pending.append(pool.submit(list, map(function, task)))
            while pending and (pending[0].done() or len(pending) >= _TASKS_AHEAD * threads):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    if failure:
        raise failure


def batches(texts: Iterable[str], most_characters: int, most_texts: int) -> Iterator[list[str]]:
    """Runs of texts, each ending as soon as it reaches a limit. An error comes after the texts before it."""
    batch: list[str] = []
    characters = 0
    try:
        for text in texts:
            batch.append(text)
            characters += len(text)
            if characters >= most_characters or len(batch) == most_texts:
                yield batch
                batch, characters = [], 0
    except Exception:
        yield batch
        raise
    yield batch
