#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "carry/git/types.hpp"
#include "carry/text/terms.hpp"

namespace carry::check::pending_kind {

/// One thing that makes an item more or less likely to be done. They are listed in signals.def.
enum class Signal {
#define CARRY_SIGNAL(name, weight) name,
#include "check/kinds/pending/signals.def"
#undef CARRY_SIGNAL
};

inline constexpr std::array signal_weights = {
#define CARRY_SIGNAL(name, weight) weight,
#include "check/kinds/pending/signals.def"
#undef CARRY_SIGNAL
};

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

/// The signals seen for one item, each from 0 to 1.
class Signals {
 public:
  void raise(Signal signal, double strength = 1) {
    double& value = values_[static_cast<size_t>(signal)];
    value = std::max(value, strength);
  }
  void withdraw(Signal signal) { values_[static_cast<size_t>(signal)] = 0; }
  void raise_all(const Signals& other) {
    for (size_t i = 0; i < values_.size(); ++i) values_[i] = std::max(values_[i], other.values_[i]);
  }
  double operator[](Signal signal) const { return values_[static_cast<size_t>(signal)]; }

  /// Keeps the lead if it is the most telling so far.
  void offer(Lead lead, double worth) {
    if (lead_ && worth <= lead_worth_) return;
    lead_ = std::move(lead);
    lead_worth_ = worth;
  }
  const std::optional<Lead>& lead() const { return lead_; }

  /// Whether one signal points at this very work, rather than several hinting at it.
  bool is_plain() const {
    constexpr std::array plain = {Signal::wanted_name_appeared,  Signal::path_appeared,
                                  Signal::unwanted_name_went,    Signal::id_worked_on,
                                  Signal::subject_restates_item, Signal::ticked_elsewhere,
                                  Signal::answered_elsewhere};
    return std::ranges::any_of(plain, [&](Signal signal) { return (*this)[signal] >= 0.75; });
  }
  bool looks_done() const { return lead_ && evidence() > least_evidence && score() > flagging_score; }

  /// The log odds that the item is done.
  double score() const { return sum_of(0, values_.size()); }
  /// The part of the score that is owed to this work, not to its wording or to other items' fate.
  double evidence() const {
    return sum_of(static_cast<size_t>(Signal::wanted_name_appeared),
                  static_cast<size_t>(Signal::siblings_done));
  }

 private:
  double sum_of(size_t first, size_t end) const {
    double sum = 0;
    for (size_t i = first; i < end; ++i) sum += values_[i] * signal_weights[i];
    return sum;
  }

  std::array<double, signal_weights.size()> values_{};
  std::optional<Lead> lead_;
  double lead_worth_ = 0;
};

}  // namespace carry::check::pending_kind
