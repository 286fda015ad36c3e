#pragma once

#include <optional>
#include <string_view>

#include "carry/check/context.hpp"

// The forms that a value takes. Each reads the token at an index, and checks what it read.
namespace carry::check::value_kind {

/// "Current version: 1.4.0"
std::optional<Claim> read_project_version(const read::Note& note, const read::Sentence& sentence,
                                          size_t token);
std::optional<Finding> check_project_version(const Claim& claim, const Then& then, Context& context);

/// "React 18", `zod@3.22`, "Python 3.12", "built on Pastel"
std::optional<Claim> read_dependency(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_dependency(const Claim& claim, const Then& then, Context& context);

/// "`MAX_RETRIES` is 3", `timeout: 30`
std::optional<Claim> read_setting(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_setting(const Claim& claim, const Then& then, Context& context);

/// "port 8080", `--dry-run`, `claude-small-2`
std::optional<Claim> read_literal(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_literal(const Claim& claim, const Then& then, Context& context);

/// "uploads time out after 30 seconds"
std::optional<Claim> read_described(const read::Note& note, const read::Sentence& sentence, size_t token);
std::optional<Finding> check_described(const Claim& claim, const Then& then, Context& context);

/// A number in digits or words, with the operands "value" and, if it has one, "unit".
std::optional<Claim> number_at(const read::Note& note, const read::Sentence& sentence, size_t token);

/// The token before the words that link a subject to the value at `token`: ":", "is now", "set to".
size_t subject_of(const read::Sentence& sentence, size_t token);

/// A finding that one file backs, with the command that shows the file's lines holding `word`.
Finding seen_in(Verdict verdict, std::string reason, std::string message, const std::string& path,
                std::string_view word);

}  // namespace carry::check::value_kind
