#include "hook/hook_sandbox.hpp"

namespace carry::test {
namespace {

/// A project with one client's hooks, which the user has yet to trust.
struct NewProject : HookSandbox {
  explicit NewProject(const std::string& client) : advice(sh("carry init --client " + client)) {}

  /// The failures that `init --check` reports.
  std::string faults(const std::string& variables = "") const {
    return sh(variables + " carry init --check | grep ^failed || true");
  }
  void write_at_home(const std::string& path, std::string_view text) const {
    write("../home/" + path, replace_all(replace_all(text, "REPO", repo()), "TOP", top()));
  }

  std::string advice;
};

}  // namespace

TEST_CASE("obstacles: Claude Code's switch is read from the settings that outrank the others") {
  const NewProject project("claude");
  CHECK_LACKS(project.advice, "Left for you");
  project.write_at_home(".claude/settings.json", R"({"disableAllHooks": true})");
  CHECK_HAS(project.faults(), "home/.claude/settings.json: disableAllHooks is true");
  project.write(".claude/settings.local.json", R"({"disableAllHooks": false})");
  CHECK(project.faults() == "");
  project.write(".claude/settings.local.json", R"({"env": {"WORD": "hush)");
  const std::string faults = project.faults();
  CHECK_HAS(faults, "settings.local.json: it is not valid JSON");
  CHECK_LACKS(faults, "hush");
}

TEST_CASE("obstacles: Codex needs trust in the folder and in each hook, and init grants neither") {
  const NewProject project("codex");
  CHECK_HAS(project.advice, "does not trust this folder");
  CHECK_HAS(project.advice, "sandbox keeps .git read-only");
  CHECK(project.sh("ls -A ~; ls .codex") == "hooks.json");
  CHECK_LACKS(project.carry({"init", "--check"}).out, "for Codex");

  std::string settings = "[projects.'REPO']\ntrust_level = 'trusted'\n";
  for (const char* hook : {"session_start:0:0", "stop:0:0", "post_tool_use:1:0", "post_tool_use:0:0"}) {
    project.write_at_home(".codex/config.toml", settings);
    CHECK_HAS(project.faults(), "PostToolUse");
    settings += fmt::format("[hooks.state.'REPO/.codex/hooks.json:{}']\ntrusted_hash = 'sha256:0'\n", hook);
  }
  project.write_at_home(".codex/config.toml", settings);
  CHECK(project.faults() == "");
  project.write_at_home(".codex/config.toml", settings + "enabled = false\n[features]\nhooks = false\n");
  const std::string faults = project.faults();
  CHECK_HAS(faults, "skips PostToolUse until");
  CHECK_HAS(faults, "features.hooks is false");
  CHECK_LACKS(project.sh("carry init --mcp >/dev/null; carry init"), "sandbox");
}

TEST_CASE("obstacles: Gemini CLI's nearest rule of trust decides") {
  const NewProject project("gemini");
  CHECK_HAS(project.advice, "does not trust this folder");
  CHECK(project.faults("GEMINI_CLI_TRUST_WORKSPACE=true") == "");
  project.write_at_home(".gemini/trustedFolders.json", R"({"TOP": "TRUST_FOLDER", "REPO": "DO_NOT_TRUST"})");
  CHECK_HAS(project.faults(), "does not trust this folder");
  project.write_at_home(".gemini/trustedFolders.json", R"({"TOP/home": "TRUST_PARENT"})");
  CHECK(project.faults() == "");
  project.write_at_home(".gemini/settings.json",
                        R"({"hooksConfig": {"disabled": ["carry hook session-start --client gemini"]}})");
  CHECK_HAS(project.faults(), "names carry's SessionStart hook");
}

TEST_CASE("obstacles: Copilot CLI needs the folder, or one above it, to be trusted") {
  const NewProject project("copilot");
  project.write_at_home(".copilot/config.json", R"({"trustedFolders": ["REPO-2", "", 7]})");
  CHECK_HAS(project.faults(), "--trust-folder");
  project.write_at_home(".copilot/config.json", "// Managed.\n{\"trustedFolders\": [\"TOP\"]}");
  CHECK(project.faults() == "");
  project.write(".github/copilot/settings.json", R"({"disableAllHooks": true})");
  CHECK_HAS(project.faults(), "disableAllHooks is true");
}

}  // namespace carry::test
