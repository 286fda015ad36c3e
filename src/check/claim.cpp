#include "carry/check/claim.hpp"

#include <fmt/format.h>

#include <array>

#include "carry/base/text.hpp"

namespace carry::check {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> names = {"holds", "stale", "wrong", "suspect", "unknown"};
  return names.at(static_cast<size_t>(verdict));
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
