#include "project/code/node.hpp"

namespace carry::project {

bool Node::starts_line() const {
  size_t offset = begin();
  while (offset > 0 && (source_[offset - 1] == ' ' || source_[offset - 1] == '\t')) --offset;
  return offset == 0 || source_[offset - 1] == '\n';
}

Node Node::field(std::string_view name) const {
  if (!*this) return {};
  return {ts_node_child_by_field_name(node_, name.data(), static_cast<uint32_t>(name.size())), source_};
}

std::vector<Node> Node::children(std::string_view field) const {
  std::vector<Node> found;
  if (!*this) return found;
  TSTreeCursor cursor = ts_tree_cursor_new(node_);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const TSNode child = ts_tree_cursor_current_node(&cursor);
    if (!ts_node_is_named(child)) continue;
    const char* name = field.empty() ? "" : ts_tree_cursor_current_field_name(&cursor);
    if (name != nullptr && field == name) found.emplace_back(child, source_);
  }
  ts_tree_cursor_delete(&cursor);
  return found;
}

Node Node::first_child() const {
  return *this ? Node(ts_node_named_child(node_, 0), source_) : Node();
}

Node Node::last_child() const {
  const uint32_t count = *this ? ts_node_named_child_count(node_) : 0;
  return count > 0 ? Node(ts_node_named_child(node_, count - 1), source_) : Node();
}

}  // namespace carry::project
