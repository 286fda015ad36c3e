#include "app/hook/init/editor.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"

namespace carry::hook {
namespace {

constexpr size_t edited_file_limit = size_t{8} << 20U;

bool is_present(const std::string& path) {
  return os::inspect(path).type != os::FileType::none;
}

// A receipt applies only while the rest of its file is as it was.
std::string receipt_heading(std::string_view stripped) {
  return fmt::format("{:016x}\n", stable_hash(stripped));
}

}  // namespace

std::string text_of_file(const std::string& path) {
  return os::read_file(path, edited_file_limit).value_or("");
}

Editor::Editor(const git::Repository& repository, bool dry_run, InitReport& report)
    : root_(repository.root()),
      receipts_(join_path(repository.common_dir(), "carry/init")),
      dry_run_(dry_run),
      report_(&report) {}

std::string Editor::shown(std::string_view path) const {
  return std::string(path != root_ && is_within(path, root_) ? path.substr(root_.size() + 1) : path);
}

Step::Type Editor::record(Step::Type type, const std::string& path, std::string detail) {
  report_->steps.push_back({.type = type, .path = shown(path), .detail = std::move(detail)});
  return type;
}

void Editor::leave_to_user(std::string task) {
  if (std::ranges::count(report_->to_do, task) == 0) report_->to_do.push_back(std::move(task));
}

Step::Type Editor::add(const std::string& path, const Splice& splice, const std::string& what) {
  const bool existed = is_present(path);
  const Result<std::string> before = existed ? os::read_file(path, edited_file_limit) : std::string();
  const Result<std::string> after = before.and_then(splice.add);
  if (!after) return record(Step::Type::failed, path, after.error().message + "; it was left as it is");
  if (*after == *before) return record(Step::Type::unchanged, path, what);
  if (!dry_run_) {
    const auto prepared =
        existed ? keep_original(path, *before, splice.strip(*after).value_or("")) : note_new_folders(path);
    const auto written = prepared ? os::write_file(path, *after) : prepared;
    if (!written) return record(Step::Type::failed, path, written.error().message);
  }
  return record(existed ? Step::Type::changed : Step::Type::created, path, what);
}

Step::Type Editor::strip(const std::string& path, const Splice& splice, const std::string& what) {
  const std::string before = text_of_file(path);
  if (!contains(before, "carry hook ")) return Step::Type::unchanged;
  const Result<std::string> after = splice.strip(before);
  if (!after) return record(Step::Type::failed, path, after.error().message + "; it was left as it is");
  if (contains(*after, "carry hook ")) {
    leave_to_user(
        fmt::format("{} has a call of `carry hook` that was not written by `carry init`.", shown(path)));
  }
  if (*after == before) return Step::Type::unchanged;
  const auto original = original_of(path, *after);
  const bool goes = !original && after->empty() && !os::link_text(path);
  if (!dry_run_) {
    const auto done = goes ? os::remove_entry(path) : os::write_file(path, original.value_or(*after));
    if (!done) return record(Step::Type::failed, path, done.error().message);
    static_cast<void>(os::remove_entry(receipt_path(path)));
    remove_new_folders(path);
  }
  return record(goes ? Step::Type::removed : Step::Type::changed, path, goes ? what : "took out " + what);
}

std::string Editor::receipt_path(std::string_view path) const {
  return fmt::format("{}/{:016x}", receipts_, stable_hash(shown(path)));
}

// A folder's receipt is empty, and says that it was not there before.
Result<> Editor::note_new_folders(const std::string& path) const {
  static_cast<void>(os::remove_entry(receipt_path(path)));
  for (std::string folder(folder_of(path)); !folder.empty() && !is_present(folder);
       folder = folder_of(folder)) {
    if (auto noted = os::write_file(receipt_path(folder), ""); !noted) return noted;
  }
  return {};
}

void Editor::remove_new_folders(const std::string& path) const {
  for (std::string folder(folder_of(path)); is_present(receipt_path(folder)); folder = folder_of(folder)) {
    if (!os::remove_entry(folder)) break;
    static_cast<void>(os::remove_entry(receipt_path(folder)));
  }
  for (const std::string& folder : {receipts_, std::string(folder_of(receipts_))}) {
    static_cast<void>(os::remove_entry(folder));
  }
}

Result<> Editor::keep_original(const std::string& path, std::string_view original,
                               std::string_view stripped) const {
  // A file that has some of carry's part already is no original.
  if (contains(original, "carry hook ") || (original == stripped && !original.empty())) return {};
  return os::write_copy(receipt_path(path), receipt_heading(stripped) + std::string(original));
}

std::optional<std::string> Editor::original_of(const std::string& path, std::string_view stripped) const {
  const std::string receipt = text_of_file(receipt_path(path));
  const std::string heading = receipt_heading(stripped);
  return receipt.starts_with(heading) ? std::optional(receipt.substr(heading.size())) : std::nullopt;
}

}  // namespace carry::hook
