"""The routes."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.types import ASGIApp, Receive, Scope, Send

import tasci
from tasci.service import schemas
from tasci.service.admission import Admission
from tasci.service.metrics import Metrics
from tasci.service.settings import Settings
from tasci.service.work import Workers, encode

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refusal, "description": meaning}
    for status, meaning in {
        400: "The body cannot be read",
        401: "The API key is missing or wrong",
        408: "The body came too slowly",
        413: "The body is too large",
        422: "The body has the wrong shape, or too many texts",
        429: "The queue is full",
    }.items()
}
_LONGEST_PLACE = 100
_AS_JSON = (b"content-type", b"application/json")


def create_app(analyzer: tasci.Analyzer, settings: Settings) -> ASGIApp:
    # The two documentation pages load outside scripts, and the telemetry's logs would hold the texts of bad requests.
    app = FastAPI(
        title="tasci",
        version=tasci.__version__,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={RequestValidationError: _invalid, tasci.InputError: _unusable},
    )
    metrics, workers = Metrics(), Workers(analyzer, settings.max_queue)
    page = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    analyze_request: Any = schemas.analyze_request(settings.max_texts)
    keyed: dict[str, Any] | None = {"security": [{"key": []}]} if settings.api_key else None

    @app.post("/analyze", response_model=schemas.AnalyzeReply, responses=_REFUSALS, openapi_extra=keyed)
    async def analyze(body: analyze_request) -> Response:
        """One result for each text, in order."""
        results = await workers.analyze(body.texts, body.split)
        metrics.texts.inc(len(body.texts))
        return _json(f'{{"results":{results}}}')

    @app.post("/classify", response_model=schemas.ClassifyReply, responses=_REFUSALS, openapi_extra=keyed)
    async def classify(body: schemas.ClassifyRequest) -> Response:
        """One aspect for each given term or span, in order."""

        def job(model: tasci.Analyzer) -> str:
            aspects = model.classify(body.text, body.terms, previous=body.previous, split=body.split)
            return encode({"aspects": [aspect.to_dict() for aspect in aspects]})

        reply = await workers.run(job, len(body.text) + len(body.previous or ""))
        metrics.texts.inc()
        return _json(reply)

    @app.get("/health")
    async def health() -> schemas.Health:
        return schemas.Health(status="ok", version=tasci.__version__)

    @app.get("/metrics", response_class=PlainTextResponse, responses={401: _REFUSALS[401]}, openapi_extra=keyed)
    async def prometheus() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    async def try_it() -> Response:
        return HTMLResponse(page)

    if keyed:
        app.openapi()["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    return Admission(_with_shortcut(app, "/analyze", analyze_request, analyze), settings, metrics)


def _with_shortcut(app: ASGIApp, path: str, shape: Any, route: Callable[[Any], Awaitable[Response]]) -> ASGIApp:
    """A valid request goes straight to its route: FastAPI's layers cost a tenth as much as a short review does."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        body = None
        if scope.get("path") == path and scope["method"] == "POST" and _AS_JSON in scope["headers"]:
            with suppress(ValueError, RecursionError):  # FastAPI then says what is wrong; it can receive the body again
                body = shape.model_validate(json.loads((await receive())["body"]))
        await (app if body is None else await route(body))(scope, receive, send)

    return serve


def _json(content: str, status: int = 200) -> Response:
    return Response(content, status, media_type="application/json")


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    """The first fault alone. FastAPI's own reply would send the whole input back."""
    fault = error.errors()[0]
    if isinstance(error.body, bytes):
        return _unprocessable("Send JSON, with the header Content-Type: application/json")
    place = ".".join(map(str, fault["loc"][:3]))[:_LONGEST_PLACE]
    return _unprocessable(f"{place}: {fault['msg']}")


async def _unusable(_: Request, error: ValueError) -> Response:
    return _unprocessable(str(error))


def _unprocessable(detail: str) -> Response:
    return _json(encode({"detail": detail}), 422)
