#pragma once

#include <string>

#include "carry/brief/gather.hpp"

namespace carry::brief {

/// Below what every agent client passes on whole.
inline constexpr size_t briefing_limit = 9000;

/// The briefing for a model that has no other context: valid UTF-8 of fewer than `limit` bytes, without
/// control codes other than line ends and tabs. It says what it had to leave out.
std::string briefing(const Briefing& gathered, size_t limit = briefing_limit);

/// Whether the session takes up a carry that has work left. Otherwise it is a full start.
bool is_resumed_start(const Briefing& gathered);

/// The sentence that holds a claim, without emphasis marks, cut to quote in a line of output.
std::string claim_in_brief(const read::Note& note, const check::Claim& claim);

}  // namespace carry::brief
