#pragma once

#include <optional>

#include "carry/read/assertion.hpp"
#include "read/work.hpp"

namespace carry::read {

/// One sentence, title or table header, read for what it does to an assertion in it or under it.
class Wording {
 public:
  Wording(const Sentence& sentence, const Assertion& assertion)
      : sentence_(&sentence), assertion_(&assertion) {}

  Range all() const { return {0, sentence_->tokens.size()}; }

  /// Whether the word belongs to the small vocabulary of plain statements, or names what the check found.
  bool is_familiar(size_t token) const;
  bool is_all_familiar(Range range) const;

  /// Words that hand what follows to another speaker, time or place: "Bob's", "yesterday", "proposed".
  std::optional<Doubt> frame_in(Range range) const;
  /// The same, but for "old" and the like, where they only describe something that is said to be here now.
  std::optional<Doubt> frame_but_age_in(Range range) const;
  /// The same, for words after the assertion. There a place counts only with "in" or the like before it.
  std::optional<Doubt> frame_after(Range range) const;
  /// Whether a version or another line of development is what has the thing: "1.x ships", "the old branch
  /// has".
  bool has_revision_as_subject(Range range) const;
  /// "v1", "1.x".
  bool names_version(Range range) const;
  /// Whether the words name something that the check does not know: "the kernel", "in Buildroot".
  bool names_strange_thing(Range range) const;
  bool has_date(Range range) const;
  bool has_past_verb(Range range) const;
  bool has(Cue cue, Range range) const { return sentence_->find(cue, range.begin, range.end) != nullptr; }

  /// Whether a preposition at the token limits the statement to something unfamiliar: "on the Pi".
  bool narrows_at(size_t token) const;
  bool narrows(Range range) const;

 private:
  bool is_claimed(size_t token) const;
  bool is_date(size_t token) const;
  bool is_other_place(size_t token) const;
  bool follows_place_word(size_t token) const;
  std::optional<Doubt> frame_at(size_t token) const;

  const Sentence* sentence_;
  const Assertion* assertion_;
};

constexpr bool is_figure(Matter matter) {
  return matter == Matter::count || matter == Matter::value;
}

}  // namespace carry::read
