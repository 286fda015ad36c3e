#include "workspace/role_filter.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/encoding.hpp"
#include "carry/workspace/roles.hpp"
#include "workspace/note_names.hpp"
#include "workspace/note_series.hpp"

namespace carry::workspace {
namespace {

using RoleWords = std::vector<std::string>;

bool holds_words(const RoleWords& words, const RoleWords& part) {
  return !part.empty() && std::search(words.begin(), words.end(), part.begin(), part.end()) != words.end();
}

bool has_folder_named(std::string_view path, std::string_view role) {
  const RoleWords wanted = name_words(role);
  return std::ranges::any_of(split(folder_of(path), '/'),
                             [&](std::string_view folder) { return name_words(folder) == wanted; });
}

/// Who wrote a message and whom it is for, as far as its name or its first lines say.
class Envelope {
 public:
  Envelope(const std::string& path, git::Snapshot& files)
      : name_(name_words(file_stem(path))), to_(name_words(file_name(folder_of(path)))) {
    constexpr size_t header_bytes = 512;
    const std::string* const bytes = files.read(path);
    const std::string header = bytes != nullptr ? decode(*bytes).substr(0, header_bytes) : "";
    for (const auto line : split_lines(header)) {
      const size_t colon = line.find(':');
      const RoleWords key = name_words(line.substr(0, colon));
      if (colon == std::string_view::npos || key.size() != 1) continue;
      if (key.front() == "from") from_ = name_words(line.substr(colon));
      if (key.front() == "to") to_ = name_words(line.substr(colon));
    }
  }

  bool is_from(const std::string& role) const {
    return holds_words(from_, name_words(role)) || name_says("from " + role) || name_says(role + " to");
  }
  bool is_to(const std::string& role) const {
    return holds_words(to_, name_words(role)) || name_says("to " + role) || name_says("for " + role);
  }

 private:
  bool name_says(const std::string& phrase) const { return holds_words(name_, name_words(phrase)); }

  RoleWords name_;
  RoleWords to_;
  RoleWords from_;
};

}  // namespace

bool names_role(std::string_view path, std::string_view role) {
  if (has_folder_named(path, role)) return true;
  return !is_message(path) && !has_plain_name(path) &&
         holds_words(name_words(file_stem(path)), name_words(role));
}

std::vector<std::string> roles_among(const Config& config, const std::vector<std::string>& paths) {
  std::set<std::string> roles;
  std::map<std::string, std::set<std::string>> siblings;
  for (const std::string& path : paths) {
    if (std::string role = role_of(config, path); !role.empty()) {
      roles.insert(std::move(role));
    } else if (!config.carry && sort_by_name(path) == NoteSort::carry && !series_place(path).is_numbered()) {
      const auto folder = folder_of(path);
      if (const std::string topic = topic_of(path); !topic.empty()) {
        siblings[join_path(folder, "*")].insert(topic);
      } else if (!folder.empty() && !is_usual_place(file_name(folder))) {
        siblings[join_path(folder_of(folder), "*/")].emplace(file_name(folder));
      }
    }
  }
  for (const auto& [pattern, names] : siblings) {
    if (names.size() > 1) roles.insert(names.begin(), names.end());
  }
  return {roles.begin(), roles.end()};
}

void keep_to_role(std::vector<std::string>& paths, const std::string& role) {
  const auto is_carry = [&](std::string_view path) { return sort_by_name(path, role) >= NoteSort::progress; };
  bool has_own_carry = false;
  // The folders that hold the role's own folder, and so those of its peers.
  std::set<std::string, std::less<>> team_folders;
  for (const auto& path : paths) {
    if (!is_carry(path) || !names_role(path, role)) continue;
    has_own_carry = true;
    if (name_words(file_name(folder_of(path))) == name_words(role))
      team_folders.emplace(folder_of(folder_of(path)));
  }
  std::set<std::string> peer_folders;
  for (const auto& path : paths) {
    const auto folder = folder_of(path);
    if (is_carry(path) && !folder.empty() && team_folders.contains(folder_of(folder)))
      peer_folders.emplace(folder);
  }
  std::erase_if(paths, [&](const std::string& path) {
    const auto owner = role_folder_of(path);
    if (owner.empty() ? has_folder_named(path, role) : name_words(owner) == name_words(role)) return false;
    if (team_folders.empty() && is_carry(path) && names_role(path, role)) return false;
    if (!owner.empty() ||
        std::ranges::any_of(peer_folders, [&](const auto& folder) { return is_within(path, folder); }))
      return true;
    return sort_by_name(path, role) == NoteSort::carry && !names_role(path, role) &&
           (has_own_carry || !has_plain_name(path));
  });
}

void keep_messages_for(std::vector<std::string>& paths, const std::string& role,
                       const std::vector<std::string>& roles, git::Snapshot& files) {
  std::erase_if(paths, [&](const std::string& path) {
    if (!is_message(path) || has_folder_named(path, role)) return false;
    const Envelope envelope(path, files);
    const auto is_addressed = [&](const std::string& some) { return envelope.is_to(some); };
    return !envelope.is_to(role) && (envelope.is_from(role) || std::ranges::any_of(roles, is_addressed));
  });
}

}  // namespace carry::workspace
