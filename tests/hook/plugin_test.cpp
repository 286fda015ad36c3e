#include <nlohmann/json.hpp>

#include "app/hook/init/shipped.hpp"
#include "carry/app/cli/help.hpp"
#include "hook/hook_sandbox.hpp"

namespace carry::test {

TEST_CASE("plugins: they have the hooks that init installs, and the program's version") {
  for (const auto& [client, folder, manifest] : {std::tuple{"claude", "plugin", ".claude-plugin/plugin.json"},
                                                 {"gemini", "gemini-extension", "gemini-extension.json"}}) {
    const std::string start = fmt::format("carry hook session-start --client {}", client);
    CHECK(hook::shipped(fmt::format("{}/hooks/hooks.json", folder)) ==
          replace_all(hook::shipped(fmt::format("clients/{}.json", client)), start,
                      fmt::format("if git rev-parse --git-dir >/dev/null 2>&1; then {}; fi", start)));
    CHECK(nlohmann::json::parse(hook::shipped(fmt::format("{}/{}", folder, manifest))).value("version", "") ==
          cli::program_version());
  }
}

TEST_CASE("plugins: the skill is what init prints, and grants no tool") {
  const HookSandbox box;
  // Gemini CLI installs a copy of its folder alone, so a link would not do.
  const std::string_view skill = hook::shipped("gemini-extension/skills/carry/SKILL.md");
  CHECK(skill == hook::shipped("plugin/skills/carry/SKILL.md"));
  const std::string printed = box.carry({"init", "--instructions"}).out;
  CHECK(printed.starts_with("## The carry"));
  CHECK(skill.ends_with(printed));
  CHECK_LACKS(skill, "allowed-tools");
}

}  // namespace carry::test
