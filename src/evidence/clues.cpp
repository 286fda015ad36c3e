#include "carry/evidence/clues.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "carry/base/text.hpp"
#include "carry/git/history.hpp"

namespace carry::evidence {

const git::Commit* commit_behind(const Lead& lead, const Then& then, const Sources& sources) {
  constexpr size_t most_versions = 30;
  if (lead.commit != nullptr) return lead.commit;
  git::Snapshot& tip = sources.repository.at(sources.now.commit());
  const auto shows = [&](git::Snapshot& files) {
    const std::string* const text = lead.word.empty() ? nullptr : files.read(lead.path);
    if (lead.word.empty()) return files.exists(lead.path);
    return text != nullptr &&
           (contains(lead.word, " ") ? contains(*text, lead.word) : contains_word(*text, lead.word));
  };
  const bool shows_now = shows(sources.now);
  const auto commits = git::commits_touching(sources.repository, then.commit, tip.commit(), lead.path);
  if (commits.empty() || shows(tip) != shows_now) return nullptr;
  if (shows(*sources.files(then)) == shows_now) return commits.front();
  for (size_t i = 0; i < std::min(commits.size(), most_versions); ++i) {
    const git::Commit* const commit = commits[commits.size() - 1 - i];
    if (shows(sources.repository.at(commit->id)) == shows_now) return commit;
  }
  return commits.front();
}

void Clues::raise(Feature feature, double strength, Lead lead) {
  raise(feature, strength);
  const double worth = strength * rank::starting_weights.at(static_cast<size_t>(feature));
  if (worth > 0) offer(std::move(lead), worth);
}

void Clues::offer(Lead lead, double worth) {
  if (lead_ && worth <= lead_worth_) return;
  lead_ = std::move(lead);
  lead_worth_ = worth;
}

const git::Commit* Clues::trace_lead(const Then& then, const Sources& sources) {
  if (!lead_) return nullptr;
  lead_->commit = commit_behind(*lead_, then, sources);
  return lead_->commit;
}

bool Clues::is_plain() const {
  constexpr double plain_strength = 0.75;
  constexpr std::array plain = {Feature::wanted_name_appeared,  Feature::path_appeared,
                                Feature::unwanted_name_went,    Feature::id_worked_on,
                                Feature::subject_restates_item, Feature::ticked_elsewhere,
                                Feature::answered_elsewhere};
  return std::ranges::any_of(plain, [&](Feature feature) { return (*this)[feature] >= plain_strength; });
}

double Clues::sureness() const {
  // What a task's neighbours and the search add to it is still to come, so the guess is given this much.
  constexpr double head_start = 1;
  constexpr double mere_hint = 0.4;
  constexpr double sure = 0.9;
  return lead_ ? ramp(1 / (1 + std::exp(-first_guess() - head_start)), mere_hint, sure) : 0;
}

}  // namespace carry::evidence
