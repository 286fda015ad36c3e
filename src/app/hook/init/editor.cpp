#include "app/hook/init/editor.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"

namespace carry::hook {
namespace {

bool is_present(const std::string& path) {
  return os::inspect(path).type != os::FileType::none;
}

// A receipt applies only while the rest of its file is as it was.
std::string receipt_heading(std::string_view stripped) {
  return fmt::format("{:016x}\n", stable_hash(stripped));
}

std::optional<std::string> original_in(const std::string& receipt, std::string_view stripped) {
  const std::string heading = receipt_heading(stripped);
  return receipt.starts_with(heading) ? std::optional(receipt.substr(heading.size())) : std::nullopt;
}

}  // namespace

bool has_hook_call(std::string_view text) {
  return contains(text, "carry hook ");
}

std::string text_of_file(const std::string& path) {
  return os::read_file(path, edited_file_limit).value_or("");
}

Editor::Editor(git::Repository& repository, bool dry_run, InitReport& report)
    : repository_(&repository),
      receipts_(join_path(repository.common_dir(), "carry/init")),
      dry_run_(dry_run),
      report_(&report) {
  if (!dry_run && is_present(receipts_)) static_cast<void>(os::restrict_to_owner(receipts_));
}

std::string Editor::shown(std::string_view path) const {
  return std::string(path != root() && is_within(path, root()) ? path.substr(root().size() + 1) : path);
}

Result<std::vector<std::string>> Editor::ignored_in(const std::string& folder) const {
  std::vector<std::string> paths;
  if (!is_within(folder, root()) || is_within(folder, repository_->common_dir())) return paths;
  for (const auto& entry : os::list_folder(folder)) paths.push_back(shown(join_path(folder, entry.name)));
  auto ignored = git::covered_by_ignore_rules(*repository_, paths);
  if (ignored)
    std::erase_if(*ignored, [&](const std::string& path) { return git::is_tracked(*repository_, path); });
  return ignored;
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
    if (!existed) static_cast<void>(os::remove_entry(receipt_path(path, splice.name)));
    const auto prepared = existed ? keep_original(path, splice, *before, *after) : note_new_folders(path);
    const auto written = prepared ? os::write_file(path, *after) : prepared;
    if (!written) return record(Step::Type::failed, path, written.error().message);
  }
  return record(existed ? Step::Type::changed : Step::Type::created, path, what);
}

Step::Type Editor::strip(const std::string& path, const Splice& splice, const std::string& what) {
  const std::string before = text_of_file(path);
  if (!splice.is_in(before)) return Step::Type::unchanged;
  const Result<std::string> after = splice.strip(before);
  if (!after) return record(Step::Type::failed, path, after.error().message + "; it was left as it is");
  if (splice.is_in(*after))
    leave_to_user(fmt::format("{} has a call of carry that was not written by `carry init`.", shown(path)));
  if (*after == before) return Step::Type::unchanged;
  const std::string receipt = receipt_path(path, splice.name);
  const auto original = original_in(text_of_file(receipt), *after);
  const bool goes = !original && after->empty() && !os::link_text(path);
  if (!dry_run_) {
    const auto done = goes ? os::remove_entry(path) : os::write_file(path, original.value_or(*after));
    if (!done) return record(Step::Type::failed, path, done.error().message);
    static_cast<void>(os::remove_entry(receipt));
    remove_new_folders(path);
  }
  return record(goes ? Step::Type::removed : Step::Type::changed, path, goes ? what : "took out " + what);
}

std::string Editor::receipt_path(std::string_view path, std::string_view part) const {
  return fmt::format("{}/{:016x}{}", receipts_, stable_hash(shown(path)), part);
}

// Settings may hold credentials, and a folder above them may be all that keeps others out.
Result<> Editor::write_receipt(const std::string& receipt, std::string_view text) const {
  return os::make_folders(receipts_).and_then([&] { return os::restrict_to_owner(receipts_); }).and_then([&] {
    return os::write_copy(receipt, text);
  });
}

// A folder's receipt is empty, and says that it was not there before.
Result<> Editor::note_new_folders(const std::string& path) const {
  for (std::string folder(folder_of(path)); !folder.empty() && !is_present(folder);
       folder = folder_of(folder)) {
    if (auto noted = write_receipt(receipt_path(folder), ""); !noted) return noted;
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

Result<> Editor::keep_original(const std::string& path, const Splice& splice, std::string_view original,
                               std::string_view edited) const {
  // A file that has some of carry's part already is no original.
  if (splice.is_in(original)) return {};
  const std::string stripped = splice.strip(edited).value_or("");
  if (original == stripped && !original.empty()) return {};
  return write_receipt(receipt_path(path, splice.name), receipt_heading(stripped) + std::string(original));
}

}  // namespace carry::hook
