#pragma once

#include <string>
#include <string_view>

namespace carry::test {

/// How a document departs from schemas/NAME.schema.json (draft 7), a line per fault; empty if it fits.
/// An absolute path names another schema.
std::string json_faults(std::string_view schema_name, std::string_view json);
std::string yaml_faults(std::string_view schema_name, std::string_view yaml);

}  // namespace carry::test
