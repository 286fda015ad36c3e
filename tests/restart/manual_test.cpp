#include "carry/os/file.hpp"
#include "restart/shop.hpp"

namespace carry::test {
namespace {

TEST_CASE_FIXTURE(Shop, "the manual's command lines give a mock of each client its task and its briefing") {
  const auto manual = os::read_file(project_path("docs/restarting.md"), size_t{1} << 20U).value();
  const std::string_view task = split_lines(std::string_view(manual).substr(manual.find("task='"))).front();
  const auto block = std::string_view(manual).substr(manual.find("# Claude Code"));
  for (const std::string too_wide : {"carry:*", "carry loop:", "carry observe:", "carry trust:", "git:*"})
    CHECK_FALSE(contains(manual, "Bash(" + too_wide));
  for (const std::string client : {"claude", "codex", "gemini"}) {
    script("../bin/" + client, R"sh(
      case $* in *'run `carry save`'*) ;; *) exit ;; esac
      case $(cat) in *"$(cat "$CARRY_BRIEF")"*) ;; *) exit ;; esac
      log "${0##*/}"; note done; carry save)sh");
  }
  // A PATH of these alone, so that no real client can be started.
  sh(R"sh(for tool in carry git sh bash cat; do ln -s "$(command -v $tool)" ../bin; done)sh");
  const auto done =
      attempt(fmt::format("set -e; PATH=$SANDBOX/bin\n{}\n{}", task, block.substr(0, block.find("```"))));
  CHECK_EXIT(done, 0);
  CHECK(logged() == "claude; codex; gemini");
}

}  // namespace
}  // namespace carry::test
