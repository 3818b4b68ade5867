"""`tasci serve`."""

import signal
import sys
from typing import Annotated

from typer import Option

import tasci
from tasci.cli import options
from tasci.cli.extras import require_extra
from tasci.cli.messages import tell


def serve(
    host: Annotated[str, Option(help="Any but a loopback address needs an API key, or --no-auth.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 takes a free one.")] = 8000,
    api_key: Annotated[
        str | None, Option(envvar="TASCI_API_KEY", metavar="KEY", help="What clients must send.")
    ] = None,
    no_auth: Annotated[bool, Option("--no-auth", help="Let other machines in without a key.")] = False,
    max_body: Annotated[int, Option(min=1, metavar="BYTES", help="Of one request.")] = 4_000_000,
    max_texts: Annotated[int, Option(min=1, metavar="N", help="In one request.")] = 1_000,
    max_queue: Annotated[int, Option(min=1, metavar="N", help="Requests that are waiting or at work.")] = 256,
    timeout: Annotated[int, Option(min=1, metavar="SECONDS", help="For a client to send or to read.")] = 30,
    model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Answer HTTP requests: POST /analyze and /classify, and a page to try it at /."""
    require_extra("tasci.service.server")
    from tasci.service import server
    from tasci.service.settings import Settings

    key = (api_key or "").strip() or None  # a secret read from a file ends in a line break
    if api_key is not None and not (key and key.isascii() and key.isprintable()):
        raise tasci.InputError("The API key must be printable ASCII, and not empty")
    analyzer = tasci.load(model, threads=threads, device=device)
    analyzer.analyze("A first text, so that no client waits for the model to warm up.")
    with server.listen(host, port, beyond_loopback=no_auth or key is not None) as listener:
        address, port = listener.getsockname()[:2]
        # The server raises the signal again once it has finished, which is then no failure.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        tell(f"Listening on http://{f'[{address}]' if ':' in address else address}:{port}")
        server.serve(analyzer, Settings(max_body, max_texts, max_queue, timeout, key), listener)
