#pragma once

#include <optional>
#include <string>
#include <string_view>

// Paths as text, with '/' between parts. A repository's root is "".
namespace carry {

std::string_view file_name(std::string_view path);
std::string_view folder_of(std::string_view path);
/// Without the dot; empty for "Makefile" and ".gitignore".
std::string_view extension(std::string_view path);
/// The file's name without its extension.
std::string_view file_stem(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);
/// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
/// Resolves "." and ".."; nothing if the path is absolute or leaves the root.
std::optional<std::string> normal_path(std::string_view path);
/// How a path is reached from a folder, with ".." where needed. Both are normal paths.
std::string relative_path(std::string_view path, std::string_view folder);
/// Whether a part of the path is a folder of dependencies or build output.
bool is_vendored(std::string_view path);

}  // namespace carry
