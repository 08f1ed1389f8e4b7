"""A memory that keeps the last messages that fit the budget. Put your own code in `remember`.

Usage: python3 window.py < cases.jsonl > memories.jsonl
"""

import json
import sys

CHARACTERS_PER_TOKEN = 4


def remember(messages: list[dict[str, str]], budget_tokens: int) -> str:
    kept: list[str] = []
    for message in reversed(messages):
        longer = [message["content"], *kept]
        if len("\n".join(longer)) > budget_tokens * CHARACTERS_PER_TOKEN:
            break
        kept = longer
    return "\n".join(kept)


for line in sys.stdin.buffer:
    case = json.loads(line)
    memory = remember(case["messages"], case["budget_tokens"])
    print(json.dumps({"id": case["id"], "memory": memory}), flush=True)
