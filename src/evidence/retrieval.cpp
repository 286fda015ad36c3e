#include "carry/evidence/retrieval.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

// For one note: how many commits are searched by their message, and how many also by their files.
constexpr size_t most_searched_commits = 2000;
constexpr size_t most_opened_commits = 60;
// In ChangeTexts::Patch::cost.
constexpr size_t patch_budget = size_t{2} << 20U;
constexpr size_t most_uncommitted_files = 100;
constexpr size_t most_uncommitted_bytes = size_t{1} << 20U;
constexpr size_t most_candidates_kept = 24;

// What adds to a candidate's score when the few to be shown are chosen.
constexpr double worth_of_subject_match = 1.5;
constexpr double worth_of_own_commit = 0.5;
constexpr double worth_of_next_commit = 0.5;  // half for the one after that, and so on
constexpr double worth_of_many_files = 0.75;
constexpr double worth_of_note_share = 2;
constexpr double many_files = 50;
// Below the first score, a word is shared by chance. Above the second, the match stays first whatever else
// counts.
constexpr double least_shown_score = 0.05;
constexpr double sure_score = 0.25;

/// A file's change, and how soon it should be read.
struct Unread {
  double priority = 0;
  size_t source = 0;
  const git::Change* change = nullptr;
};

// Each commit's most promising file comes before any commit's tenth, so a huge commit takes only its turn.
void queue_files(const ChangeTexts::Files& files, size_t source, const Search& search,
                 std::vector<Unread>& queue) {
  constexpr double worth_of_tests = 0.5;
  const auto first = static_cast<std::ptrdiff_t>(queue.size());
  for (size_t i = 0; i < files.changes.size(); ++i) {
    const git::Change& change = files.changes[i];
    const double worth =
        (1 + search.relevance(files.paths, i)) * (is_test_file(change.path) ? worth_of_tests : 1);
    queue.push_back({worth, source, &change});
  }
  std::ranges::stable_sort(queue.begin() + first, queue.end(), std::greater{}, &Unread::priority);
  double turn = 0;
  for (auto each = queue.begin() + first; each != queue.end(); ++each) each->priority /= ++turn;
}

}  // namespace

std::vector<Candidate> best_to_show(std::vector<Candidate> candidates, const CommitShares& shares) {
  std::erase_if(candidates, [](const Candidate& each) { return each.score < least_shown_score; });
  const bool has_sure_match = !candidates.empty() && candidates.front().score >= sure_score;
  std::ranges::stable_sort(
      candidates.begin() + (has_sure_match ? 1 : 0), candidates.end(), std::greater{},
      [&](const Candidate& each) {
        const auto share = shares.find(each.commit != nullptr ? each.commit->id : git::Oid{});
        return each.score + each.prominence + worth_of_subject_match * each.share_in(Field::subject) +
               (share != shares.end() ? worth_of_note_share * share->second : 0);
      });
  return candidates;
}

Retrieval::Retrieval(const Sources& sources, ChangeTexts& texts, const std::vector<Query>& queries,
                     const std::vector<Then>& thens)
    : sources_(&sources),
      texts_(&texts),
      queries_(&queries),
      thens_(&thens),
      search_(queries),
      found_(queries.size() + 1) {
  found_.back().emplace();
  list_commits();
  file_counts_.resize(commits_.size() + 1);
  const auto launch =
      texts.is_independent() ? std::launch::async | std::launch::deferred : std::launch::deferred;
  reading_ = std::async(launch, [this] { read_commits(); });
}

void Retrieval::list_commits() {
  std::map<git::Oid, const Then*> distinct;
  for (const Then& then : *thens_) distinct.try_emplace(then.commit, &then);
  std::vector<const git::Commit*> written;
  for (const auto& [id, then] : distinct) {
    if (const git::Commit* commit = sources_->repository.commit(id)) written.push_back(commit);
  }
  std::ranges::stable_sort(written, {}, &git::Commit::time);
  const auto add = [&](const git::Commit* commit) {
    if (places_.try_emplace(commit->id, commits_.size()).second) commits_.push_back(commit);
  };
  // The range from the oldest line holds most of the others.
  for (const git::Commit* start : written) {
    if (places_.contains(start->id)) continue;
    add(start);
    const auto& later = sources_->since(*distinct[start->id]);
    for (size_t i = std::min(later.size(), most_searched_commits); i-- > 0;) add(later[i]);
  }
}

// The commits that wrote the note's lines, then those whose messages have most of its words.
std::vector<size_t> Retrieval::commits_to_open() const {
  std::vector<double> promise;
  for (const git::Commit* commit : commits_) {
    const Document& message = texts_->message(*commit);
    double sum = 0;
    for (size_t i = 0; i < message.lines().size(); ++i) sum += search_.relevance(message, i);
    promise.push_back(sum / std::sqrt(static_cast<double>(message.keys().size() + 1)));
  }
  for (const Then& then : *thens_) {
    if (const auto own = places_.find(then.commit); then.committed && own != places_.end())
      promise[own->second] += 1;
  }
  std::vector<size_t> order(commits_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](size_t i) { return promise[i]; });
  order.resize(std::min(order.size(), most_opened_commits));
  return order;
}

