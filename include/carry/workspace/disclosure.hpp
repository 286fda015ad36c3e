#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::workspace {

/// The gate that a file's text passes before it is copied into a report, a briefing, a prompt or a note.
/// It holds back credentials, and string values that exist only in an uncommitted change, because that is
/// where people type their secrets. Numbers, names and paths pass.
///
/// Text from a commit needs only `without_credentials`, which `git::Commit`'s message has already passed.
class Disclosure {
 public:
  /// What stands in place of a value that is held back.
  static constexpr std::string_view withheld = "[withheld]";

  Disclosure(git::Repository& repository, git::Snapshot& now) : repository_(&repository), now_(&now) {}

  /// `text`, which quotes the file `path` as it is now, without what must be held back. A value that
  /// `known` holds (the note, say) is no news to the reader, and stays unless it is a credential.
  std::string shown(std::string_view text, std::string_view path, std::string_view known = {});

  /// Whether a single value, read from `path` or from some uncommitted file, may be copied.
  bool may_copy(std::string_view value, std::string_view path, std::string_view known = {});

 private:
  const std::vector<std::string>& uncommitted_values(std::string_view path);
  bool is_uncommitted_in(std::string_view path, std::string_view value);
  bool is_credential_in(std::string_view path, std::string_view value);

  git::Repository* repository_;
  git::Snapshot* now_;
  std::map<std::string, std::vector<std::string>, std::less<>> uncommitted_values_;  // by path
};

}  // namespace carry::workspace
