#include "read/assertion/wording.hpp"

#include <algorithm>
#include <array>

#include "carry/read/code_words.hpp"
#include "carry/read/path.hpp"
#include "read/phrases.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

template <typename Test>
bool any_token(Range range, Test test) {
  for (size_t i = range.begin; i < range.end; ++i) {
    if (test(i)) return true;
  }
  return false;
}

bool starts_with_digit(const Token& token) {
  return !token.text.empty() && is_digit(token.text.front());
}

// 2026-05-28, 28.05.2026, 5/28/2026 or 14:05.
bool has_date_shape(std::string_view text) {
  const auto is_year = [](std::string_view part) {
    return part.size() == 4 && part.starts_with("20") && all_digits(part);
  };
  for (const char separator : {'-', '/', '.'}) {
    const auto parts = split(text, separator);
    if (parts.size() >= 3 && parts[1].size() <= 2 && all_digits(parts[1]) &&
        (is_year(parts[0]) || is_year(parts[2])))
      return true;
  }
  const auto time = split(text, ':');
  return time.size() >= 2 && time[0].size() <= 2 && time[1].size() == 2 &&
         std::ranges::all_of(time, all_digits);
}

// v1.2, 2.0.1, a commit's hash or a branch such as feat/x.
bool has_revision_shape(const Token& token) {
  constexpr size_t shortest_hash = 7;
  const std::string_view text = token.folded;
  const auto consists_of = [&](std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
  };
  if (std::ranges::any_of(text, is_digit)) {
    if (consists_of("v0123456789.x") && (text.starts_with('v') || contains(text, "."))) return true;
    if (consists_of("0123456789abcdef") && text.size() >= shortest_hash) return true;
  }
  return contains(text, "/") && is_one_of(text.substr(0, text.find('/')),
                                          "feat feature fix hotfix bugfix release spike wip origin upstream");
}

bool is_possessive(const Sentence& sentence, size_t token) {
  const Token& word = sentence.tokens[token];
  return word.type == Token::Type::word && word.folded.ends_with("'s") && !contains(word.text, ".") &&
         !sentence.covers("own_possessive"_cue, token);
}

}  // namespace

bool Wording::is_claimed(size_t token) const {
  const Span span = sentence_->tokens[token].span;
  return span.begin < assertion_->span.end && assertion_->span.begin < span.end;
}

bool Wording::is_familiar(size_t token) const {
  constexpr std::array vocabulary = {
      "plain_word"_cue,     "plain_noun"_cue,   "present_verb"_cue,  "describing_participle"_cue,
      "preposition"_cue,    "value_is"_cue,     "value_unit"_cue,    "value_version"_cue,
      "count_link"_cue,     "count_files"_cue,  "count_folders"_cue, "count_lines"_cue,
      "count_tests"_cue,    "count_runner"_cue, "figure_about"_cue,  "figure_total"_cue,
      "figure_article"_cue, "figure_of"_cue,    "value_changed"_cue, "code_product"_cue};
  // How data is spoken of. A count is proven only if its measure accounts for such words.
  constexpr std::array of_data = {"derived_mean"_cue,   "table_median"_cue,   "table_highest"_cue,
                                  "table_lowest"_cue,   "table_extreme"_cue,  "table_sum"_cue,
                                  "table_measures"_cue, "table_blank"_cue,    "table_cell"_cue,
                                  "table_row"_cue,      "table_distinct"_cue, "figure_less_than"_cue,
                                  "count_messages"_cue, "count_waiting"_cue,  "figure_up_from"_cue};
  if (assertion_->matter == Matter::count &&
      std::ranges::any_of(of_data, [&](Cue cue) { return sentence_->covers(cue, token); }))
    return true;
  if (assertion_->is_refuted_event && sentence_->covers("linking_verb"_cue, token)) return true;
  if (assertion_->matter == Matter::value && assertion_->never_fitted &&
      sentence_->covers("qualifies_value"_cue, token))
    return assertion_->is_refuted_event && sentence_->covers("done_title"_cue, token);
  constexpr std::array of_git = {"git_head"_cue,        "git_current_branch"_cue, "git_tree"_cue,
                                 "git_branch"_cue,      "git_commit"_cue,         "git_open"_cue,
                                 "git_filler"_cue,      "git_event"_cue,          "git_word"_cue,
                                 "git_uncommitted"_cue, "git_changes"_cue};
  if (assertion_->matter == Matter::git_state &&
      std::ranges::any_of(of_git, [&](Cue cue) { return sentence_->covers(cue, token); }))
    return true;
  const Token& word = sentence_->tokens[token];
  if (word.type == Token::Type::mark || is_claimed(token) || starts_with_digit(word) ||
      assertion_->found.has_like(word))
    return true;
  if (word.text.starts_with('v') && has_revision_shape(word)) return true;
  if (word.type != Token::Type::word) {
    const auto path = read_path(word);
    if (path && path->sure) return true;
    // In "`test_gives_up` runs with `RETRIES = 0`", the value is that subject's own.
    const bool is_subject = token + 1 < all().end && sentence_->covers("present_verb"_cue, token + 1) &&
                            !sentence_->covers("value_is"_cue, token + 1);
    if (assertion_->matter == Matter::value && assertion_->never_fitted && is_subject) return false;
    return word.text.find_first_of("_=.(: ") != std::string::npos;
  }
  if (const auto path = read_path(word); path && path->sure) return true;
  // A name with its version, as the others are in "Next.js 15 + React 19".
  if (assertion_->matter == Matter::value && is_upper(word.text.front()) && token + 1 < all().end &&
      starts_with_digit(sentence_->tokens[token + 1]) && !is_claimed(token + 1) &&
      is_mark(token_at(*sentence_, token + 2), "+ , / ."))
    return true;
  return std::ranges::any_of(vocabulary, [&](Cue cue) { return sentence_->covers(cue, token); });
}

