import asyncio
import re
import runpy
import signal
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hidden_profile import EVIDENCE_FIRST, check

from stand_in import PROJECT, best


def team(briefing, says=lambda facts: facts, keeps=lambda texts: texts, picks=best):
    messages = [{"name": agent["name"], "content": " ".join(says(agent["facts"]))} for agent in briefing["agents"]]
    memory = "\n".join(keeps([message["content"] for message in messages]))
    return {"answer": picks(briefing["options"], memory), "messages": messages, "memory": memory}


def gate(pipeline, **more):
    return check(pipeline=pipeline, quick=True, min_accuracy=85, **more)


def test_the_manuals_example_passes_and_then_fails_as_the_manual_says():
    example = re.search(r"```python\n(.*?)```", (PROJECT / "docs/agents.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(example.splitlines()) <= 10
    Path("example.py").write_text(example, "utf-8")
    names = runpy.run_path("example.py")
    names["test_my_team"]()
    with pytest.raises(AssertionError, match="Fix the decider"):
        gate(names["run_my_team"])


def test_a_sound_team_passes():
    assert gate(team, max_spread=0, min_disclosure=100, min_margin=2).startswith(
        "Passed: “mine” has an accuracy of 100.0%"
    )


@pytest.mark.parametrize(
    ("fault", "stage"),
    [
        ({"says": lambda facts: facts[:1]}, "talk"),
        ({"keeps": lambda texts: texts[-1:]}, "memory"),
        ({"picks": lambda options, memory: options[0]}, "decider"),
    ],
)
def test_a_planted_fault_fails_and_is_blamed(fault, stage):
    with pytest.raises(AssertionError, match=f"(?s)^Failed.*Fix the {stage}\\.") as failure:
        gate(lambda briefing: team(briefing, **fault), junit="gate.xml")
    assert (EVIDENCE_FIRST in str(failure.value)) == (stage == "talk")
    assert ElementTree.parse("gate.xml").find("testcase/failure").get("message").startswith("Failed")


def test_a_crash_is_raised_and_resuming_runs_no_finished_case_again():
    seen = []

    def flaky(briefing):
        seen.append(briefing["id"])
        if len(seen) == 10:
            raise IndexError("no such agent")
        return team(briefing)

    with pytest.raises(RuntimeError, match=r"raised IndexError\('no such agent'\)") as failure:
        gate(flaky)
    assert isinstance(failure.value.__cause__, IndexError)
    results = next(Path().glob("hidden-profile-*.jsonl")).resolve()
    assert results.name in str(failure.value)
    gate(flaky, resume=results)
    assert (len(seen), len(set(seen))) == (49, 48)
    assert "which are not made again" in gate(flaky, resume=results)
    assert len(seen) == 49


def test_a_malformed_result_costs_no_other():
    seen = []

    def once_refused(briefing):
        seen.append(briefing["id"])
        return {"error": "429"} if len(seen) == 1 else team(briefing)

    with pytest.raises(RuntimeError, match="line 1 of .* no “answer”"):
        gate(once_refused, resume="results.jsonl")
    gate(once_refused, resume="results.jsonl")
    assert seen[48:] == seen[:1]


def test_an_interruption_names_the_finished_cases():
    def interrupting(briefing):
        if any(path.stat().st_size for path in Path().glob("*.jsonl")):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            threading.Event().wait()
        time.sleep(0.1)
        return team(briefing)

    with pytest.raises(KeyboardInterrupt, match="pass resume="):
        gate(interrupting)


def test_a_team_that_hangs_or_names_no_option_is_told_so():
    never = threading.Event()
    with pytest.raises(RuntimeError, match="wrote no new answer for 1 s"):
        gate(lambda briefing: never.wait(), pipeline_timeout=1)
    with pytest.raises(AssertionError, match="“It depends.” names no single option"):
        gate(lambda briefing: "It depends.")
    with pytest.raises(RuntimeError, match="“answer” should be text"):
        gate(lambda briefing: 1)
    with pytest.raises(RuntimeError, match="a set cannot be written as JSON"):
        gate(lambda briefing: {"answer": set()})


def test_cases_run_side_by_side():
    together = threading.Barrier(8, timeout=60)

    def waiting(briefing):
        together.wait()
        return team(briefing)

    assert "right in 48 of 48" in gate(waiting, workers=8)


def test_async_functions_share_one_loop():
    loops = set()

    async def asynchronous(briefing):
        loops.add(asyncio.get_running_loop())
        await asyncio.sleep(0)
        return team(briefing)

    gate(asynchronous, workers=4)
    assert len(loops) == 1


def test_a_memory_is_checked_against_its_budget():
    def everything(case):
        return "\n".join(message["content"] for message in case["messages"])

    with pytest.raises(AssertionError, match="pass their budget by more than 25%"):
        check(memory=everything, quick=True, min_margin=1)
    assert "at least +1 in all 4 trials" in check(
        memory=everything,
        templates=["bus-1", "lunch-1"],
        layouts=["psp", "spp"],
        budgets=60,
        seeds=1,
        min_margin=1,
        max_overrun=500,
    )


def test_it_is_set_against_an_earlier_result():
    gate(team, csv="main.csv")
    assert "0.0 points from the baseline" in check(pipeline=team, quick=True, baseline="main.csv")
    with pytest.raises(AssertionError, match="-66.7 points from the baseline"):
        check(pipeline=lambda briefing: briefing["options"][0], quick=True, baseline="main.csv")


def test_a_mistake_is_named_before_any_case_is_run():
    with pytest.raises(TypeError, match="needs a limit"):
        check(pipeline=pytest.fail)
    for flags, cause in [
        ({"min_accuracy": 0.85}, "in per cent, such as 85"),
        ({"min_accuracy": 85, "templates": "none.csv"}, "neither a file"),
        ({"min_accuracy": 85, "layout": "psp"}, "unexpected argument"),
    ]:
        with pytest.raises(RuntimeError, match=cause):
            check(pipeline=pytest.fail, **flags)
