#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/read/note.hpp"

namespace carry::check::run_kind {

/// "Tests pass", "140 passed, 2 failed", "`make lint` is clean", "142 tests".
struct RunClaim : Claim {
  /// What it is about: a command, else a job, else all the tests.
  std::vector<std::string> command;
  std::string job;  ///< "lint", or "e2e" in "e2e tests".

  std::optional<bool> passes;  ///< Nothing for a bare count.
  std::optional<size_t> passed;
  std::optional<size_t> failed;
  std::optional<size_t> skipped;
  std::optional<size_t> total;

  /// Other words come before it, so its figures may be of the tests that those words are about.
  bool follows_other_words = false;

  bool is_about_all_tests() const { return command.empty() && job.empty(); }
};

/// Adds the claims of a sentence. Every word of a claim must be a known one, since any other could narrow
/// it: "tests pass on Windows".
void recognise_runs(const read::Note& note, size_t sentence, std::vector<RunClaim>& claims);

}  // namespace carry::check::run_kind
