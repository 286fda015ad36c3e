#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"
#include "carry/base/span.hpp"

namespace carry::read {

enum class Status { active, blocked, done };

struct DeclaredCount {
  std::string name;
  Span span;        ///< Its name.
  Span value_span;  ///< Its value's digits.
  double value = 0;
  std::string measure;  ///< "rows", "lines", "files" or "tests".
  std::string target;   ///< A path or glob.
  std::map<std::string, std::string> where;
  std::optional<std::string> match;
  size_t where_line = 0;  ///< For diagnostics; from 1.
  size_t match_line = 0;
};

struct DeclaredConclusion {
  Span span;  ///< What it says, as far as its first line goes.
  std::string says;
  std::string condition;
  size_t condition_line = 0;  ///< For diagnostics; from 1.
};

struct FrontMatter {
  Span span;  ///< With both fences and the last line end; empty if there is none.
  std::optional<Status> status;
  std::optional<std::string> commit;  ///< `carry.commit`, else a top-level `git_commit`.
  std::vector<std::string> load;
  std::vector<DeclaredCount> counts;
  std::vector<DeclaredConclusion> conclusions;
  std::vector<Span> prose;              ///< The lines of other tools' keys, which are read as prose.
  std::vector<Diagnostic> diagnostics;  ///< With empty paths.
};

/// Reads the front matter at the start of decoded text. Faults become diagnostics.
FrontMatter read_front_matter(std::string_view text);

}  // namespace carry::read
