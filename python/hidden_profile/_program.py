"""Starts the program, and answers the cases that it writes with the user's function."""

import asyncio
import inspect
import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import IO, Any

_SECONDS_TO_FINISH = 3
"""For cases that are under way when the program stops. Native code in a thread can abort Python as it ends."""


def command(name: str, flags: Mapping[str, object]) -> list[str]:
    # A virtual environment that was never activated is not on the path.
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    program = shutil.which("hidden-profile", path=folders)
    if program is None:
        raise RuntimeError("The hidden-profile program is not on the path.")
    arguments = [program, name]
    for key, value in flags.items():
        flag = "--" + key.replace("_", "-")
        if value is True:
            arguments.append(flag)
        elif isinstance(value, list | tuple):
            arguments.append(f"{flag}={','.join(map(str, value))}")
        elif value is not None and value is not False:
            arguments.append(f"{flag}={value}")
    return arguments


def line(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, default=_as_fields) + "\n"


def _as_fields(value: Any) -> object:
    """The frameworks' messages are Pydantic models."""
    if not hasattr(value, "model_dump"):
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return value.model_dump(mode="json")


@dataclass
class Ending:
    status: int
    output: str
    remarks: str
    error: BaseException | None
    """The first that the user's function raised."""

    @property
    def report(self) -> str:
        return self.output + self.remarks

    def trouble(self) -> str:
        if self.error is not None:
            return f"Your function raised {self.error!r}."
        return f"{self.remarks}\n{self.output}".strip()


def converse(arguments: list[str], function: Callable[[Any], object], field: str, workers: int) -> Ending:
    """A result that is not a dict is taken for its `field`."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as remarks, _event_loop() as loop:
        pipe = subprocess.PIPE
        program = subprocess.Popen(arguments, stdin=pipe, stdout=pipe, stderr=remarks, encoding="utf-8")
        assert program.stdin is not None and program.stdout is not None
        work = _Work(function, field, loop, program.stdin)
        try:
            # The report follows the cases, or comes alone if none is left to run.
            first = program.stdout.readline()
            has_cases = first.startswith("{")
            if has_cases:
                work.cases.extend(map(json.loads, [first, *takewhile(str.strip, program.stdout)]))
            working = _start(lambda: work.run(workers))
            output = ("" if has_cases else first) + program.stdout.read()
            status = program.wait()
        finally:
            work.cases.clear()
            program.kill()
            program.stdout.close()
        working.join(_SECONDS_TO_FINISH)
        remarks.seek(0)
        return Ending(status, output, remarks.read(), next(iter(work.errors), None))


class _Work:
    def __init__(
        self, function: Callable[[Any], object], field: str, loop: asyncio.AbstractEventLoop, answers: IO[str]
    ) -> None:
        self.function = function
        self.field = field
        self.loop = loop
        self.answers = answers
        self.writing = threading.Lock()
        self.cases: deque[dict[str, Any]] = deque()
        self.errors: list[BaseException] = []

    def run(self, workers: int) -> None:
        for worker in [_start(self._take_cases) for _ in range(workers)]:
            worker.join()
        with suppress(OSError):
            self.answers.close()

    def _take_cases(self) -> None:
        """After an error no case is begun, and those under way are finished."""
        with suppress(IndexError, OSError):
            while not self.errors:
                answer = self._answer(self.cases.popleft())
                with self.writing:
                    self.answers.write(answer)
                    self.answers.flush()

    def _answer(self, case: dict[str, Any]) -> str:
        case_id = case["id"]
        try:
            result = self.function(case)
            if inspect.isawaitable(result):
                result = asyncio.run_coroutine_threadsafe(_awaited(result), self.loop).result()
            return line({**(result if isinstance(result, Mapping) else {self.field: result}), "id": case_id})
        except BaseException as error:  # noqa: BLE001, since check() raises it in the caller's thread.
            self.errors.append(error)
            return ""


async def _awaited(result: Awaitable[object]) -> object:
    return await result


@contextmanager
def _event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """One loop serves every case, since an async client belongs to the loop that first used it."""
    loop = asyncio.new_event_loop()

    def run() -> None:
        loop.run_forever()
        loop.close()

    _start(run)
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)


def _start(work: Callable[[], None]) -> threading.Thread:
    """A function that hangs must not keep Python from ending."""
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