bool Wording::is_all_familiar(Range range) const {
  return !any_token(range, [&](size_t i) { return !is_familiar(i); });
}

bool Wording::is_date(size_t token) const {
  constexpr std::array months = {"january"_cue,   "february"_cue, "march"_cue,    "april"_cue,
                                 "may"_cue,       "june"_cue,     "july"_cue,     "august"_cue,
                                 "september"_cue, "october"_cue,  "november"_cue, "december"_cue};
  const Sentence& sentence = *sentence_;
  if (sentence.tokens[token].type != Token::Type::word || is_claimed(token) ||
      sentence.ending_before("before_open_date"_cue, token) != nullptr)
    return false;
  const bool has_number = starts_with_digit(token_at(sentence, token + 1));
  const bool is_month = std::ranges::any_of(months, [&](Cue cue) { return sentence.covers(cue, token); });
  return has_date_shape(sentence.tokens[token].text) ||
         sentence.starting_at("time_gone"_cue, token) != nullptr ||
         (is_month &&
          (has_number || starts_with_digit(token_at(sentence, token - 1)) || follows_place_word(token))) ||
         (has_number && !is_claimed(token + 1) && sentence.covers("numbered_time"_cue, token));
}

bool Wording::has_date(Range range) const {
  return any_token(range, [&](size_t i) { return is_date(i); });
}

bool Wording::follows_place_word(size_t token) const {
  constexpr size_t reach = 4;
  for (size_t i = token; i > 0 && token - i < reach && sentence_->tokens[i - 1].type != Token::Type::mark;
       --i) {
    if (sentence_->ending_before("place_preposition"_cue, i) != nullptr) return true;
  }
  return false;
}

bool Wording::is_other_place(size_t token) const {
  const Token& word = sentence_->tokens[token];
  if (is_claimed(token) || assertion_->found.has(word) || sentence_->covers("this_place"_cue, token))
    return false;
  if (sentence_->covers("other_place"_cue, token)) return true;
  if (assertion_->matter == Matter::git_state) return false;
  return follows_place_word(token) &&
         (sentence_->covers("other_revision"_cue, token) || has_revision_shape(word));
}

std::optional<Doubt> Wording::frame_at(size_t token) const {
  const Sentence& sentence = *sentence_;
  const Matter matter = assertion_->matter;
  if (sentence.tokens[token].in_link || sentence.covers("no_frame"_cue, token)) return std::nullopt;
  // With no subject, "Wrote `a.md`" is the author's own deed.
  if (sentence.covers("reporting"_cue, token) && !(token == 0 && sentence.covers("creating"_cue, token)))
    return Doubt::reported;
  if (matter == Matter::task) return std::nullopt;
  if (sentence.covers("proposing"_cue, token)) return Doubt::proposed;
  if (is_figure(matter) && !assertion_->found.has(sentence.tokens[token])) {
    if (sentence.covers("aiming"_cue, token)) return Doubt::proposed;
    if (sentence.covers("vouching"_cue, token)) return Doubt::reported;
    if (sentence.covers("trial"_cue, token)) return Doubt::past;
  }
  if (matter != Matter::name && sentence.covers("ruling"_cue, token)) return Doubt::conditional;
  if (assertion_->is_refuted_event) return std::nullopt;
  if (is_date(token)) return Doubt::dated;
  if (sentence.covers("of_the_past"_cue, token) && !assertion_->found.has(sentence.tokens[token]))
    return Doubt::past;
  return std::nullopt;
}

std::optional<Doubt> Wording::frame_in(Range range) const {
  for (size_t i = range.begin; i < range.end; ++i) {
    if (const auto doubt = frame_at(i)) return doubt;
    const bool is_anothers = is_possessive(*sentence_, i) && assertion_->matter != Matter::git_state;
    if (assertion_->matter != Matter::task && (is_anothers || is_other_place(i))) return Doubt::elsewhere;
  }
  return std::nullopt;
}

