#include "check/kinds/review/request_scope.hpp"

#include <algorithm>

namespace carry::check::review_kind {
namespace {

constexpr size_t scope_reach = 14;   // in tokens, on either side of the list
constexpr size_t longest_list = 20;  // in names, on either side of the request
constexpr size_t longest_list_title = 8;

// How many words may stand between a request and what is said of it.
constexpr size_t words_before_lone_word = 1;
constexpr size_t words_before_phrase = 3;
constexpr size_t words_to_verb = 3;
constexpr size_t words_to_phrase = 5;

size_t start_of(const read::Sentence& sentence, const read::GitName& name) {
  const read::CueMatch* const noun =
      read::cue_before(sentence, name.token, name.is_issue ? "git_forge_issue"_cue : "git_request"_cue);
  return noun != nullptr ? noun->first : name.token;
}

// Whether the tokens before `end` are a title such as "Open PRs" or "Awaiting review".
bool heads_open_requests(const read::Sentence& sentence, size_t end) {
  if (end > longest_list_title) return false;
  const auto affirms = [&](Cue cue) {
    const read::CueMatch* const match = sentence.find(cue, 0, end);
    return match != nullptr && is_affirmed(sentence, *match);
  };
  if (affirms("git_merged"_cue) || affirms("git_shut"_cue) || affirms("git_raised"_cue)) return false;
  return affirms("git_awaits"_cue) || (affirms("git_request"_cue) && affirms("git_open"_cue));
}

}  // namespace

bool is_affirmed(const read::Sentence& sentence, const read::CueMatch& match) {
  const read::Token& token = sentence.tokens[match.first];
  return !token.quoted && !token.stance.past && !read::is_denied(sentence, match.first) &&
         !sentence.covers("git_other_sense"_cue, match.first);
}

RequestScope::RequestScope(const read::Note& note, const read::Sentence& sentence,
                           const std::vector<const read::GitName*>& requests, size_t index)
    : note_(&note), sentence_(&sentence), own_(requests[index]->token) {
  const auto are_listed = [&](size_t left) {
    return read::are_listed(sentence, requests[left]->token, requests[left + 1]->token);
  };
  size_t low = index;
  size_t high = index;
  while (low > 0 && index - low < longest_list && are_listed(low - 1)) --low;
  while (high + 1 < requests.size() && high - index < longest_list && are_listed(high)) ++high;
  first_ = start_of(sentence, *requests[low]);
  after_ = read::past_brackets(sentence, requests[high]->token + 1);
  has_previous_ = low > 0;
  begin_ = std::max(has_previous_ ? requests[low - 1]->token + 1 : 0, first_ - std::min(first_, scope_reach));
  const size_t next = high + 1 < requests.size() ? start_of(sentence, *requests[high + 1]) : SIZE_MAX;
  end_ = std::min({next, after_ + scope_reach, sentence.tokens.size()});
  has_next_ = end_ == next;
  if (sentence.tokens.back().cell > 0 && requests.size() == 1) end_ = sentence.tokens.size();
}

bool RequestScope::is_in_title(const read::CueMatch& match) const {
  return match.first > own_ && match.first < read::past_brackets(*sentence_, own_ + 1);
}

std::vector<const read::CueMatch*> RequestScope::matches(Cue cue) const {
  std::vector<const read::CueMatch*> found;
  for (const auto* match = sentence_->find(cue, begin_, end_); match != nullptr;
       match = sentence_->find(cue, match->first + 1, end_)) {
    if (match->first <= first_ || match->first >= after_ || is_in_title(*match)) found.push_back(match);
  }
  return found;
}

bool RequestScope::is_close_before(const read::CueMatch& match, size_t most_words) const {
  const auto& tokens = sentence_->tokens;
  // In "#3 is open, #4 is not", the word belongs to the request before it.
  for (size_t i = match.last; i < first_; ++i) {
    if (has_previous_ && (is_one_of(tokens[i].text, ", ) ·") || sentence_->covers("git_and"_cue, i)))
      return false;
  }
  return tokens[match.first].clause == tokens[first_].clause &&
         read::words_between(*sentence_, match.last, first_) <= most_words;
}

bool RequestScope::is_edge(size_t token, const read::CueMatch& match) const {
  const auto& tokens = sentence_->tokens;
  return token >= tokens.size() || tokens[token].type == read::Token::Type::mark ||
         tokens[token].cell != tokens[match.first].cell || sentence_->covers("git_and"_cue, token);
}

bool RequestScope::is_near(const read::CueMatch& match) const {
  if (match.first < first_) return is_close_before(match, words_before_phrase);
  // In "#3 is merged; waiting for review on #4", the phrase leads up to the next request.
  const bool leads_on = has_next_ && is_edge(match.first - 1, match) && !is_edge(match.last, match) &&
                        read::words_between(*sentence_, match.last, end_) <= words_before_phrase;
  return !leads_on && (read::words_between(*sentence_, after_, match.first) <= words_to_phrase ||
                       is_edge(match.first - 1, match));
}

// A lone word such as "open" or "draft" may belong to the request's topic, so it must stand closer.
bool RequestScope::is_said(const read::CueMatch& match) const {
  if (match.first < first_) return is_close_before(match, words_before_lone_word);
  if (has_next_ && match.last == end_) return false;
  const read::Sentence& sentence = *sentence_;
  size_t start = match.first;
  while (start > after_ &&
         (sentence.covers("git_state_lead"_cue, start - 1) || sentence.covers("negation"_cue, start - 1)))
    --start;
  const bool follows_verb = (sentence.find("git_state_verb"_cue, start, match.first) != nullptr ||
                             sentence.covers("git_is"_cue, start - 1)) &&
                            read::words_between(sentence, after_, start) <= words_to_verb;
  const bool ends = is_edge(match.last, match) || sentence.covers("git_word"_cue, match.last) ||
                    sentence.covers("git_awaits"_cue, match.last) ||
                    sentence.covers("git_by"_cue, match.last);
  return match.first == after_ || follows_verb || (is_edge(start - 1, match) && ends);
}

const read::CueMatch* RequestScope::said(Cue cue) const {
  for (const read::CueMatch* match : matches(cue)) {
    if (is_said(*match)) return match;
  }
  return nullptr;
}

const read::CueMatch* RequestScope::near(Cue cue) const {
  for (const read::CueMatch* match : matches(cue)) {
    if (is_near(*match) && !read::is_conditional(*sentence_, match->first)) return match;
  }
  return nullptr;
}

const read::CueMatch* RequestScope::called_open(bool is_surely_request) const {
  for (const read::CueMatch* match : matches("git_awaits"_cue)) {
    if (is_affirmed(*sentence_, *match) && is_near(*match)) return match;
  }
  if (!is_surely_request) return nullptr;
  for (const read::CueMatch* match : matches("git_open"_cue)) {
    // A merged request may still need something, such as a follow-up.
    const bool needs_other =
        sentence_->covers("git_needs"_cue, match->first) && match->first >= after_ &&
        sentence_->find("git_before_merging"_cue, match->last, match->last + read::Reach::close) == nullptr;
    if (is_affirmed(*sentence_, *match) && is_said(*match) && !needs_other) return match;
  }
  const read::CueMatch* const order = read::cue_before(*sentence_, first_, "git_attend_to"_cue);
  const read::Token* const verb = order != nullptr ? &sentence_->tokens[order->first] : nullptr;
  return verb != nullptr && !verb->in_link && verb->stance.work == read::Work::pending ? order : nullptr;
}

bool RequestScope::is_called_closed() const {
  const read::CueMatch* const match = said("git_shut"_cue);
  return match != nullptr && is_affirmed(*sentence_, *match) &&
         read::is_asserted(sentence_->tokens[match->first]) &&
         !read::is_conditional(*sentence_, match->first) &&
         !read::has_cue_near(*sentence_, match->first, "git_to_be"_cue, 1);
}

bool RequestScope::is_listed_as_open() const {
  const auto& tokens = sentence_->tokens;
  const bool starts_item = first_ == 0 || is_one_of(tokens[first_ - 1].text, ": ： , ; · 、") ||
                           sentence_->covers("git_and"_cue, first_ - 1);
  const auto colon =
      std::ranges::find_if(tokens, [](const read::Token& token) { return is_one_of(token.text, ": ："); });
  const auto label_end = static_cast<size_t>(colon - tokens.begin());
  if (label_end < own_ && starts_item && heads_open_requests(*sentence_, label_end)) return true;
  const read::Sentence* const above = read::introduction_of(*note_, *sentence_);
  const bool leads = read::words_between(*sentence_, 0, first_) <= 2 || tokens.back().cell > 0 ||
                     (has_previous_ && starts_item);
  return above != nullptr && leads && heads_open_requests(*above, above->tokens.size());
}

bool RequestScope::tells_of_opening(const read::CueMatch& state) const {
  const bool is_present =
      state.first > own_ && sentence_->find("git_present"_cue, own_, state.last) != nullptr;
  return !is_present && (sentence_->find("git_raised"_cue, begin_, first_) != nullptr ||
                         sentence_->find("git_was"_cue, std::min(own_, state.first), state.first) != nullptr);
}

bool RequestScope::may_not_be_subject(size_t predicate) const {
  const auto& tokens = sentence_->tokens;
  if (predicate < after_ || first_ == 0) return false;
  if (read::is_conditional(*sentence_, first_)) return true;
  const read::Token& before = tokens[first_ - 1];
  if (before.type != read::Token::Type::word || before.cell != tokens[first_].cell ||
      after_ == tokens.size() || tokens[after_].type == read::Token::Type::mark ||
      tokens[after_].cell != before.cell || sentence_->covers("git_request_lead"_cue, first_ - 1))
    return false;
  // Only in English does a capital single out a name.
  const bool is_project = note_->language == "en" && is_upper(before.text.front()) &&
                          !before.folded.ends_with("'s") &&
                          (first_ == 1 || !sentence_->covers("git_article"_cue, first_ - 2));
  return is_project || before.folded.ends_with("ing") || sentence_->covers("git_preposition"_cue, first_ - 1);
}

}  // namespace carry::check::review_kind
