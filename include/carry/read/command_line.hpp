#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

// Reads command lines as text. Nothing here runs anything.
namespace carry::read {

/// What one command needs from the repository.
struct Invocation {
  enum class Needs {
    task,        ///< Of `runner`.
    script,      ///< A file.
    module,      ///< For `python -m`.
    crate,       ///< Or a binary of one.
    subcommand,  ///< Of a program that may be the project's own.
  };
  Needs needs = Needs::task;
  std::string runner;   ///< "npm", "make", "just", ...; empty unless it needs a task.
  std::string program;  ///< As written: "pnpm".
  std::string target;
  Span span;                ///< From the program to the target, in the text that was read.
  std::string folder;       ///< From an earlier `cd` or an option. "?" where it cannot be known.
  bool is_implied = false;  ///< `yarn x` also runs programs, so x need not be a task.
};

/// The commands of a line, apart at "&&", ";" and "|". `folder` follows each `cd`.
std::vector<Invocation> read_command_line(std::string_view line, std::string& folder);

/// Reads the lines of a fence in order. A continued line, a here-document and a command's output hold no
/// command.
class ShellScript {
 public:
  explicit ShellScript(std::string folder = "") : folder_(std::move(folder)) {}

  std::vector<Invocation> read_line(std::string_view line);
  /// Where the `cd` commands so far lead.
  const std::string& folder() const { return folder_; }

 private:
  std::string folder_;
  std::string document_end_;
  bool is_continued_ = false;
  bool is_in_string_ = false;
  bool has_prompts_ = false;
};

}  // namespace carry::read
