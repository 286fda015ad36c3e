#include "upkeep/audit/load_path.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/audit/pointers.hpp"
#include "upkeep/audit/state_files.hpp"
#include "upkeep/file_names.hpp"

namespace carry::upkeep {
namespace {

constexpr size_t most_hops = 4;

// A rule with `paths:` in its front matter loads only when such a file is opened.
bool is_scoped_rule(const read::Note& note) {
  const auto front = note.text_of(note.front_matter.span);
  return contains(front, "\npaths:");
}

class LoadWalk {
 public:
  LoadWalk(const workspace::Workspace& workspace, DocumentCache& cache)
      : workspace_(workspace), cache_(cache) {}

  void add_instructions(const std::string& folder, const std::string& role) {
    for (const auto name : instruction_files) {
      const bool overridden = name == "AGENTS.md" && is_file(join_path(folder, "AGENTS.override.md"));
      if (!overridden) add({join_path(folder, name), Sort::instructions, "by its name", role});
    }
    for (const auto* rules : {".claude/rules", ".clinerules", ".cursor/rules"}) {
      if (workspace_.now->type(join_path(folder, rules)) != git::EntryType::folder) continue;
      for (const std::string& path : workspace_.now->files(join_path(folder, rules))) {
        const read::Note* const rule = cache_.parsed(path);
        if (rule == nullptr || is_scoped_rule(*rule)) continue;
        if (extension(path) == "mdc" && !contains(rule->text, "alwaysApply: true")) continue;
        add({path, Sort::instructions, "in a rules folder", role});
      }
    }
  }

  void add_owned(const std::vector<std::string>& paths, Sort sort, const std::string& via) {
    for (const std::string& path : paths) {
      const std::string role = workspace::role_of(workspace_.config, path);
      add({path, sort, via, role});
      if (!role.empty()) add_role(path, role);
    }
  }

  // A role's session may start in its own folder, or from an agent definition of its name.
  void add_role(std::string_view path, const std::string& role) {
    add({fmt::format(".claude/agents/{}.md", role), Sort::instructions, "defines the role", role});
    for (auto folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
      if (file_name(folder) == role) add_instructions(std::string(folder), role);
    }
  }

  std::vector<AuditedFile> finish() {
    for (; !queue_.empty(); queue_.pop_front()) {
      if (queue_.front().hops < most_hops && !workspace_.repository->deadline().passed())
        follow(queue_.front());
    }
    for (AuditedFile& file : files_) {
      std::ranges::sort(file.roles);
      if (file.roles.front().empty()) file.roles.clear();
    }
    return std::move(files_);
  }

 private:
  struct Step {
    std::string path;
    Sort sort = Sort::document;
    std::string via;
    std::string role;  ///< Empty for all.
    size_t hops = 0;
    bool imported = false;
  };

  bool is_file(const std::string& path) const {
    const git::EntryType type = workspace_.now->type(path);
    return type == git::EntryType::file ||
           (type == git::EntryType::link && workspace_.now->read(path) != nullptr);
  }

  // CLAUDE.md is often a link to AGENTS.md, and no session loads both.
  std::string without_link(const std::string& path) const {
    if (workspace_.now->type(path) != git::EntryType::link) return path;
    const auto root = os::real_path(workspace_.repository->root());
    const auto target = os::real_path(join_path(workspace_.repository->root(), path));
    return root && target && is_within(*target, *root) ? target->substr(root->size() + 1) : path;
  }

  void add(Step step) {
    if (workspace_.role && !step.role.empty() && step.role != *workspace_.role) return;
    if (!is_file(step.path)) return;
    step.path = without_link(step.path);
    if (!seen_.emplace(step.path, step.role).second) return;
    const auto [place, is_new] = places_.try_emplace(step.path, files_.size());
    if (is_new) files_.push_back({.path = step.path, .sort = step.sort, .via = step.via});
    files_[place->second].roles.push_back(step.role);
    queue_.push_back(std::move(step));
  }

