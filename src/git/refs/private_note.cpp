#include "carry/git/private_note.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

// One part of a ref's name, whatever the text holds, and different for different texts.
std::string ref_part(std::string_view text) {
  constexpr size_t longest = 160;
  std::string part;
  for (size_t i = 0; i < text.size() && part.size() < longest; ++i) {
    const char c = text[i];
    const bool is_safe_dot =
        c == '.' && i > 0 && i + 1 < text.size() && text[i + 1] != '.' && text.substr(i) != ".lock";
    if (is_identifier_char(c) || c == '-' || is_safe_dot) {
      part += c;
    } else {
      part += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return part.size() < longest ? part : fmt::format("{}+{:016x}", part, stable_hash(text));
}

}  // namespace

std::string private_ref(Repository& repository, std::string_view note_path) {
  if (repository.git_dir() == repository.common_dir()) return "refs/carry/" + ref_part(note_path);
  // Each worktree has ignored files of its own.
  return fmt::format("refs/carry/@{}/{}", ref_part(file_name(repository.git_dir())), ref_part(note_path));
}

std::optional<Oid> private_tip(Repository& repository, std::string_view note_path) {
  const auto id = repository.state().supplier->target(private_ref(repository, note_path));
  return id ? repository.state().store.as_commit(*id) : std::nullopt;
}

std::vector<std::string> privately_saved(Repository& repository) {
  std::vector<std::string> paths;
  for (const Ref& ref : repository.state().supplier->refs("refs/carry/")) {
    for (const std::string& path : repository.at(ref.target).files("")) {
      if (private_ref(repository, path) == ref.name) paths.push_back(path);
    }
  }
  return paths;
}

std::optional<Oid> saved_at_head(const Commit& save) {
  return Oid::parse(trailer(save, "Carry-Head").value_or(""));
}

std::optional<std::string> trailer(const Commit& commit, std::string_view key) {
  const std::string wanted = ascii_lower(key);
  std::optional<std::string> value;
  for (const auto line : split_lines(commit.body)) {
    if (line.size() > key.size() && line[key.size()] == ':' &&
        ascii_lower(line.substr(0, key.size())) == wanted) {
      value = trim(line.substr(key.size() + 1));
    }
  }
  return value;
}

}  // namespace carry::git
