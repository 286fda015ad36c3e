#pragma once

#include <string>
#include <string_view>

#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"
#include "carry/workspace/config.hpp"

// What the readers of the configuration's keys share.
namespace carry::workspace {

template <typename... Args>
tl::unexpected<Error> fault(const YAML::Node& node, fmt::format_string<Args...> format, Args&&... args) {
  return fail("{}:{}: {}", config_file, yaml::line_of(node.Mark()),
              fmt::format(format, std::forward<Args>(args)...));
}

inline std::string quote(const YAML::Node& node) {
  constexpr size_t longest = 60;
  if (node.IsScalar()) return "`" + shortened(printable(node.Scalar()), longest) + "`";
  if (node.IsNull()) return "nothing";
  return node.IsSequence() ? "a list" : "a mapping";
}

Result<std::string> read_path(const YAML::Node& node, std::string_view key);
Result<> read_probes(const YAML::Node& node, Config& config);

}  // namespace carry::workspace
