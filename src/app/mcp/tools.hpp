#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/observe/json.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::mcp {

using observe::Json;

struct Parameter {
  enum class Type { text, texts, flag, positive_number, format, answers };
  std::string_view name;
  Type type = Type::text;
  std::string_view description;
};

struct ToolOutput {
  std::string text;
  bool is_refusal = false;  ///< Something that was asked for was not done.
};

struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;  ///< Besides `role`, which every tool takes.
  bool writes = false;
  /// The arguments fit the parameters.
  Result<ToolOutput> (*call)(const workspace::Place& place, const Json& arguments) = nullptr;
};

/// None of them runs a probe or a command of the caller's.
const std::vector<Tool>& tools();

/// As `tools/list` gives it.
Json listing_of(const Tool& tool);
/// Checks the arguments, and calls the tool.
Result<ToolOutput> call_tool(const Tool& tool, workspace::Place place, const Json& arguments);

}  // namespace carry::mcp
