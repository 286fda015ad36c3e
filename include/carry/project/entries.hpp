#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carry::project {

/// A key of a manifest, whatever its format. Each item of a list is an entry of its own.
struct Entry {
  std::string section;  ///< The keys around it, joined by dots; empty at the top.
  std::string key;
  std::string value;  ///< Without quotes. An inline table stays as written.
};

/// Reads JSON, or the plain block style of YAML, TOML and INI files. What does not parse gives nothing.
std::vector<Entry> read_entries(std::string_view path, std::string_view text);

/// The text between the first pair of quotes; empty if there is none.
std::string_view first_quoted(std::string_view text);

}  // namespace carry::project
