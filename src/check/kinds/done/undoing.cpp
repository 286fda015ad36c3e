// Finished work that a later commit says it takes out again.
#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/evidence/commit_index.hpp"
#include "carry/git/history.hpp"
#include "carry/text/stems.hpp"
#include "carry/text/words.hpp"
#include "check/kinds/done/done.hpp"
#include "check/ranking.hpp"

namespace carry::check::done_kind {
namespace {

/// How closely what a commit takes out must match the words of the work.
struct Closeness {
  double of_commit = 0;  // the share of the commit's words that the work has
  double of_work = 0;    // and the other way round
};
// A revert quotes a whole subject, with words that the note need not have.
constexpr Closeness for_revert{.of_commit = 0.75, .of_work = 1.0 / 5};
constexpr Closeness for_removal{.of_commit = 1, .of_work = 1.0 / 3};
constexpr int fewest_rare_words = 2;

// What the subject says is taken out: "the cache" of "fix: Remove the cache, and tidy up". Else empty.
std::string_view what_is_undone(const git::Commit& commit, const std::string& language) {
  constexpr size_t longest_prefix = 30;
  std::string_view subject = commit.subject;
  const bool is_revert = git::is_revert(commit);
  if (const size_t colon = subject.find(": "); colon < longest_prefix && !is_revert)
    subject.remove_prefix(colon + 2);
  const auto verb = subject.substr(0, subject.find(' '));
  if (!word_has("undoing"_cue, folded(verb), language) ||
      (verb == "Revert" && !is_revert && contains(subject, "\"")))
    return {};
  const auto object = subject.substr(verb.size());
  return object.substr(0, object.find_first_of(is_revert ? "#" : ",;("));
}

}  // namespace

const git::Commit* undoing_of(std::string_view text, const Then& then, Context& context) {
  if (context.since(then).empty()) return nullptr;
  evidence::CommitIndex& index = Ranking::of(context).commits();
  Vocabulary& vocabulary = index.vocabulary();
  const Terms work = sorted_set(vocabulary.terms_of(text));
  const auto count_rare = [&](const Terms& terms) {
    return std::ranges::count_if(work, [&](Term term) {
      return !vocabulary.is_common(term) && std::ranges::binary_search(terms, term);
    });
  };
  for (const git::Commit* later : Ranking::of(context).sources().since(then)) {
    const git::Commit& commit = *later;
    const std::string_view object = what_is_undone(commit, vocabulary.language());
    if (object.empty()) continue;
    const Terms undone = sorted_set(vocabulary.terms_of(object));
    const Closeness& needed = git::is_revert(commit) ? for_revert : for_removal;
    if (count_rare(undone) >= fewest_rare_words && coverage(undone, work) >= needed.of_commit &&
        coverage(work, undone) >= needed.of_work &&
        git::revert_of(context.repository, commit, context.now.commit()) == nullptr)
      return &commit;
  }
  return nullptr;
}

}  // namespace carry::check::done_kind
