#pragma once

#include <optional>
#include <string>

#include "carry/evidence/sources.hpp"
#include "carry/rank/features.hpp"

namespace carry::evidence {

using rank::Feature;

/// What a reader should look at. With a path and no commit, it is the change to that path.
struct Lead {
  std::string sign;  ///< In words, where the commit's subject does not show it: "src/queue.py exists".
  const git::Commit* commit = nullptr;
  std::string path;
  std::string word;  ///< Narrows the change to the commit that brought this word or line to the path.
};

/// The commit behind a lead: the one that brought the path or the word, or else the last to change it.
/// Null if that change is not committed.
const git::Commit* commit_behind(const Lead& lead, const Then& then, const Sources& sources);

/// A statement's features, and the most telling lead among those that raised them.
class Clues : public rank::Features {
 public:
  using Features::raise;
  /// Also offers the lead, as worth what the feature adds.
  void raise(Feature feature, double strength, Lead lead);
  /// Keeps the lead if it is worth more than any before it.
  void offer(Lead lead, double worth);
  /// Finds the commit behind the lead, and keeps it there.
  const git::Commit* trace_lead(const Then& then, const Sources& sources);
  const std::optional<Lead>& lead() const { return lead_; }

  bool is_task() const { return (*this)[Feature::is_task] > 0; }
  /// Whether one feature points at this very work, rather than several hinting at it.
  bool is_plain() const;
  /// The part of the first guess that is owed to this work, not to its wording or to other tasks' fate.
  double own_evidence() const { return first_guess(Feature::wanted_name_appeared, Feature::siblings_done); }
  /// How sure these clues are, from 0 (no more than a hint) to 1.
  double sureness() const;

 private:
  std::optional<Lead> lead_;
  double lead_worth_ = 0;
};

/// Rises from 0 to 1 as the value goes from `low` to `high`.
constexpr double ramp(double value, double low, double high) {
  return value <= low ? 0 : value >= high ? 1 : (value - low) / (high - low);
}

}  // namespace carry::evidence
