#include "carry/git/checkout.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"

namespace carry::git {
namespace {

// Where a file such as `.git` or `commondir` points, from the folder that it lies in.
std::optional<std::string> pointed_to(const std::string& folder, std::string_view name,
                                      std::string_view label) {
  constexpr size_t longest_pointer = 8192;
  const auto text = os::read_file(join_path(folder, name), longest_pointer);
  if (!text || !text->starts_with(label)) return std::nullopt;
  const std::string path(trim(std::string_view(*text).substr(label.size())));
  return os::real_path(path.starts_with('/') ? path : join_path(folder, path));
}

std::optional<Checkout> checkout_with(const std::string& root, const std::string& git_dir) {
  if (os::inspect(join_path(git_dir, "HEAD")).type == os::FileType::none) return std::nullopt;
  return Checkout{.root = root, .common_dir = pointed_to(git_dir, "commondir", "").value_or(git_dir)};
}

}  // namespace

std::optional<Checkout> find_checkout(const std::string& folder) {
  const std::string start = os::real_path(folder).value_or("");
  for (std::string root = start; root.size() > 1; root = folder_of(root)) {
    const auto named = pointed_to(root, ".git", "gitdir:");
    if (auto checkout = checkout_with(root, named.value_or(join_path(root, ".git")))) return checkout;
  }
  const auto git_dir = os::environment("GIT_DIR");
  if (!git_dir) return std::nullopt;
  return checkout_with(os::environment("GIT_WORK_TREE").value_or(start), *git_dir);
}

}  // namespace carry::git
