#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The record's files are JSON. One that was fetched may hold anything, so a field of another type reads
// as absent.
namespace carry::observe {

using Json = nlohmann::json;

/// Nothing if the text is no JSON, or is nested deeper than any document that carry reads.
std::optional<Json> parse_json(std::string_view text);

/// Null if `object` is no object or lacks the field.
const Json& field(const Json& object, std::string_view name);
/// Empty if absent.
std::string text_field(const Json& object, std::string_view name);
std::vector<std::string> texts_field(const Json& object, std::string_view name);
std::optional<int64_t> number_field(const Json& object, std::string_view name);

/// The text of a file with these fields, and the number of its schema.
std::string record_file(Json fields);

}  // namespace carry::observe
