#pragma once

#include <vector>

#include "carry/read/note.hpp"

// What a note says that is meant to outlive it.
namespace carry::upkeep {

struct Lasting {
  enum class Type { rule, lesson };
  Type type = Type::rule;
  size_t block = 0;
  const read::Sentence* sentence = nullptr;
  std::optional<size_t> slot;  ///< The "to promote" label that it waits under.
};

/// Each rule, and each block that is a lesson, in the order of the text.
std::vector<Lasting> lasting_content(const read::Note& note);

/// The same, and each bare "Do not ...": too often meant for one task to be reported as a rule, but not to be
/// removed unseen.
std::vector<Lasting> content_to_keep(const read::Note& note);

/// Whether the cue labels the sentence, as in "Root cause: ..." or "**Key lesson** - ...".
bool opens_with_label(const read::Sentence& sentence, Cue cue);

/// Whether the token can open an order: "Never push" gives one, while "never pushed" and "always works"
/// describe.
bool can_be_imperative(const read::Sentence& sentence, size_t verb, bool is_english);

/// Whether the block says something of its own: it is no label, placeholder or line of code.
bool is_statement(const read::Note& note, size_t block);

}  // namespace carry::upkeep
