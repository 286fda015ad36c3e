#include "carry/workspace/discovery.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "workspace/note_names.hpp"
#include "workspace/note_search.hpp"

namespace carry::workspace {
namespace {

using NotePaths = std::vector<std::string>;

std::string with_role(std::string_view pattern, const std::optional<std::string>& role) {
  return replace_all(pattern, "{role}", role.value_or("*"));
}

NotePaths expand_in(const Workspace& workspace, git::Snapshot& files, const NotePaths& patterns) {
  NotePaths paths;
  std::set<std::string> seen;
  for (const auto& pattern : patterns) {
    const std::string glob = with_role(pattern, workspace.role);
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

// Messages in an inbox are dated too, but none replaces another.
void keep_newest_of_each_series(NotePaths& paths) {
  std::map<std::string, std::pair<std::vector<unsigned long>, std::string>> newest;
  for (const auto& path : paths) {
    auto place = series_place(path);
    auto& best = newest[place.series];
    best = std::max(best, std::pair(std::move(place.order), path));
  }
  std::erase_if(paths, [&](const std::string& path) {
    const auto place = series_place(path);
    const bool is_message = ascii_lower(file_name(folder_of(path))) == "inbox";
    return !place.order.empty() && !is_message && newest[place.series].second != path;
  });
}

bool names_role(std::string_view path, std::string_view role) {
  const auto wanted = name_words(role);
  const auto folders = split(folder_of(path), '/');
  const auto words = name_words(file_stem(path));
  return std::search(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end() ||
         std::ranges::any_of(folders, [&](std::string_view folder) { return name_words(folder) == wanted; });
}

bool is_in_a_role_folder(std::string_view path) {
  const auto folders = split(folder_of(folder_of(path)), '/');
  return std::ranges::any_of(
      folders, [](std::string_view folder) { return is_one_of(folder, "roles .roles agents .agents"); });
}

// A role with notes of its own shares only those that lie in no other role's folder.
void keep_to_role(NotePaths& paths, const std::string& role) {
  const auto is_carry = [](std::string_view path) { return sort_by_name(path) >= NoteSort::progress; };
  bool has_own_carry = false;
  std::set<std::string, std::less<>> homes_of_roles;
  for (const auto& path : paths) {
    if (!is_carry(path) || !names_role(path, role)) continue;
    has_own_carry = true;
    if (name_words(file_name(folder_of(path))) == name_words(role)) {
      homes_of_roles.emplace(folder_of(folder_of(path)));
    }
  }
  NotePaths other_folders;
  for (const auto& path : paths) {
    const auto folder = folder_of(path);
    if (is_carry(path) && !folder.empty() && homes_of_roles.contains(folder_of(folder))) {
      other_folders.emplace_back(folder);
    }
  }
  std::erase_if(paths, [&](const std::string& path) {
    if (names_role(path, role)) return false;
    if (sort_by_name(path) == NoteSort::carry && (has_own_carry || !has_plain_name(path))) return true;
    return is_in_a_role_folder(path) ||
           std::ranges::any_of(other_folders, [&](const auto& folder) { return is_within(path, folder); });
  });
}

// How well a note serves as the carry. Only those of the highest rank present are carries.
enum class CarryRank { never, left_in_a_phase, progress, about_one_topic, plain };

CarryRank carry_rank(const std::string& path, const NotePaths& all, const std::optional<std::string>& role) {
  const NoteSort sort = sort_by_name(path);
  if (sort < NoteSort::progress) return CarryRank::never;
  if (sort == NoteSort::progress) {
    return role && names_role(path, *role) ? CarryRank::about_one_topic : CarryRank::progress;
  }
  if (contains(path, ".planning/phases/")) return CarryRank::left_in_a_phase;
  // Beside HANDOFF.md, a dated HANDOFF-2026-05-01.md is a copy or a sequel, but not the one kept up.
  const auto place = series_place(path);
  const bool has_undated_twin = !place.order.empty() && std::ranges::any_of(all, [&](const auto& other) {
    const auto other_place = series_place(other);
    return other_place.order.empty() && other_place.series == place.series;
  });
  if (has_undated_twin) return CarryRank::never;
  return has_plain_name(path) || !place.order.empty() ? CarryRank::plain : CarryRank::about_one_topic;
}

Notes find_by_usual_names(const Workspace& workspace, git::Snapshot& files) {
  NotePaths paths = search_for_notes(*workspace.repository, files);
  if (workspace.role) keep_to_role(paths, *workspace.role);
  keep_newest_of_each_series(paths);
  std::ranges::stable_sort(paths, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
  std::vector<CarryRank> ranks;
  CarryRank best = CarryRank::left_in_a_phase;
  for (const auto& path : paths) {
    best = std::max(best, ranks.emplace_back(carry_rank(path, paths, workspace.role)));
  }
  Notes notes;
  for (size_t index = 0; index < paths.size(); ++index) {
    (ranks[index] == best ? notes.carries : notes.standing).push_back(paths[index]);
  }
  return notes;
}

NotePaths configured_carries(const Workspace& workspace, git::Snapshot& files, const std::string& pattern) {
  NotePaths carries = expand_in(workspace, files, {pattern});
  // Without a wildcard of its own, the pattern gives each role one carry, whatever the roles are called.
  if (is_glob(replace_all(pattern, "{role}", ""))) keep_newest_of_each_series(carries);
  return carries;
}

Error several_carries(NotePaths carries, bool has_role) {
  constexpr size_t most_named = 8;
  const size_t count = carries.size();
  if (count > most_named) {
    carries.resize(most_named);
    carries.push_back(fmt::format("and {} more", count - most_named));
  }
  return {fmt::format("{} notes could be the carry ({}); {}name a path, or set `carry` in {}", count,
                      join(carries, ", "), has_role ? "" : "give --role, ", config_file)};
}

}  // namespace

Notes find_notes(const Workspace& workspace) {
  return find_notes(workspace, *workspace.now);
}

Notes find_notes(const Workspace& workspace, git::Snapshot& files) {
  const Config& config = workspace.config;
  const bool finds_standing = config.finds_standing && config.standing.empty();
  Notes notes;
  if (!config.carry || finds_standing) notes = find_by_usual_names(workspace, files);
  if (config.carry) {
    // Progress files stay, as standing notes; other handoffs have been ruled out.
    notes.standing.insert(notes.standing.end(), notes.carries.begin(), notes.carries.end());
    std::erase_if(notes.standing, [](const auto& path) { return sort_by_name(path) == NoteSort::carry; });
    notes.carries = configured_carries(workspace, files, *config.carry);
  }
  if (!finds_standing) notes.standing = expand_in(workspace, files, config.standing);
  // The configuration outranks a name.
  const NotePaths& kept = config.carry ? notes.carries : notes.standing;
  std::erase_if(config.carry ? notes.standing : notes.carries,
                [&](const std::string& path) { return std::ranges::find(kept, path) != kept.end(); });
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
         std::ranges::any_of(config.standing, matches) || sort_by_name(path) != NoteSort::none;
}

Result<std::optional<std::string>> find_carry(const Workspace& workspace,
                                              const std::optional<std::string>& argument) {
  using Found = std::optional<std::string>;
  if (argument) {
    return repository_path(workspace, *argument).map([](std::string path) { return Found(std::move(path)); });
  }
  if (workspace.loop_note) return workspace.loop_note;
  NotePaths carries;
  if (const auto& pattern = workspace.config.carry) {
    std::string path = with_role(*pattern, workspace.role);
    if (!is_glob(path)) return Found(std::move(path));
    carries = configured_carries(workspace, *workspace.now, *pattern);
  } else {
    carries = find_notes(workspace).carries;
  }
  if (carries.size() > 1) return fail(several_carries(std::move(carries), workspace.role.has_value()));
  return carries.empty() ? Found() : Found(std::move(carries.front()));
}

std::vector<std::string> expand(const Workspace& workspace, const std::vector<std::string>& patterns) {
  return expand_in(workspace, *workspace.now, patterns);
}

}  // namespace carry::workspace
