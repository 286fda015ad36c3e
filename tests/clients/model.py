"""A scripted model on loopback that speaks the four clients' HTTP protocols."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]

# What each client says when it asks for the summary that replaces its context.
SUMMARY_REQUEST = re.compile("detailed summary of the conv|CONTEXT CHECKPOINT|(updated|improved) <state_snapshot>")
SAVE_TOOL = "the MCP server's tool `save`"  # in place of a command
SUMMARY = "The work so far, in short."
# A real reply takes a while, in which a client writes out its transcript.
THINKING_SECONDS = 0.5


@dataclass(frozen=True)
class Turn:
    """One reply: a call of a tool, or else words that end the turn."""

    command: str | None = None
    tokens: int = 20_000  # the size that the reply reports for the context
    words: str = "That is all."
    before: Callable[[], None] | None = None  # stands in for the model's own edits

    def call(self, save_tool: str, shell_tool: str, **arguments: object) -> tuple[str, Json]:
        """The tool to call and its arguments, given a client's names for both tools."""
        return (save_tool, {}) if self.command == SAVE_TOOL else (shell_tool, arguments)


def anthropic_events(turn: Turn, name: str) -> Iterator[Json]:
    usage = {"input_tokens": turn.tokens, "output_tokens": 5}
    message = {"id": name, "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage}
    block: Json = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": turn.words}
    if turn.command:
        tool, arguments = turn.call("mcp__carry__save", "Bash", command=turn.command)
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    yield {"type": "message_start", "message": message}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    reason = "tool_use" if turn.command else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def responses_events(turn: Turn, name: str) -> Iterator[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": turn.words}]}
    if turn.command:
        tool, arguments = turn.call("save", "exec_command", cmd=turn.command, login=False)
        item = {"type": "function_call", "call_id": name, "name": tool, "arguments": json.dumps(arguments)}
        if turn.command == SAVE_TOOL:
            item["namespace"] = "mcp__carry"
    usage = {"input_tokens": turn.tokens, "output_tokens": 0, "total_tokens": turn.tokens}
    yield {"type": "response.created", "response": {"id": name}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": name, "usage": usage}}


def gemini_reply(turn: Turn) -> Json:
    part: Json = {"text": turn.words}
    if turn.command:
        tool, arguments = turn.call("mcp_carry_save", "run_shell_command", command=turn.command)
        part = {"functionCall": {"name": tool, "args": arguments}}
    return {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": turn.tokens, "totalTokenCount": turn.tokens},
    }


def chat_reply(turn: Turn, name: str, member: str) -> Json:
    message: Json = {"role": "assistant", "content": turn.words}
    if turn.command:
        tool, arguments = turn.call("carry-save", "bash", command=turn.command, description="Work")
        function = {"name": tool, "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": name, "type": "function", "function": function}
        message = {"role": "assistant", "tool_calls": [call]}
    choice = {"index": 0, member: message, "finish_reason": "tool_calls" if turn.command else "stop"}
    usage = {"prompt_tokens": turn.tokens, "completion_tokens": 5, "total_tokens": turn.tokens + 5}
    return {"id": name, "model": "mock", "created": 0, "choices": [choice], "usage": usage}


def reply_body(path: str, request: Json, turn: Turn, name: str) -> tuple[str, str]:
    """The content type and the text of the reply, in the protocol that the path names."""
    if ":generateContent" in path:
        return "application/json", json.dumps(gemini_reply(turn))
    if "/chat/completions" in path and not request.get("stream"):
        return "application/json", json.dumps(chat_reply(turn, name, "message"))
    if ":streamGenerateContent" in path:
        events = [f"data: {json.dumps(gemini_reply(turn))}"]
    elif "/chat/completions" in path:
        events = [f"data: {json.dumps(chat_reply(turn, name, 'delta'))}", "data: [DONE]"]
    else:
        source = responses_events if "/responses" in path else anthropic_events
        events = [f"event: {event['type']}\ndata: {json.dumps(event)}" for event in source(turn, name)]
    return "text/event-stream", "".join(event + "\n\n" for event in events)


class Model(ThreadingHTTPServer):
    """Plays its turns in order, and keeps the request that each one answered."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.turns: list[Turn] = []
        self.requests: list[str] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def play(self, *turns: Turn) -> None:
        self.turns, self.requests = list(turns), []

    def answer(self, request: Json) -> Turn:
        history = request.get("messages") or request.get("input") or request.get("contents") or []
        if SUMMARY_REQUEST.search(json.dumps([entry for entry in history if entry.get("role") == "user"][-1:])):
            return Turn(words=f"<summary><state_snapshot>{SUMMARY}</state_snapshot></summary>", tokens=100)
        if not request.get("tools"):  # a title, or another errand beside the conversation
            return Turn(words="{}", tokens=100)
        self.requests.append(json.dumps(request, ensure_ascii=False))
        turn = self.turns.pop(0) if self.turns else Turn()
        time.sleep(THINKING_SECONDS)
        if turn.before:
            turn.before()
        return turn


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if re.search("count_?tokens", self.path, re.IGNORECASE):
            kind, text = "application/json", json.dumps({"input_tokens": 100, "totalTokens": 100})
        else:
            turn = self.server.answer(request)
            kind, text = reply_body(self.path, request, turn, f"reply{threading.get_native_id()}")
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps quiet."""
