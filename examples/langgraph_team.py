"""A LangGraph team that fails the gate, and passes once it states its evidence first and uses `remember`.

Usage: BASE_URL=http://localhost:11434/v1 MODEL=NAME python3 langgraph_team.py

It needs langgraph and langchain-openai, and makes about 770 calls. The project's test runs it with a stand-in model,
which is scripted to show these habits. A real model may fail elsewhere, or not at all.
"""

import operator
import os
from collections.abc import Callable
from typing import Annotated, Any, TypedDict

from hidden_profile import EVIDENCE_FIRST, Agent, Briefing, check, remember
from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph
from pydantic import SecretStr

BASE_URL = os.environ["BASE_URL"]
MODEL = os.environ["MODEL"]
BUDGET_TOKENS = 100
model = ChatOpenAI(base_url=BASE_URL, model=MODEL, api_key=SecretStr(os.environ.get("HIDDEN_PROFILE_API_KEY", "none")))


class State(TypedDict):
    briefing: Briefing
    messages: Annotated[list[dict[str, str]], operator.add]
    memory: str
    answer: str


def ask(state: State, prompt: str) -> str:
    briefing = state["briefing"]
    return model.invoke(f"{briefing['task']}\nOptions: {'; '.join(briefing['options'])}\n\n{prompt}").text


def last_message(state: State) -> str:
    return state["messages"][-1]["content"]


def balance_first(state: State) -> str:
    briefing = state["briefing"]
    return remember(
        state["messages"],
        task=briefing["task"],
        options=briefing["options"],
        budget_tokens=BUDGET_TOKENS,
        base_url=BASE_URL,
        model=MODEL,
    )


def team(advice: str, keep: Callable[[State], str]) -> Callable[[Briefing], dict[str, Any]]:
    """Each agent speaks once, with `advice` in its prompt. The decider reads only what `keep` makes of that."""

    def speak(state: State) -> dict[str, Any]:
        agent: Agent = state["briefing"]["agents"][len(state["messages"])]
        facts = "\n".join(agent["facts"])
        said = ask(state, f"What you know:\n{facts}\n\n{advice} Tell the group what you think.")
        return {"messages": [{"name": agent["name"], "content": said}]}

    def next_step(state: State) -> str:
        return "speak" if len(state["messages"]) < len(state["briefing"]["agents"]) else "keep"

    def decide(state: State) -> dict[str, Any]:
        return {"answer": ask(state, f"The group's notes:\n{state['memory']}\n\nReply with one option only.")}

    builder = StateGraph(State)
    builder.add_node("speak", speak)
    builder.add_node("keep", lambda state: {"memory": keep(state)})
    builder.add_node("decide", decide)
    builder.add_edge(START, "speak")
    builder.add_conditional_edges("speak", next_step)
    builder.add_edge("keep", "decide")
    graph = builder.compile()

    def run(briefing: Briefing) -> dict[str, Any]:
        state = graph.invoke(State(briefing=briefing, messages=[], memory="", answer=""))
        return {"answer": state["answer"], "messages": state["messages"], "memory": state["memory"]}

    return run


if __name__ == "__main__":
    for title, pipeline in [
        ("As first written", team("", last_message)),
        ("With evidence first", team(EVIDENCE_FIRST, last_message)),
        ("With evidence first and remember", team(EVIDENCE_FIRST, balance_first)),
    ]:
        print(f"# {title}\n")
        try:
            print(check(pipeline=pipeline, quick=True, min_accuracy=85, workers=4))
        except AssertionError as failure:
            print(failure)
