"""The local application: the review page and the JSON interface, on one model."""

import asyncio
import logging
import socket
import sqlite3
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from platformdirs import user_data_path
from starlette.exceptions import HTTPException

from ..errors import CapsuleError
from ..loading import load
from ..model.predictor import Predictor
from .batching import Batcher, Overloaded
from .guard import Guard, is_loopback
from .review import Reader, review_routes
from .service import service_routes
from .sheets import UnclearColumns
from .store import Store

logger = logging.getLogger(__name__)

_STATIC = Path(__file__).with_name("static")
_PORTS = range(7860, 7960)
_SHORTEST_TOKEN = 16


def create_app(predictor: Predictor, name: str, reviews: Path, token: str | None = None) -> FastAPI:
    batcher = Batcher(predictor)
    reader = Reader(Store(reviews), batcher)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        reading = asyncio.create_task(reader.run())
        yield
        reading.cancel()

    app = FastAPIOffline(title=f"hf-capsule: {name}", lifespan=lifespan, redoc_url=None)
    app.add_middleware(Guard, token=token)
    for kind in (CapsuleError, Overloaded, RequestValidationError, HTTPException, sqlite3.Error):
        app.add_exception_handler(kind, _refuse)
    app.include_router(service_routes(batcher, name))
    app.include_router(review_routes(reader, name))
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    return app


def _refuse(request: Request, error: Exception) -> JSONResponse:
    """One line under `error`. FastAPI's own answer to a malformed request would quote it."""
    if isinstance(error, Overloaded):
        return JSONResponse({"error": "The server is busy: try again."}, 429, {"Retry-After": "1"})
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, sqlite3.Error):
        return JSONResponse({"error": f"The reviews could not be read or saved: {error}."}, 507)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return JSONResponse({"error": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."}, 422)
    columns = {"columns": error.columns} if isinstance(error, UnclearColumns) else {}
    return JSONResponse({"error": str(error)} | columns, 422)


def serve(
    model: str,
    host: str = "127.0.0.1",
    port: int | None = None,
    reviews: Path | None = None,
    token: str | None = None,
    open_browser: bool = False,
) -> None:
    """Serve until interrupted. Requests are not logged."""
    if not is_loopback(host) and len(token or "") < _SHORTEST_TOKEN:
        raise CapsuleError(
            f"Other machines could reach {host}: set HF_CAPSULE_TOKEN to a secret of at least "
            f"{_SHORTEST_TOKEN} characters, which every request must then send."
        )
    name = Path(model).resolve().name
    reviews = reviews or user_data_path("hf-capsule") / "reviews" / name
    predictor = load(model)
    predictor.predict(["0"])  # which reads its tables and dictionaries
    app = create_app(predictor, name, reviews, token)
    with _listen(host, port) as listener:
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        logger.info("Serving %s at %s. Reviews are kept in %s.", name, address, reviews)
        if open_browser:
            webbrowser.open(address)
        config = uvicorn.Config(app, access_log=False, log_level="warning")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for one in _PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, one), family=family, backlog=1024)
        except OSError as error:
            reason = error.strerror
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return listener
    raise CapsuleError(f"Cannot listen on {host} ({reason}): change --host or --port.")
