#!/usr/bin/env python3
"""Runs `carry observe forge` through the real gh and glab against a mock server, and keeps what they print.

    unshare --user --map-root-user --net --mount tests/forge/record.py build/carry

The namespaces leave the programs no network but this server. They get a dummy token and a temporary HOME.
forge_test.cpp replays the files that this writes to fixtures/forge.
"""
import fcntl
import http.server
import json
import os
import re
import shutil
import socket
import ssl
import struct
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

Json = dict[str, Any]
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures" / "forge"
HOSTS = {"gh": "github.example.test", "glab": "gitlab.example.test"}
NOTE = "- PRs #1, #2, #3, #4, #5, #6 and #9 are open.\n- Issues #7 and #8 are open.\n"
GITLAB_PAGE = 4


def pull(state: str, draft: bool = False, decision: str | None = None, checks: str | None = None,
         reviews: tuple[str, ...] = ()) -> Json:
    return {"__typename": "PullRequest", "state": state, "isDraft": draft, "reviewDecision": decision,
            "latestOpinionatedReviews": {"nodes": [{"state": review} for review in reviews]},
            "commits": {"nodes": [{"commit": {"statusCheckRollup": checks and {"state": checks}}}]}}


def merge_request(state: str, draft: bool = False, approvers: int = 0, status: str = "MERGEABLE",
                  pipeline: str | None = None) -> Json:
    return {"state": state, "draft": draft, "approved": True, "detailedMergeStatus": status,
            "approvedBy": {"nodes": [{"id": "gid://gitlab/User/1"}] * approvers},
            "headPipeline": pipeline and {"status": pipeline}}


GITHUB = {"1": pull("OPEN", decision="REVIEW_REQUIRED", checks="SUCCESS"), "2": pull("MERGED"), "3": pull("CLOSED"),
          "4": pull("OPEN", draft=True), "5": pull("OPEN", reviews=("APPROVED",), checks="PENDING"),
          "6": pull("OPEN", decision="CHANGES_REQUESTED", checks="FAILURE"),
          "7": {"__typename": "Issue", "issueState": "OPEN"}, "8": {"__typename": "Issue", "issueState": "CLOSED"}}
GITLAB = {"mergeRequests": {"1": merge_request("opened", pipeline="SUCCESS"), "2": merge_request("merged"),
                            "3": merge_request("closed"), "4": merge_request("opened", draft=True),
                            "5": merge_request("opened", approvers=1, pipeline="RUNNING"),
                            "6": merge_request("opened", status="REQUESTED_CHANGES", pipeline="FAILED")},
          "issues": {"7": {"state": "opened"}, "8": {"state": "closed"}}}


def github_reply(query: str, is_partial: bool) -> Json:
    nodes = {f"n{number}": GITHUB.get(number) for number in re.findall(r"number:(\d+)", query)}
    errors = [{"type": "NOT_FOUND", "path": ["repository", alias],
               "message": f"Could not resolve to an issue or pull request with the number of {alias[1:]}."}
              for alias, node in nodes.items() if node is None]
    if is_partial:
        nodes["n3"] = None
        errors.append({"path": ["repository", "n3"], "message": "Timeout on this field"})
    return {"data": {"repository": nodes}, "errors": errors}


def gitlab_reply(query: str, is_partial: bool) -> Json:
    project: Json = {}
    for name, numbers, after in re.findall(r'(\w+)\(iids:(\[.*?\])(?:,after:"(\d+)")?\)', query):
        nodes: list[Json | None] = [{"iid": n, **GITLAB[name][n]} for n in json.loads(numbers) if n in GITLAB[name]]
        start, end = int(after or 0), int(after or 0) + GITLAB_PAGE
        page = {"hasNextPage": end < len(nodes), "endCursor": str(end)}
        project[name] = {"nodes": nodes[start:end], "pageInfo": page}
    if not is_partial or "issues" not in project:
        return {"data": {"project": project}}
    project["mergeRequests"]["nodes"][2] = None
    return {"data": {"project": project},
            "errors": [{"path": ["project", "mergeRequests", "nodes", 2], "message": "Timeout on this field"}]}


class Forge(http.server.BaseHTTPRequestHandler):
    situation = ""

    def do_POST(self) -> None:
        query = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["query"]
        is_github = self.headers["Host"] == HOSTS["gh"]
        status, reply = 200, (github_reply if is_github else gitlab_reply)(query, self.situation == "partial")
        if self.situation in ("bad-token", "logged-out"):
            status, reply = 401, {"message": "Bad credentials" if is_github else "401 Unauthorized"}
        elif self.situation == "rate-limited" and is_github:
            reply = {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded for user ID 1."}]}
        elif self.situation == "rate-limited":
            status, reply = 429, {"message": "Retry later"}
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(top: Path) -> http.server.HTTPServer:
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
        sys.exit("run this in a network namespace of its own: see the top of the file")
    set_flags, up_and_running = 0x8914, 0x41
    fcntl.ioctl(socket.socket(), set_flags, struct.pack("16sH14x", b"lo", up_and_running))
    (top / "hosts").write_text(f"127.0.0.1 {' '.join(HOSTS.values())}\n")
    subprocess.run(["mount", "--bind", top / "hosts", "/etc/hosts"], check=True)
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=mock", "-addext", "subjectAltName=DNS:*.example.test",
                    "-keyout", top / "key.pem", "-out", top / "cert.pem"], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(top / "cert.pem", top / "key.pem")
    server = http.server.HTTPServer(("127.0.0.1", 443), Forge)
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def record(carry: str, top: Path, program: str, situation: str) -> None:
    Forge.situation = situation
    home = top / f"{program}-{situation}"
    home.mkdir()
    (home / "HANDOFF.md").write_text(NOTE)
    (home / program).write_text(
        f'#!/bin/sh\n"{shutil.which(program)}" "$@" >"$HOME/out" 2>"$HOME/err"; echo $? >"$HOME/status"\n'
        '{ for part in out err status; do sed "s/^/$part /" "$HOME/$part" | grep .; done; echo; } >>"$HOME/calls"\n'
        'cat "$HOME/out"; cat "$HOME/err" >&2; exit "$(cat "$HOME/status")"\n')
    (home / program).chmod(0o755)
    environment = {"HOME": str(home), "PATH": f"{home}:{os.environ['PATH']}", "SSL_CERT_FILE": str(top / "cert.pem")}
    if situation != "logged-out":
        environment |= {"GH_ENTERPRISE_TOKEN": "dummy", "GH_HOST": HOSTS["gh"], "GITLAB_TOKEN": "dummy"}
    for command in (["git", "init", "-q"], ["git", "remote", "add", "origin", f"git@{HOSTS[program]}:acme/shop.git"],
                    [carry, "observe", "forge"]):
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
    print(f"== {program}, {situation}: status {done.returncode}\n{done.stdout}{done.stderr}")
    calls = re.sub(r" +\n", "\n", (home / "calls").read_text())
    (FIXTURES / f"{program}-{situation}.txt").write_text(calls.rstrip() + "\n")


def main() -> None:
    carry = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        server = serve(Path(folder))
        for situation in ("whole", "partial", "logged-out", "bad-token", "rate-limited", "offline"):
            if situation == "offline":
                server.shutdown()
                server.server_close()
            for program in HOSTS:
                record(carry, Path(folder), program, situation)


if __name__ == "__main__":
    main()
