#pragma once

#include <string>

#include "carry/brief/gather.hpp"

// The briefing's last two sections, which say what to do.
namespace carry::brief {

/// How to write and save the next carry.
std::string how_to_hand_over(const Briefing& gathered);

/// The questions most in need of a look, each with its best evidence, and how to answer. At most `room`
/// bytes; empty if there are none. `shown` is the carry if its text is in the briefing, and else null.
std::string recheck_first(const Briefing& gathered, const check::NoteReport* shown, size_t room);

}  // namespace carry::brief
