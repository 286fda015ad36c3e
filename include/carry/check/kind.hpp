#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/check/context.hpp"

namespace carry::check {

/// One sort of claim. `src/check/kinds/NAME.cpp`, or a file in `kinds/NAME/`, defines
/// `Kind carry::check::NAME_kind::describe()`; the build finds it by that name.
struct Kind {
  std::string_view name;
  /// Finds the kind's claims by their words alone. It is not called for a sentence that is an example
  /// or superseded. Null for a kind that only concludes.
  void (*recognise)(const read::Note& note, size_t sentence, std::vector<Claim>& claims) = nullptr;
  /// Nothing means that the repository shows the words to be no claim after all.
  std::optional<Finding> (*check)(const Claim& claim, const Then& then, Context& context) = nullptr;
  /// Optional: finds claims that the front matter declares.
  void (*declare)(const read::Note& note, std::vector<Claim>& claims) = nullptr;
  /// Optional: runs after every kind's checks, to revise its own findings in the light of the rest.
  void (*revise)(std::vector<Checked>& checked, Context& context) = nullptr;
  /// Optional: runs last, to add or revise claims that rest on others.
  void (*conclude)(std::vector<Checked>& checked, Context& context) = nullptr;
};

const std::vector<Kind>& kinds();

/// Checks a claim as of its date and gives it an id that none of the note's other claims has.
/// A proof that ran into a gap in the repository becomes `unknown`.
std::optional<Checked> check_claim(const Kind& kind, Claim claim, Context& context);

/// An id for a claim that `conclude` adds.
std::string new_id(std::string_view kind, const Claim& claim, Context& context);

}  // namespace carry::check
