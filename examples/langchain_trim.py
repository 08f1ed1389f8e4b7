"""A memory made by LangChain's `trim_messages`. It needs `pip install langchain-core`.

Usage: python3 langchain_trim.py < cases.jsonl > memories.jsonl
"""

import json
import sys

from langchain_core.messages import convert_to_messages, trim_messages
from langchain_core.messages.utils import count_tokens_approximately

for line in sys.stdin.buffer:
    case = json.loads(line)
    kept = trim_messages(
        convert_to_messages(case["messages"]),
        max_tokens=case["budget_tokens"],
        token_counter=count_tokens_approximately,
        strategy="last",
    )
    memory = "\n".join(str(message.content) for message in kept)
    print(json.dumps({"id": case["id"], "memory": memory}), flush=True)
