#include "carry/project/manifest.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/entries.hpp"
#include "carry/project/requirements.hpp"
#include "carry/text/encoding.hpp"
#include "project/manifests/task_files.hpp"

namespace carry::project {
namespace {

constexpr size_t nowhere = std::string_view::npos;

std::string_view after_word(std::string_view text, std::string_view word) {
  const size_t at = find_word(text, word);
  return at == nowhere ? std::string_view{} : text.substr(at + word.size());
}

std::string_view first_word(std::string_view text) {
  text = trim(text);
  return text.substr(0, text.find_first_of(" \t\r\n)"));
}

std::string_view element(std::string_view xml, std::string_view tag) {
  const size_t open = xml.find(fmt::format("<{}>", tag));
  if (open == nowhere) return {};
  xml.remove_prefix(open + tag.size() + 2);
  return trim(xml.substr(0, xml.find('<')));
}

void depend(Manifest& manifest, std::string_view name, std::string_view requirement) {
  if (requirement.starts_with('{')) requirement = first_quoted(after_word(requirement, "version"));
  if (!name.empty()) manifest.dependencies[ascii_lower(name)] = requirement;
}

/// "fastapi[all]>=0.110 ; python_version > '3'"
void depend_on_requirement(Manifest& manifest, std::string_view line) {
  line = trim(line.substr(0, line.find_first_of(";#")));
  if (line.empty() || !is_letter(line.front())) return;
  const size_t version = line.find_first_of("=<>~!");
  depend(manifest, line.substr(0, line.find_first_of("=<>~![ @")),
         version == nowhere ? "" : line.substr(version));
}

bool lists_dependencies(std::string_view section) {
  return ascii_lower(section).ends_with("dependencies") ||
         is_one_of(section, "require require-dev packages dev-packages");
}

void read_keyed_entry(const Entry& entry, Manifest& manifest) {
  const std::string_view section = entry.section;
  const bool is_top =
      section.empty() || is_one_of(section, "package project workspace.package tool.poetry metadata expo");
  if (is_top && entry.key == "name") manifest.name = entry.value;
  if (is_top && entry.key == "version") manifest.version = entry.value;
  if (is_top && entry.key == "rust-version") manifest.toolchains["rust"] = entry.value;
  if (is_top && entry.key == "requires-python") manifest.toolchains["python"] = entry.value;
  if (is_top && entry.key == "packageManager" && contains(entry.value, "@")) {
    manifest.toolchains[entry.value.substr(0, entry.value.find('@'))] =
        entry.value.substr(entry.value.find('@') + 1);
  }
  if (is_one_of(section, "engines volta tools")) manifest.toolchains[entry.key] = entry.value;
  if (section == "toolchain" && entry.key == "channel") manifest.toolchains["rust"] = entry.value;
  if (section.empty() && entry.key == "bin" && !entry.value.empty())
    manifest.programs.emplace_back(file_name(manifest.name));
  if (is_one_of(section, "bin project.scripts tool.poetry.scripts")) {
    manifest.programs.push_back(entry.key == "name" ? entry.value : entry.key);
  }
  if (is_one_of(section, "scripts tasks tool.pixi.tasks tool.poe.tasks"))
    manifest.tasks[entry.key] = entry.value;
  if (section == "includes" || entry.key == "aliases" || section.starts_with("feature."))
    manifest.has_more_tasks = true;

  if ((section == "project" && entry.key == "dependencies") ||
      is_one_of(section, "project.optional-dependencies dependency-groups")) {
    depend_on_requirement(manifest, entry.value);
  } else if (lists_dependencies(section) && is_one_of(entry.key, "python php")) {
    manifest.toolchains[entry.key] = entry.value;
  } else if (lists_dependencies(section)) {
    depend(manifest, entry.key.substr(0, entry.key.find(".workspace")), entry.value);
  } else if (const size_t dot = section.rfind('.');
             dot != nowhere && entry.key == "version" && lists_dependencies(section.substr(0, dot))) {
    depend(manifest, section.substr(dot + 1), entry.value);
  }
}

void read_keyed(std::string_view path, std::string_view text, Manifest& manifest) {
  for (const Entry& entry : read_entries(path, text)) read_keyed_entry(entry, manifest);
}

void read_requirements(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  for (const std::string_view line : split_lines(text)) depend_on_requirement(manifest, line);
}

void read_go_module(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  for (std::string_view line : split_lines(text)) {
    line = trim(line.starts_with("require ") ? after_word(line, "require") : line);
    const std::string_view name = first_word(line);
    const std::string_view version = first_word(line.substr(name.size()));
    if (name == "go") manifest.toolchains["go"] = version;
    if (!version.starts_with('v') || line.ends_with("indirect")) continue;
    const bool ends_in_major = file_name(name).starts_with('v') && all_digits(file_name(name).substr(1));
    depend(manifest, file_name(ends_in_major ? folder_of(name) : name), version);
  }
}

/// Gemfile, mix.exs, Gradle scripts, setup.py and Python version modules: declarations on single lines.
void read_script(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    const std::string_view word = line.substr(0, line.find_first_of(" =:("));
    const std::string_view quoted = first_quoted(line);
    if (is_one_of(word, "version versionName __version__ VERSION @version") && manifest.version.empty()) {
      manifest.version = quoted;
    } else if (word == "ruby") {
      manifest.toolchains["ruby"] = quoted;
    } else if (word == "gem" && contains(line, ",")) {
      depend(manifest, quoted, first_quoted(line.substr(line.find(','))));
    } else if (word == "gem") {
      depend(manifest, quoted, "");
    } else if (line.starts_with("{:")) {
      depend(manifest, line.substr(2, line.find(',') - 2), quoted);
    } else if (const auto parts = split(quoted, ':'); parts.size() == 3 && !contains(quoted, " ")) {
      depend(manifest, parts[1], parts[2]);
    }
  }
}

void read_maven(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  const size_t parent_end = text.find("</parent>");
  const std::string_view own = text.substr(parent_end == nowhere ? 0 : parent_end);
  manifest.version = element(own.substr(0, std::min(own.find("<dependenc"), own.find("<build>"))), "version");
  if (const auto java = element(text, "java.version"); !java.empty()) manifest.toolchains["java"] = java;
  for (size_t at = text.find("<artifactId>"); at != nowhere; at = text.find("<artifactId>", at + 1)) {
    const std::string_view block = text.substr(at, text.find("<artifactId>", at + 1) - at);
    const std::string_view name = element(block, "artifactId");
    depend(manifest, name == "spring-boot-starter-parent" ? "spring-boot" : name, element(block, "version"));
  }
}

void read_msbuild(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  manifest.version = element(text, "Version");
  if (const auto target = element(text, "TargetFramework");
      target.starts_with("net") && contains(target, ".")) {
    manifest.toolchains["net"] = target.substr(3, target.find('-') - 3);
  }
  for (const std::string_view line : split_lines(text)) {
    if (contains(line, "<Package")) {
      depend(manifest, first_quoted(after_word(line, "Include")), first_quoted(after_word(line, "Version")));
    }
  }
}

void read_cmake(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  const std::string_view project = after_word(text, "project");
  manifest.version = first_word(after_word(project.substr(0, project.find(')')), "VERSION"));
}

void read_version_file(std::string_view path, std::string_view text, Manifest& manifest) {
  const std::string_view name = file_name(path);
  if (name == ".tool-versions") {
    for (const std::string_view line : split_lines(text)) {
      const std::string_view tool = first_word(line);
      manifest.toolchains[tool == "golang" ? "go" : std::string(tool)] =
          first_word(trim(line).substr(tool.size()));
    }
  } else if (name.starts_with('.')) {
    manifest.toolchains[name == ".nvmrc" ? "node" : std::string(name.substr(1, name.find('-') - 1))] =
        first_word(text);
  } else {
    manifest.version = first_word(text);
  }
}

struct Format {
  std::string_view names;
  void (*read)(std::string_view path, std::string_view text, Manifest& manifest);
  std::string_view runner;
};

constexpr std::array<Format, 17> formats = {{
    {"package.json", read_keyed, "npm"},
    {"deno.json deno.jsonc", read_keyed, "deno"},
    {"composer.json", read_keyed, "composer"},
    {"pixi.toml", read_keyed, "pixi"},
    {"pyproject.toml", read_keyed, "poe"},
    {"Taskfile.yml Taskfile.yaml", read_keyed, "task"},
    {"Cargo.toml Pipfile setup.cfg pubspec.yaml Chart.yaml gradle.properties manifest.json plugin.json "
     "app.json "
     "tauri.conf.json rust-toolchain.toml mise.toml .mise.toml",
     read_keyed},
    {"requirements.txt requirements-dev.txt requirements_dev.txt dev-requirements.txt", read_requirements},
    {"go.mod", read_go_module},
    {"Gemfile mix.exs build.gradle build.gradle.kts setup.py _version.py __version__.py version.py "
     "version.rb",
     read_script},
    {"pom.xml", read_maven},
    {"*.csproj Directory.Build.props Directory.Packages.props", read_msbuild},
    {"CMakeLists.txt", read_cmake},
    {"VERSION VERSION.txt version.txt", read_version_file},
    {".nvmrc .node-version .python-version .ruby-version .go-version .java-version .tool-versions",
     read_version_file},
    {"Makefile makefile GNUmakefile",
     [](auto, auto text, Manifest& manifest) { read_makefile(text, manifest); }, "make"},
    {"justfile Justfile .justfile",
     [](auto, auto text, Manifest& manifest) { read_justfile(text, manifest); }, "just"},
}};

const Format* format_of(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string_view, const Format*> map;
    for (const Format& format : formats) {
      for (const std::string_view each : split(format.names, ' ')) map[each] = &format;
    }
    return map;
  }();
  const auto found = by_name.find(name.ends_with(".csproj") ? "*.csproj" : name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

bool is_manifest(std::string_view file_name) {
  return format_of(file_name) != nullptr;
}

Manifest read_manifest(std::string_view path, std::string_view text) {
  Manifest manifest;
  if (const Format* format = format_of(file_name(path))) {
    format->read(path, decode(text), manifest);
    manifest.runner = format->runner;
  }
  for (const auto* table : {&manifest.dependencies, &manifest.toolchains}) {
    for (const auto& [name, requirement] : *table)
      manifest.packages.emplace(package_key(name), Package{name, requirement, table == &manifest.toolchains});
  }
  if (manifest.runner == "task") manifest.version.clear();  // It is the format's.
  return manifest;
}

}  // namespace carry::project
