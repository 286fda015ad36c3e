#include <algorithm>

#include "read/assertion/site.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

class Surroundings : Site {
 public:
  explicit Surroundings(const Site& site) : Site(site) {}

  MaybeDoubt doubt() const {
    for (const auto test : {&Surroundings::titles, &Surroundings::column, &Surroundings::neighbours}) {
      if (const MaybeDoubt found = (this->*test)()) return found;
    }
    return std::nullopt;
  }

 private:
  /// The headings and introducing lines above.
  MaybeDoubt titles() const {
    constexpr size_t deepest = 32;
    const Block* block = block_.header ? &note_.blocks[*block_.header] : &block_;
    for (size_t depth = 0; depth < deepest; ++depth) {
      const std::optional<size_t> above = block->parent ? block->parent : block->heading;
      if (!above) break;
      block = &note_.blocks[*above];
      const Sentence* const title = note_.last_sentence(above);
      const bool names_note = block->type == Block::Type::heading && block->level == 1 &&
                              block->first_sentence == first_heading();
      if (const MaybeDoubt doubt = title == nullptr ? std::nullopt
                                   : names_note     ? note_title(*title)
                                                    : section_title(*title))
        return doubt;
    }
    return std::nullopt;
  }

  size_t first_heading() const {
    return std::ranges::find(note_.blocks, Block::Type::heading, &Block::type)->first_sentence;
  }

  /// Any note may have its date and its topic in its title.
  MaybeDoubt note_title(const Sentence& title) const {
    const Wording words(title, assertion_);
    if (matter_ == Matter::task) return std::nullopt;
    if (words.has("proposing"_cue, words.all())) return Doubt::proposed;
    if (words.has("record_title"_cue, words.all()) && !assertion_.is_refuted_event) return Doubt::past;
    return doubt_if(is_figure(matter_) && words.has("other_place"_cue, words.all()), Doubt::elsewhere);
  }

  MaybeDoubt section_title(const Sentence& title) const {
    const Wording words(title, assertion_);
    if (const MaybeDoubt doubt = words.frame_in(words.all())) return doubt;
    // "What you get after switching" and "How to tell that it worked" head a state that is only supposed.
    const bool is_of_state =
        matter_ != Matter::task && (matter_ != Matter::name || assertion_.is_refuted_event);
    // "Fixes applied during the outage" only says when they were made.
    const CueMatch* const occasion = title.find("occasion"_cue);
    const bool is_supposed = occasion != nullptr && !words.has_past_verb({0, occasion->first});
    if (is_of_state && (is_supposed || words.has("clause_opener"_cue, words.all())))
      return Doubt::conditional;
    if (assertion_.may_be_foreign && words.names_strange_thing(words.all())) return Doubt::unfamiliar;
    if (must_be_bare() && names_release(title)) return Doubt::elsewhere;
    // Pasted output is the present state of git only under a title that says no more than that.
    const bool needs_familiar = must_be_bare() || (matter_ == Matter::git_state && is_fenced());
    const MaybeDoubt unfamiliar =
        doubt_if(needs_familiar && !words.is_all_familiar(words.all()), Doubt::unfamiliar);
    if (!minds_tense()) return unfamiliar;
    if (words.has("record_title"_cue, words.all()) || words.has("past_state"_cue, words.all()))
      return Doubt::past;
    if (matter_ == Matter::git_state) return unfamiliar;
    if (matter_ == Matter::value && words.has("modal"_cue, words.all())) return Doubt::proposed;
    // "Files that need changes" is in the present tense, but "What has changed" is not.
    const CueMatch* const verb = title.find("present_verb"_cue);
    const bool is_of_now =
        is_present_tense() || (verb != nullptr && !title.covers("linking_verb"_cue, verb->first));
    if (!is_of_now && (words.has_past_verb(words.all()) || words.has("done_title"_cue, words.all())))
      return Doubt::past;
    if (is_figure(matter_) ? words.narrows(words.all())
                           : title.starting_at("place_preposition"_cue, 0) != nullptr && words.narrows_at(0))
      return Doubt::conditional;
    return unfamiliar;
  }

  /// "1-x-stable", "To cut 2.0.1", but not the section's own number in "2.1 Limits".
  bool names_release(const Sentence& title) const {
    return std::ranges::any_of(title.tokens, [&](const Token& word) {
      const bool is_number = word.text.find_first_not_of("0123456789.") == std::string::npos;
      return is_digit(word.text.front()) && !all_digits(word.text) && !assertion_.found.has(word) &&
             !(is_number && &word == title.tokens.data());
    });
  }

  /// A table's header says what a cell is: the default, a proposal, another machine's value.
  MaybeDoubt column() const {
    const Sentence* const header = note_.first_sentence(block_.header);
    if (header == nullptr) return std::nullopt;
    const Wording words(*header, assertion_);
    const Range own = cell_of(*header, sentence_.tokens[at_].cell);
    if (const MaybeDoubt doubt = words.frame_in(must_be_bare() ? words.all() : own)) return doubt;
    if (!minds_tense()) return std::nullopt;
    if (words.has_past_verb(own) && matter_ != Matter::count) return Doubt::past;
    if (words.has("record_column"_cue, cell_of(*header, 0)) || words.has("earlier_column"_cue, own))
      return Doubt::past;
    return doubt_if(matter_ == Matter::value && !words.is_all_familiar(must_be_bare() ? words.all() : own),
                    Doubt::unfamiliar);
  }

  /// The sentences on either side, and the paragraph that leads up to a list or table.
  MaybeDoubt neighbours() const {
    const size_t own = assertion_.sentence;
    if (own + 1 < block_.end_sentence) {
      const Wording next(note_.sentences[own + 1], assertion_);
      if (next.has("retracting"_cue, next.all())) return Doubt::reported;
      if (const MaybeDoubt doubt = must_be_bare() ? next.frame_in(next.all()) : std::nullopt) return doubt;
    }
    if (own > block_.first_sentence) {
      // The label or date that starts an item covers all of it.
      const Sentence& first = note_.sentences[block_.first_sentence];
      if (const MaybeDoubt doubt = Wording(first, assertion_).frame_in(label_of(first))) return doubt;
    }
    const Sentence* const earlier = own > block_.first_sentence ? &note_.sentences[own - 1] : introduction();
    if (earlier == nullptr) return std::nullopt;
    const Wording words(*earlier, assertion_);
    const bool points_ahead =
        words.has("pointing_ahead"_cue, words.all()) || is_mark(earlier->tokens.back(), ": ：");
    const MaybeDoubt doubt = words.frame_in(words.all());
    if (points_ahead && assertion_.may_be_foreign && words.names_strange_thing(words.all()))
      return Doubt::unfamiliar;
    if (points_ahead || must_be_bare()) return doubt;
    // A place, a proposal or a date still holds in the next sentence. Who said what, and what is old, do not.
    return is_figure(matter_) && doubt != Doubt::reported && doubt != Doubt::past ? doubt : std::nullopt;
  }

  const Sentence* introduction() const {
    constexpr size_t longest_list = 200;
    if (block_.type == Block::Type::paragraph) return nullptr;
    for (size_t i = sentence_.block; i > 0 && sentence_.block - i < longest_list; --i) {
      const Block::Type type = note_.blocks[i - 1].type;
      if (type == Block::Type::paragraph) return note_.last_sentence(i - 1);
      if (type == Block::Type::heading) break;
    }
    return nullptr;
  }
};

}  // namespace

MaybeDoubt doubt_in_surroundings(const Site& site) {
  return Surroundings(site).doubt();
}

}  // namespace carry::read
