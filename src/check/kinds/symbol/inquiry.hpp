#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/code_words.hpp"

namespace carry::check::symbol_kind {

/// One name being checked.
struct Inquiry {
  const Claim& claim;
  const Then& then;
  Context& context;
  read::Name name;
  std::string label;               ///< As messages show it, with its owner.
  std::vector<std::string> homes;  ///< The files that the sentence names, nearest first.
  project::ChangedFiles changes;   ///< The files that held the name then and have changed.

  project::Outlines& outlines() const { return context.sources.outlines; }
  /// A word such as `size` or `Session`, which turns up in any large program.
  bool is_plain() const { return !name.is_distinct && name.owner.empty(); }
};

/// What became of a definition that has left its file; nothing if none has, or if it is still to be found.
std::optional<Finding> check_loss(const Inquiry& inquiry);

/// Whether the code has a name of which no definition was lost.
std::optional<Finding> check_presence(const Inquiry& inquiry);

}  // namespace carry::check::symbol_kind