// This runs beside the other checks, so it must leave the repository alone.
void Retrieval::read_commits() {
  const Deadline& deadline = sources_->repository.deadline();
  std::vector<std::vector<const Document*>> documents(commits_.size());
  std::vector<Unread> queue;
  for (const size_t source : commits_to_open()) {
    const ChangeTexts::Files& files = texts_->files(*commits_[source]);
    Document& paths = own_documents_.emplace_back();
    for (const git::Change& change : files.changes) {
      if (change.path != sources_->note_path) paths.add_line(Field::path, change.path);
    }
    documents[source].push_back(&paths);
    file_counts_[source] = files.changes.size();
    queue_files(files, source, search_, queue);
  }
  std::ranges::stable_sort(queue, std::greater{}, &Unread::priority);
  size_t spent = 0;
  for (const Unread& next : queue) {
    if (spent > patch_budget || deadline.passed()) break;
    if (next.change->path == sources_->note_path) continue;
    const ChangeTexts::Patch& patch = texts_->patch(*next.change);
    spent += patch.cost;
    documents[next.source].push_back(&patch.lines);
  }
  for (size_t source = 0; source < commits_.size(); ++source) {
    search_.add(source, texts_->message(*commits_[source]));
    for (const Document* document : documents[source]) search_.add(source, *document);
  }
}

void Retrieval::finish_reading() {
  if (!reading_.valid()) return;
  reading_.get();
  if (!sources_->now.is_working_tree()) return;
  git::Snapshot& head = sources_->repository.at(sources_->now.commit());
  Document paths;
  size_t bytes_read = 0;
  for (const git::Dirty& dirty : sources_->repository.status()) {
    if (paths.lines().size() == most_uncommitted_files) break;
    if (dirty.path == sources_->note_path || !is_worth_reading(dirty.path)) continue;
    paths.add_line(Field::path, dirty.path);
    if (bytes_read > most_uncommitted_bytes || sources_->now.type(dirty.path) == git::EntryType::link)
      continue;
    const auto bytes_in = [&](git::Snapshot& files) {
      const std::string* const bytes = files.read(dirty.path);
      bytes_read += bytes != nullptr ? bytes->size() : 0;
      return bytes != nullptr ? std::string_view(*bytes) : "";
    };
    search_.add(commits_.size(), own_documents_.emplace_back(Document::of_change(dirty.path, bytes_in(head),
                                                                                 bytes_in(sources_->now))));
  }
  search_.add(commits_.size(), own_documents_.emplace_back(std::move(paths)));
}

const Retrieval::Reach& Retrieval::reach_of(const git::Oid& then) {
  const auto [slot, is_new] = reaches_.try_emplace(then);
  if (!is_new) return slot->second;
  std::vector<bool>& reached = slot->second.is_earlier;
  reached.resize(commits_.size() + 1);
  for (std::vector<git::Oid> open{then}; !open.empty();) {
    const auto place = places_.find(open.back());
    open.pop_back();
    if (place == places_.end() || reached[place->second]) continue;
    reached[place->second] = true;
    const auto& parents = commits_[place->second]->parents;
    open.insert(open.end(), parents.begin(), parents.end());
  }
  slot->second.later = static_cast<size_t>(std::count(reached.begin(), reached.end() - 1, false));
  return slot->second;
}

size_t Retrieval::commits_since(size_t statement) {
  return reach_of((*thens_)[statement].commit).later;
}

const std::vector<Candidate>& Retrieval::candidates(size_t statement) {
  auto& found = found_[statement];
  if (found) return *found;
  finish_reading();
  if (sources_->repository.deadline().passed()) return found.emplace();
  const Then& then = (*thens_)[statement];
  const std::vector<bool>& is_earlier = reach_of(then.commit).is_earlier;
  const size_t own = then.committed && places_.contains(then.commit) ? places_[then.commit] : SIZE_MAX;
  auto matches = search_.find((*queries_)[statement],
                              [&](size_t source) { return source == own || !is_earlier[source]; });
  matches.resize(std::min(matches.size(), most_candidates_kept));
  std::vector<Candidate>& kept = found.emplace();
  const size_t written = places_.contains(then.commit) ? places_[then.commit] : 0;
  for (const Match& match : matches) {
    const double steps =
        std::max(1.0, std::abs(static_cast<double>(match.source) - static_cast<double>(written)));
    const double size = std::log1p(std::min(static_cast<double>(file_counts_[match.source]), many_files)) /
                        std::log1p(many_files);
    kept.push_back({match, match.source < commits_.size() ? commits_[match.source] : nullptr,
                    match.source == own,
                    (match.source == own ? worth_of_own_commit : worth_of_next_commit / steps) +
                        worth_of_many_files * size});
  }
  return kept;
}

std::vector<MatchedLine> Retrieval::best_lines(size_t statement, const git::Commit* commit) {
  finish_reading();
  if (commit != nullptr && !places_.contains(commit->id)) return {};
  return search_.best_lines((*queries_)[statement],
                            commit != nullptr ? places_[commit->id] : commits_.size());
}

}  // namespace carry::evidence
