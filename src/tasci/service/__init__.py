"""`tasci serve`: the analysis over HTTP. Needs the `serve` extra."""

from importlib.util import find_spec

if not all(map(find_spec, ("fastapi", "uvicorn", "httptools", "prometheus_client"))):
    raise ImportError('The service needs the "serve" extra. In the tasci checkout, run: pip install ".[serve]"')
