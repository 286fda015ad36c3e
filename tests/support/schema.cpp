#include "support/schema.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"
#include "carry/os/file.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

using SchemaAdapter = valijson::adapters::NlohmannJsonAdapter;

const valijson::Schema& schema_named(std::string_view name) {
  static std::map<std::string, valijson::Schema, std::less<>> loaded;
  const auto [place, is_new] = loaded.try_emplace(std::string(name));
  if (is_new) {
    const std::string path =
        name.starts_with('/') ? std::string(name) : project_path(fmt::format("schemas/{}.schema.json", name));
    const auto text = os::read_file(path, size_t{1} << 20U);
    if (!text) throw std::runtime_error(text.error().message);
    const auto document = nlohmann::json::parse(*text);
    valijson::SchemaParser().populateSchema(SchemaAdapter(document), place->second);
  }
  return place->second;
}

std::string faults_in(std::string_view schema_name, const nlohmann::json& document) {
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema_named(schema_name), SchemaAdapter(document), &results)) return "";
  std::string faults = "it does not fit the schema:\n";
  for (const auto& error : results) faults += join(error.context, "") + ": " + error.description + "\n";
  return faults;
}

nlohmann::json json_from(const YAML::Node& node) {
  if (node.IsScalar()) {
    // A plain scalar that reads as a JSON number or truth value is one.
    auto value = nlohmann::json::parse(node.Scalar(), nullptr, false);
    return node.Tag() == "?" && (value.is_number() || value.is_boolean()) ? value
                                                                          : nlohmann::json(node.Scalar());
  }
  if (node.IsNull()) return nullptr;
  auto collection = node.IsMap() ? nlohmann::json::object() : nlohmann::json::array();
  for (const auto& entry : node) {
    if (node.IsMap()) {
      collection[entry.first.Scalar()] = json_from(entry.second);
    } else {
      collection.push_back(json_from(entry));
    }
  }
  return collection;
}

}  // namespace

std::string json_faults(std::string_view schema_name, std::string_view json) {
  const auto document = nlohmann::json::parse(json, nullptr, false);
  return document.is_discarded() ? "it is not JSON: " + shortened(json, 200)
                                 : faults_in(schema_name, document);
}

std::string yaml_faults(std::string_view schema_name, std::string_view yaml) {
  const auto document = yaml::load(yaml);
  return document ? faults_in(schema_name, json_from(*document)) : document.error().message;
}

}  // namespace carry::test
