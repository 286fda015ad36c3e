#pragma once

#include <string>
#include <string_view>

#include "app/hook/init/editor.hpp"
#include "app/hook/json_value.hpp"

// Other programs' settings in JSON or TOML. An error never quotes the file, which may hold credentials.
namespace carry::hook {

/// TOML if the name says so, and otherwise JSON with or without comments. An absent or blank file is null.
Result<Json> read_settings(const std::string& path);

/// Adds these TOML tables at the end of a file, unless `is_in` finds their like there.
Splice toml_splice(const std::string& tables, const std::function<bool(std::string_view)>& is_in);
Result<Json> parse_toml(std::string_view text);

}  // namespace carry::hook