std::optional<Doubt> Wording::frame_but_age_in(Range range) const {
  for (size_t i = range.begin; i < range.end; ++i) {
    if (sentence_->covers("age_adjective"_cue, i) && !follows_place_word(i)) continue;
    if (const auto doubt = frame_in({i, i + 1})) return doubt;
  }
  return std::nullopt;
}

bool Wording::has_revision_as_subject(Range range) const {
  const Sentence& sentence = *sentence_;
  return any_token(range, [&](size_t i) {
    if (assertion_->found.has(sentence.tokens[i]) || sentence.covers("this_place"_cue, i)) return false;
    if (has_revision_shape(sentence.tokens[i]))
      return has("holding"_cue, {i + 1, range.end}) || has("present_verb"_cue, {i + 1, range.end});
    size_t verb = i + 1;
    while (verb < range.end &&
           (starts_with_digit(sentence.tokens[verb]) || sentence.covers("verb_adverb"_cue, verb)))
      ++verb;
    return verb < range.end && sentence.covers("line_of_development"_cue, i) &&
           sentence.starting_at("holding"_cue, verb) != nullptr;
  });
}

bool Wording::names_version(Range range) const {
  return any_token(range, [&](size_t i) {
    const Token& word = sentence_->tokens[i];
    return has_revision_shape(word) && (word.folded.starts_with('v') || word.folded.ends_with(".x")) &&
           !is_claimed(i) && !assertion_->found.has(word);
  });
}

bool Wording::names_strange_thing(Range range) const {
  const Sentence& sentence = *sentence_;
  return any_token(range, [&](size_t i) {
    const Token& word = sentence.tokens[i];
    if (word.type != Token::Type::word || is_familiar(i) || sentence.covers("chore"_cue, i)) return false;
    // What is done names no thing: "to ship it", "before pushing".
    const bool is_verb = sentence.ending_before("purpose"_cue, i) != nullptr || word.folded.ends_with("ing");
    return !is_verb && !sentence.covers("filler"_cue, i);
  });
}

std::optional<Doubt> Wording::frame_after(Range range) const {
  if (is_figure(assertion_->matter)) return frame_in(range);
  for (size_t i = range.begin; i < range.end; ++i) {
    const auto doubt = frame_at(i);
    // In "`notes.md` says how", the name is itself the speaker.
    const bool is_own_verb =
        doubt == Doubt::reported && assertion_->matter == Matter::name && i > 0 && is_claimed(i - 1);
    // "for the old constants" says what the file is for; "in the old layout" and "(old)" say where it is.
    const bool places_it = is_mark(token_at(*sentence_, i - 1), "( [") || follows_place_word(i);
    if (doubt && !is_own_verb && (places_it || !sentence_->covers("age_adjective"_cue, i))) return doubt;
    if (assertion_->matter != Matter::task && places_it &&
        (is_other_place(i) || is_possessive(*sentence_, i)))
      return Doubt::elsewhere;
  }
  return std::nullopt;
}

bool Wording::has_past_verb(Range range) const {
  const Sentence& sentence = *sentence_;
  // Git's events stay so once they have happened: what "was merged" is merged.
  const auto lasts = [&](size_t i) {
    if (assertion_->matter != Matter::git_state) return false;
    return sentence.covers("git_event"_cue, i) ||
           (i + 1 < all().end && sentence.covers("git_event"_cue, i + 1));
  };
  return any_token(range, [&](size_t i) {
    return !sentence.tokens[i].in_link && !sentence.tokens[i].quoted && is_past_verb(sentence, i) &&
           !lasts(i);
  });
}

bool Wording::narrows_at(size_t token) const {
  const Sentence& sentence = *sentence_;
  const CueMatch* const preposition = sentence.starting_at("preposition"_cue, token);
  if (preposition == nullptr || sentence.covers("plain_word"_cue, token) ||
      sentence.covers("figure_up_from"_cue, token))
    return false;
  for (size_t i = preposition->last; i < all().end && !is_claimed(i); ++i) {
    const Token& word = sentence.tokens[i];
    if (word.type == Token::Type::mark || word.clause != sentence.tokens[token].clause ||
        sentence.covers("present_verb"_cue, i))
      break;
    const bool is_bare_number = starts_with_digit(word) &&
                                (i == preposition->last || sentence.covers("plain_noun"_cue, i - 1)) &&
                                !sentence.covers("plain_noun"_cue, i + 1);
    if (!is_familiar(i) || (is_bare_number && !assertion_->found.has(word))) return true;
    if (word.type != Token::Type::word || contains(word.text, ".")) break;  // A name ends the object.
  }
  return false;
}

bool Wording::narrows(Range range) const {
  return any_token(range, [&](size_t i) { return narrows_at(i); });
}

}  // namespace carry::read
