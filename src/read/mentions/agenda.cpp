#include "carry/read/agenda.hpp"

#include <algorithm>

#include "carry/read/code_words.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

/// The words of tokens [first, last), less the marks at either end.
std::string words_of_tokens(const Note& note, const Sentence& sentence, size_t first, size_t last) {
  constexpr std::string_view loose_marks = ": ; , . - – — * _ | ( →";
  while (first < last && is_mark(sentence.tokens[first], loose_marks)) ++first;
  while (first < last && is_mark(sentence.tokens[last - 1], loose_marks)) --last;
  std::string words;
  for (size_t i = first; i < last; ++i) {
    const Token& token = sentence.tokens[i];
    if (token.type == Token::Type::link && i > first && sentence.tokens[i - 1].in_link) continue;
    const size_t after =
        i > first ? std::min(sentence.tokens[i - 1].span.end, token.span.begin) : token.span.begin;
    if (std::ranges::any_of(note.text_of({after, token.span.begin}), is_space)) words += ' ';
    words += token.text;
  }
  return words;
}

bool states_something_open(const Note& note, const Sentence& sentence) {
  const Block& block = note.block_of(sentence);
  const bool is_prose = block.type == Block::Type::paragraph || block.type == Block::Type::item ||
                        block.type == Block::Type::row;
  return is_prose && block.box != Box::ticked && !sentence.stance.example && !sentence.stance.superseded &&
         !sentence.tokens.empty() && !is_mark(sentence.tokens.back(), ":") &&
         sentence.starting_at("nothing_pending"_cue, 0) == nullptr;
}

class WaitReader {
 public:
  WaitReader(const Note& note, size_t index, const std::vector<std::string>& roles)
      : note_(note), sentence_(note.sentences[index]), index_(index), roles_(roles) {}

  std::optional<Wait> read() const {
    if (const CueMatch* owes = stated("agenda_owes"_cue)) return debt(*owes);
    if (const CueMatch* waits = stated("agenda_waits"_cue)) {
      // In "security is waiting on me", the note's author is the debtor.
      if (sentence_.covers("agenda_self"_cue, waits->last))
        return debt_to(party_before(*waits), waits->last + 1);
      if (is_another_party(party_before(*waits))) return std::nullopt;
      return wait_from(waits->last);
    }
    if (const CueMatch* needs = stated("agenda_needs"_cue)) {
      auto wait = wait_from(needs->last);
      if (wait && is_known(wait->who)) return wait;
    }
    const bool opens_block = note_.block_of(sentence_).first_sentence == index_;
    if (!opens_block) return std::nullopt;
    if (note_.is_under(sentence_, "agenda_waits"_cue)) return wait_from(0);
    if (!note_.is_under(sentence_, "agenda_owes"_cue)) return std::nullopt;
    const size_t first = after_links(0);
    return debt_to(party_at(first), first + 1);
  }

 private:
  /// The longest match of the cue, where the sentence says that it is so now.
  const CueMatch* stated(Cue cue) const {
    const CueMatch* match = sentence_.find(cue);
    if (match == nullptr) return nullptr;
    const Token& token = sentence_.tokens[match->first];
    if (token.negated || token.quoted || token.stance.past || token.stance.hedged) return nullptr;
    if (sentence_.ending_before("agenda_over"_cue, match->first) != nullptr) return nullptr;
    return sentence_.starting_at(cue, match->first);
  }

  bool is_known(const std::string& who) const {
    return who == the_person || std::ranges::count(roles_, who) > 0;
  }
  bool is_another_party(const std::string& who) const { return std::ranges::count(roles_, who) > 0; }

  /// Who the token names; empty for nobody.
  std::string party_at(size_t at) const {
    const Token& token = token_at(sentence_, at);
    std::string_view name = token.folded;
    if (name.ends_with("'s")) name.remove_suffix(2);
    const bool is_handle = name.starts_with('@');
    if (is_handle) name.remove_prefix(1);
    const auto role =
        std::ranges::find_if(roles_, [&](const std::string& each) { return folded(each) == name; });
    if (role != roles_.end()) return *role;
    if (word_has("agenda_person"_cue, name, note_.language)) return std::string(the_person);
    const bool is_name = at > 0 && token.type == Token::Type::word && token.text.size() > 1 &&
                         is_upper(token.text[0]) && is_lower(token.text[1]);
    return is_handle || is_name ? token.text.substr(0, name.size() + (is_handle ? 1 : 0)) : "";
  }

  /// Unlike "the security scan", "security to approve" and "security's review" name somebody.
  bool stands_as_party(size_t at) const {
    const Token& next = token_at(sentence_, at + 1);
    const std::string_view word = sentence_.tokens[at].folded;
    return next.type == Token::Type::mark || next.cell != sentence_.tokens[at].cell || word.ends_with("'s") ||
           word.starts_with('@') || word == "your" || sentence_.covers("agenda_link"_cue, at + 1) ||
           sentence_.covers("agenda_deed"_cue, at + 1);
  }

