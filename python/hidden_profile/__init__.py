"""Test whether your agents decide rightly, whoever holds the key facts. The `hidden-profile` program does the work."""

import json
import os
import subprocess
import tempfile
import uuid
import warnings
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypedDict

from ._program import command, converse, line

__all__ = ["EVIDENCE_FIRST", "Agent", "Briefing", "Case", "Message", "check", "remember"]

EVIDENCE_FIRST = "State your concrete observations, with their numbers and negations, before any recommendation."
"""Add it to each agent's prompt."""


class Agent(TypedDict):
    name: str
    facts: list[str]


class Briefing(TypedDict):
    """What a pipeline is given."""

    id: str
    task: str
    options: list[str]
    agents: list[Agent]


class Message(TypedDict):
    role: str
    name: str
    content: str


class Case(TypedDict):
    """What a memory is given."""

    id: str
    task: str
    criteria: list[str]
    options: list[str]
    budget_tokens: int
    messages: list[Message]


_Result = str | Mapping[str, Any]
_Path = str | os.PathLike[str]


def check(
    *,
    pipeline: Callable[[Briefing], _Result | Awaitable[_Result]] | None = None,
    memory: Callable[[Case], _Result | Awaitable[_Result]] | None = None,
    templates: _Path | Sequence[_Path] | None = None,
    quick: bool = False,
    min_accuracy: float | None = None,
    max_spread: float | None = None,
    min_disclosure: float | None = None,
    min_margin: int | None = None,
    max_overrun: float | None = None,
    baseline: _Path | None = None,
    name: str = "mine",
    workers: int = 1,
    resume: _Path | None = None,
    **flags: object,
) -> str:
    """Runs your function on every case, `workers` at a time, and gives the report.

    A pipeline returns its answer, or a dict with "answer" and any of "messages" and "memory". A memory returns its
    text, or a dict with "memory" or "kept". Any other flag of `hidden-profile study` is a keyword too, as in
    `layouts="rotate"`. The cases that are in the file `resume` are not run again, and the rest are added to it.

    Raises AssertionError with the report if the gate fails, and RuntimeError if there is no verdict.
    """
    __tracebackhide__ = True
    limits = {
        "min_accuracy": min_accuracy,
        "max_spread": max_spread,
        "min_disclosure": min_disclosure,
        "min_margin": min_margin,
        "max_overrun": max_overrun,
        "baseline": baseline,
    }
    function = pipeline or memory
    if function is None or (pipeline and memory):
        raise TypeError("check() takes either pipeline= or memory=")
    if all(limit is None for limit in limits.values()):
        raise TypeError("check() needs a limit, such as min_accuracy=85")
    if workers < 1:
        raise ValueError("workers must be at least 1")

    results = os.fspath(resume or os.path.join(tempfile.gettempdir(), f"hidden-profile-{uuid.uuid4().hex}.jsonl"))
    if pipeline:
        code = {"pipeline": f"{name}={results}", "pipeline_command": f"{name}=-"}
    else:
        code = {"memories": f"{name}={results}", "memory_command": f"{name}=-"}
    arguments = command("study", {"templates": templates, "quick": quick, **code, **limits, **flags})
    try:
        ending = converse(arguments, function, "answer" if pipeline else "memory", workers)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(_how_to_resume(results)) from None
    if ending.status == 0:
        return ending.report
    if ending.status == 1:
        raise AssertionError(ending.report)
    raise RuntimeError(f"{ending.trouble()}\n{_how_to_resume(results)}".strip()) from ending.error


def _how_to_resume(results: str) -> str:
    has_results = os.path.isfile(results) and os.path.getsize(results) > 0
    return f"To go on without running the finished cases again, pass resume={results!r}." if has_results else ""


def remember(
    messages: Sequence[object],
    *,
    task: str,
    options: Sequence[str],
    budget_tokens: int,
    base_url: str | None = None,
    model: str | None = None,
    reader: bool = False,
    criteria: Sequence[str] = (),
    **flags: object,
) -> str:
    """Gives a memory that keeps the balance of the messages' evidence. Each has a "name" and its "content".

    Give `base_url` and `model`, or `reader=True` for the small model on this machine. Any other flag of
    `hidden-profile remember` is a keyword too. Raises RuntimeError if there is no memory.
    """
    case = {
        "task": task,
        "options": options,
        "criteria": criteria,
        "budget_tokens": budget_tokens,
        "messages": messages,
    }
    arguments = command("remember", {"base_url": base_url, "model": model, "reader": reader, **flags})
    ended = subprocess.run(
        arguments, input=line({"id": "memory", **case}), capture_output=True, check=False, encoding="utf-8"
    )
    if ended.returncode != 0:
        raise RuntimeError(ended.stderr.strip())
    if ended.stderr:
        warnings.warn(ended.stderr.strip(), stacklevel=2)
    return str(json.loads(ended.stdout)["memory"])
