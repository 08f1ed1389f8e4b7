// Each provider's documented dialect, replies and errors, from servers on loopback.

import { expect } from "../support/app.js";
import { DIALECTS, KEY, chat, test } from "../support/provider.js";

const PICK = "Decision: Ostrava Clinical";
const error = (status, error) => ({ status, body: { error } });
const blocks = (content, stop_reason = "end_turn", usage = {}) => ({ content, stop_reason, usage });
const quota = (quotaId, message = "You exceeded your quota, check your billing") => ({
  status: 429,
  body: [{ error: { code: 429, message, details: [{ violations: [{ quotaId }] }, { retryDelay: "0.5s" }] } }],
});

for (const [name, dialect] of Object.entries(DIALECTS)) {
  test(`${name}: lists models, tests the connection and answers`, async ({ app, newProvider }) => {
    const provider = await newProvider(name);
    provider.answer = () => PICK;
    await app.open();
    await app.fillConnection({ ...provider.settings, key: dialect.needsKey ? "sk-wrong-0123456789" : "", cap: 500 });
    if (dialect.needsKey) {
      await app.button("Test the connection").click();
      await expect(app.alert).toContainText("The key was refused");
      await expect(app.alert).not.toContainText("sk-wrong");
      await app.field("API key").fill(KEY);
    }
    await app.field("Turn thinking off where the provider allows it").check();
    await app.button("List models").click();
    await expect(app.page.locator("datalist option[value=test-model], datalist option[value=other]")).toHaveCount(2);
    await app.button("Test the connection").click();
    await expect(app.status("Connection")).toContainText("It answered");
    await app.button("Save").click();
    await app.button("Ask the model").click();
    await expect(app.status("Model answer")).toHaveText("Ostrava Clinical");
    expect(provider.calls.at(-1).body).toMatchObject({
      [dialect.cap]: 500,
      temperature: 0,
      ...(dialect.thinkingOff && { [dialect.thinkingOff]: expect.anything() }),
    });
  });
}

const REPLIES = {
  "content in parts": [
    chat({
      content: [
        { type: "text", text: "Decision: Ostrava" },
        { type: "text", text: " Clinical" },
      ],
    }),
    "Ostrava Clinical",
  ],
  "null content with a refusal": [chat({ content: null, refusal: "No." }), "refused"],
  "no content field": [chat({}), "did not plainly pick"],
  "a content filter": [chat(PICK, "content_filter"), "refused"],
  "tool calls": [chat({ content: null }, "tool_calls"), "did not plainly pick"],
  "a null stop reason": [chat(PICK, null), "Ostrava Clinical"],
  "the cap spent on thinking": [chat({ content: "", reasoning_content: PICK }, "length"), "cut off"],
  "a reasoning field": [chat({ content: PICK, reasoning: "Decision: Hallum Diagnostics" }), "Ostrava Clinical"],
  "only a closing think tag": [chat(`Decision: Hallum Diagnostics</think>${PICK}`), "Ostrava Clinical"],
  "an unclosed think tag": [chat(`<think>${PICK}`), "did not plainly pick"],
  "the answer in the reasoning field": [chat({ content: "", reasoning_content: PICK }), "Ostrava Clinical"],
  "keep-alive lines": [`\n\n  \n${JSON.stringify(chat(PICK))}`, "Ostrava Clinical"],
  "thinking blocks first": [
    blocks([
      { type: "thinking", thinking: "Decision: Hallum Diagnostics" },
      { type: "text", text: PICK },
    ]),
    "Ostrava Clinical",
  ],
  "a refusal with no blocks": [blocks([], "refusal"), "refused"],
  "a full context": [blocks([{ type: "text", text: "Decision: Ostrava" }], "model_context_window_exceeded"), "cut off"],
  "usage with thinking in the total only": [
    chat(PICK, "stop", { prompt_tokens: 35, completion_tokens: 12, total_tokens: 109 }),
    "Ostrava",
    "35 in, 74 out",
  ],
  "usage with cache fields": [
    blocks([{ type: "text", text: PICK }], "end_turn", {
      input_tokens: 5,
      output_tokens: 7,
      cache_creation_input_tokens: null,
      cache_read_input_tokens: 30,
    }),
    "Ostrava",
    "35 in, 7 out",
  ],
};

test("every kind of reply is read as documented", async ({ app, provider }) => {
  await app.open();
  await app.connect(provider.settings);
  for (const [seed, [kind, [body, answer, usage]]] of Object.entries(REPLIES).entries()) {
    await test.step(kind, async () => {
      // A board keeps its last good answer, so each reply has a board of its own.
      await app.open(`#/play?seed=${seed}`);
      provider.answer = () => ({ body });
      const before = provider.calls.length;
      await app.button("Ask the model").click();
      await expect.poll(() => provider.calls.length).toBeGreaterThan(before);
      await expect(app.status("Model answer")).toContainText(answer);
      if (usage) await app.expand("Prompts and replies");
      if (usage) await expect(app.page.locator(".ask")).toContainText(usage);
    });
  }
});

