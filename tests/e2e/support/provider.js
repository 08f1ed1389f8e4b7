// A model server on loopback that enforces one provider's documented rules, CORS included.

import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { Readable, pipeline } from "node:stream";
import { test as base } from "./app.js";

export const KEY = "sk-secret-0123456789";
const STANDARD = { base: "/v1", cap: "max_tokens", headers: ["authorization", "content-type"], unknown: [] };

export const DIALECTS = {
  OpenAI: {
    ...STANDARD,
    needsKey: true,
    cap: "max_completion_tokens",
    unknown: ["max_tokens"],
    thinkingOff: "reasoning_effort",
    hidesBadKey: true,
  },
  Anthropic: {
    ...STANDARD,
    needsKey: true,
    messages: true,
    headers: ["x-api-key", "anthropic-version", "anthropic-dangerous-direct-browser-access", "content-type"],
    unknown: ["seed", "max_completion_tokens"],
    thinkingOff: "thinking",
    exposes: true,
  },
  Gemini: {
    ...STANDARD,
    needsKey: true,
    base: "/v1beta/openai",
    unknown: ["seed", "thinking", "logprobs"],
    thinkingOff: "reasoning_effort",
    idPrefix: "models/",
  },
  OpenRouter: { ...STANDARD, needsKey: true, base: "/api/v1", thinkingOff: "reasoning", publicList: true },
  DeepSeek: { ...STANDARD, needsKey: true, base: "", unknown: ["seed"], thinkingOff: "thinking" },
  Azure: {
    ...STANDARD,
    needsKey: true,
    base: "/models",
    headers: ["api-key", "content-type"],
    thinkingOff: "reasoning_effort",
  },
  Ollama: { ...STANDARD, native: true, cap: "num_predict", thinkingOff: "think" },
  "llama.cpp": { ...STANDARD, thinkingOff: "chat_template_kwargs" },
  "LM Studio": { ...STANDARD, wrongPathIsOk: true },
  vLLM: { ...STANDARD, thinkingOff: "chat_template_kwargs" },
  Custom: STANDARD,
};

export const hash = (text) => createHash("sha256").update(text).digest().readUInt32BE(0);
export const optionsIn = (prompt) =>
  prompt
    .split("Options:\n")[1]
    ?.split("\n\n")[0]
    .split("\n")
    .map((line) => line.slice(2)) ?? ["OK"];
/** A judge. Each key is part of a fact, and its value is the quote that states that fact wherever the text has it. */
export const judge = (quotes) => (prompt) => {
  const [facts, text] = prompt.split("<text>");
  const number = (words) => parseInt(facts.split("\n").find((line) => line.includes(words)));
  const found = Object.entries(quotes).filter(([, quote]) => text.includes(quote));
  return JSON.stringify({ stated: found.map(([words, quote]) => ({ fact: number(words), quote })), unsupported: [] });
};
export const chat = (message, finish_reason = "stop", usage = { prompt_tokens: 300, completion_tokens: 20 }) => ({
  choices: [{ message: typeof message === "string" ? { content: message } : message, finish_reason }],
  usage,
});

/** A model whose every reply follows from its prompt alone. */
export function steadyModel(prompt) {
  const options = optionsIn(prompt);
  const numbers = [...prompt.matchAll(/^(\d+)\. /gm)].map(([, number]) => Number(number));
  if (prompt.startsWith("Copy the factual")) return prompt.split("Message: ")[1];
  if (prompt.startsWith("Do these two")) return "No.";
  if (prompt.includes("Write your message")) return prompt.split("What you know:\n- ")[1].split("\n")[0];
  if (prompt.startsWith("Summarise")) return `The group spoke of ${options[0]}. It was number ${hash(prompt)}.`;
  if (prompt.includes("as a JSON list")) return JSON.stringify(numbers.slice(0, 8));
  if (prompt.includes("Label every fact"))
    return numbers.map((number) => `${number} | ${options[number % options.length]} | for | relevant`).join("\n");
  return hash(prompt) % 8
    ? `Reasoning: It looks right.\nDecision: ${options[hash(prompt) % options.length]}`
    : "Hard to say.";
}

/** The same model, thinking at length first. Like a real one, it is cut off at the request's reply cap. */
export function thinkingModel(prompt, { body }) {
  const [open, close] = [
    ["<think>", "</think>"],
    ["[THINK]", "[/THINK]"],
    ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ][hash(prompt) % 3];
  const text = open + `Let me see.\nDecision: ${optionsIn(prompt)[0]}\n`.repeat(100) + close + steadyModel(prompt);
  const room = 4 * body.max_tokens;
  return { body: chat(text.slice(0, room), text.length > room ? "length" : "stop") };
}

function* padding() {
  for (;;) yield " ".repeat(65536);
}

