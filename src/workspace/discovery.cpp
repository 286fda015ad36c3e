#include "carry/workspace/discovery.hpp"

#include <algorithm>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/read/trackers.hpp"
#include "carry/text/file_types.hpp"
#include "carry/workspace/roles.hpp"
#include "workspace/note_names.hpp"
#include "workspace/note_search.hpp"
#include "workspace/note_series.hpp"
#include "workspace/role_filter.hpp"
#include "workspace/task_files.hpp"

namespace carry::workspace {
namespace {

using NotePaths = std::vector<std::string>;

std::string with_role(std::string_view pattern, const std::optional<std::string>& role) {
  return replace_all(pattern, "{role}", role.value_or("*"));
}

NotePaths expand_in(const Workspace& workspace, git::Snapshot& files, const NotePaths& patterns,
                    const std::optional<std::string>& role) {
  NotePaths paths;
  std::set<std::string> seen;
  for (const auto& pattern : patterns) {
    const std::string glob = with_role(pattern, role);
    NotePaths matches;
    if (is_glob(glob) || files.type(glob) == git::EntryType::folder) {
      matches = search_for_glob(*workspace.repository, files, is_glob(glob) ? glob : glob + "/*.md");
    } else if (files.exists(glob)) {
      matches = {glob};
    }
    for (auto& path : matches) {
      if (seen.insert(path).second) paths.push_back(std::move(path));
    }
  }
  return paths;
}

// How well a note serves as the carry. Only those of the highest rank present are carries.
enum class CarryRank { never, left_in_a_phase, progress, about_one_topic, plain };

CarryRank carry_rank(const std::string& path, const NotePaths& all, const std::optional<std::string>& role) {
  const NoteSort sort = is_task_file({}, path) ? NoteSort::none : sort_by_name(path, role.value_or(""));
  if (sort < NoteSort::progress) return CarryRank::never;
  if (sort == NoteSort::progress) {
    return role && names_role(path, *role) ? CarryRank::about_one_topic : CarryRank::progress;
  }
  if (contains(path, ".planning/phases/")) return CarryRank::left_in_a_phase;
  // Beside HANDOFF.md, a dated HANDOFF-2026-05-01.md is a copy or a sequel, but not the one kept up.
  const auto place = series_place(path);
  const bool has_undated_twin = place.is_numbered() && std::ranges::any_of(all, [&](const auto& other) {
                                  const auto other_place = series_place(other);
                                  return !other_place.is_numbered() && other_place.series == place.series;
                                });
  if (has_undated_twin) return CarryRank::never;
  return has_plain_name(path) || place.is_numbered() ? CarryRank::plain : CarryRank::about_one_topic;
}

/// Finds the notes of any role in one snapshot, with at most one search of its tree.
class NoteFinder {
 public:
  using Role = std::optional<std::string>;

  NoteFinder(const Workspace& workspace, git::Snapshot& files, Role searched_role)
      : workspace_(workspace),
        config_(workspace.config),
        files_(files),
        searched_role_(std::move(searched_role)) {}

  Notes notes_of(const Role& role) {
    Notes notes;
    if (!config_.carry || finds_standing()) notes = by_usual_names(role);
    if (config_.carry) {
      // Progress files stay, as standing notes; other handoffs have been ruled out.
      notes.standing.insert(notes.standing.end(), notes.carries.begin(), notes.carries.end());
      std::erase_if(notes.standing, [](const auto& path) { return sort_by_name(path) == NoteSort::carry; });
      notes.carries = configured_carries(role);
    }
    if (!finds_standing()) notes.standing = expand_in(workspace_, files_, config_.standing, role);
    // The configuration outranks a name.
    const NotePaths& kept = config_.carry ? notes.carries : notes.standing;
    std::erase_if(config_.carry ? notes.standing : notes.carries,
                  [&](const std::string& path) { return std::ranges::find(kept, path) != kept.end(); });
    if (role && std::ranges::any_of(notes.standing, is_message))
      keep_messages_for(notes.standing, *role, roles(), files_);
    return notes;
  }

