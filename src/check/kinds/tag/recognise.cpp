#include <algorithm>
#include <array>
#include <charconv>

#include "carry/read/git_words.hpp"
#include "check/kinds/tag/tag.hpp"

namespace carry::check::tag_kind {
namespace {

struct Said {
  Says says = Says::made;
  const read::CueMatch* words = nullptr;
  bool is_of_release = false;
};

bool is_small_word(const read::Sentence& sentence, size_t token) {
  return sentence.tokens[token].type == read::Token::Type::mark ? sentence.tokens[token].text != ";"
                                                                : sentence.covers("tag_filler"_cue, token);
}

// The cue before the version, with only small words between.
const read::CueMatch* cue_ahead_of(const read::Sentence& sentence, size_t version, Cue cue) {
  for (size_t i = version; i > 0 && version - i < read::Reach::phrase; --i) {
    if (const auto* const match = sentence.ending_before(cue, i)) return match;
    if (!is_small_word(sentence, i - 1) || is_one_of(sentence.tokens[i - 1].folded, ", and but")) break;
  }
  return nullptr;
}

// Likewise on either side.
const read::CueMatch* cue_beside(const read::Sentence& sentence, size_t version, Cue cue) {
  for (size_t i = version + 1; i < std::min(sentence.tokens.size(), version + read::Reach::clause); ++i) {
    const read::CueMatch* const match = sentence.starting_at(cue, i);
    // In "v1.3.0 is done and tagged v1.4.0", the word belongs to the next version.
    if (match != nullptr &&
        (match->last == sentence.tokens.size() || !tag_name_in(sentence.tokens[match->last].text)))
      return match;
    if (!is_small_word(sentence, i)) break;
  }
  return cue_ahead_of(sentence, version, cue);
}

std::optional<Said> said_of(const read::Sentence& sentence, size_t version) {
  for (const Cue cue : {"tag_latest"_cue, "tag_latest_release"_cue}) {
    const read::CueMatch* match = read::cue_before(sentence, version, cue);
    if (match == nullptr) match = read::cue_after(sentence, version + 1, cue);
    if (match != nullptr && !sentence.tokens[match->first].negated)
      return Said{Says::latest, match, cue == "tag_latest_release"_cue};
  }
  for (const Cue cue : {"tag_missing"_cue, "tag_unreleased"_cue}) {
    const read::CueMatch* const match = cue_beside(sentence, version, cue);
    if (match != nullptr && !read::is_denied(sentence, match->first))
      return Said{Says::absent, match, cue == "tag_unreleased"_cue};
  }
  for (const Cue cue : {"tag_tagged"_cue, "tag_released"_cue, "tag_made"_cue}) {
    const read::CueMatch* const match = cue_beside(sentence, version, cue);
    if (match == nullptr ||
        (cue == "tag_made"_cue && !read::has_cue_near(sentence, version, "tag_noun"_cue, 1)))
      continue;
    const bool is_local_fact = sentence.tokens[match->first].folded == "pushed";
    if (read::is_denied(sentence, match->first))
      return is_local_fact ? std::nullopt
                           : std::optional(Said{Says::absent, match, cue == "tag_released"_cue});
    return Said{Says::made, match, cue == "tag_released"_cue};
  }
  const read::CueMatch* const order = cue_ahead_of(sentence, version, "tag_order"_cue);
  if (order == nullptr || sentence.tokens[version].stance.work != read::Work::pending ||
      sentence.tokens[version].negated)
    return std::nullopt;
  // "Tag v1.4.0" is done by the tag alone, unlike "tag v1.4.0 and announce it" or "publish v1.4.0".
  const bool is_all = order->first == 0 && order->last == 1 && sentence.covers("tag_noun"_cue, 0) &&
                      read::words_between(sentence, version + 1, sentence.tokens.size()) == 0;
  const size_t verb = sentence.find("tag_order"_cue)->first;
  return read::words_between(sentence, 0, verb) == 0 || sentence.covers("git_and"_cue, verb - 1) ||
                 sentence.tokens[verb - 1].text == ":"
             ? std::optional(Said{Says::owed, order, !is_all})
             : std::nullopt;
}

// "The parser's latest tag", "libfoo v1.3.0", "v1.3.0 of libfoo".
bool may_be_anothers(const read::Sentence& sentence, size_t version, const read::CueMatch& words) {
  const size_t start = std::min(version, words.first);
  const size_t end = std::max(version + 1, words.last);
  const bool is_owned = start > 0 && !is_small_word(sentence, start - 1) &&
                        sentence.tokens[start - 1].clause == sentence.tokens[start].clause &&
                        !sentence.covers("negation"_cue, start - 1);
  return is_owned || (end < sentence.tokens.size() && is_one_of(sentence.tokens[end].folded, "of for in on"));
}

}  // namespace

std::optional<TagName> tag_name_in(std::string_view text) {
  size_t start = 0;
  const auto starts_version = [&](size_t at) {
    const size_t digit = at + (text[at] == 'v' ? 1 : 0);
    return digit < text.size() && is_digit(text[digit]) &&
           (at == 0 || contains("-/@_", text.substr(at - 1, 1)));
  };
  while (start < text.size() && !starts_version(start)) ++start;
  if (start == text.size()) return std::nullopt;
  TagName name{.series = std::string(text.substr(0, start))};
  const bool has_letter = text[start] == 'v';
  std::string_view rest = text.substr(start + (has_letter ? 1 : 0));
  for (bool goes_on = true; goes_on;) {
    size_t number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc()) return std::nullopt;
    name.numbers.push_back(number);
    rest.remove_prefix(static_cast<size_t>(end - rest.data()));
    goes_on = rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]);
    if (goes_on) rest.remove_prefix(1);
  }
  name.suffix = rest;
  if ((!has_letter && name.numbers.size() < 2) || contains(text, " ") || rest.starts_with('.') ||
      rest.starts_with('%'))
    return std::nullopt;
  return name;
}

void recognise(const read::Note& note, size_t index, std::vector<TagClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  constexpr std::array telling = {"tag_noun"_cue,          "tag_tagged"_cue,     "tag_released"_cue,
                                  "tag_missing"_cue,       "tag_unreleased"_cue, "tag_order"_cue,
                                  "tag_latest_release"_cue};
  if (std::ranges::none_of(telling, [&](Cue cue) { return sentence.has(cue); }) ||
      read::is_fenced(note, sentence) || sentence.has("tag_other_sense"_cue) ||
      sentence.has("git_elsewhere"_cue))
    return;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    auto name = token.type == read::Token::Type::link ? std::nullopt : tag_name_in(token.text);
    const auto said = name && read::is_asserted(token) && !read::is_conditional(sentence, i)
                          ? said_of(sentence, i)
                          : std::nullopt;
    if (!said || (said->says == Says::made && read::is_conditional(sentence, said->words->first))) continue;
    claims.push_back({{token.span, index, i},
                      said->says,
                      token.text,
                      std::move(*name),
                      said->is_of_release || may_be_anothers(sentence, i, *said->words)});
  }
}

}  // namespace carry::check::tag_kind
