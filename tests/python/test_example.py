import os
import re
import subprocess
import sys

from hidden_profile import EVIDENCE_FIRST

from stand_in import PROJECT, best, claims, facts_in, model_server


def habits(prompt):
    """Unless it is asked for its evidence, an agent gives only the facts for its own favourite."""
    if "List the factual claims" in prompt:
        return claims(prompt)
    favourite = best(re.search("Options: (.*)", prompt)[1].split("; "), prompt)
    if "Reply with one option" in prompt:
        return favourite
    known = facts_in(prompt)
    said = (
        known
        if EVIDENCE_FIRST in prompt
        else [fact for fact in known if fact["option"] == favourite and fact["stance"] == "for"]
    )
    return " ".join(fact["text"] for fact in said)


def test_the_team_fails_in_its_talk_then_in_its_memory_and_then_passes():
    with model_server(habits) as url:
        names = ["PATH", "PYTHONPATH", "HOME"]
        settings = {name: os.environ[name] for name in names} | {"BASE_URL": url, "MODEL": "stand-in", "TMPDIR": "."}
        example = [sys.executable, PROJECT / "examples/langgraph_team.py"]
        output = subprocess.run(example, env=settings, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    verdicts = re.findall(r"(?ms)^# .*?^(Failed|Passed).*?^(Fix the \w+|Every answer was right)\.", output)
    assert verdicts == [("Failed", "Fix the talk"), ("Failed", "Fix the memory"), ("Passed", "Every answer was right")]
