#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "carry/base/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header

namespace {

// Tests may be started from a git hook or an agent's session, whose settings must not reach them.
void isolate_environment() {
  std::vector<std::string> inherited;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = carry::split(*entry, '=').front();
    for (const char* prefix : {"GIT_", "CARRY_", "CLAUDE", "CODEX", "CURSOR", "COPILOT", "GEMINI", "LEFTHOOK",
                               "XDG_", "NO_COLOR"}) {
      if (name.starts_with(prefix)) inherited.emplace_back(name);
    }
  }
  for (const auto& name : inherited) ::unsetenv(name.c_str());
  ::setenv("HOME", "/nonexistent", 1);
  ::setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
  for (const char* name : {"GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"}) ::setenv(name, "Test", 1);
  for (const char* name : {"GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"}) ::setenv(name, "test@example.org", 1);
  ::setenv("RC_PARAMS", "seed=1", 0);
}

}  // namespace

int main(int argc, char** argv) {
  isolate_environment();
  return doctest::Context(argc, argv).run();
}
