#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "carry/base/glob.hpp"
#include "carry/base/lazy.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/read/trackers.hpp"

namespace carry::read {
namespace {

constexpr std::array<Tracker, 7> trackers = {{
    {.name = "GSD",
     .files = ".planning/ROADMAP.md",
     // "Phase 2.1", the plan "02-01", or the row "2. Import | 0/2 | Not started".
     .id = R"(\W*(?:phase (\d+(?:\.\d+)?)|(\d+(?:\.\d+)?)-(\d+)|(\d+(?:\.\d+)?)[.:]? [^|]*\|))",
     .plans = ".planning/phases",
     .plan_ending = "PLAN.md",
     .summary_ending = "SUMMARY.md"},
    {.name = "Backlog.md",
     .files = "backlog/tasks/*.md .backlog/tasks/*.md",
     .has_file_per_task = true,
     // A project may define statuses of its own.
     .done = "done complete completed closed merged shipped released",
     .set_aside =
         "draft review in-review code-review testing qa cancelled canceled won-t-do wontfix archived",
     .id = R"(([a-z]+)-(\d+(?:\.\d+)*))",
     .mention = R"(\b([a-z]+)[- ](\d+(?:\.\d+)*)\b)"},
    {.name = "BMAD",
     .files = "_bmad-output/implementation-artifacts/*-*.{md,yaml} docs/sprint-artifacts/*-*.{md,yaml} "
              "docs/sprint-status.yaml docs/stories/*.md",
     .has_file_per_task = true,
     .status_map = "development_status",
     .done = "done complete completed",
     .set_aside = "review ready-for-review ready-for-done optional deferred cancelled",
     .id = R"((?:story[- ])?(\d+)[-.](\d+[a-z]?)\b)",
     .mention = R"((?:story[- :#]*|^\w+\(|^\[)(\d+)[-.](\d+[a-z]?)\b)"},
    {.name = "Task Master",
     .files = ".taskmaster/tasks/tasks.json tasks/tasks.json",
     .done = "done completed",
     .set_aside = "review deferred cancelled",
     .mention = R"(\b(?:sub)?task[- :#]*(\d+(?:\.\d+)?)\b)"},
    // In these, numbers start again in each file, so a commit's number names no task for certain.
    {.name = "OpenSpec", .files = "openspec/changes/*/tasks.md"},
    {.name = "spec-kit", .files = "specs/*/tasks.md"},
    {.name = "plan",
     .files = "docs/plans/*.md docs/superpowers/plans/*.md docs/exec-plans/active/*.md",
     .most_files = 3},
}};

RE2::Options in_any_case() {
  RE2::Options options;
  options.set_case_sensitive(false);
  return options;
}

/// A format's patterns, each compiled when it is first needed.
struct Patterns {
  std::vector<Glob> files;
  Lazy<RE2> id;
  Lazy<RE2> mention;
};

Patterns& patterns_of(const Tracker& tracker) {
  thread_local auto all = [] {
    std::array<Patterns, trackers.size()> made;
    for (size_t i = 0; i < trackers.size(); ++i) {
      for (const auto glob : split(trackers[i].files, ' ')) made[i].files.emplace_back(glob);
    }
    return made;
  }();
  return all[static_cast<size_t>(&tracker - trackers.data())];
}

// The id at or after `from`, which is moved past it.
std::string next_id(const RE2& pattern, std::string_view text, size_t& from, RE2::Anchor anchor) {
  std::vector<re2::StringPiece> groups(static_cast<size_t>(pattern.NumberOfCapturingGroups()) + 1);
  if (!pattern.Match({text.data(), text.size()}, from, text.size(), anchor, groups.data(),
                     static_cast<int>(groups.size())))
    return {};
  from = static_cast<size_t>(groups[0].data() - text.data()) + groups[0].size();
  std::string id;
  for (size_t i = 1; i < groups.size(); ++i) {
    if (!id.empty() && !groups[i].empty()) id += '-';
    const std::string part = ascii_lower({groups[i].data(), groups[i].size()});
    for (size_t at = 0; at < part.size(); ++at) {
      const bool pads = part[at] == '0' && (id.empty() || !is_digit(id.back())) && is_digit(part[at + 1]);
      if (!pads) id += part[at];
    }
  }
  return id;
}

}  // namespace

std::string Tracker::id_in(std::string_view text) const {
  if (id.empty()) return {};
  size_t from = 0;
  return next_id(patterns_of(*this).id.get(std::string(id), in_any_case()), text, from, RE2::ANCHOR_START);
}

std::vector<std::string> Tracker::ids_mentioned_in(std::string_view subject) const {
  std::vector<std::string> ids;
  if (mention.empty()) return ids;
  const RE2& pattern = patterns_of(*this).mention.get(std::string(mention), in_any_case());
  for (size_t from = 0;;) {
    std::string found = next_id(pattern, subject, from, RE2::UNANCHORED);
    if (found.empty()) return ids;
    ids.push_back(std::move(found));
  }
}

Box Tracker::box_of(std::string_view status) const {
  std::string word;
  for (const char c : ascii_lower(status)) {
    if (is_letter(c) || (!word.empty() && word.back() != '-')) word += is_letter(c) ? c : '-';
  }
  if (word.ends_with('-')) word.pop_back();
  if (word.empty() || is_one_of(word, set_aside)) return Box::none;
  return is_one_of(word, done) ? Box::ticked : Box::open;
}

std::optional<Box> Tracker::box_of_file(std::string_view text) const {
  // "status: Done", "**Status:** Done", or "Done" below the heading "Status".
  static const RE2 status_line(R"((?im)^[#*> ]*status[*\s]*[:\n]\W*([a-z]+(?:[-_' ][a-z]+)*))");
  std::string status;
  if (!RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), status_line, &status))
    return std::nullopt;
  return box_of(status);
}

const Tracker* tracker_of(std::string_view path) {
  const auto matches = [&](const Glob& glob) { return glob.matches(path); };
  const auto* const found = std::ranges::find_if(trackers, [&](const Tracker& tracker) {
    return std::ranges::any_of(patterns_of(tracker).files, matches);
  });
  return found == trackers.end() || ascii_lower(file_stem(path)) == "readme" ? nullptr : found;
}

std::string_view tracker_home(std::string_view path) {
  const size_t top = path.find('/');
  return path.substr(0, path.starts_with("docs/") ? path.find('/', top + 1) : top);
}

}  // namespace carry::read