/** What the user is told, and whether the call is tried again. */
const ERRORS = [
  ...[400, 413, 422].map((status) => [error(status, { message: "Too big" }), "refused the request", false]),
  [error(404, "model not found, try pulling it first"), "no such model", false],
  [{ status: 400, body: [{ error: { code: 400, message: "API key not valid." } }] }, "key was refused", false],
  [error(400, { message: "You have reached your specified API usage limits." }), "no credit", false],
  [error(400, { message: "Your credit balance is too low" }), "no credit", false],
  [error(401, { message: `Bad key ${KEY}` }), "Bad key [key]", false],
  [
    { status: 401, body: { type: "error", error: { message: "CORS requests are not allowed for this Organization" } } },
    "organisation does not allow",
    false,
  ],
  [error(403, { message: "Not permitted" }), "key was refused", false],
  [error(403, { code: 403, message: "Input was flagged by moderation" }), "content filter", false],
  [error(403, { code: 403, message: "Key limit exceeded" }), "no credit", false],
  [error(402, { message: "Insufficient Balance" }), "no credit", false],
  [error(402, { message: "Wait", metadata: { limit_source: "openrouter_in_flight_budget" } }), "in flight", true],
  [error(429, { type: "insufficient_quota", code: "credit_balance_exhausted" }), "no credit", false],
  [
    error(429, { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } }),
    "no credit",
    false,
  ],
  [quota("RequestsPerMinute"), "rate limit", true],
  [quota("RequestsPerDay"), "daily quota", false],
  [quota("RequestsPerMinute", "Quota exceeded, limit: 0"), "daily quota", false],
  [error(429, { code: "rate_limit_exceeded", message: "Slow down" }), "rate limit", true],
  [error(429, { code: 429, message: "Rate limit exceeded: free-models-per-day" }), "daily quota", false],
  ...[408, 409, 500, 524, 529].map((status) => [error(status, { message: "Busy" }), "error or is overloaded", true]),
  [error(503, { type: "unavailable_error", message: "Loading model" }), "Loading model", true],
  [{ status: 502, body: "<html><h1>Bad gateway</h1></html>" }, "(HTTP 502)", true],
  [error(200, { code: 402, message: "Out of credits" }), "no credit", false],
  [
    { body: { choices: [{ message: { content: PICK }, error: { code: 502, message: "Upstream died" } }] } },
    "Upstream died",
    true,
  ],
  [{ body: chat(PICK, "insufficient_system_resource") }, "error or is overloaded", true],
  [{ body: { choices: null } }, "not a chat completion", true],
  [{ body: "\n \n" }, "not a chat completion", true],
  [{ drop: true }, "connection broke", true],
  [{ endless: true }, "longer than 4 MB", false],
];

test("every kind of error says what to do, and is retried only if that can help", async ({ app, provider }) => {
  await app.open();
  await app.connect({ ...provider.settings, key: KEY });
  for (const [response, advice, isRetried] of ERRORS) {
    await test.step(JSON.stringify(response), async () => {
      provider.answer = () => response;
      provider.calls.length = 0;
      await app.button("Ask the model").click();
      await expect.poll(() => provider.calls.length).toBeGreaterThan(0);
      await expect(app.alert).toContainText(advice);
      // The browser itself repeats a request that gets a 408, so for that status only the app's retry can be asked for.
      if (response.status === 408) expect(provider.calls.at(-1).time - provider.calls[0].time).toBeGreaterThan(400);
      else expect(provider.calls).toHaveLength(isRetried ? 2 : 1);
    });
  }
});

test("a server without CORS, or a wrong path, gets its provider's advice", async ({ app, newProvider }) => {
  const [ollama, studio] = [await newProvider("Ollama"), await newProvider("LM Studio")];
  ollama.allowsCors = false;
  await app.open();
  await app.connect(ollama.settings);
  await app.button("Ask the model").click();
  await expect(app.alert).toContainText(/OLLAMA_ORIGINS.*local network/);
  await app.connect({ ...studio.settings, url: `${studio.origin}/api` });
  await app.button("Ask the model").click();
  await expect(app.alert).toContainText("ends in /v1");
});

test("a refused field is dropped, and what was sent is recorded", async ({ app, newProvider }) => {
  const provider = await newProvider("OpenAI");
  provider.answer = (_, { body }) =>
    "temperature" in body ? error(400, { message: "Unsupported value: 'temperature'", param: "temperature" }) : PICK;
  await app.open();
  await app.connect(provider.settings);
  await app.button("Ask the model").click();
  await app.expand("Prompts and replies");
  await expect(app.page.locator(".ask")).toContainText(
    'Sent with {"max_completion_tokens":2048,"model":"test-model","seed":17}',
  );
});
