#pragma once

#include <tree_sitter/api.h>

#include <string_view>
#include <vector>

#include "carry/base/text.hpp"

namespace carry::project {

/// A syntax node with its source. It may be null, and then has no kind, text or children.
class Node {
 public:
  Node() = default;
  Node(TSNode node, std::string_view source) : node_(node), source_(source) {}

  explicit operator bool() const { return !ts_node_is_null(node_); }
  std::string_view kind() const { return *this ? ts_node_type(node_) : ""; }
  bool is(std::string_view kinds) const { return *this && is_one_of(kind(), kinds); }
  size_t begin() const { return ts_node_start_byte(node_); }
  size_t line() const { return ts_node_start_point(node_).row + 1; }
  size_t end_line() const {
    const TSPoint end = ts_node_end_point(node_);
    return end.column == 0 && end.row >= line() ? end.row : end.row + 1;
  }
  std::string_view text() const {
    return *this ? source_.substr(begin(), ts_node_end_byte(node_) - begin()) : std::string_view{};
  }
  /// The source from this node's start to the end of the file.
  std::string_view onwards() const { return source_.substr(begin()); }
  bool starts_line() const;

  Node field(std::string_view name) const;
  /// The named children, or those in one field.
  std::vector<Node> children(std::string_view field = {}) const;
  Node first_child() const;
  Node last_child() const;

 private:
  TSNode node_{};
  std::string_view source_;
};

}  // namespace carry::project
