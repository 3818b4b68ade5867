"""Sharing the cores between requests.

The model runs only in one pool, in order of arrival, and no request has more pieces there than there are cores. A
piece is a few short texts, or one sentence of a long text, so a large request delays a small one by a piece at most.
"""

import asyncio
import json
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any

from tasci.engine.analyzer import Analyzer
from tasci.engine.parallel import batches

_PIECE_CHARACTERS, _PIECE_TEXTS = 1_000, 16
_LONG, _HUGE = 4_000, 50_000  # characters
# All-ASCII JSON can hold half an emoji.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Workers:
    def __init__(self, analyzer: Analyzer, max_requests: int) -> None:
        self._analyzer = analyzer
        self._cores = ThreadPoolExecutor(analyzer.threads, "tasci")
        # These only cut long texts into sentences, and wait for the cores.
        self._feeders = ThreadPoolExecutor(max_requests * analyzer.threads, "tasci-long")
        # A text's words take a hundred times its size, so the huge ones wait uncut.
        self._huge_feeders = ThreadPoolExecutor(analyzer.threads, "tasci-huge")

    async def analyze(self, texts: list[str], split: bool) -> str:
        """The analyses as a JSON list."""
        pieces = [piece for piece in batches(texts, _PIECE_CHARACTERS, _PIECE_TEXTS) if piece]
        if len(pieces) == 1:
            return f"[{await self._analyze_piece(texts, split)}]"
        waiting, done = enumerate(pieces), [""] * len(pieces)

        async def take_pieces() -> None:
            for number, piece in waiting:
                done[number] = await self._analyze_piece(piece, split)

        async with asyncio.TaskGroup() as tasks:
            for _ in range(self._analyzer.threads):
                tasks.create_task(take_pieces())
        return f"[{','.join(done)}]"

    async def _analyze_piece(self, texts: list[str], split: bool) -> str:
        return await self.run(partial(_analysed, texts, split), sum(map(len, texts)))

    async def run(self, job: Callable[[Analyzer], str], characters: int) -> str:
        """When this is cancelled, the work that has not begun is dropped."""
        loop = asyncio.get_running_loop()
        if characters <= _LONG:
            return await loop.run_in_executor(self._cores, job, self._analyzer)
        is_dropped, feeders = threading.Event(), self._feeders if characters <= _HUGE else self._huge_feeders

        def in_turn(step: Callable[[], Any]) -> Any:
            if is_dropped.is_set():
                raise CancelledError
            return self._cores.submit(step).result()

        try:
            return await loop.run_in_executor(feeders, job, self._analyzer.stepping_through(in_turn))
        finally:
            is_dropped.set()


def _analysed(texts: list[str], split: bool, analyzer: Analyzer) -> str:
    return ",".join(encode(analyzer.analyze(text, split=split).to_dict()) for text in texts)
