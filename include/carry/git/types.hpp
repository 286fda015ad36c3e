#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carry::git {

/// An object's name, SHA-1 or SHA-256. The default is no object.
struct Oid {
  std::array<uint8_t, 32> bytes{};
  uint8_t size = 0;

  /// From 40 or 64 hex digits.
  static std::optional<Oid> parse(std::string_view hex);
  std::string hex() const;
  /// The first seven digits.
  std::string brief() const;
  explicit operator bool() const { return size != 0; }
  auto operator<=>(const Oid&) const = default;
};

struct Commit {
  Oid id;
  Oid tree;
  std::vector<Oid> parents;  ///< Empty at a root and at a shallow clone's boundary.
  bool is_boundary = false;  ///< It has parents that this clone lacks.
  int64_t time = 0;          ///< The committer's.
  int64_t author_time = 0;
  std::string author;
  std::string subject;
  std::string body;
};

struct Change {
  enum class Type { added, modified, deleted };
  Type type = Type::modified;
  std::string path;
  Oid before;  ///< No object if added.
  Oid after;   ///< No object if deleted, or if the content is only in the working tree.
};

/// A path that differs between HEAD, the index and the working tree.
struct Dirty {
  std::string path;
  Change::Type type = Change::Type::modified;  ///< Against HEAD.
  bool staged = false;
  bool untracked = false;
};

struct Ref {
  std::string name;  ///< In full, as "refs/heads/main".
  Oid target;        ///< Tags are peeled.
};

/// One version of a file.
struct Revision {
  Oid commit;        ///< The commit that wrote it.
  std::string path;  ///< Its name there.
  Oid blob;
};

/// Lines replaced by others. Starts count from 1; with a count of 0, the start is the line that follows.
struct Hunk {
  size_t old_start = 0;
  size_t old_count = 0;
  size_t new_start = 0;
  size_t new_count = 0;
};

/// The differences between two texts, without context lines.
std::vector<Hunk> diff_lines(std::string_view before, std::string_view after, bool ignore_whitespace = true);
/// The hunks of a unified diff, as git prints them below the two file names.
std::string unified_diff(std::string_view before, std::string_view after, uint32_t context_lines);

}  // namespace carry::git

template <>
struct std::hash<carry::git::Oid> {
  size_t operator()(const carry::git::Oid& id) const noexcept {
    size_t value = 0;
    std::memcpy(&value, id.bytes.data(), sizeof value);
    return value;
  }
};
