#pragma once

#include <string_view>

#include "carry/project/manifest.hpp"

// One reader for each family of manifests. Each adds what it finds to the manifest.
namespace carry::project {

/// package.json, Cargo.toml, pyproject.toml, Taskfile.yml and their like.
void read_keyed(std::string_view path, std::string_view text, Manifest& manifest);
void read_requirements(std::string_view path, std::string_view text, Manifest& manifest);
void read_maven(std::string_view path, std::string_view text, Manifest& manifest);
void read_msbuild(std::string_view path, std::string_view text, Manifest& manifest);

/// Gemfile, mix.exs, Gradle scripts, setup.py and Python version modules: declarations on single lines.
void read_script(std::string_view path, std::string_view text, Manifest& manifest);
void read_go_module(std::string_view path, std::string_view text, Manifest& manifest);
void read_cmake(std::string_view path, std::string_view text, Manifest& manifest);
void read_version_file(std::string_view path, std::string_view text, Manifest& manifest);

void read_makefile(std::string_view path, std::string_view text, Manifest& manifest);
void read_justfile(std::string_view path, std::string_view text, Manifest& manifest);

}  // namespace carry::project
