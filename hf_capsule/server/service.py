"""The JSON interface, for other programs."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from ..codes.icd import SYSTEMS
from ..model.selection import Selection
from .batching import Batcher

Texts = Annotated[list[str], Field(max_length=10_000)]


class Options(BaseModel):
    """As the commands take them."""

    threshold: float | None = Field(default=None, ge=0, le=1)
    top_k: int | None = Field(default=None, ge=1, le=1000)
    level: Literal["billable", "category"] | None = None
    scope: Literal["encounter", "present", "all"] | None = None

    def selection(self, evidence: bool = False, criteria: bool = False) -> Selection:
        return Selection(self.threshold, self.top_k, evidence, self.level, self.scope, criteria)


class Request(Options):
    model_config = ConfigDict(extra="forbid")

    texts: Texts
    criteria: bool = Field(default=False, description="Split each eligibility section.")


class InferenceRequest(BaseModel):
    inputs: str | Texts
    parameters: Options = Options()


def as_json(value: object) -> Response:
    """Escaped to ASCII, which can hold even half of a character."""
    return Response(json.dumps(value), media_type="application/json")


def service_routes(batcher: Batcher, name: str) -> APIRouter:
    router, config = APIRouter(), batcher.predictor.config

    async def lines(request: Request, evidence: bool) -> Response:
        found = await batcher.predict(request.texts, request.selection(evidence, request.criteria))
        return as_json([prediction.as_line() for prediction in found])

    @router.post("/predict")
    async def predict(request: Request) -> Response:
        """For each text, the line that `hf-capsule predict --json` prints."""
        return await lines(request, evidence=False)

    @router.post("/explain")
    async def explain(request: Request) -> Response:
        """The same, with evidence and a coder's mentions."""
        return await lines(request, evidence=True)

    @router.post("/")
    async def infer(request: InferenceRequest) -> Response:
        """Hugging Face's inference form for text classification: a list of labels for each text."""
        texts = [request.inputs] if isinstance(request.inputs, str) else request.inputs
        return as_json(await batcher.predict(texts, request.parameters.selection()))

    @router.get("/health")
    async def health() -> dict[str, str | None]:
        """The model's name, and the edition of its codes."""
        system = SYSTEMS[config.code_system].name if config.code_system else None
        system = batcher.predictor.coder.system.name if batcher.predictor.is_coder else system
        return {"status": "ok", "model": name, "code_system": system, "edition": config.edition}

    return router
