#pragma once

#include <string>
#include <vector>

#include "carry/check/context.hpp"

// What the kinds about code share.
namespace carry::check {

/// The files that a claim's sentence names, nearest first; if none, those of the line that introduces it.
std::vector<std::string> files_near(const Claim& claim, Context& context);

/// The `suspect` for a word that a file used then and none uses now. Messages call it `label`.
Finding no_longer_used(Context& context, const Then& then, const std::string& path, std::string_view word,
                       std::string_view label);

/// The `unknown` for a search that reached its bound.
Finding past_the_bound(std::string_view word);

}  // namespace carry::check
