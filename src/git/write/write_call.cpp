#include "git/write/write_call.hpp"

#include <algorithm>
#include <random>

#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/git/program.hpp"
#include "carry/os/signals.hpp"

namespace carry::git {
namespace {

/// Whatever the patience: one slow hook may use it all up before the first race is lost.
constexpr int fewest_attempts = 4;

bool met_a_lock(std::string_view said) {
  return contains(said, ".lock': File exists");
}

bool met_an_untracked_path(std::string_view said) {
  return said.starts_with("error: pathspec ':(literal)");
}

bool lost_a_race(std::string_view said) {
  const bool ref_moved = contains(said, "cannot lock ref") &&
                         (contains(said, "but expected") || contains(said, "reference already exists"));
  // All committers of a worktree pass their message through one file.
  return met_a_lock(said) || ref_moved || contains(said, "due to empty commit message");
}

Error failure_of(const WriteCall& call, const os::Completed& done) {
  if (met_a_lock(done.err)) {
    const size_t end = done.err.find("': File exists");
    const size_t begin = done.err.rfind(" '", end) + 2;
    return {fmt::format("another process holds {}; if no git is running, remove that file",
                        done.err.substr(begin, end - begin))};
  }
  const std::string said = done.err + done.out;
  const std::string& name = call.arguments.front();
  std::string what = fmt::format("git {} failed", name);
  if (done.status > 128) {
    what = fmt::format("git {} was ended by {}", name, os::signal_name(done.status - 128));
  } else if (met_an_untracked_path(said)) {
    what = "git tracks no file there; it may be an empty folder, or belong to another repository";
  } else if (name == "commit" && done.status == 1) {  // git itself dies with 128
    what = "a git hook rejected the commit";
  }
  return {trim(said).empty() ? what : fmt::format("{}\n{}", what, trim(said))};
}

}  // namespace

Result<os::Completed> write_with(Repository& repository, const WriteCall& call) {
  os::Command command = program(repository, call.arguments);
  command.input = call.input;
  for (const auto& [name, value] : call.environment) command.environment[name] = value;
  // Its messages are read here. LC_ALL would also change the encoding that the user's hooks work in.
  command.environment["LANGUAGE"] = "en";

  const Deadline deadline(call.patience);
  const int signals_before = os::signals_caught();
  std::minstd_rand jitter(std::random_device{}());
  int untracked_attempts = 0;
  for (int attempt = 1;; ++attempt) {
    if (const auto operation = call.needs_quiet_branch ? operation_under_way(repository) : std::nullopt) {
      return fail("a {} is in progress", *operation);
    }
    if (auto ready = call.prepare ? call.prepare() : Result<>{}; !ready) return fail(ready.error());
    auto done = os::run(command);
    if (!done || done->status == 0) return done;
    const bool tired = attempt >= fewest_attempts && deadline.passed();
    // A peer's commit can drop a newly staged file from the index. A path that git cannot track looks the
    // same, so that gets only a few attempts.
    const bool may_pass = met_an_untracked_path(done->err) ? ++untracked_attempts < fewest_attempts
                                                           : lost_a_race(done->err) && !tired;
    if (!may_pass || os::signals_caught() != signals_before) return fail(failure_of(call, *done));
    const int longest = std::min(10 * attempt, 250);
    os::pause_for(std::chrono::milliseconds(std::uniform_int_distribution(1, longest)(jitter)));
  }
}

}  // namespace carry::git
