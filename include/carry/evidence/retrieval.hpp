#pragma once

#include <deque>
#include <future>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "carry/evidence/change_texts.hpp"
#include "carry/evidence/search.hpp"
#include "carry/evidence/sources.hpp"

namespace carry::evidence {

/// A change that matches a statement.
struct Candidate : Match {
  const git::Commit* commit = nullptr;  ///< Null for the changes that are not committed.
  bool is_own = false;                  ///< It is the commit that wrote the statement.
  double prominence = 0;  ///< What its size and its nearness to the statement's date add to the score.
};

/// For each commit, the share of a note's doubt for which it is the best evidence.
using CommitShares = std::map<git::Oid, double>;

/// Those that a reader should see, best first. A commit that outdates one statement tends to outdate others,
/// so after the best match, its share of the note counts too.
std::vector<Candidate> best_to_show(std::vector<Candidate> candidates, const CommitShares& shares);

/// Finds the changes that bear on each statement of one note. The commits are read on a second thread, from
/// the moment that this is made until the first question is put to it.
class Retrieval {
 public:
  /// Statement i has `queries[i]` and was written at `thens[i]`. All arguments must outlive this.
  Retrieval(const Sources& sources, ChangeTexts& texts, const std::vector<Query>& queries,
            const std::vector<Then>& thens);

  /// The best few among the statement's own commit and all later changes, best first. None for a number past
  /// the last statement.
  const std::vector<Candidate>& candidates(size_t statement);
  size_t commits_since(size_t statement);
  /// The lines of a change that bear most on the statement, best first. Null means what is not committed.
  std::vector<MatchedLine> best_lines(size_t statement, const git::Commit* commit);

 private:
  /// Which of the listed commits were already there at some moment, and how many came later.
  struct Reach {
    std::vector<bool> is_earlier;
    size_t later = 0;
  };

  void list_commits();
  void read_commits();
  std::vector<size_t> commits_to_open() const;
  void finish_reading();
  const Reach& reach_of(const git::Oid& then);

  const Sources* sources_;
  ChangeTexts* texts_;
  const std::vector<Query>* queries_;
  const std::vector<Then>* thens_;
  // Oldest first. A commit's place here is its source in the search; the next one is what is not committed.
  std::vector<const git::Commit*> commits_;
  std::unordered_map<git::Oid, size_t> places_;
  std::vector<size_t> file_counts_;  // 0 for a commit that was not opened
  std::map<git::Oid, Reach> reaches_;
  std::deque<Document> own_documents_;
  Search search_;
  std::vector<std::optional<std::vector<Candidate>>> found_;
  std::future<void> reading_;  // last, so that it is waited for before the rest is destroyed
};

}  // namespace carry::evidence
