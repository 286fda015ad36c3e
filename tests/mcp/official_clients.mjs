// Run by tests/mcp/run, beside the libraries that it installs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Client as NewerClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewerTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [carry, scratch, requests] = process.argv.slice(2);
const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
writeFileSync(join(scratch, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");

async function withServer(Client, Transport, options, work) {
  const cwd = mkdtempSync(join(scratch, "repository-"));
  const sh = (script) => execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8" });
  sh(`git init -q; echo 'def total(): return 1' > shop.py
      printf '%s\\n' '- See \`total()\` in \`shop.py\`.' '- Nobody can sign in.' > HANDOFF.md
      git add .; git commit -qm 'Start the shop'`);
  const transport = new Transport({ command: carry, args: ["mcp"], cwd, env });
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport);
  const call = async (name, given = {}) => {
    const result = await client.callTool({ name, arguments: given });
    assert.equal(result.isError, false, result.content[0].text);
    return result.content[0].text;
  };
  try {
    await work({ client, call, sh, pid: transport.pid });
  } finally {
    await client.close();
  }
}

async function wholeSession({ client, call, sh }) {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), ["answer", "ask", "briefing", "check", "save", "status"]);
  sh("echo 'def sign_in(): pass' > session.py; git add .; git commit -qm 'Let people sign in'");
  const question = JSON.parse(await call("ask")).questions.find((each) => each.line === 2);
  await call("answer", { answers: [{ id: question.id, verdict: "stale", cite: ["HEAD"], why: "They can now" }] });
  assert.equal(JSON.parse(await call("check")).summary.suspect, 1);
  assert.match(await call("briefing"), /They can now/);
  sh("echo '- Next: add refunds.' > HANDOFF.md");
  assert.match(await call("save"), /Saved HANDOFF.md/);
  assert.equal(JSON.parse(await call("status")).roles[0].flagged, 0);
  await assert.rejects(client.callTool({ name: "observe", arguments: {} }));
}

// Each request sees other source and another note, so that a cache which outlives a request would grow.
async function flatMemory({ call, sh, pid }) {
  const root = sh("pwd").trim();
  const kilobytes = () => Number(sh(`ps -o rss= -p ${pid}`));
  const tools = ["check", "ask", "briefing", "status", "answer"];
  const warmUp = Math.ceil(requests / 5);
  let warm = 0;
  for (let i = 1; i <= requests; i++) {
    const names = Array.from({ length: 40 }, (_, n) => `def step_${i}_${n}(): return ${n}\n`);
    writeFileSync(join(root, "shop.py"), names.join(""));
    writeFileSync(join(root, "HANDOFF.md"), `- See \`step_${i}_1()\` in \`shop.py\`.\n- Round ${i} went well.\n`);
    const tool = tools[i % tools.length];
    await call(tool, tool === "answer" ? { answers: [{ id: "HANDOFF.md:2", verdict: "holds" }] } : {});
    if (i === warmUp) warm = kilobytes();
  }
  const last = kilobytes();
  console.log(`memory: ${warm} KB after ${warmUp} requests, ${last} KB after ${requests}`);
  assert.ok(last - warm < 1024, "the server grew by more than 1 MB");
}

await withServer(OlderClient, OlderTransport, {}, wholeSession);
await withServer(NewerClient, NewerTransport, { versionNegotiation: { mode: { pin: "2026-07-28" } } }, wholeSession);
console.log("both generations of the protocol work");
if (requests > 0) await withServer(OlderClient, OlderTransport, {}, flatMemory);
