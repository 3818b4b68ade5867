"""A lazy, ordered map over threads."""

import os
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
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_texts(function: Callable[[str], Result], texts: Iterable[str], threads: int) -> Iterator[Result]:
    """Apply a function to each text, reading only a little ahead of the results that have been taken.

    If `texts` raises an error, the results for all the texts before it come first.
    """
    pool = ThreadPoolExecutor(threads, "tasci")
    pending: deque[Future[list[Result]]] = deque()
    failure = None
    try:
        for task in _tasks(texts):
            if isinstance(task, Exception):
                failure = task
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


def _tasks(texts: Iterable[str]) -> Iterator[list[str] | Exception]:
    task: list[str] = []
    characters = 0
    try:
        for text in texts:
            task.append(text)
            characters += len(text)
            if characters >= _TASK_CHARACTERS or len(task) == _TASK_TEXTS:
                yield task
                task, characters = [], 0
    except Exception as error:
        yield task
        yield error
    else:
        yield task
