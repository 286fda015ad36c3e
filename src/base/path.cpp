#include "carry/base/path.hpp"

#include <algorithm>
#include <vector>

#include "carry/base/text.hpp"

namespace carry {

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? std::string_view{} : path.substr(0, slash);
}

std::string_view extension(std::string_view path) {
  const auto name = file_name(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view{} : name.substr(dot + 1);
}

std::string_view file_stem(std::string_view path) {
  const auto name = file_name(path);
  const size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty() && !folder.ends_with('/')) path += '/';
  return path.append(name);
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::optional<std::string> normal_path(std::string_view path) {
  if (path.starts_with('/') || path.find('\0') != std::string_view::npos) return std::nullopt;
  std::vector<std::string> parts;
  for (const auto part : split(path, '/')) {
    if (part == "..") {
      if (parts.empty()) return std::nullopt;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return join(parts, "/");
}

std::string relative_path(std::string_view path, std::string_view folder) {
  std::string up;
  for (; !is_within(path, folder); folder = folder_of(folder)) up += "../";
  path.remove_prefix(std::min(folder.empty() ? 0 : folder.size() + 1, path.size()));
  if (path.empty()) return up.empty() ? "." : up.substr(0, up.size() - 1);
  return up.append(path);
}

bool is_vendored(std::string_view path) {
  constexpr std::string_view folders =
      "node_modules vendor vendored third_party third-party thirdparty bower_components site-packages "
      ".venv venv __pycache__ Pods dist .next .nuxt .yarn .tox";
  for (size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    if (is_one_of(path.substr(0, slash), folders)) return true;
    path.remove_prefix(slash + 1);
  }
  return is_one_of(path, folders);
}

}  // namespace carry
