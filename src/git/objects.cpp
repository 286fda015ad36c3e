#include "git/objects.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"

namespace carry::git {
namespace {

std::string_view take_line(std::string_view& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line;
}

// From "Name <address> 1750000000 +0000".
int64_t time_in(std::string_view signature) {
  const std::string_view digits = trim(signature.substr(signature.rfind('>') + 1));
  int64_t time = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), time);
  return time;
}

void read_message(std::string_view message, Commit& commit) {
  message = trim(message);
  for (auto line = trim(take_line(message)); !line.empty(); line = trim(take_line(message))) {
    if (!commit.subject.empty()) commit.subject += ' ';
    commit.subject += line;
  }
  commit.body = trim(message);
}

EntryType type_of_mode(unsigned mode) {
  switch (mode & 0170000U) {
    case 0040000U:
      return EntryType::folder;
    case 0120000U:
      return EntryType::link;
    case 0160000U:
      return EntryType::submodule;
    default:
      return EntryType::file;
  }
}

bool is_folder_mode(unsigned mode) {
  return type_of_mode(mode) == EntryType::folder;
}

int compare_names(std::string_view left, bool left_is_folder, std::string_view right, bool right_is_folder) {
  const size_t shared = std::min(left.size(), right.size());
  if (const int order = left.substr(0, shared).compare(right.substr(0, shared))) return order;
  const auto next = [shared](std::string_view name, bool is_folder) -> int {
    if (shared < name.size()) return static_cast<unsigned char>(name[shared]);
    return is_folder ? '/' : 0;
  };
  return next(left, left_is_folder) - next(right, right_is_folder);
}

}  // namespace

Oid raw_oid(const char* bytes, size_t size) {
  Oid id;
  id.size = static_cast<uint8_t>(size);
  std::memcpy(id.bytes.data(), bytes, size);
  return id;
}

std::optional<Commit> parse_commit(const Oid& id, std::string_view data) {
  Commit commit{.id = id};
  bool is_utf8 = true;
  for (auto line = take_line(data); !line.empty(); line = take_line(data)) {
    if (line.starts_with("tree ")) {
      commit.tree = Oid::parse(line.substr(5)).value_or(Oid{});
    } else if (line.starts_with("parent ")) {
      const auto parent = Oid::parse(line.substr(7));
      if (!parent) return std::nullopt;
      commit.parents.push_back(*parent);
    } else if (line.starts_with("author ")) {
      commit.author = trim(line.substr(7, line.find('<') - 7));
      commit.author_time = time_in(line);
    } else if (line.starts_with("committer ")) {
      commit.time = time_in(line);
    } else if (line.starts_with("encoding ")) {
      is_utf8 = false;
    }
  }
  if (!commit.tree) return std::nullopt;
  read_message(without_credentials(is_utf8 ? data : decode(data)), commit);
  return commit;
}

std::optional<Oid> tagged_object(std::string_view data) {
  const std::string_view line = take_line(data);
  return line.starts_with("object ") ? Oid::parse(line.substr(7)) : std::nullopt;
}

std::optional<Tree> Tree::parse(std::string data, size_t id_size) {
  Tree tree;
  tree.data_ = std::move(data);
  tree.id_size_ = id_size;
  const std::string_view bytes = tree.data_;
  if (bytes.size() > std::numeric_limits<uint32_t>::max()) return std::nullopt;
  tree.slots_.reserve(bytes.size() / (id_size + 16));
  for (size_t at = 0; at < bytes.size();) {
    unsigned mode = 0;
    for (; at < bytes.size() && is_digit(bytes[at]); ++at)
      mode = mode * 8 + static_cast<unsigned>(bytes[at] - '0');
    const size_t end = bytes.find('\0', ++at);
    if (end == std::string_view::npos || end == at || end + id_size >= bytes.size() ||
        end - at > std::numeric_limits<uint16_t>::max()) {
      return std::nullopt;
    }
    tree.slots_.push_back(
        {static_cast<uint32_t>(at), static_cast<uint16_t>(end - at), static_cast<uint16_t>(mode)});
    at = end + 1 + id_size;
  }
  return tree;
}

TreeEntry Tree::entry(size_t index) const {
  const Slot& slot = slots_[index];
  return {raw_oid(data_.data() + slot.name_start + slot.name_size + 1, id_size_), type_of_mode(slot.mode),
          (slot.mode & 0100U) != 0};
}

TreeEntry Tree::find(std::string_view name) const {
  for (const bool as_folder : {false, true}) {
    const auto found = std::partition_point(slots_.begin(), slots_.end(), [&](const Slot& slot) {
      return compare_names(name_in(slot), is_folder_mode(slot.mode), name, as_folder) < 0;
    });
    if (found != slots_.end() && name_in(*found) == name)
      return entry(static_cast<size_t>(found - slots_.begin()));
  }
  return {};
}

int Tree::compare(size_t index, const Tree& other, size_t other_index) const {
  return compare_names(name(index), is_folder_mode(slots_[index].mode), other.name(other_index),
                       is_folder_mode(other.slots_[other_index].mode));
}

}  // namespace carry::git
