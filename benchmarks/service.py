"""`tasci serve` against the library, in one run, and under overload. The clients share the cores. Linux only."""

import argparse
import asyncio
import csv
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import tasci

EXPORTS = {"google-play-uber.csv": "content", "trustpilot-vodafone.csv": "Review"}
CLIENTS, ROUNDS = 32, 3
SENTENCE = "The battery life is impressive, but the screen is dim."


def reviews(data: Path, name: str) -> list[str]:
    """Each text once: one call of the library would skip the repeats, and many small calls could not."""
    with (data / "exports" / name).open(encoding="utf-8", newline="") as file:
        return list(dict.fromkeys(row[EXPORTS[name]] for row in csv.DictReader(file)))


def library_seconds(analyzer: tasci.Analyzer, texts: Sequence[str]) -> float:
    started = time.perf_counter()
    for _ in analyzer.analyze_many(texts):
        pass
    return time.perf_counter() - started


@contextmanager
def service() -> Iterator[tuple[int, int]]:
    """Its port and process id."""
    with subprocess.Popen([sys.executable, "-m", "tasci", "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            yield int(server.stderr.readline().rpartition(b":")[2]), server.pid
        finally:
            server.terminate()


def request(texts: Sequence[str]) -> bytes:
    body = json.dumps({"texts": texts}).encode()
    head = b"POST /analyze HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    return head % len(body) + body


async def client(port: int, requests: Iterator[bytes], statuses: Counter[int], times: list[float]) -> None:
    """Bare sockets, since an HTTP library would take a good share of the cores."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for message in requests:
        started = time.perf_counter()
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        statuses[status := int(head[9:12])] += 1
        if status == 200:
            times.append(time.perf_counter() - started)
        else:
            await asyncio.sleep(0.5)
    writer.close()


async def send(port: int, requests: Sequence[bytes], clients: int) -> tuple[float, list[float]]:
    statuses, waiting, times, started = Counter[int](), iter(requests), list[float](), time.perf_counter()
    await asyncio.gather(*(client(port, waiting, statuses, times) for _ in range(clients)))
    assert statuses == {200: len(requests)}, statuses
    return time.perf_counter() - started, times


async def compare(data: Path, port: int) -> None:
    analyzer = tasci.load()
    for name in EXPORTS:
        texts = reviews(data, name)
        singles, bulk = [request([text]) for text in texts], [request(texts[:1_000]), request(texts[1_000:])]
        rounds = [
            (library_seconds(analyzer, texts), (await send(port, singles, CLIENTS))[0], (await send(port, bulk, 1))[0])
            for _ in range(ROUNDS)
        ]
        library, many, one = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{name}: the library does {len(texts) / library:.0f} reviews a second; {CLIENTS} clients get "
            f"{library / many:.0%} of that, and one with 1,000 to a request {library / one:.0%}"
        )
    calls, replies = [], []
    for _ in range(20):
        replies += (await send(port, [request([SENTENCE])] * 25, 1))[1]
        for _ in range(25):
            started = time.perf_counter()
            analyzer.analyze(SENTENCE)
            calls.append(time.perf_counter() - started)
    alone, call = 1_000 * statistics.median(replies), 1_000 * statistics.median(calls)
    print(f"One sentence: {call:.1f} ms in the library, and {alone:.1f} ms over HTTP")


async def overload(data: Path, port: int, process: int, minutes: int) -> None:
    """More clients than the queue holds, with small and with large requests. A lost connection ends the run."""
    texts, end = reviews(data, "trustpilot-vodafone.csv"), time.monotonic() + 60 * minutes
    kinds = {400: [request([text]) for text in texts], 48: [request(texts[n : n + 200]) for n in range(0, 1_800, 200)]}
    statuses, times = Counter[int](), {count: list[float]() for count in kinds}

    def until_the_end(requests: Sequence[bytes]) -> Iterator[bytes]:
        for message in cycle(requests):
            if time.monotonic() > end:
                return
            yield message

    async def watch_memory() -> None:
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            kilobytes = int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0])
            print(f"Minute {minute}: {kilobytes / 1024:.0f} MB", flush=True)

    sources = {count: until_the_end(requests) for count, requests in kinds.items()}
    clients = (client(port, sources[count], statuses, times[count]) for count in kinds for _ in range(count))
    await asyncio.gather(watch_memory(), *clients)
    small, large = map(statistics.median, times.values())
    print(f"Statuses: {dict(statuses)}; a result takes {small:.1f} s for one review and {large:.1f} s for 200")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--overload", type=int, metavar="MINUTES")
    arguments = parser.parse_args()
    with service() as (port, process):
        if arguments.overload:
            asyncio.run(overload(arguments.data, port, process, arguments.overload))
        else:
            asyncio.run(compare(arguments.data, port))


if __name__ == "__main__":
    main()