class Provider {
  /** Every chat request that obeyed the rules. */
  calls = [];
  /** Gives the reply's text, or `{ status, body, headers, drop, hang, endless }`. */
  answer = steadyModel;
  allowsCors = true;
  /** Another tool's requests need not be worded as ours are. */
  isStrict = true;

  constructor(name) {
    this.name = name;
    this.dialect = DIALECTS[name];
    this.server = createServer((request, response) => this.#handle(request, response));
  }

  stop = () => new Promise((resolve) => this.server.close(resolve).closeAllConnections());

  /** After a stop, it comes back on the same port. */
  async start() {
    const port = this.origin ? new URL(this.origin).port : 0;
    await new Promise((resolve) => this.server.listen(port, "127.0.0.1", resolve));
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    this.settings = {
      provider: this.name,
      url: this.origin + this.dialect.base,
      key: this.dialect.needsKey ? KEY : "",
    };
    return this;
  }

  async #handle(request, response) {
    const { dialect } = this;
    const cors = this.allowsCors ? { "access-control-allow-origin": request.headers.origin ?? "*" } : {};
    if (request.method === "OPTIONS") {
      return response
        .writeHead(204, {
          ...cors,
          "access-control-allow-headers": dialect.headers.join(),
          "access-control-max-age": "600",
        })
        .end();
    }
    let text = "";
    for await (const piece of request.setEncoding("utf8").iterator({ destroyOnReturn: false })) text += piece;
    const { status = 200, body, headers, drop, hang, endless, withoutCors } = await this.#route(request, text);
    if (hang) return;
    const exposed = dialect.exposes ? { "access-control-expose-headers": "*" } : {};
    response.writeHead(status, { ...(withoutCors ? {} : cors), ...exposed, ...headers });
    // Cut after the headers, since a browser quietly repeats a request that got nothing back.
    if (drop) response.write(" ", () => response.destroy());
    else if (endless) pipeline(Readable.from(padding()), response, () => {});
    else response.end(typeof body === "string" ? body : JSON.stringify(body));
  }

  async #route({ url, headers }, text) {
    const { dialect } = this;
    const refuse = (status, message) => ({ status, body: { error: { message } } });
    const [path, query] = url.startsWith(`${dialect.base}/`) ? url.slice(dialect.base.length).split("?") : [];
    const key = headers[dialect.headers[0]]?.replace("Bearer ", "");
    if (dialect.messages && !(headers["anthropic-version"] && headers["anthropic-dangerous-direct-browser-access"])) {
      return { ...refuse(401, "CORS requests must set a header"), withoutCors: true };
    }
    if (dialect.needsKey && key !== KEY && !(dialect.publicList && path === "/models")) {
      return {
        ...refuse(401, `Incorrect API key provided: ${key}`),
        withoutCors: dialect.hidesBadKey && path !== "/models",
      };
    }
    if (path === "/key" && dialect.publicList) return { body: { data: { limit_remaining: 1 } } };
    if (path === "/models") {
      const ids = !dialect.messages ? ["test-model", "other"] : [query?.includes("after_id") ? "other" : "test-model"];
      return {
        body: {
          data: ids.map((id) => ({ id: (dialect.idPrefix ?? "") + id })),
          has_more: dialect.messages && ids[0] !== "other",
          last_id: ids[0],
        },
      };
    }
    if (dialect.native ? url !== "/api/chat" : path !== (dialect.messages ? "/messages" : "/chat/completions")) {
      return dialect.wrongPathIsOk
        ? { body: { error: "Unexpected endpoint or method." } }
        : refuse(404, "No such path");
    }

    // Ollama's own route has the sampling fields under `options`.
    const { options, ...fields } = JSON.parse(text);
    const body = { ...fields, ...options };
    const unknown = Object.keys(body).find((field) => dialect.unknown.includes(field) || body[field] === null);
    if (this.isStrict && (unknown || body.stream !== false || !body[dialect.cap] || body.seed >= 2 ** 31))
      return refuse(422, "This request breaks the dialect's rules");
    const call = { body, headers, prompt: body.messages.at(-1).content, time: Date.now() };
    this.calls.push(call);
    const answer = await this.answer(call.prompt, call);
    if (typeof answer !== "string") return answer;
    if (dialect.native) return { body: { message: { content: answer }, done: true, done_reason: "stop" } };
    if (dialect.messages) return { body: { content: [{ type: "text", text: answer }], stop_reason: "end_turn" } };
    // A count far below the prompt's length would say that it was trimmed.
    const usage = {
      prompt_tokens: call.prompt.length > 2400 ? Math.ceil(call.prompt.length / 4) : 300,
      completion_tokens: 20,
    };
    return { body: chat(answer, "stop", usage) };
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  newProvider: async ({}, use) => {
    const providers = [];
    await use(async (name = "Custom") => providers[providers.push(await new Provider(name).start()) - 1]);
    for (const { server } of providers) server.close().closeAllConnections();
  },
  provider: async ({ newProvider }, use) => use(await newProvider()),
});
