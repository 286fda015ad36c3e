#pragma once

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

// Reading other programs' JSON, in which any member may be missing or of another type.
namespace carry::hook {

using Json = nlohmann::json;
using Keys = std::initializer_list<const char*>;

/// A discarded value if the text does not parse.
inline Json parse_json(std::string_view text) {
  return Json::parse(text, nullptr, false);
}

/// Null if there is no such member.
inline const Json& value_at(const Json& root, Keys keys) {
  static const Json absent;
  const Json* value = &root;
  for (const char* key : keys) {
    const auto found = value->find(key);
    if (found == value->end()) return absent;
    value = &*found;
  }
  return *value;
}

inline std::string text_at(const Json& root, Keys keys) {
  const Json& value = value_at(root, keys);
  return value.is_string() ? value.get<std::string>() : std::string();
}

/// 0 unless it is a whole number. It is capped, so that a few can be added up.
inline size_t count_at(const Json& root, Keys keys) {
  const Json& value = value_at(root, keys);
  return value.is_number_unsigned() ? std::min(value.get<size_t>(), SIZE_MAX / 8) : 0;
}

}  // namespace carry::hook
