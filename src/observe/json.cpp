#include "carry/observe/json.hpp"

namespace carry::observe {

std::optional<Json> parse_json(std::string_view text) {
  // Copying or printing a value recurses, so what lies deeper is dropped as it is read.
  constexpr int deepest = 64;
  bool too_deep = false;
  const auto within_depth = [&](int depth, Json::parse_event_t, const Json&) {
    too_deep = too_deep || depth > deepest;
    return !too_deep;
  };
  Json parsed = Json::parse(text, within_depth, false);
  if (too_deep || parsed.is_discarded()) return std::nullopt;
  return std::make_optional(std::move(parsed));
}

const Json& field(const Json& object, std::string_view name) {
  static const Json absent;
  const auto found = object.find(std::string(name));
  return found != object.end() ? *found : absent;
}

std::string text_field(const Json& object, std::string_view name) {
  const Json& value = field(object, name);
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> texts_field(const Json& object, std::string_view name) {
  std::vector<std::string> texts;
  for (const Json& item : field(object, name)) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

std::optional<int64_t> number_field(const Json& object, std::string_view name) {
  // Beyond this, sums and differences of two numbers could overflow.
  constexpr int64_t largest = int64_t{1} << 53U;
  const Json& value = field(object, name);
  if (!value.is_number_integer()) return std::nullopt;
  const auto number = value.get<int64_t>();
  return number > -largest && number < largest ? std::optional(number) : std::nullopt;
}

std::string record_file(Json fields) {
  fields["schema"] = 1;
  return fields.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace carry::observe
