#include "app/restart/work_left.hpp"

#include <algorithm>

#include "app/restart/objections.hpp"
#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/observe/observer.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/upkeep/vanished_steps.hpp"

namespace carry::restart {
namespace {

constexpr size_t most_lines_of_a_sort = 5;
constexpr size_t longest_line = 160;

void add_first_few(const std::vector<std::string>& items, std::vector<std::string>& lines) {
  for (size_t i = 0; i < items.size() && i < most_lines_of_a_sort; ++i) lines.push_back(items[i]);
  if (items.size() > most_lines_of_a_sort)
    lines.push_back(fmt::format("and {} more", items.size() - most_lines_of_a_sort));
}

Result<> add_probe_failure(const workspace::Workspace& workspace, const std::string& name,
                           std::vector<std::string>& lines) {
  const auto seen = require_finishing_probe(workspace, name).and_then([&] {
    return observe::observe_probe(workspace, **observe::probe_named(workspace.config, name));
  });
  if (!seen) return fail("the probe `{}` could not be observed: {}", name, seen.error().message);
  if (seen->passed) return {};
  lines.push_back(fmt::format("the probe `{}` {}", name, seen->summary));
  const auto output = split_lines(seen->last_output);
  for (size_t i = output.size() - std::min(output.size(), most_lines_of_a_sort); i < output.size(); ++i)
    lines.push_back(fmt::format("| {}", output[i]));
  return {};
}

Result<> add_steps_and_claims(const workspace::Workspace& workspace, const std::string& carry,
                              std::vector<std::string>& lines) {
  const auto report = check::check_notes(workspace, {{.path = carry}});
  if (!report) return fail(report.error());
  const check::NoteReport& checked = report->notes.front();
  std::vector<std::string> steps;
  for (const read::OpenStep& step : read::open_steps(checked.note))
    steps.push_back(fmt::format("{}:{} is still open: {}", carry, step.line, step.text));
  add_first_few(steps, lines);
  // Only a role has peers, whose uncommitted work is not held against it.
  const auto own_work = workspace.role ? std::vector<std::string>{} : std::vector<std::string>{""};
  std::vector<std::string> untrue;
  for (const check::Checked* claim : objections(checked, own_work)) {
    untrue.push_back(fmt::format("{}:{} is untrue: {}", carry,
                                 checked.note.lines.line_of(claim->claim.span.begin),
                                 claim->finding.message));
  }
  add_first_few(untrue, lines);
  return {};
}

Result<> add_dropped_steps(const workspace::Workspace& workspace, const std::string& carry,
                           const std::vector<workspace::SavedVersion>& idle_since,
                           std::vector<std::string>& lines) {
  git::Repository& repository = *workspace.repository;
  const auto last = workspace::SavedVersions(repository, workspace.now->commit(), carry).at(0);
  std::vector<std::string> steps;
  for (const workspace::SavedVersion& version : idle_since) {
    const std::string* const bytes = repository.blob(version.revision.blob);
    if (!last || bytes == nullptr) continue;
    const auto report = check::check_notes(workspace, {{.path = carry, .bytes = *bytes}});
    if (!report) return fail(report.error());
    for (const read::OpenStep& step :
         upkeep::vanished_steps(workspace, report->notes.front(), version, *last)) {
      auto line = fmt::format("a step was deleted with no work done; do it, or say why not: {}", step.text);
      if (std::ranges::count(steps, line) == 0) steps.push_back(std::move(line));
    }
  }
  add_first_few(steps, lines);
  return {};
}

}  // namespace

Result<> require_finishing_probe(const workspace::Workspace& workspace, const std::string& name) {
  const auto probe = observe::probe_named(workspace.config, name);
  if (!probe) return fail(probe.error());
  if ((*probe)->is_reading())
    return fail("`{}` has `about`, so it gives a value and neither passes nor fails", name);
  return observe::require_trust(workspace, **probe);
}

std::vector<std::string> work_left(const workspace::Place& place, const std::string& carry,
                                   const std::optional<std::string>& until,
                                   const std::vector<workspace::SavedVersion>& idle_since) {
  std::vector<std::string> lines;
  // Each look opens the repository anew, so that the check sees what the probe recorded.
  const auto look = [&](auto add, const std::string& what) {
    const auto added = workspace::open_workspace(place).and_then(
        [&](const workspace::Workspace& workspace) { return add(workspace, what, lines); });
    if (!added) lines.push_back(added.error().message);
  };
  if (until) look(add_probe_failure, *until);
  look(add_steps_and_claims, carry);
  const auto add_dropped = [&](const workspace::Workspace& workspace, const std::string& path, auto& to) {
    return add_dropped_steps(workspace, path, idle_since, to);
  };
  if (!idle_since.empty()) look(add_dropped, carry);
  for (std::string& line : lines) line = shortened(printable(line), longest_line);
  return lines;
}

}  // namespace carry::restart
