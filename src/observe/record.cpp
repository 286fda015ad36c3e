#include "carry/observe/record.hpp"

#include <algorithm>
#include <random>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/lock.hpp"

namespace carry::observe {
namespace {

/// The format's version is the top folder, so that a later format can stand beside this one.
constexpr std::string_view version_folder = "v1";
constexpr auto longest_wait_for_turn = std::chrono::seconds(60);
constexpr int most_write_attempts = 20;

std::string refs_of(Record::Part part) {
  return fmt::format("{}{}/", record_refs, part == Record::Part::local ? "local" : "answers");
}

std::string own_file(const git::Repository& repository, std::string_view name) {
  return fmt::format("{}/carry/{}", repository.common_dir(), name);
}

// The random part tells apart clones at the same path; the path tells a copied clone from its original.
Result<std::string> clone_name(const git::Repository& repository) {
  constexpr size_t longest_seed = 256;
  const std::string file = own_file(repository, "record-seed");
  std::string seed = os::read_file(file, longest_seed).value_or("");
  if (seed.empty()) {
    std::random_device random;
    seed = fmt::format("{:08x}{:08x}\n", random(), random());
    if (auto written = os::write_file(file, seed); !written) return fail(written.error());
  }
  return fmt::format("{:016x}", stable_hash(seed + repository.common_dir()));
}

}  // namespace

const std::vector<git::Ref>& Record::refs() {
  if (!refs_) refs_ = git::data_refs(*repository_, std::string(record_refs));
  return *refs_;
}

git::Ref Record::ref_named(std::string name) {
  const auto found = std::ranges::find(refs(), name, &git::Ref::name);
  return found != refs().end() ? *found : git::Ref{std::move(name)};
}

std::vector<const std::string*> Record::read(Part part, std::string_view path) {
  std::vector<const std::string*> texts;
  const std::string local = refs_of(Part::local);
  const std::string versioned = join_path(version_folder, path);
  for (const git::Ref& ref : refs()) {
    if (ref.name.starts_with(local) != (part == Part::local)) continue;
    if (const std::string* const text = git::data_file(*repository_, ref.target, versioned))
      texts.push_back(text);
  }
  return texts;
}

Result<> Record::write(Part part, std::string_view message, const std::function<git::DataFiles()>& compose) {
  const std::string lock_file = own_file(*repository_, "record.lock");
  const auto turn = os::Lock::await(lock_file, Deadline(longest_wait_for_turn));
  if (!turn) {
    const bool is_sandboxed = contains(turn.error().message, "Read-only file system");
    return fail("cannot write the record: {}{}", turn.error().message,
                is_sandboxed ? "; in a sandbox, answer through `carry mcp` (see `carry init --mcp`)" : "");
  }
  if (!*turn) return fail("cannot write the record: another carry has not let go of {}", lock_file);
  const auto clone = clone_name(*repository_);
  if (!clone) return fail("cannot write the record: {}", clone.error().message);

  // A git that was killed may have left its lock on a ref. No lock is ever deleted: a spare ref is used.
  int spare = 0;
  for (int attempt = 1;; ++attempt) {
    refs_.reset();
    const git::Ref ref = ref_named(refs_of(part) + *clone + (spare > 0 ? fmt::format("-{}", spare) : ""));
    const auto is_locked = [&] {
      return os::inspect(join_path(repository_->common_dir(), ref.name + ".lock")).type != os::FileType::none;
    };
    if (is_locked()) {
      ++spare;
      continue;
    }
    git::DataFiles files;
    for (auto& [path, text] : compose()) files[join_path(version_folder, path)] = std::move(text);
    const auto written = files.empty() ? Result<>{} : git::append_data(*repository_, ref, files, message);
    refs_.reset();
    if (written) return {};
    // The git of a writer that was killed during its turn may still be at work.
    const bool lost_race =
        ref_named(ref.name).target != ref.target || contains(written.error().message, "cannot lock ref");
    if (!lost_race || attempt >= most_write_attempts)
      return fail("cannot write the record: {}", written.error().message);
  }
}

}  // namespace carry::observe
