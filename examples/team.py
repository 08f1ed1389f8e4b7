"""A team that says only what all of its agents know, and picks the option that it spoke of most. Put yours in `run`.

Usage: python3 team.py < briefings.jsonl > answers.jsonl
"""

import json
import sys
from typing import Any


def run(briefing: dict[str, Any]) -> dict[str, Any]:
    agents = briefing["agents"]
    common = [fact for fact in agents[0]["facts"] if all(fact in agent["facts"] for agent in agents)]
    messages = [{"name": agent["name"], "content": "\n".join(common)} for agent in agents]
    memory = "\n".join(common)
    return {"answer": max(briefing["options"], key=memory.count), "messages": messages, "memory": memory}


for line in sys.stdin.buffer:
    briefing = json.loads(line)
    print(json.dumps({"id": briefing["id"], **run(briefing)}), flush=True)
