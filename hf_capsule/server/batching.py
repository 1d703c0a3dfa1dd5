"""One thread runs the model, on all the requests that arrived while it was busy."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from ..model.predictor import Predictor
from ..model.results import Prediction
from ..model.selection import Selection

_MOST_WAITING, _MOST_CHARACTERS = 512, 20_000_000  # requests and their texts
_BATCH_CHARACTERS = 500_000

T = TypeVar("T")


class Overloaded(Exception):
    pass


class _Job(NamedTuple):
    texts: list[str]
    selection: Selection
    size: int
    answer: asyncio.Future[list[Prediction]]


class Batcher:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None

    async def predict(self, texts: list[str], selection: Selection) -> list[Prediction]:
        size = sum(map(len, texts))
        backlog = sum(job.size for job in self._waiting)
        if len(self._waiting) >= _MOST_WAITING or (backlog and backlog + size > _MOST_CHARACTERS):
            raise Overloaded
        job = _Job(texts, selection, size, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await job.answer

    async def _work(self) -> None:
        while self._waiting:
            await self._answer(self._next_batch())

    def _next_batch(self) -> list[_Job]:
        """The oldest job, with the others that ask for the same."""
        batch, rest, size = self._waiting[:1], [], self._waiting[0].size
        for job in self._waiting[1:]:
            if job.selection == batch[0].selection and size + job.size <= _BATCH_CHARACTERS:
                batch.append(job)
                size += job.size
            else:
                rest.append(job)
        self._waiting = rest
        return batch

    async def _answer(self, jobs: list[_Job]) -> None:
        texts = [text for job in jobs for text in job.texts]
        try:
            found = iter(
                await self._in_thread(lambda: self.predictor.predict(texts, jobs[0].selection))
            )
        except Exception as error:
            if len(jobs) > 1:  # one request's fault must not fail the others
                for job in jobs:
                    await self._answer([job])
            elif not jobs[0].answer.done():
                jobs[0].answer.set_exception(error)
            return
        for job in jobs:
            own = [next(found) for _ in job.texts]
            if not job.answer.done():
                job.answer.set_result(own)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
