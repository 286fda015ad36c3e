#include "carry/check/claim.hpp"

#include <fmt/format.h>

#include <array>

#include "carry/base/text.hpp"

namespace carry::check {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> names = {"holds", "stale", "wrong", "suspect", "unknown"};
  return names.at(static_cast<size_t>(verdict));
}

std::string_view name_of(Basis basis) {
  constexpr std::array<std::string_view, 5> names = {"", "proof", "observation", "evidence", "answer"};
  return names.at(static_cast<size_t>(basis));
}

void demote(Finding& finding) {
  if (!is_proven(finding.verdict)) return;
  finding.verdict = Verdict::suspect;
  if (finding.by != Basis::answer) finding.by = Basis::evidence;
  finding.correction.reset();
}

void fit_to_basis(Finding& finding) {
  Verdict& verdict = finding.verdict;
  Basis& by = finding.by;
  if (by == Basis::evidence || by == Basis::answer) demote(finding);
  if (by == Basis::none || (by == Basis::evidence && verdict == Verdict::holds)) verdict = Verdict::unknown;
  if (by == Basis::observation && verdict == Verdict::wrong) verdict = Verdict::stale;
  if (verdict == Verdict::suspect && by != Basis::answer) by = Basis::evidence;
  if (verdict == Verdict::unknown) by = Basis::none;
  if (!is_proven(verdict)) finding.correction.reset();
}

Finding finding(Verdict verdict, std::string reason, std::string message) {
  return {.verdict = verdict, .reason = std::move(reason), .message = std::move(message)};
}

void cite(Finding& finding, const git::Commit* commit, std::string_view path) {
  if (commit != nullptr) {
    finding.evidence.push_back({commit->id, std::string(path), commit->subject});
  } else {
    finding.evidence.push_back({{}, std::string(path), "changed in the working tree, not committed", true});
  }
  if (!finding.verify.empty()) return;
  if (commit != nullptr) {
    finding.verify = {"git", "show", commit->id.brief()};
  } else {
    finding.verify = {"git", "status", "--short"};
  }
  if (!path.empty()) finding.verify.insert(finding.verify.end(), {"--", std::string(path)});
}

std::string describe(const git::Commit* commit) {
  if (commit == nullptr) return "an uncommitted change";
  return fmt::format("{} \"{}\"", commit->id.brief(), shortened(commit->subject, 80));
}

}  // namespace carry::check
