#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/read/note.hpp"

// What a note says comes next, and who holds up whom. Only the words are read.
namespace carry::read {

/// A sentence's own words on one line, without its list marker, box and emphasis.
std::string plain_words(const Note& note, const Sentence& sentence);

/// The sentences that state open work: those called next come first, then the rest in the order of the text.
std::vector<size_t> pending_sentences(const Note& note);

/// `Wait::who` for the person who runs the roles.
inline constexpr std::string_view the_person = "you";

struct Wait {
  std::string who;  ///< A role, `the_person` or another name. Empty if the note names nobody.
  std::string what;
  size_t sentence = 0;
  bool is_owed = false;  ///< The note's author owes this to `who`, and does not wait for it.
};

/// `roles` are the names that count as somebody even in lower case.
std::vector<Wait> waits_in(const Note& note, const std::vector<std::string>& roles);

}  // namespace carry::read
