#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::test {

/// A sandbox with mock agents and git hooks. Its scripts have the helpers of mock.sh.
class Shop : public Sandbox {
 public:
  /// Writes an executable bash script, with a path from `repo/`.
  void script(const std::string& path, std::string_view body) const;
  void hook(const std::string& name, std::string_view body) const { script(".git/hooks/" + name, body); }

  /// The command line of a loop that does not dawdle, around a mock agent with this body.
  std::vector<std::string> loop_line(std::string_view agent,
                                     const std::vector<std::string>& options = {}) const;
  /// Runs that loop without a terminal.
  os::Completed loop(std::string_view agent, const std::vector<std::string>& options = {}) const;
  /// Runs a script that may fail.
  os::Completed attempt(std::string_view body) const;

  /// What the mocks wrote with `log`, a line each, joined by "; ".
  std::string logged() const;
  /// Whether a mock called `reach NAME`.
  bool reached(const std::string& name) const;
  void reach(const std::string& name) const;

  /// Makes the first commit of HANDOFF.md.
  void commit_note() const { sh("file HANDOFF.md 'Next: step 0.'; record 'Write the note'"); }
  /// What a commit changed, joined by ", ".
  std::string files_of(const std::string& revision = "HEAD") const;
  /// The index, HEAD and status, to show that nothing changed.
  std::string git_state() const;
};

}  // namespace carry::test

#define CHECK_HAS(text, part) CHECK_MESSAGE(::carry::contains((text), (part)), (text))
#define CHECK_LACKS(text, part) CHECK_FALSE_MESSAGE(::carry::contains((text), (part)), (text))
#define CHECK_EXIT(command, expected)                                            \
  do {                                                                           \
    const auto& ran_once = (command);                                            \
    CHECK_MESSAGE(ran_once.status == (expected), (ran_once.out + ran_once.err)); \
  } while (false)
