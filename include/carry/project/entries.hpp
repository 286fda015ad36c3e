#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carry::project {

/// A key of a manifest, whatever its format. Each item of a list is an entry of its own.
struct Entry {
  std::string section;  ///< The keys around it, joined by dots; empty at the top.
  std::string key;
  std::string value;  ///< Empty for a table, whose own keys follow.
};

/// Reads JSON, YAML, TOML or setup.cfg. Nothing if it does not parse, or is above the limit of 256 KB.
std::optional<std::vector<Entry>> read_entries(std::string_view path, std::string_view text);

/// The text between the first pair of quotes; empty if there is none.
std::string_view first_quoted(std::string_view text);

}  // namespace carry::project
