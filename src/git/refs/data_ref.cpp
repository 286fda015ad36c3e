#include "carry/git/data_ref.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/file.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

bool may_have_refs_below(const Repository& repository, const std::string& folder) {
  const auto type_of = [&](std::string_view name) {
    return os::inspect(join_path(repository.common_dir(), name)).type;
  };
  if (type_of(folder) != os::FileType::none || type_of("reftable") != os::FileType::none) return true;
  if (type_of("packed-refs") == os::FileType::none) return false;
  const auto packed = os::read_file(join_path(repository.common_dir(), "packed-refs"), largest_blob);
  return !packed || contains(*packed, " " + folder);
}

std::string import_stream(const Ref& ref, const DataFiles& files, std::string_view message) {
  // With `done` promised, git refuses a stream that was cut short.
  std::string stream = fmt::format("feature done\ncommit {}\ncommitter carry <> {} +0000\ndata {}\n{}\n",
                                   ref.name, os::now(), message.size(), message);
  if (ref.target) stream += fmt::format("from {}\n", ref.target.hex());
  for (const auto& [path, bytes] : files)
    stream += fmt::format("M 100644 inline {}\ndata {}\n{}\n", path, bytes.size(), bytes);
  return stream + "done\n";
}

}  // namespace

std::vector<Ref> data_refs(Repository& repository, const std::string& folder) {
  if (!may_have_refs_below(repository, folder)) return {};
  auto refs = repository.state().supplier->refs(folder);
  std::ranges::sort(refs, {}, &Ref::name);
  return refs;
}

const std::string* data_file(Repository& repository, const Oid& commit, std::string_view path) {
  Store& store = repository.state().store;
  const Commit* const found = store.commit(commit);
  const TreeEntry entry = found != nullptr ? store.entry_at(*found, path) : TreeEntry{};
  return entry.type == EntryType::file ? store.blob(entry.id) : nullptr;
}

Result<> append_data(Repository& repository, const Ref& ref, const DataFiles& files,
                     std::string_view message) {
  // Without --force, fast-import moves a ref only forward, and only from the value that it checked.
  os::Command command = program(repository, {"fast-import", "--quiet"});
  command.input = import_stream(ref, files, message);
  command.environment["LANGUAGE"] = "en";
  return output_of(command).map([](const std::string&) {});
}

}  // namespace carry::git