  NotePaths configured_carries(const Role& role) {
    const std::string pattern = config_.carry.value_or("");
    NotePaths carries = expand_in(workspace_, files_, {pattern}, role);
    // Without a wildcard of its own, the pattern gives each role one carry, whatever the roles are called.
    if (is_glob(replace_all(pattern, role_placeholder, "")))
      keep_newest_of_each_series(*workspace_.repository, files_, carries);
    return carries;
  }

  const NotePaths& roles() {
    if (roles_) return *roles_;
    NotePaths patterns = config_.standing;
    if (config_.carry) patterns.push_back(*config_.carry);
    NotePaths paths = expand_in(workspace_, files_, patterns, std::nullopt);
    if (!config_.carry || finds_standing()) std::ranges::copy(named_as_notes(), std::back_inserter(paths));
    return roles_.emplace(roles_among(config_, paths));
  }

  /// Nothing if one of the role's notes is its own, or if no role has any.
  std::optional<std::string> warning_on(const std::string& role, const Notes& notes) {
    const auto is_own = [&](const std::string& path) {
      return names_role(path, role) || role_of(config_, path) == role;
    };
    if (std::ranges::any_of(notes.carries, is_own) || std::ranges::any_of(notes.standing, is_own) ||
        roles().empty())
      return std::nullopt;
    return fmt::format("the role `{}` has no note of its own; {}", role, suggest(role, roles()));
  }

  bool finds_standing() const { return config_.finds_standing && config_.standing.empty(); }

 private:
  const NotePaths& named_as_notes() {
    if (!named_) named_ = search_for_notes(*workspace_.repository, files_, searched_role_.value_or(""));
    return *named_;
  }

  Notes by_usual_names(const Role& role) {
    NotePaths paths = named_as_notes();
    if (role) keep_to_role(paths, *role);
    keep_newest_of_each_series(*workspace_.repository, files_, paths);
    std::ranges::stable_sort(paths, {}, [](const auto& path) { return std::ranges::count(path, '/'); });
    std::vector<CarryRank> ranks;
    CarryRank best = CarryRank::left_in_a_phase;
    for (const auto& path : paths) best = std::max(best, ranks.emplace_back(carry_rank(path, paths, role)));
    Notes notes;
    for (size_t index = 0; index < paths.size(); ++index) {
      (ranks[index] == best ? notes.carries : notes.standing).push_back(paths[index]);
    }
    return notes;
  }

