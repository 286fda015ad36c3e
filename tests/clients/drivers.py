"""How each client is pointed at the mock model, given trust, and run for one headless session."""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
KEY = "not-a-key"
TASK = "Go on with the work."


@dataclass
class Site:
    """A scratch repository, with a home of its own beside it."""

    repo: Path
    home: Path
    url: str
    env: dict[str, str] = field(default_factory=dict)

    def run(self, *command: str | Path, check: bool = True) -> str:
        done = subprocess.run(command, cwd=self.repo, env=self.env, stdin=subprocess.DEVNULL, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300, check=False)
        if check and done.returncode:
            raise AssertionError(f"{command[0]} ended with status {done.returncode}: {done.stdout[-1500:]}")
        return done.stdout

    def append(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(text)


class Driver:
    name: str
    nearly_full: int  # a size of context at which carry reminds with no limit set
    full: int  # one at which the client compacts

    def connect(self, site: Site) -> None:
        raise NotImplementedError

    def trust(self, site: Site) -> None:
        """Records in the scratch home what a user's answers to the client's questions would."""

    def add_plugin(self, site: Site) -> None:
        raise NotImplementedError

    def command(self) -> list[str]:
        raise NotImplementedError


class Claude(Driver):
    name, nearly_full, full = "claude", 800_000, 990_000

    def connect(self, site: Site) -> None:
        site.env |= {"ANTHROPIC_BASE_URL": site.url, "ANTHROPIC_API_KEY": KEY,
                     "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    def add_plugin(self, site: Site) -> None:
        site.run("claude", "plugin", "marketplace", "add", PROJECT)
        site.run("claude", "plugin", "install", "carry@carry")

    def command(self) -> list[str]:
        return ["claude", "-p", TASK, "--permission-mode", "acceptEdits",
                "--allowedTools", "Bash(carry save:*)", "mcp__carry__save"]


class Codex(Driver):
    name, nearly_full, full = "codex", 220_000, 250_000

    def connect(self, site: Site) -> None:
        site.env["MOCK_KEY"] = KEY
        site.append(site.home / ".codex/config.toml", f"""model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.mock]
name = "mock"
base_url = "{site.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
""")

    def trust(self, site: Site) -> None:
        self.add_table(site, f'[projects."{site.repo}"]', 'trust_level = "trusted"')
        for key, digest in self.listed_hooks(site).items():
            # A plugin's hook has a second hash, of the plugin's files.
            hashes = zip(("trusted_hash", "trusted_content_hash"), digest.split("/"))
            self.add_table(site, f'[hooks.state."{key}"]', "\n".join(f'{name} = "{value}"' for name, value in hashes))

    @staticmethod
    def add_table(site: Site, heading: str, lines: str) -> None:
        settings = site.home / ".codex/config.toml"
        if heading not in settings.read_text():
            site.append(settings, f"{heading}\n{lines}\n")

    @staticmethod
    def listed_hooks(site: Site) -> dict[str, str]:
        """Each hook's key and hash, as /hooks would store them."""
        messages = [{"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "suite", "version": "1"}}},
                    {"method": "initialized"},
                    {"id": 2, "method": "hooks/list", "params": {"cwds": [str(site.repo)]}}]
        with subprocess.Popen(["codex", "app-server"], cwd=site.repo, env=site.env, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdin and server.stdout
            print(*map(json.dumps, messages), sep="\n", file=server.stdin, flush=True)
            reply = next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)
        return {hook["key"]: hook["currentHash"] for hook in reply["result"]["data"][0]["hooks"]}

    def add_plugin(self, site: Site) -> None:
        site.run("codex", "plugin", "marketplace", "add", PROJECT)
        site.run("codex", "plugin", "add", "carry@carry")

    def command(self) -> list[str]:
        return ["codex", "exec", "--sandbox", "workspace-write", TASK]


class Gemini(Driver):
    name, nearly_full, full = "gemini", 500_000, 600_000

    def connect(self, site: Site) -> None:
        site.env |= {"GOOGLE_GEMINI_BASE_URL": site.url, "GEMINI_API_KEY": KEY, "GEMINI_MODEL": "gemini-2.5-pro"}
        site.append(site.home / ".gemini/settings.json", json.dumps({
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False}}))

    def trust(self, site: Site) -> None:
        folders = {str(folder): "TRUST_FOLDER" for folder in (site.repo, PROJECT)}
        (site.home / ".gemini/trustedFolders.json").write_text(json.dumps(folders))

    def add_plugin(self, site: Site) -> None:
        site.run("gemini", "extensions", "install", "--consent", PROJECT / "hooks/gemini-extension")

    def command(self) -> list[str]:
        return ["gemini", "-p", TASK,
                "--allowed-tools", "run_shell_command(carry save),run_shell_command(touch),mcp_carry_save"]


class Copilot(Driver):
    name, nearly_full, full = "copilot", 83_000, 100_000

    def connect(self, site: Site) -> None:
        site.env |= {"COPILOT_OFFLINE": "true", "COPILOT_AUTO_UPDATE": "false", "COPILOT_MODEL": "gpt-4.1",
                     "COPILOT_PROVIDER_BASE_URL": f"{site.url}/v1", "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": "111616"}

    def trust(self, site: Site) -> None:
        path = site.home / ".copilot/config.json"
        lines = path.read_text().splitlines() if path.exists() else []
        state = json.loads("".join(line for line in lines if not line.startswith("//")) or "{}")
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(state | {"trustedFolders": [str(site.repo)]}))

    def add_plugin(self, site: Site) -> None:
        site.run("copilot", "plugin", "marketplace", "add", PROJECT)
        site.run("copilot", "plugin", "install", "carry@carry")

    def command(self) -> list[str]:
        return ["copilot", "-p", TASK, "--allow-tool=carry(save)", "--allow-tool=shell(touch)", "--allow-tool=write"]


DRIVERS = {driver.name: driver for driver in (Claude(), Codex(), Gemini(), Copilot())}
