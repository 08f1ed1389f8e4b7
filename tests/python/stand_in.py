"""Agents that know the built-in facts' labels, and a model server on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROJECT = Path(__file__).parents[2]
TEMPLATES = [json.loads(path.read_text("utf-8")) for path in (PROJECT / "public/templates").glob("*-1.json")]
FACTS = {fact["text"]: fact for template in TEMPLATES for fact in template["facts"]}


def facts_in(text):
    return sorted((fact for fact in FACTS.values() if fact["text"] in text), key=lambda fact: text.index(fact["text"]))


def best(options, text):
    """The option that the facts in a text favour."""
    relevant = [fact for fact in facts_in(text) if fact["relevant"]]
    sign = {"for": 1, "against": -1}
    return max(options, key=lambda option: sum(sign[fact["stance"]] for fact in relevant if fact["option"] == option))


def claims(prompt):
    def claim(fact):
        return {
            "claim": fact["text"],
            "option": fact["option"],
            "stance": fact["stance"],
            "weight": int(fact["relevant"]),
        }

    return json.dumps({"claims": [claim(fact) for fact in facts_in(prompt)]})


@contextmanager
def model_server(answer):
    """Gives its base URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            message = {"role": "assistant", "content": answer(request["messages"][-1]["content"])}
            body = json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
