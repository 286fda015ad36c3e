// Manifests in a data format, which a library parses.
#include <pugixml.hpp>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/entries.hpp"
#include "project/manifests/formats.hpp"

namespace carry::project {
namespace {

/// "fastapi[all]>=0.110 ; python_version > '3'"
void add_requirement(std::string_view line, Manifest& manifest) {
  line = trim(line.substr(0, line.find_first_of(";#\\")));
  if (line.empty() || !is_letter(line.front())) return;
  const size_t version = line.find_first_of("=<>~!");
  manifest.depend(line.substr(0, line.find_first_of("=<>~![ @(")),
                  version == std::string_view::npos ? "" : line.substr(version));
}

bool lists_dependencies(std::string_view section) {
  return ascii_lower(section).ends_with("dependencies") ||
         is_one_of(section, "require require-dev packages dev-packages");
}

void read_identity(const Entry& entry, Manifest& manifest) {
  if (!entry.section.empty() &&
      !is_one_of(entry.section, "package project workspace.package tool.poetry metadata expo options"))
    return;
  if (entry.key == "name") manifest.name = entry.value;
  if (entry.key == "version") manifest.version = entry.value;
  if (entry.key == "rust-version") manifest.depend("rust", entry.value, true);
  if (is_one_of(entry.key, "requires-python python_requires")) manifest.depend("python", entry.value, true);
  if (const auto parts = split(entry.value, '@'); entry.key == "packageManager" && parts.size() == 2)
    manifest.depend(parts[0], parts[1], true);
}

void read_task(const Entry& entry, Manifest& manifest) {
  const std::string_view section = entry.section;
  if (is_one_of(section, "scripts tasks") || section.ends_with(".tasks"))
    manifest.tasks[entry.key] += entry.value;
  if (section == "includes" || entry.key == "aliases" ||
      (section == "tool.poe" && entry.key.starts_with("include")))
    manifest.has_more_tasks = true;
  if (is_one_of(section, "bin project.scripts tool.poetry.scripts"))
    manifest.programs.push_back(entry.key == "name" ? entry.value : entry.key);
}

void read_dependency(const Entry& entry, Manifest& manifest) {
  const std::string_view section = entry.section;
  const size_t dot = section.rfind('.');
  if (is_one_of(section, "engines volta tools")) {
    manifest.depend(entry.key, entry.value, true);
  } else if (section == "toolchain" && entry.key == "channel") {
    manifest.depend("rust", entry.value, true);
  } else if ((section == "project" && entry.key == "dependencies") || entry.key == "install_requires" ||
             is_one_of(section, "project.optional-dependencies dependency-groups options.extras_require")) {
    add_requirement(entry.value, manifest);
  } else if (lists_dependencies(section)) {
    manifest.depend(entry.key, entry.value, is_one_of(entry.key, "python php"));
  } else if (dot != std::string_view::npos && entry.key == "version" &&
             lists_dependencies(section.substr(0, dot))) {
    manifest.depend(section.substr(dot + 1), entry.value);
  }
}

/// The root element; null if the text does not parse.
pugi::xml_node load_xml(std::string_view text, pugi::xml_document& document, Manifest& manifest) {
  manifest.is_readable = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  return manifest.is_readable ? document.document_element() : pugi::xml_node();
}

}  // namespace

void read_keyed(std::string_view path, std::string_view text, Manifest& manifest) {
  const auto entries = read_entries(path, text);
  manifest.is_readable = entries.has_value();
  if (!entries) return;
  bool has_own_program = false;
  for (const Entry& entry : *entries) {
    read_identity(entry, manifest);
    read_task(entry, manifest);
    read_dependency(entry, manifest);
    has_own_program =
        has_own_program || (entry.section.empty() && entry.key == "bin" && !entry.value.empty());
  }
  if (has_own_program) manifest.programs.emplace_back(file_name(manifest.name));
}

void read_requirements(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  for (const std::string_view line : split_lines(text)) add_requirement(line, manifest);
}

void read_maven(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  pugi::xml_document document;
  const pugi::xml_node project = load_xml(text, document, manifest);
  manifest.name = project.child_value("artifactId");
  manifest.version = project.child_value("version");
  if (const pugi::xml_node java = project.child("properties").child("java.version"))
    manifest.depend("java", java.child_value(), true);
  for (const pugi::xpath_node& each : project.select_nodes("parent | .//dependency | .//plugin")) {
    const std::string_view name = each.node().child_value("artifactId");
    manifest.depend(name == "spring-boot-starter-parent" ? "spring-boot" : name,
                    each.node().child_value("version"));
  }
}

void read_msbuild(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  pugi::xml_document document;
  const pugi::xml_node project = load_xml(text, document, manifest);
  manifest.version = project.select_node("PropertyGroup/Version").node().child_value();
  for (const pugi::xpath_node& each :
       project.select_nodes("PropertyGroup/TargetFramework | PropertyGroup/TargetFrameworks")) {
    for (const std::string_view target : split(each.node().child_value(), ';')) {
      if (target.starts_with("net") && contains(target, "."))
        manifest.depend("net", target.substr(3, target.find('-') - 3), true);
    }
  }
  for (const pugi::xpath_node& each :
       project.select_nodes("ItemGroup/PackageReference | ItemGroup/PackageVersion")) {
    const pugi::xml_node package = each.node();
    manifest.depend(package.attribute("Include").value(),
                    package.attribute("Version").as_string(package.child_value("Version")));
  }
}

}  // namespace carry::project
