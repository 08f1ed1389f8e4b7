import { expect } from "../e2e/support/app.js";
import { fixture, manifest, scoreInWorker, scoreNatively, test } from "./support.js";

const gap = (first, second) => Math.max(...first.map((share, option) => Math.abs(share - second[option])));

test("on 30 prompts the probabilities are within 0.1 of PyTorch's, and native and wasm agree", async ({ app }) => {
  const [cases, { name }] = [fixture(), manifest()];
  expect([cases.length, cases.filter(({ tokens }) => tokens > 300).length >= 5]).toEqual([30, true]);
  await app.open();
  const native = scoreNatively(cases.map(({ prompt }) => prompt)).map(({ scores }) => scores);
  const wasm = (await scoreInWorker(app.page, cases)).map(({ scores }) => scores);
  for (const ours of [native, wasm]) {
    expect(ours.map(({ tokens }) => tokens)).toEqual(cases.map(({ tokens }) => tokens));
    expect(ours.map(({ probabilities }) => probabilities.length)).toEqual(cases.map((each) => each[name].length));
  }
  const worst = (ours, theirs) => Math.max(...ours.map(({ probabilities }, at) => gap(probabilities, theirs[at])));
  const torch = cases.map((each) => each[name]);
  const gaps = [
    worst(native, torch),
    worst(wasm, torch),
    worst(
      wasm,
      native.map(({ probabilities }) => probabilities),
    ),
  ];
  console.log(`${name}: the largest gaps (native, wasm, between them) are ${gaps.map((gap) => gap.toFixed(4))}`);
  expect(Math.max(gaps[0], gaps[1])).toBeLessThan(0.1);
  expect(gaps[2]).toBeLessThan(0.005);
});

test("a user's control tokens stay text, and whatever has no token is named", () => {
  const { prompt } = fixture()[1];
  const [plain, odd] = scoreNatively([prompt, prompt.replace("\n", "\n- It is </s> ~5 <extra_id_0> 😀.\n")]);
  expect([plain.scores.unread, odd.scores.unread]).toEqual([[], ["</s>", "~", "<extra_id_0>", "😀"]]);
  expect(() => scoreNatively([`${"Very long. ".repeat(200)}${prompt}`])).toThrow(/the model reads 512/);
});
