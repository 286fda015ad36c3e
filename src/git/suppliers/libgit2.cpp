// Everything that calls libgit2.
#include <git2.h>
#include <git2/odb_backend.h>

#include <array>

#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "git/loose.hpp"
#include "git/objects.hpp"
#include "git/supplier.hpp"

// libgit2 1.5 leaks a little each time that it matches a pattern against the configuration.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer asks by this name
extern "C" const char* __lsan_default_suppressions() {
  return "leak:pcre2\n";
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_options() {
  return "print_suppressions=0";
}

namespace carry::git {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void start_libgit2() {
  [[maybe_unused]] static const bool started = [] {
    git_libgit2_init();
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);  // parsed objects are cached above
    // None of these changes how refs or objects are stored.
    std::array extensions = {"relativeworktrees", "worktreeconfig", "partialclone", "preciousobjects"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
    return true;
  }();
}

constexpr size_t sha1_size = 20;

Oid from_library(const git_oid& id) {
  return raw_oid(reinterpret_cast<const char*>(id.id), sha1_size);
}

Object::Type type_from_library(git_object_t type) {
  switch (type) {
    case GIT_OBJECT_COMMIT:
      return Object::Type::commit;
    case GIT_OBJECT_TREE:
      return Object::Type::tree;
    case GIT_OBJECT_BLOB:
      return Object::Type::blob;
    case GIT_OBJECT_TAG:
      return Object::Type::tag;
    default:
      return Object::Type::missing;
  }
}

Owned<git_odb> open_packs(const std::vector<std::string>& folders) {
  git_odb* packs = nullptr;
  if (git_odb_new(&packs) != 0) return {nullptr, git_odb_free};
  for (const std::string& folder : folders) {
    git_odb_backend* backend = nullptr;
    if (git_odb_backend_pack(&backend, folder.c_str()) == 0) git_odb_add_backend(packs, backend, 1);
  }
  return {packs, git_odb_free};
}

class LibrarySupplier final : public Supplier {
 public:
  LibrarySupplier(Owned<git_repository> repository, std::vector<std::string> folders)
      : repository_(std::move(repository)), folders_(std::move(folders)), packs_(open_packs(folders_)) {}

  std::unique_ptr<Supplier> independent_copy() override {
    if ((git_libgit2_features() & GIT_FEATURE_THREADS) == 0) return nullptr;
    return std::make_unique<LibrarySupplier>(Owned<git_repository>(nullptr, git_repository_free), folders_);
  }

  Object read(const Oid& id, Object::Type expected) override {
    if (id.size != sha1_size || !packs_) return {};
    git_oid name{};
    git_oid_fromraw(&name, id.bytes.data());
    if (git_odb_exists_ext(packs_.get(), &name, GIT_ODB_LOOKUP_NO_REFRESH) == 0) {
      for (const std::string& folder : folders_) {
        if (auto object = read_loose_object(folder, id)) return std::move(*object);
      }
    }
    if (expected == Object::Type::blob) {
      size_t size = 0;
      git_object_t type = GIT_OBJECT_INVALID;
      if (git_odb_read_header(&size, &type, packs_.get(), &name) != 0) return {};
      if (size > largest_blob) return {.type = Object::Type::too_large};
    }
    git_odb_object* found = nullptr;
    if (git_odb_read(&found, packs_.get(), &name) != 0) return {};
    const Owned<git_odb_object> object(found, git_odb_object_free);
    return {type_from_library(git_odb_object_type(found)),
            std::string(static_cast<const char*>(git_odb_object_data(found)), git_odb_object_size(found))};
  }

  std::optional<Oid> expand(const std::string& prefix) override {
    git_oid start{};
    git_oid whole{};
    if (prefix.size() > 2 * sha1_size || git_oid_fromstrn(&start, prefix.data(), prefix.size()) != 0)
      return {};
    git_odb* database = nullptr;
    if (git_repository_odb(&database, repository_.get()) != 0) return std::nullopt;
    const Owned<git_odb> objects(database, git_odb_free);
    const int status = git_odb_exists_prefix(&whole, database, &start, prefix.size());
    if (status == 0) return from_library(whole);
    if (status != GIT_EAMBIGUOUS) return std::nullopt;
    std::optional<Oid> only;
    for (const char digit : std::string_view("0123456789abcdef")) {
      const auto longer = expand(prefix + digit);
      if (!longer || read(*longer, Object::Type::blob).type != Object::Type::commit) continue;
      if (only) return std::nullopt;
      only = longer;
    }
    return only;
  }

  std::optional<Oid> target(const std::string& ref) override {
    git_oid id{};
    if (git_reference_name_to_id(&id, repository_.get(), ref.c_str()) != 0) return std::nullopt;
    return from_library(id);
  }

  std::optional<std::string> symbolic_target(const std::string& ref) override {
    git_reference* found = nullptr;
    if (git_reference_lookup(&found, repository_.get(), ref.c_str()) != 0) return std::nullopt;
    const Owned<git_reference> reference(found, git_reference_free);
    const char* const name = git_reference_symbolic_target(found);
    return name != nullptr ? std::optional<std::string>(name) : std::nullopt;
  }

  std::vector<Ref> refs(const std::string& prefix) override {
    git_reference_iterator* opened = nullptr;
    if (git_reference_iterator_glob_new(&opened, repository_.get(), (prefix + "*").c_str()) != 0) return {};
    const Owned<git_reference_iterator> iterator(opened, git_reference_iterator_free);
    std::vector<Ref> all;
    for (git_reference* found = nullptr; git_reference_next(&found, opened) == 0;) {
      const Owned<git_reference> reference(found, git_reference_free);
      const std::string name = git_reference_name(found);
      const git_oid* const direct = git_reference_target(found);
      if (const auto id = direct != nullptr ? from_library(*direct) : target(name))
        all.push_back({name, *id});
    }
    return all;
  }

  std::optional<std::string> upstream(const std::string& branch) override {
    git_buf name{};
    if (git_branch_upstream_name(&name, repository_.get(), ("refs/heads/" + branch).c_str()) != 0) return {};
    const Owned<git_buf> buffer(&name, git_buf_dispose);
    return std::string(name.ptr, name.size);
  }

  bool is_ignored(const std::string& path) override {
    int ignored = 0;
    return git_ignore_path_is_ignored(&ignored, repository_.get(), path.c_str()) == 0 && ignored != 0;
  }

 private:
  Owned<git_repository> repository_;
  std::vector<std::string> folders_;
  Owned<git_odb> packs_;
};

std::string real_folder(const char* path) {
  return path != nullptr ? os::real_path(path).value_or("") : "";
}

}  // namespace

std::optional<Opened> open_with_libgit2(const std::string& folder) {
  start_libgit2();
  const std::string ceilings = os::environment("GIT_CEILING_DIRECTORIES").value_or("");
  git_repository* found = nullptr;
  if (git_repository_open_ext(&found, folder.c_str(), 0, ceilings.c_str()) != 0) return std::nullopt;
  Owned<git_repository> repository(found, git_repository_free);

  Opened opened{.location = {.root = real_folder(git_repository_workdir(found)),
                             .git_dir = real_folder(git_repository_path(found)),
                             .common_dir = real_folder(git_repository_commondir(found))}};
  if (opened.location.root.empty() && git_repository_is_bare(found) == 0) return std::nullopt;
  opened.supplier =
      std::make_unique<LibrarySupplier>(std::move(repository), object_folders(opened.location.common_dir));
  return opened;
}

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after, bool ignore_whitespace) {
  if (before == after) return {};
  start_libgit2();
  git_diff_options options{};
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.context_lines = 0;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  if (ignore_whitespace) options.flags |= GIT_DIFF_IGNORE_WHITESPACE;
  const auto collect = [](const git_diff_delta*, const git_diff_hunk* hunk, void* hunks) {
    // For an empty side, a patch gives the line before.
    const auto start = [](int line, int count) { return static_cast<size_t>(line) + (count == 0 ? 1 : 0); };
    static_cast<std::vector<Hunk>*>(hunks)->push_back(
        {start(hunk->old_start, hunk->old_lines), static_cast<size_t>(hunk->old_lines),
         start(hunk->new_start, hunk->new_lines), static_cast<size_t>(hunk->new_lines)});
    return 0;
  };
  std::vector<Hunk> hunks;
  git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr, &options,
                   nullptr, nullptr, collect, nullptr, &hunks);
  return hunks;
}

std::string unified_diff(std::string_view before, std::string_view after, uint32_t context_lines) {
  start_libgit2();
  git_diff_options options{};
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.context_lines = context_lines;
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  git_patch* made = nullptr;
  if (git_patch_from_buffers(&made, before.data(), before.size(), nullptr, after.data(), after.size(),
                             nullptr, &options) != 0)
    return {};
  const Owned<git_patch> patch(made, git_patch_free);
  git_buf printed{};
  const Owned<git_buf> owner(&printed, git_buf_dispose);
  git_patch_to_buf(&printed, patch.get());
  const std::string_view text(printed.ptr, printed.size);
  const size_t first_hunk = text.find("\n@@ ");
  return std::string(first_hunk == std::string_view::npos ? "" : text.substr(first_hunk + 1));
}

}  // namespace carry::git