  const Workspace& workspace_;
  const Config& config_;
  git::Snapshot& files_;
  Role searched_role_;
  std::optional<NotePaths> named_;
  std::optional<NotePaths> roles_;
};

RoleNotes sorted_for_role(const Config& config, std::string role, Notes notes) {
  std::erase_if(notes.standing, [&](const std::string& path) { return is_task_file(config, path); });
  RoleNotes own{.role = std::move(role)};
  if (notes.carries.size() == 1) own.carry = notes.carries.front();
  if (notes.carries.size() > 1) own.candidates = std::move(notes.carries);
  for (std::string& path : notes.standing)
    (is_message(path) ? own.messages : own.standing).push_back(std::move(path));
  return own;
}

Error several_carries(NotePaths carries, const Workspace& workspace) {
  constexpr size_t most_named = 8;
  const size_t count = carries.size();
  if (count > most_named) {
    carries.resize(most_named);
    carries.push_back(fmt::format("and {} more", count - most_named));
  }
  std::vector<std::string> remedies;
  if (!workspace.role) remedies.emplace_back("give --role");
  remedies.emplace_back("name a path");
  if (!workspace.config.carry) remedies.push_back(fmt::format("set `carry` in {}", config_file));
  return {fmt::format("{} notes could be the carry ({}); {}", count, join(carries, ", "),
                      join(remedies, " or "))};
}

}  // namespace

Notes find_notes(const Workspace& workspace) {
  return find_notes(workspace, *workspace.now);
}

Notes find_notes(const Workspace& workspace, git::Snapshot& files) {
  NoteFinder finder(workspace, files, workspace.role);
  Notes notes = finder.notes_of(workspace.role);
  if (workspace.role && !workspace.loop_note) {
    if (auto warning = finder.warning_on(*workspace.role, notes))
      notes.remarks.push_back({.message = std::move(*warning)});
  }
  if (finder.finds_standing()) keep_live_task_files(workspace, files, notes);
  if (const auto& own = workspace.loop_note; own && files.exists(*own)) {
    std::erase(notes.standing, *own);
    std::erase(notes.carries, *own);
    notes.carries.insert(notes.carries.begin(), *own);
  }
  return notes;
}

bool is_note(const Config& config, std::string_view path) {
  const auto matches = [&](const std::string& pattern) {
    const std::string glob = with_role(pattern, std::nullopt);
    return Glob(glob).matches(path) || (extension(path) == "md" && Glob(glob).matches(folder_of(path)));
  };
  return (config.carry && Glob(with_role(*config.carry, std::nullopt)).matches(path)) ||
         std::ranges::any_of(config.standing, matches) || sort_by_name(path) != NoteSort::none ||
         (!is_document(path) && read::tracker_of(path) != nullptr);
}

bool is_task_file(const Config& config, std::string_view path) {
  const read::Tracker* const tracker = read::tracker_of(path);
  if (tracker == nullptr || (config.carry && Glob(with_role(*config.carry, std::nullopt)).matches(path)))
    return false;
  return tracker->has_file_per_task || sort_by_name(path) == NoteSort::none || file_name(path) == "tasks.md";
}

Result<std::optional<std::string>> find_carry(const Workspace& workspace,
                                              const std::optional<std::string>& argument) {
  using Found = std::optional<std::string>;
  if (argument) {
    return repository_path(workspace, *argument).map([](std::string path) { return Found(std::move(path)); });
  }
  if (workspace.loop_note) return workspace.loop_note;
  NoteFinder finder(workspace, *workspace.now, workspace.role);
  NotePaths carries;
  if (const auto& pattern = workspace.config.carry) {
    std::string path = with_role(*pattern, workspace.role);
    if (!is_glob(path)) return Found(std::move(path));
    carries = finder.configured_carries(workspace.role);
  } else {
    const Notes notes = finder.notes_of(workspace.role);
    carries = notes.carries;
    // A slip of the keyboard must not send a role's words to the shared note.
    const auto warning = workspace.role ? finder.warning_on(*workspace.role, notes) : std::nullopt;
    if (warning && !carries.empty() && nearest_name(*workspace.role, finder.roles()) != nullptr)
      return fail("{} If you mean {}, name it", *warning, carries.front());
  }
  if (carries.size() > 1) return fail(several_carries(std::move(carries), workspace));
  return carries.empty() ? Found() : Found(std::move(carries.front()));
}

std::vector<std::string> expand(const Workspace& workspace, const std::vector<std::string>& patterns) {
  return expand_in(workspace, *workspace.now, patterns, workspace.role);
}

std::vector<std::string> all_roles(const Workspace& workspace) {
  return NoteFinder(workspace, *workspace.now, std::nullopt).roles();
}

RoleNotes notes_of_role(const Workspace& workspace, const std::string& role) {
  return sorted_for_role(workspace.config, role, NoteFinder(workspace, *workspace.now, role).notes_of(role));
}

std::vector<RoleNotes> notes_by_role(const Workspace& workspace) {
  NoteFinder finder(workspace, *workspace.now, std::nullopt);
  std::vector<RoleNotes> all;
  for (const std::string& role : finder.roles())
    all.push_back(sorted_for_role(workspace.config, role, finder.notes_of(role)));
  return all;
}

std::optional<std::string> role_warning(const Workspace& workspace) {
  if (!workspace.role || workspace.loop_note) return std::nullopt;
  NoteFinder finder(workspace, *workspace.now, workspace.role);
  return finder.warning_on(*workspace.role, finder.notes_of(workspace.role));
}

}  // namespace carry::workspace
