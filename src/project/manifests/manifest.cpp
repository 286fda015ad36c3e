#include "carry/project/manifest.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/requirements.hpp"
#include "carry/text/encoding.hpp"
#include "project/manifests/formats.hpp"

namespace carry::project {
namespace {

struct Format {
  std::string_view names;
  void (*read)(std::string_view path, std::string_view text, Manifest& manifest);
  std::string_view runner;
  bool is_fragment = false;
};

constexpr std::array<Format, 19> formats = {{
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
    {"Makefile makefile GNUmakefile", read_makefile, "make"},
    {"*.mk *.make *.mak", read_makefile, "make", true},
    {"justfile Justfile .justfile", read_justfile, "just"},
    {"*.just", read_justfile, "just", true},
}};

const Format* format_of(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string_view, const Format*> map;
    for (const Format& format : formats) {
      for (const std::string_view each : split(format.names, ' ')) map[each] = &format;
    }
    return map;
  }();
  auto found = by_name.find(name);
  if (found == by_name.end()) found = by_name.find("*." + std::string(extension(name)));
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

void Manifest::depend(std::string_view package, std::string_view requirement, bool is_toolchain) {
  if (package.empty()) return;
  std::string key = package_key(package);
  // A table names its package first, and gives the version after.
  const auto after = packages.upper_bound(key);
  const bool is_named = after != packages.begin() && std::prev(after)->first == key;
  if (is_named && std::prev(after)->second.requirement.empty()) packages.erase(std::prev(after));
  packages.emplace(std::move(key), Package{ascii_lower(package), std::string(requirement), is_toolchain});
}

bool Manifest::has_task(std::string_view task) const {
  return tasks.contains(task) || std::ranges::any_of(task_patterns, [&](std::string_view pattern) {
           const size_t stem = pattern.find('%');
           return task.size() >= pattern.size() && task.starts_with(pattern.substr(0, stem)) &&
                  task.ends_with(pattern.substr(stem + 1));
         });
}

bool is_manifest(std::string_view file_name) {
  return format_of(file_name) != nullptr;
}

Manifest read_manifest(std::string_view path, std::string_view text) {
  Manifest manifest;
  if (const Format* format = format_of(file_name(path))) {
    format->read(path, decode(text), manifest);
    manifest.runner = format->runner;
    manifest.is_fragment = format->is_fragment;
  }
  if (manifest.runner == "task") manifest.version.clear();  // It is the format's.
  return manifest;
}

}  // namespace carry::project
