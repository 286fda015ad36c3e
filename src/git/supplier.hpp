#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/types.hpp"
#include "git/location.hpp"

namespace carry::git {

/// Larger files are not read.
constexpr size_t largest_blob = size_t{8} << 20U;

struct Object {
  enum class Type { missing, too_large, commit, tree, blob, tag };
  Type type = Type::missing;
  std::string data;
};

inline Object::Type object_type_named(std::string_view name) {
  if (name == "commit") return Object::Type::commit;
  if (name == "tree") return Object::Type::tree;
  return name == "tag" ? Object::Type::tag : Object::Type::blob;
}

/// The primitives that everything else in this module is written over.
class Supplier {
 public:
  Supplier() = default;
  Supplier(const Supplier&) = delete;
  Supplier& operator=(const Supplier&) = delete;
  virtual ~Supplier() = default;

  /// `expected` is only a hint, which lets a large blob be refused unread.
  virtual Object read(const Oid& id, Object::Type expected) = 0;
  /// One that reads the same objects, and nothing else, on another thread; null if there can be none.
  virtual std::unique_ptr<Supplier> independent_copy() { return nullptr; }
  /// The object with this hash prefix; among several, the only commit or tag.
  virtual std::optional<Oid> expand(const std::string& prefix) = 0;
  /// What a ref leads to, by its full name. Tags are not peeled.
  virtual std::optional<Oid> target(const std::string& ref) = 0;
  /// The ref that a symbolic ref names.
  virtual std::optional<std::string> symbolic_target(const std::string& ref) = 0;
  /// Everything under refs/ that starts with `prefix`, in any order. Tags are not peeled.
  virtual std::vector<Ref> refs(const std::string& prefix) = 0;
  virtual std::optional<std::string> upstream(const std::string& branch) = 0;
  /// By the ignore rules alone. A folder's path ends in a slash.
  virtual bool is_ignored(const std::string& path) = 0;
};

struct Opened {
  Location location;
  std::unique_ptr<Supplier> supplier;
};

/// Nothing if libgit2 finds no repository that it can and may read.
std::optional<Opened> open_with_libgit2(const std::string& folder);
std::unique_ptr<Supplier> program_supplier(const Location& location, Deadline deadline);

}  // namespace carry::git