  std::string party_before(const CueMatch& match) const {
    size_t at = match.first;
    while (at > 0 && sentence_.covers("agenda_link"_cue, at - 1)) --at;
    return at > 0 ? party_at(at - 1) : "";
  }

  size_t after_links(size_t at) const {
    while (at < sentence_.tokens.size() &&
           (sentence_.covers("agenda_link"_cue, at) || sentence_.tokens[at].type == Token::Type::mark))
      ++at;
    return at;
  }

  std::string words(size_t first, size_t last = SIZE_MAX) const {
    return words_of_tokens(note_, sentence_, first, std::min(last, sentence_.tokens.size()));
  }

  /// What follows a party; or if nothing does, the whole sentence.
  std::string matter_after(size_t at) const {
    const std::string rest = words(after_links(at));
    return rest.empty() ? words(0) : rest;
  }

  std::optional<Wait> debt_to(std::string who, size_t matter) const {
    if (who.empty()) return std::nullopt;
    return Wait{std::move(who), matter_after(matter), index_, true};
  }

  std::optional<Wait> debt(const CueMatch& owes) const {
    if (std::string who = party_before(owes); !who.empty()) {
      // What one role owes to another is no wait of the author's.
      if (is_another_party(party_at(owes.last))) return std::nullopt;
      return Wait{std::move(who), matter_after(owes.last), index_};
    }
    if (const size_t at = after_links(owes.last); !party_at(at).empty()) return debt_to(party_at(at), at + 1);
    for (size_t at = owes.last + 1; at < sentence_.tokens.size(); ++at) {
      if (sentence_.tokens[at - 1].folded == "to" && is_known(party_at(at)))
        return Wait{party_at(at), words(after_links(owes.last), at - 1), index_, true};
    }
    return std::nullopt;
  }

  /// Reads "security to review X", "a review of X from security" or "the nightly build".
  std::optional<Wait> wait_from(size_t first) const {
    const size_t start = after_links(first);
    if (start >= sentence_.tokens.size() || sentence_.covers("nothing_pending"_cue, start))
      return std::nullopt;
    if (std::string who = party_at(start); !who.empty() && stands_as_party(start))
      return Wait{std::move(who), matter_after(start + 1), index_};
    for (size_t at = start + 1; at < sentence_.tokens.size(); ++at) {
      const bool is_source =
          sentence_.covers("agenda_from"_cue, at - 1) || is_mark(sentence_.tokens[at - 1], "(");
      const size_t party = after_links(at);
      if (!is_source || party_at(party).empty()) continue;
      if (!stands_as_party(party) && !is_known(party_at(party))) continue;
      const bool ends_here = after_links(party + 1) == sentence_.tokens.size();
      return Wait{party_at(party), words(start, ends_here ? at - 1 : SIZE_MAX), index_};
    }
    return Wait{"", words(start), index_};
  }

  const Note& note_;
  const Sentence& sentence_;
  size_t index_;
  const std::vector<std::string>& roles_;
};

}  // namespace

std::string plain_words(const Note& note, const Sentence& sentence) {
  const CueMatch* label = sentence.starting_at("agenda_next"_cue, 0);
  const bool is_labelled = label != nullptr && is_mark(token_at(sentence, label->last), ":");
  return words_of_tokens(note, sentence, is_labelled ? label->last : 0, sentence.tokens.size());
}

std::vector<size_t> pending_sentences(const Note& note) {
  std::vector<size_t> steps;
  for (size_t i = 0; i < note.sentences.size(); ++i) {
    const Sentence& sentence = note.sentences[i];
    if (states_something_open(note, sentence) && sentence.stance.work == Work::pending &&
        !sentence.has("agenda_waits"_cue) && !note.is_under(sentence, "agenda_waits"_cue))
      steps.push_back(i);
  }
  std::stable_partition(steps.begin(), steps.end(), [&](size_t i) {
    const Sentence& sentence = note.sentences[i];
    return sentence.starting_at("agenda_next"_cue, 0) != nullptr ||
           note.is_under(sentence, "agenda_next"_cue);
  });
  return steps;
}

std::vector<Wait> waits_in(const Note& note, const std::vector<std::string>& roles) {
  std::vector<Wait> waits;
  for (size_t i = 0; i < note.sentences.size(); ++i) {
    if (!states_something_open(note, note.sentences[i])) continue;
    if (auto wait = WaitReader(note, i, roles).read()) waits.push_back(std::move(*wait));
  }
  return waits;
}

}  // namespace carry::read
