#include "check/kinds/count/commits.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "check/kinds/count/recount.hpp"

namespace carry::check::count_kind {
namespace {

/// Repository::commits_between stops here when it has no base.
constexpr size_t most_commits_counted = 500;

struct CommitRange {
  git::Oid base;
  git::Oid tip;
  std::string words;
};

std::optional<CommitRange> range_of(const read::Figure& figure, Context& context) {
  const read::Sentence& sentence = context.note.sentences[figure.sentence.value_or(0)];
  git::Repository& repository = context.repository;
  const git::Oid head = context.now.commit();
  for (size_t i = figure.stretch.first; i < figure.stretch.last; ++i) {
    const std::string& name = sentence.tokens[i].text;
    const bool is_base = sentence.ending_before("count_since"_cue, i) != nullptr;
    if (!is_base && sentence.ending_before("count_on_branch"_cue, i) == nullptr) continue;
    const auto named = name.size() > 1 && !name.starts_with("HEAD") ? repository.resolve(name) : std::nullopt;
    if (!named) continue;
    if (is_base) return CommitRange{*named, head, "since " + name};
    auto trunk = repository.resolve("main");
    if (!trunk) trunk = repository.resolve("master");
    if (is_one_of(name, "main master")) return CommitRange{{}, *named, "on " + name};
    if (trunk) return CommitRange{*trunk, *named, "on " + name};
  }
  if (figure.mentions("count_history"_cue) || figure.mentions("figure_total"_cue))
    return CommitRange{{}, head, "in the history"};
  return std::nullopt;
}

bool touches_only_notes(const git::Commit& commit, Context& context) {
  return std::ranges::all_of(context.repository.changes(commit.id),
                             [&](const git::Change& change) { return context.is_note(change.path); }) &&
         !context.repository.changes(commit.id).empty();
}

}  // namespace

std::optional<Finding> check_commits(const read::Figure& figure, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const auto range =
      then.commit && !figure.mentions("count_ahead"_cue) ? range_of(figure, context) : std::nullopt;
  if (!range || !range->tip || repository.is_shallow() ||
      repository.is_ancestor(then.commit, range->tip) != true)
    return std::nullopt;
  const Stated said = stated(figure, 0);
  const auto& earlier = repository.commits_between(range->base, then.commit);
  if (earlier.size() >= most_commits_counted) return std::nullopt;
  // The author counted before or after the save.
  auto counted_then = static_cast<double>(earlier.size());
  if (then.committed && !earlier.empty() && !said.fits(counted_then)) --counted_then;
  if (!said.fits(counted_then)) return std::nullopt;
  std::vector<const git::Commit*> later = repository.commits_between(then.commit, range->tip);
  const auto actual = static_cast<double>(earlier.size() + later.size());
  std::erase_if(later, [&](const git::Commit* commit) { return touches_only_notes(*commit, context); });
  if (said.fits(counted_then + static_cast<double>(later.size()))) {
    return finding(
        Verdict::holds, "recounted",
        fmt::format("{} {}, not counting later saves of notes",
                    counted(static_cast<size_t>(counted_then) + later.size(), "commit"), range->words));
  }
  Finding found = finding(Verdict::stale, "recounted",
                          fmt::format("there are now {} commits {}, not {}", read::plain(actual),
                                      range->words, read::plain(said.number.value)));
  found.was = read::plain(said.number.value);
  found.now = read::plain(actual);
  if (said.slack == read::Slack::exact)
    found.correction = Edit{said.number.span, read::written_like(actual, said.number)};
  cite(found, later.front());
  found.verify = {"git", "rev-list", "--count",
                  range->base ? range->base.brief() + ".." + range->tip.brief() : range->tip.brief()};
  return found;
}

}  // namespace carry::check::count_kind
