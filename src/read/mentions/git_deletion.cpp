// Whether a sentence says that a branch has been deleted.
#include "carry/read/git_words.hpp"

namespace carry::read {

bool is_said_deleted(const Sentence& sentence, const std::vector<GitName>& names, size_t branch) {
  const auto& tokens = sentence.tokens;
  if (sentence.has("git_restored"_cue)) return false;
  size_t low = branch;
  size_t high = branch;
  while (low > 0 && are_listed(sentence, names[low - 1].token, names[low].token)) --low;
  while (high + 1 < names.size() && are_listed(sentence, names[high].token, names[high + 1].token)) ++high;
  const auto is_stated = [&](const CueMatch* match) {
    return match != nullptr && !tokens[match->first].negated && !tokens[match->first].quoted &&
           !tokens[match->first].stance.hedged && !tokens[match->first].stance.example &&
           !is_conditional(sentence, match->first) &&
           sentence.ending_before("git_to_be"_cue, match->first) == nullptr;
  };
  // "Deleted the old branches `a` and `b`", but not "deleted `a`'s cache" or "removed `a` from the list".
  size_t start = names[low].token;
  while (start > 0 &&
         (tokens[start - 1].text == ":" || sentence.covers("git_branch"_cue, start - 1) ||
          sentence.covers("git_article"_cue, start - 1) || sentence.covers("git_branch_sort"_cue, start - 1)))
    --start;
  size_t end = names[high].token + 1;
  if (sentence.covers("git_branch"_cue, end)) ++end;
  const bool ends = end == tokens.size() || tokens[end].type == Token::Type::mark ||
                    sentence.covers("git_and"_cue, end) || sentence.covers("git_locally"_cue, end) ||
                    sentence.covers("git_condition"_cue, end) || sentence.covers("subordinate"_cue, end) ||
                    cue_after(sentence, end + 1, "git_remote"_cue) != nullptr;
  if (ends && is_stated(sentence.ending_before("git_deleted"_cue, start))) return true;
  // "`a` was merged and deleted", but not "the cache on `a` was deleted" or "`a` removed the cache".
  if (sentence.ending_before("git_on"_cue, start) != nullptr) return false;
  while (end < tokens.size() &&
         (sentence.covers("git_linking"_cue, end) || is_one_of(tokens[end].text, "( : , — – -")))
    ++end;
  const CueMatch* const after = sentence.starting_at("git_deleted"_cue, end);
  return is_stated(after) &&
         (after->last == tokens.size() || tokens[after->last].type == Token::Type::mark ||
          sentence.covers("git_word"_cue, after->last) || sentence.covers("git_locally"_cue, after->last) ||
          sentence.covers("git_condition"_cue, after->last) || sentence.covers("git_linking"_cue, end - 1));
}

}  // namespace carry::read
