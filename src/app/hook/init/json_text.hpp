#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"
#include "carry/base/span.hpp"

// Edits JSON as text, so that the rest keeps its order, spacing and comments. Every function but
// `json_root` takes text that `json_root` has accepted.
namespace carry::hook {

/// A member of an object, or an element of an array.
struct JsonItem {
  std::string key;  ///< Empty in an array.
  Span whole;       ///< With its key.
  Span value;
};

/// The outermost value, or an error that says where the text stops being JSON.
Result<Span> json_root(std::string_view text, bool allow_comments);
/// Empty unless the value is an object or an array.
std::vector<JsonItem> json_items(std::string_view text, Span container);
/// The last member of that name, which is the one that counts.
std::optional<JsonItem> json_member(std::string_view text, Span object, std::string_view key);
/// Empty unless the value is a string.
std::string json_string(std::string_view value);

/// Adds a last item, laid out as the text around it is. `key` is empty in an array.
std::string json_with(std::string_view text, Span container, std::string_view key, std::string_view value);
/// Takes out an item with its comma and the space before it.
std::string json_without(std::string_view text, Span container, const JsonItem& item);
/// Takes out the last item of a trail that leads down from the root, and whatever holds nothing else.
std::string json_pruned(std::string_view text, std::vector<JsonItem> trail);
/// Whether nothing is left of settings but their braces, and perhaps their format's version.
bool json_is_blank(std::string text);

}  // namespace carry::hook
