#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carry/observe/record.hpp"
#include "carry/observe/tally.hpp"
#include "carry/observe/tree_state.hpp"
#include "carry/workspace/config.hpp"

// What is recorded of commands. Their output is not.
namespace carry::observe {

/// How a command ended on one state of the code.
struct Run {
  std::string probe;                   ///< Empty for a command that is none.
  std::vector<std::string> arguments;  ///< Without credentials.
  std::string folder;                  ///< From the root.
  int status = 0;                      ///< 128 + n after signal n.
  std::optional<Tally> tally;
  TreeState tree;
  std::string doubt;  ///< Why it proves nothing, such as a change during the run; empty if it is sound.
  int64_t time = 0;

  bool passed() const { return status == 0 && (!tally || tally->failed == 0); }
};

/// "passed", "passed (142 passed)", "failed (exit 2)".
std::string outcome_of(const Run& run);

/// Newest first.
std::vector<Run> recorded_runs(Record& record);
Result<> store_run(Record& record, const Run& run);

/// What a probe printed as its value.
struct Reading {
  std::string value;
  int64_t time = 0;

  bool is_current(const workspace::Probe& probe, int64_t now) const;
};

/// Nothing if the probe was never read with its present command and subject.
std::optional<Reading> recorded_reading(Record& record, const workspace::Probe& probe);
Result<> store_reading(Record& record, const workspace::Probe& probe, const Reading& reading);

/// The arguments with "[credential]" for whatever is or may be one.
std::vector<std::string> arguments_without_credentials(std::vector<std::string> arguments);
/// As a shell would take them.
std::string command_line(const std::vector<std::string>& arguments);

}  // namespace carry::observe
