#pragma once

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "carry/check/report.hpp"

// What the JSON reports share. What is not known is null.
namespace carry::report {

using Json = nlohmann::ordered_json;

namespace json_of {

template <typename T>
Json known(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json hash(const git::Oid& id) {
  return id ? Json(id.hex()) : Json();
}

inline Json tally(const check::Tally& counts) {
  return {{"holds", counts.holds},
          {"stale", counts.stale},
          {"wrong", counts.wrong},
          {"suspect", counts.suspect},
          {"unknown", counts.unknown}};
}

inline Json diagnostics(const std::vector<Diagnostic>& all) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : all) {
    list.push_back({{"path", diagnostic.path.empty() ? Json() : Json(diagnostic.path)},
                    {"line", diagnostic.line > 0 ? Json(diagnostic.line) : Json()},
                    {"message", printable(diagnostic.message)}});
  }
  return list;
}

}  // namespace json_of

/// JSON may hold C1 controls and direction overrides raw, but a terminal would obey them.
std::string with_controls_escaped(std::string_view json);

inline std::string json_text(const Json& json) {
  return with_controls_escaped(json.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

}  // namespace carry::report
