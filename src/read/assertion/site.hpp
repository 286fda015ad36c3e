#pragma once

#include <optional>

#include "read/assertion/wording.hpp"

namespace carry::read {

using MaybeDoubt = std::optional<Doubt>;

inline MaybeDoubt doubt_if(bool condition, Doubt doubt) {
  return condition ? MaybeDoubt(doubt) : std::nullopt;
}

Range cell_of(const Sentence& row, size_t cell);

/// Where an assertion stands. Its sentence is: what is `before` its phrase, the phrase's `lead`, the token
/// that is claimed, the phrase's `tail`, and what comes `after`.
class Site {
 public:
  Site(const Note& note, const Assertion& assertion);

 protected:
  bool is_fenced() const { return block_.type == Block::Type::code_line; }
  /// Whether there may be no unfamiliar word anywhere around it.
  bool must_be_bare() const { return is_figure(matter_) && assertion_.never_fitted; }
  bool minds_tense() const {
    return !assertion_.is_refuted_event && matter_ != Matter::task && matter_ != Matter::conclusion;
  }
  bool is_present_tense() const {
    return words_.has("present_verb"_cue, phrase_) || words_.has("pointing"_cue, lead());
  }
  Range before() const { return {0, phrase_.begin}; }
  Range lead() const { return {phrase_.begin, at_}; }
  Range tail() const { return {at_ + 1, phrase_.end}; }
  Range after() const { return {phrase_.end, sentence_.tokens.size()}; }

  const Note& note_;
  const Assertion& assertion_;
  Matter matter_;
  const Sentence& sentence_;
  const Block& block_;
  Wording words_;
  size_t at_;
  Range phrase_;
};

MaybeDoubt doubt_in_sentence(const Site& site);
/// In its headings, its table's header and the sentences beside it.
MaybeDoubt doubt_in_surroundings(const Site& site);

}  // namespace carry::read
