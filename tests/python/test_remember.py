import pytest
from hidden_profile import check, remember

from stand_in import claims, model_server


def test_it_passes_our_own_gate():
    with model_server(claims) as url:

        def memory(case):
            fields = {name: case[name] for name in ["task", "options", "budget_tokens"]}
            return remember(case["messages"], **fields, base_url=url, model="stand-in")

        report = check(memory=memory, templates="bus-1", seeds=17, min_margin=2, max_overrun=0, workers=2)
    assert "the margin is at least +2 in all 24 trials (exact)" in report


def test_a_reply_that_is_no_labels_is_an_error_and_never_an_empty_memory():
    messages = [{"name": "Ann", "content": "A is cheap."}]
    with model_server(lambda prompt: "Sure!") as url, pytest.raises(RuntimeError, match="could not be read"):
        remember(messages, task="Pick.", options=["A", "B"], budget_tokens=50, base_url=url, model="stand-in")
