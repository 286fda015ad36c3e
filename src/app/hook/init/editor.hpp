#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/app/hook/init.hpp"

namespace carry::hook {

inline constexpr size_t edited_file_limit = size_t{8} << 20U;

/// Whether a text calls `carry hook`.
bool has_hook_call(std::string_view text);

/// How carry's part gets into one sort of file, and out again.
struct Splice {
  /// Gives the text back as it is if the part is there already. A new file's text is empty.
  std::function<Result<std::string>(std::string_view)> add;
  /// Gives an empty text if nothing of the user's is left.
  std::function<Result<std::string>(std::string_view)> strip;
  /// Whether a text has such a part, whoever wrote it. Only such a text is stripped.
  std::function<bool(std::string_view)> is_in = has_hook_call;
  std::string_view name;  ///< Tells this part from the hooks, which may stand in the same file.
};

/// Changes the user's files and reports each change. Where stripping a file would not give its bytes back
/// (it held an empty list, say, or had no last line end), the original is kept in the git directory,
/// where only its owner can read it.
class Editor {
 public:
  Editor(git::Repository& repository, bool dry_run, InitReport& report);

  const std::string& root() const { return repository_->root(); }
  bool is_dry_run() const { return dry_run_; }
  /// From the root, if it lies below it.
  std::string shown(std::string_view path) const;

  /// The entries of a folder that `git add -A` would pass over, from the root.
  Result<std::vector<std::string>> ignored_in(const std::string& folder) const;

  // Paths are absolute. `what` names carry's part in the report.
  Step::Type add(const std::string& path, const Splice& splice, const std::string& what);
  Step::Type strip(const std::string& path, const Splice& splice, const std::string& what);

  Step::Type record(Step::Type type, const std::string& path, std::string detail);
  void leave_to_user(std::string task);

 private:
  std::string receipt_path(std::string_view path, std::string_view part = {}) const;
  Result<> write_receipt(const std::string& receipt, std::string_view text) const;
  Result<> note_new_folders(const std::string& path) const;
  void remove_new_folders(const std::string& path) const;
  Result<> keep_original(const std::string& path, const Splice& splice, std::string_view original,
                         std::string_view edited) const;

  git::Repository* repository_;
  std::string receipts_;
  bool dry_run_;
  InitReport* report_;
};

/// A hook's or a settings file's bytes; empty if it is absent or cannot be read.
std::string text_of_file(const std::string& path);

}  // namespace carry::hook
