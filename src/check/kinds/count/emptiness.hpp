#pragma once

#include <optional>

#include "carry/check/context.hpp"
#include "carry/read/figure.hpp"

// A count of nothing, which has no figure: "`inbox/` is empty", "no messages in my inbox".
namespace carry::check::count_kind {

struct Emptiness {
  read::Tokens words;    ///< "is empty".
  read::Tokens subject;  ///< Where the thing is named, before or after them.
};

std::optional<Emptiness> emptiness_in(const read::Sentence& sentence);

/// Nothing if the subject is no file, folder or inbox.
std::optional<Finding> check_emptiness(const Emptiness& emptiness, const read::Sentence& sentence,
                                       const Then& then, Context& context);

}  // namespace carry::check::count_kind