  Sort sort_of(const std::string& path, bool imported) {
    const read::Note* const note = cache_.parsed(path);
    if (!is_named_as_curated(path) &&
        (workspace::is_note(workspace_.config, path) || (note != nullptr && holds_state(*note)))) {
      return Sort::state;
    }
    return imported ? Sort::instructions : Sort::document;
  }

  std::vector<std::string> matches(const std::string& pattern, bool is_folder) const {
    const std::string glob =
        replace_all(is_folder ? join_path(pattern, "*.md") : pattern, workspace::role_placeholder, "*");
    if (!is_glob(glob)) return is_file(glob) ? std::vector{glob} : std::vector<std::string>{};
    return workspace::expand(workspace_, {glob});
  }

  void add_target(const Step& from, const Pointer& pointer, const std::string& via, bool imported) {
    const std::string role = from.role.empty() ? workspace_.role.value_or("") : from.role;
    const std::string target =
        role.empty() ? pointer.target : replace_all(pointer.target, workspace::role_placeholder, role);
    for (const auto folder : {folder_of(from.path), std::string_view{}}) {
      const auto pattern = normal_path(join_path(folder, target));
      const auto paths = pattern ? matches(*pattern, target.ends_with('/')) : std::vector<std::string>{};
      for (const std::string& path : paths) {
        std::string owner = workspace::role_in(*pattern, path).value_or(from.role);
        if (owner.empty() && target != pointer.target) owner = role;
        add({path, sort_of(path, imported), via, owner, from.hops + 1, imported});
        if (owner != from.role) add_role(path, owner);
      }
      if (!paths.empty() || imported) return;
    }
  }

  void follow(const Step& step) {
    const read::Note* const note = cache_.parsed(step.path);
    if (note == nullptr) return;
    for (const std::string& path : note->front_matter.load) {
      add_target(step, {path}, fmt::format("in the load list of {}", step.path), false);
    }
    if (step.sort == Sort::instructions || step.imported) {
      for (const Pointer& pointer : imports_in(*note)) {
        add_target(step, pointer, fmt::format("imported at {}:{}", step.path, pointer.line), true);
      }
    }
    for (const Pointer& pointer : reading_orders_in(*note)) {
      add_target(step, pointer, fmt::format("read first, says {}:{}", step.path, pointer.line), false);
    }
  }

  const workspace::Workspace& workspace_;
  DocumentCache& cache_;
  std::vector<AuditedFile> files_;
  std::map<std::string, size_t> places_;
  std::set<std::pair<std::string, std::string>> seen_;
  std::deque<Step> queue_;
};

}  // namespace

std::vector<AuditedFile> follow_load_path(const workspace::Workspace& workspace,
                                          const workspace::Notes& notes, DocumentCache& cache) {
  LoadWalk walk(workspace, cache);
  walk.add_instructions("", "");
  for (auto folder = std::string_view(workspace.folder); !folder.empty(); folder = folder_of(folder)) {
    walk.add_instructions(std::string(folder),
                          workspace::role_of(workspace.config, join_path(folder, "CLAUDE.md")));
  }
  walk.add_owned(workspace::expand(workspace, workspace.config.pinned), Sort::instructions, "pinned");
  walk.add_owned(notes.carries, Sort::carry, workspace.config.carry ? "configured" : "by its name");
  // A tracker's files are checked at every start, but are read by the tracker and not by the session.
  std::vector<std::string> standing = notes.standing;
  std::erase_if(standing, [&](const auto& path) { return workspace::is_task_file(workspace.config, path); });
  walk.add_owned(standing, Sort::state, workspace.config.standing.empty() ? "by its name" : "configured");
  for (const auto* roles : {"roles", "agents"}) {
    if (workspace.now->type(roles) != git::EntryType::folder) continue;
    for (const git::Entry& entry : workspace.now->list(roles)) {
      if (entry.type == git::EntryType::folder)
        walk.add_instructions(join_path(roles, entry.name), entry.name);
    }
  }
  return walk.finish();
}

}  // namespace carry::upkeep
