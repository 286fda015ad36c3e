#include <algorithm>
#include <array>

#include "carry/read/git_words.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

bool may_name_request(const read::Sentence& sentence) {
  return sentence.has("git_request"_cue) ||
         std::ranges::any_of(sentence.tokens, [](const read::Token& token) {
           return token.text.size() > 1 &&
                  (token.type == read::Token::Type::link ||
                   (is_digit(token.text.back()) && token.text.find_first_of("#!R") != std::string::npos));
         });
}

bool is_affirmed(const read::Sentence& sentence, const read::CueMatch& match) {
  const read::Token& token = sentence.tokens[match.first];
  return !token.quoted && !token.stance.past && !read::is_denied(sentence, match.first) &&
         !sentence.covers("git_other_sense"_cue, match.first);
}

// The words that belong to a request: from the name before it to the name after it, where those are not
// in one list with it.
struct Stretch {
  size_t first = 0;  // the list's first name, or the "PR" before it
  size_t last = 0;
  size_t begin = 0;
  size_t end = 0;
};

Stretch stretch_of(const read::Sentence& sentence, const std::vector<const read::GitName*>& requests,
                   size_t index) {
  constexpr size_t reach = 14;
  constexpr size_t longest_list = 20;
  const auto are_listed = [&](size_t left) {
    return read::words_between(sentence, requests[left]->token + 1, requests[left + 1]->token) <= 1;
  };
  size_t low = index;
  size_t high = index;
  while (low > 0 && index - low < longest_list && are_listed(low - 1)) --low;
  while (high + 1 < requests.size() && high - index < longest_list && are_listed(high)) ++high;
  const read::CueMatch* const noun = read::cue_before(sentence, requests[low]->token, "git_request"_cue);
  Stretch stretch{.first = noun != nullptr ? noun->first : requests[low]->token,
                  .last = requests[high]->token};
  stretch.begin =
      std::max(low > 0 ? requests[low - 1]->token + 1 : 0, stretch.first - std::min(stretch.first, reach));
  stretch.end = std::min({high + 1 < requests.size() ? requests[high + 1]->token : SIZE_MAX,
                          stretch.last + reach, sentence.tokens.size()});
  if (sentence.tokens.back().cell > 0 && requests.size() == 1) stretch.end = sentence.tokens.size();
  return stretch;
}

// A lone word such as "open" or "active" may belong to the request's topic, so it must stand closer.
bool is_said_of(const read::Sentence& sentence, const read::CueMatch& match, const Stretch& stretch) {
  const auto& tokens = sentence.tokens;
  const bool is_plain = match.cue == "git_awaits"_cue;
  if (match.first < stretch.first) {
    return tokens[match.first].clause == tokens[stretch.first].clause &&
           read::words_between(sentence, match.last, stretch.first) <= (is_plain ? 3 : 1);
  }
  const auto is_edge = [&](size_t i) {
    return i >= tokens.size() || tokens[i].type == read::Token::Type::mark ||
           tokens[i].cell != tokens[match.first].cell;
  };
  if (is_plain)
    return read::words_between(sentence, stretch.last + 1, match.first) <= 5 || is_edge(match.first - 1);
  const bool follows_verb = sentence.covers("git_is"_cue, match.first - 1) &&
                            read::words_between(sentence, stretch.last + 1, match.first) <= 3;
  const bool ends = is_edge(match.last) || sentence.covers("git_word"_cue, match.last) ||
                    sentence.covers("git_awaits"_cue, match.last);
  return match.first == stretch.last + 1 || follows_verb || (is_edge(match.first - 1) && ends);
}

// "draft PR #4", "waiting for review on #4", "#4 is open", "#4 (in review)".
bool is_called_open(const read::Sentence& sentence, const Stretch& stretch, bool is_sure) {
  const auto& tokens = sentence.tokens;
  for (const Cue cue : {"git_awaits"_cue, "git_open"_cue}) {
    if (cue == "git_open"_cue && !is_sure) break;
    for (const auto* match = sentence.find(cue, stretch.begin, stretch.end); match != nullptr;
         match = sentence.find(cue, match->first + 1, stretch.end)) {
      if (!is_affirmed(sentence, *match)) continue;
      if (is_said_of(sentence, *match, stretch)) return true;
    }
  }
  const read::CueMatch* const order = read::cue_before(sentence, stretch.first, "git_attend_to"_cue);
  return order != nullptr && is_sure && !tokens[order->first].in_link &&
         tokens[order->first].stance.work == read::Work::pending;
}

bool is_listed_as_open(const read::Note& note, const read::Sentence& sentence, const read::GitName& request) {
  const read::Sentence* const above = read::introduction_of(note, sentence);
  if (above == nullptr || above->tokens.size() > 8 ||
      (read::words_between(sentence, 0, request.token) > 2 && sentence.tokens.back().cell == 0))
    return false;
  const read::CueMatch* const open = above->has("git_request"_cue) ? above->find("git_open"_cue) : nullptr;
  return above->has("git_awaits"_cue) ||
         (open != nullptr && !above->has("git_merged"_cue) && is_affirmed(*above, *open));
}

