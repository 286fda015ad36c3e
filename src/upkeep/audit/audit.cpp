#include "carry/upkeep/audit.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/audit/load_path.hpp"
#include "upkeep/audit/reach.hpp"
#include "upkeep/audit/rules.hpp"
#include "upkeep/audit/state_files.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

constexpr size_t kilobyte = 1024;

std::optional<workspace::Budget> budget_of(const workspace::Config& config, const AuditedFile& file) {
  // Of several that match, the longest pattern is the most particular.
  std::optional<workspace::Budget> chosen;
  for (const workspace::Budget& budget : config.budgets) {
    const std::string glob = replace_all(budget.glob, workspace::role_placeholder, "*");
    const bool matches = Glob(glob).matches(file.path) || Glob(glob).matches(file_name(file.path));
    if (matches && (!chosen || budget.glob.size() > chosen->glob.size())) chosen = budget;
  }
  if (chosen) return chosen;
  if (file.sort == Sort::carry) return workspace::Budget{.limit = 4 * kilobyte};
  if (file.sort == Sort::state) return workspace::Budget{.limit = 8 * kilobyte};
  // Codex stops reading there.
  if (is_one_of(file.path, "AGENTS.md AGENTS.override.md")) return workspace::Budget{.limit = 32 * kilobyte};
  return std::nullopt;
}

void measure_all(const workspace::Workspace& workspace, std::vector<AuditedFile>& files,
                 std::vector<Diagnostic>& diagnostics) {
  for (AuditedFile& file : files) {
    file.budget = budget_of(workspace.config, file);
    if (const auto bytes = workspace::read_note(workspace, file.path)) {
      measure(file, *bytes);
    } else {
      diagnostics.push_back({file.path, 0, bytes.error().message});
      file.bytes = os::inspect_target(join_path(workspace.repository->root(), file.path)).size;
      file.tokens = file.bytes / 4;
    }
  }
}

// A budget is a wish to have the file watched, loaded or not.
void add_budgeted(const workspace::Workspace& workspace, std::vector<AuditedFile>& files) {
  for (const workspace::Budget& budget : workspace.config.budgets) {
    for (const std::string& path : workspace::expand(workspace, {budget.glob})) {
      const std::string role = workspace::role_of(workspace.config, path);
      if (workspace.role && !role.empty() && role != *workspace.role) continue;
      if (std::ranges::find(files, path, &AuditedFile::path) != files.end()) continue;
      files.push_back({.path = path, .loaded = false, .via = "has a budget"});
      if (!role.empty()) files.back().roles = {role};
    }
  }
}

std::vector<size_t> growth_of(const workspace::Workspace& workspace, const std::string& path) {
  constexpr size_t most_steps = 12;
  Past past(workspace, path);
  const size_t versions = past.count(2000);
  const size_t steps = std::min(versions, most_steps);
  std::vector<size_t> sizes;
  for (size_t step = steps; step > 0; --step) {
    const auto version = past.at(steps == 1 ? 0 : (step - 1) * (versions - 1) / (steps - 1));
    if (version) sizes.push_back(version->bytes->size());
  }
  return sizes;
}

std::vector<RoleLoad> loads_by_role(const workspace::Workspace& workspace,
                                    const std::vector<AuditedFile>& files) {
  std::set<std::optional<std::string>> roles;
  for (const AuditedFile& file : files) {
    if (file.loaded) roles.insert(file.roles.begin(), file.roles.end());
  }
  if (roles.empty()) roles.insert(workspace.role);
  std::vector<RoleLoad> loads;
  for (const auto& role : roles) {
    RoleLoad load{role};
    for (const AuditedFile& file : files) {
      if (!file.loaded || (!file.roles.empty() && std::ranges::find(file.roles, role) == file.roles.end()))
        continue;
      ++load.files;
      load.bytes += file.bytes;
      load.tokens += file.tokens;
    }
    loads.push_back(std::move(load));
  }
  return loads;
}

size_t urgency(const Warning& warning) {
  constexpr std::array<std::string_view, 6> order = {"promoted", "unbacked",    "moved",
                                                     "journal",  "over-budget", "awaiting-promotion"};
  return static_cast<size_t>(std::ranges::find(order, warning.rule) - order.begin());
}

}  // namespace

std::string_view name_of(Sort sort) {
  constexpr std::array<std::string_view, 5> names = {"instructions", "carry", "state", "document", "memory"};
  return names.at(static_cast<size_t>(sort));
}

Result<Audit> audit(const workspace::Workspace& workspace, const std::optional<std::string>& transcripts) {
  DocumentCache cache(workspace);
  Audit result{.files = follow_load_path(workspace, workspace::find_notes(workspace), cache)};
  std::vector<AuditedFile>& files = result.files;
  for (AuditedFile& file : find_state_files(workspace, files)) files.push_back(std::move(file));
  add_budgeted(workspace, files);
  measure_all(workspace, files, result.diagnostics);
  for (AuditedFile& file : files) file.growth = growth_of(workspace, file.path);
  for (AuditedFile& file : files_outside(workspace)) files.push_back(std::move(file));

  result.roles = loads_by_role(workspace, files);
  result.warnings = apply_rules(workspace, files, cache, 100);
  std::ranges::stable_sort(result.warnings, {},
                           [](const Warning& each) { return std::tie(each.path, each.line); });
  if (transcripts) {
    auto reach = measure_reach(workspace, files, *transcripts, result.diagnostics);
    if (!reach) return fail(reach.error());
    result.reach = std::move(*reach);
  }
  return result;
}

std::vector<Warning> boot_warnings(const workspace::Workspace& workspace, const check::Report& report) {
  DocumentCache cache(workspace);
  cache.borrow(report);
  workspace::Notes notes = workspace::find_notes(workspace);
  const auto is_unchecked = [&](const std::string& path) {
    return std::ranges::find(report.notes, path, &check::NoteReport::path) == report.notes.end();
  };
  std::erase_if(notes.carries, is_unchecked);
  std::erase_if(notes.standing, is_unchecked);
  std::vector<AuditedFile> files = follow_load_path(workspace, notes, cache);
  std::vector<Diagnostic> unreadable;
  measure_all(workspace, files, unreadable);
  std::vector<Warning> warnings = apply_rules(workspace, files, cache, 5);
  std::ranges::stable_sort(warnings, {}, urgency);
  return warnings;
}

}  // namespace carry::upkeep
