#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/check/context.hpp"
#include "carry/project/assignments.hpp"
#include "carry/project/version.hpp"

// The forms that a value takes. Each reads the token at an index, and checks what it read.
namespace carry::check::value_kind {

using project::Constant;
using project::read_constant;
using project::read_version;
using project::Version;

/// "Current version: 1.4.0"
struct ProjectVersion : Claim {
  Version version;
  bool is_stated = false;  ///< Called the project's version in so many words.
};
std::optional<ProjectVersion> read_project_version(const read::Note& note, const read::Sentence& sentence,
                                                   size_t token);
std::optional<Finding> check_project_version(const ProjectVersion& claim, const Then& then, Context& context);

/// "React 18", `zod@3.22`, "Python 3.12", "built on Pastel"
struct Dependency : Claim {
  std::string name;
  std::optional<Version> version;
  std::string first_name;    ///< The word before the name, which may be part of it: "Tailwind CSS".
  bool is_doubtful = false;  ///< The number may be no version.
};
std::optional<Dependency> read_dependency(const read::Note& note, const read::Sentence& sentence,
                                          size_t token);
std::optional<Finding> check_dependency(const Dependency& claim, const Then& then, Context& context);

/// A value as the note gives it: "3", "three", "30 seconds", `"fast"`.
struct Amount : Claim {
  Constant value;
  bool has_unit = false;
};
/// A number in digits or words.
std::optional<Amount> number_at(const read::Note& note, const read::Sentence& sentence, size_t token);

/// "`MAX_RETRIES` is 3", `timeout: 30`
struct Setting : Amount {
  std::string name;
  bool is_change = false;  ///< "`N` 3 → 5"
};
std::optional<Setting> read_setting(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_setting(const Setting& claim, const Then& then, Context& context);

/// "port 8080", `--dry-run`, `claude-small-2`
struct Literal : Claim {
  std::string text;
  bool is_tag = false;  ///< Neither a port nor an option.
};
std::optional<Literal> read_literal(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_literal(const Literal& claim, const Then& then, Context& context);

/// The token before the words that link a subject to the value at `token`: ":", "is now", "set to".
size_t subject_of(const read::Sentence& sentence, size_t token);

/// A finding that one file backs, with the command that shows the file's lines holding `word`.
Finding seen_in(Verdict verdict, std::string reason, std::string message, const std::string& path,
                std::string_view word);

}  // namespace carry::check::value_kind