// "Issue #4", "rule #4".
bool is_numbering_something_else(const read::Sentence& sentence, const read::GitName& request) {
  if (read::cue_before(sentence, request.token, "git_issue"_cue) != nullptr) return true;
  if (request.sure || !request.repository.empty() || request.token == 0) return false;
  const read::Token& before = sentence.tokens[request.token - 1];
  if (before.type != read::Token::Type::word || before.cell != sentence.tokens[request.token].cell)
    return false;
  const auto is_said = [&](Cue cue) { return sentence.covers(cue, request.token - 1); };
  return std::ranges::none_of(
      std::array{"git_word"_cue, "git_and"_cue, "git_on"_cue, "git_by"_cue, "git_awaits"_cue, "git_merge"_cue,
                 "git_merged"_cue, "git_attend_to"_cue, "git_condition"_cue},
      is_said);
}

// A title, pasted output and "the PR #4 branch" name a request without saying that it is under way.
bool is_aside(const read::Note& note, const read::Sentence& sentence, const read::GitName& request) {
  return read::is_fenced(note, sentence) || note.block_of(sentence).type == read::Block::Type::heading ||
         sentence.starting_at("git_branch"_cue, request.token + 1) != nullptr;
}

// "PR pending", "the PR is open": the request that the note itself travels in.
std::vector<RequestClaim> recognise_unnumbered(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  const read::CueMatch* const noun = sentence.find("git_request"_cue);
  if (noun == nullptr || !read::is_asserted(sentence.tokens[noun->first]) ||
      sentence.tokens[noun->first].negated || read::is_conditional(sentence, noun->first))
    return {};
  if (note.is_under(sentence, "git_procedure"_cue) || sentence.tokens[noun->last - 1].folded.ends_with('s'))
    return {};
  const read::CueMatch* state = read::cue_after(sentence, noun->last, "git_awaits"_cue);
  if (state == nullptr) state = read::cue_after(sentence, noun->last, "git_open"_cue);
  if (state == nullptr || !is_affirmed(sentence, *state) || sentence.tokens[state->first - 1].text == ",")
    return {};
  const Span span{sentence.tokens[noun->first].span.begin, span_of(sentence, *state).end};
  return {{{span, index, noun->first}, "", "", Says::open, true}};
}

}  // namespace

std::vector<RequestClaim> recognise_requests(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  const read::Sentence* const header = note.first_sentence(note.block_of(sentence).header);
  if (!may_name_request(sentence) && (header == nullptr || !header->has("git_request"_cue))) return {};
  const auto names = read::git_names(note, sentence);
  std::vector<const read::GitName*> requests;
  for (const read::GitName& name : names) {
    if (name.type == read::GitName::Type::request) requests.push_back(&name);
  }
  if (requests.empty()) return recognise_unnumbered(note, index);
  const auto statements = read::git_statements(note, sentence, names);
  std::map<const read::GitName*, const read::GitStatement*> said_of;
  for (const read::GitStatement& statement : statements) {
    for (const read::GitName* subject : statement.subjects) {
      if (statement.about == read::GitStatement::About::merging) said_of.try_emplace(subject, &statement);
    }
  }
  std::vector<RequestClaim> claims;
  for (size_t i = 0; i < requests.size(); ++i) {
    const read::GitName& request = *requests[i];
    const read::Token& token = sentence.tokens[request.token];
    if (token.stance.example || token.quoted || is_numbering_something_else(sentence, request)) continue;
    const Stretch stretch = stretch_of(sentence, requests, i);
    const read::GitStatement* const statement = said_of.contains(&request) ? said_of[&request] : nullptr;
    const bool is_settled = token.stance.past ||
                            sentence.find("git_merged"_cue, stretch.begin, stretch.end) != nullptr ||
                            sentence.find("git_closed"_cue, stretch.begin, stretch.end) != nullptr;
    RequestClaim claim{{request.span, index, request.token}, request.text, request.repository};
    if (statement != nullptr && !statement->denied) {
      claim.says = Says::merged;
    } else if (!token.stance.past &&
               (is_called_open(sentence, stretch, request.sure || !request.repository.empty()) ||
                (!is_settled && is_listed_as_open(note, sentence, request)))) {
      claim.says = Says::open;
      if (is_settled && statement == nullptr && token.stance.work == read::Work::done)
        claim.is_implied = true;
    } else if (statement != nullptr) {
      claim.says = Says::open;
      if (statement->implied) claim.is_implied = true;
    } else if (request.sure) {
      claim.says = is_settled || token.stance.work == read::Work::done || is_aside(note, sentence, request) ||
                           sentence.find("git_was"_cue, stretch.begin, stretch.first) != nullptr

                       ? Says::history
                       : Says::mentioned;
    } else {
      continue;
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace carry::check::review_kind
