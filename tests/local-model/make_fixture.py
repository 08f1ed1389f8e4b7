# /// script
# dependencies = ["torch", "transformers"]
# ///
"""Writes pytorch.json: 30 prompts, with each option's probability from the unquantised models in PyTorch."""

import json
import random
from pathlib import Path
from typing import Any

import torch
import transformers

HERE = Path(__file__).parent
TEMPLATES = HERE.parents[1] / "public" / "templates"
LETTERS = "ABCDEFGH"
PROMPTS = 30


def prompt(number: int, templates: list[dict[str, Any]]) -> tuple[str, int]:
    """Every third has tags, and every fifth has another template's facts and options too, to make it long."""
    chance = random.Random(number)
    own, other = templates[2 * number], templates[2 * number + 1]
    facts = chance.sample(own["facts"], chance.randint(5, 12))
    options = own["options"][: 2 if number % 10 == 1 else 3]
    if number % 5 == 0:
        facts = own["facts"] + chance.sample(other["facts"], chance.randint(2, 7))
        options = options + other["options"]
    chance.shuffle(facts)
    chance.shuffle(options)
    marks = ["[A1]", "[A3]", "[A2,A4]"] if number % 3 == 0 else ["-"]
    lines = [
        "Evidence:",
        *(f"{chance.choice(marks)} {fact['text']}" for fact in facts),
        "",
        own["task"],
        "Going by the evidence, which option is best?",
        "OPTIONS:",
        *(f"({letter}) {option}" for letter, option in zip(LETTERS, options)),
        "Answer with the letter.",
    ]
    return "\n".join(lines), len(options)


def main() -> None:
    paths = sorted(TEMPLATES.glob("*-[1-5].json"))
    templates = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    prompts = [prompt(number, templates) for number in range(PROMPTS)]
    cases: list[dict[str, Any]] = [{"prompt": text} for text, _ in prompts]
    for name in ("flan-t5-small", "flan-t5-base"):
        tokenizer = transformers.AutoTokenizer.from_pretrained(f"google/{name}")
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(f"google/{name}").eval()
        # What the tokenizer makes of a real answer shows which tokens to feed, and which to read.
        answers = [tokenizer(f"({letter})").input_ids for letter in LETTERS]
        assert len({answer[0] for answer in answers}) == 1
        start = torch.tensor([[model.config.decoder_start_token_id, answers[0][0]]])
        for case, (text, options) in zip(cases, prompts):
            tokens = tokenizer(text, return_tensors="pt").input_ids
            with torch.no_grad():
                logits = model(input_ids=tokens, decoder_input_ids=start).logits[0, -1]
            shares = logits[[answer[1] for answer in answers[:options]]].softmax(0)
            case["tokens"] = tokens.shape[1]
            case[name] = [round(share, 4) for share in shares.tolist()]
    made_with = {"torch": torch.__version__, "transformers": transformers.__version__}
    rows = ",\n".join(json.dumps(case) for case in cases)
    text = f'{{"made_with": {json.dumps(made_with)}, "cases": [\n{rows}\n]}}\n'
    (HERE / "pytorch.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
