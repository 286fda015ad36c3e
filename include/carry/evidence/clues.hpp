#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "carry/git/types.hpp"
#include "carry/rank/features.hpp"
#include "carry/text/terms.hpp"

namespace carry::evidence {

using rank::Feature;

/// An item is flagged above this score.
inline constexpr double flagging_score = 1.4;
/// And only with this much evidence, however surely its wording marks it as a task.
inline constexpr double least_evidence = 1.0;

/// What a reader should look at. With a path and no commit, it is the change to that path.
struct Lead {
  std::string sign;  ///< In words, where the commit's subject does not show it: "src/queue.py exists".
  const git::Commit* commit = nullptr;
  std::string path;
  std::string word;  ///< Narrows the change to the commit that brought this word or line to the path.
};

/// The commit whose words are closest to an item's.
struct CommitMatch {
  const git::Commit* commit = nullptr;
  Terms shared_set;  ///< With its subject.
  double closeness = 0;
};

/// The clues seen for one item, each from 0 to 1.
class Clues : public rank::Features {
 public:
  /// Keeps the lead if it is the most telling so far.
  void offer(Lead lead, double worth) {
    if (lead_ && worth <= lead_worth_) return;
    lead_ = std::move(lead);
    lead_worth_ = worth;
  }
  const std::optional<Lead>& lead() const { return lead_; }

  /// Whether one feature points at this very work, rather than several hinting at it.
  bool is_plain() const {
    constexpr std::array plain = {Feature::wanted_name_appeared,  Feature::path_appeared,
                                  Feature::unwanted_name_went,    Feature::id_worked_on,
                                  Feature::subject_restates_item, Feature::ticked_elsewhere,
                                  Feature::answered_elsewhere};
    return std::ranges::any_of(plain, [&](Feature feature) { return (*this)[feature] >= 0.75; });
  }
  bool looks_done() const { return lead_ && evidence() > least_evidence && score() > flagging_score; }

 private:
  std::optional<Lead> lead_;
  double lead_worth_ = 0;
};

}  // namespace carry::evidence
