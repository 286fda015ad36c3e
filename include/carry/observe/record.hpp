#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/data_ref.hpp"

namespace carry::observe {

inline constexpr std::string_view record_refs = "refs/carry-record/";

/// What readers answered and what was observed, as files in commits below `record_refs`.
///
/// Each clone writes only to refs named after itself, so clones never compete for a ref, and reading
/// takes a file from every ref that has it. A file is found by its path alone, however old the record is.
class Record {
 public:
  enum class Part {
    shared,  ///< What the documented push sends: answers about committed words.
    local,   ///< Observations and all other answers.
  };

  explicit Record(git::Repository& repository) : repository_(&repository) {}

  git::Repository& repository() const { return *repository_; }
  bool is_empty() { return refs().empty(); }

  /// The file's text in each of a part's refs that has it. The shared part includes what was fetched.
  std::vector<const std::string*> read(Part part, std::string_view path);

  /// Adds or replaces the files that `compose` gives, all or none of them. It is called when it is this
  /// writer's turn, and again if another came in between, so what it reads from the record is current.
  Result<> write(Part part, std::string_view message, const std::function<git::DataFiles()>& compose);

 private:
  const std::vector<git::Ref>& refs();
  git::Ref ref_named(std::string name);

  git::Repository* repository_;
  std::optional<std::vector<git::Ref>> refs_;
};

}  // namespace carry::observe
