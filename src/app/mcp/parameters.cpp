#include <algorithm>

#include "app/mcp/tools.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"

namespace carry::mcp {
namespace {

std::vector<Parameter> parameters_of(const Tool& tool) {
  std::vector<Parameter> all = tool.parameters;
  all.push_back(
      {"role", Parameter::Type::text, "Whose notes to work on, in a repository with several roles"});
  return all;
}

Json schema_of(Parameter::Type type) {
  const Json text = {{"type", "string"}};
  switch (type) {
    case Parameter::Type::text:
      return {{"type", "string"}};
    case Parameter::Type::texts:
      return {{"type", "array"}, {"items", text}};
    case Parameter::Type::flag:
      return {{"type", "boolean"}};
    case Parameter::Type::positive_number:
      return {{"type", "integer"}, {"minimum", 1}};
    case Parameter::Type::format:
      return {{"type", "string"}, {"enum", Json::array({"json", "text"})}};
    case Parameter::Type::answers:
      break;
  }
  const Json verdict = {{"type", "string"}, {"enum", Json::array({"holds", "stale", "unknown"})}};
  return {
      {"type", "array"},
      {"items",
       {{"type", "object"},
        {"required", Json::array({"id", "verdict"})},
        {"properties",
         {{"id", text}, {"verdict", verdict}, {"cite", schema_of(Parameter::Type::texts)}, {"why", text}}}}}};
}

/// What the value should have been; empty if it is.
std::string_view misfit(Parameter::Type type, const Json& value) {
  // No argument of a command can hold a NUL, and what lies below relies on that.
  const auto is_text = [](const Json& each) {
    return each.is_string() && !contains(each.get<std::string>(), {"\0", 1});
  };
  switch (type) {
    case Parameter::Type::text:
      return is_text(value) ? "" : "text";
    case Parameter::Type::texts:
      return value.is_array() && std::all_of(value.begin(), value.end(), is_text) ? "" : "a list of texts";
    case Parameter::Type::flag:
      return value.is_boolean() ? "" : "true or false";
    case Parameter::Type::positive_number:
      return value.is_number_integer() && value > 0 && value <= INT32_MAX ? "" : "a whole number from 1 up";
    case Parameter::Type::format:
      return value == "json" || value == "text" ? "" : "json or text";
    case Parameter::Type::answers:
      break;
  }
  return value.is_array() ? "" : "a list of answers";
}

}  // namespace

Json listing_of(const Tool& tool) {
  Json properties = Json::object();
  for (const Parameter& parameter : parameters_of(tool)) {
    Json& schema = properties[std::string(parameter.name)] = schema_of(parameter.type);
    schema["description"] = parameter.description;
  }
  return {{"name", tool.name},
          {"description", tool.description},
          {"inputSchema",
           {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}}},
          {"annotations",
           {{"readOnlyHint", !tool.writes}, {"destructiveHint", false}, {"openWorldHint", false}}}};
}

Result<ToolOutput> call_tool(const Tool& tool, workspace::Place place, const Json& arguments) {
  const std::vector<Parameter> parameters = parameters_of(tool);
  for (const auto& argument : arguments.items()) {
    const auto parameter = std::ranges::find(parameters, argument.key(), &Parameter::name);
    if (parameter == parameters.end()) {
      std::vector<std::string> names(parameters.size());
      std::ranges::transform(parameters, names.begin(),
                             [](const Parameter& each) { return std::string(each.name); });
      return fail("unknown argument `{}`; {}", argument.key(), suggest(argument.key(), names));
    }
    const std::string_view wanted =
        argument.value().is_null() ? "" : misfit(parameter->type, argument.value());
    if (!wanted.empty()) return fail("`{}` must be {}", argument.key(), wanted);
  }
  if (std::string role = observe::text_field(arguments, "role"); !role.empty()) place.role = std::move(role);
  return tool.call(place, arguments);
}

}  // namespace carry::mcp
