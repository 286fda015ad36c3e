#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carry/evidence/work_id.hpp"
#include "carry/git/types.hpp"
#include "carry/text/terms.hpp"

namespace carry::evidence {

/// What a changed line of another note says of some work.
struct WorkReport {
  enum class Says {
    ticked,    ///< It was open there, and is now done.
    marked,    ///< A new line with a tick or a sign.
    reported,  ///< A new line that tells of it as done.
    answered,  ///< A decision or an approval.
    open,
  };
  Says says = Says::reported;
  std::string path;
  std::string line;  ///< Its first line, by which to find the commit that wrote it.
  std::string words;
  Terms term_set;
  std::vector<WorkId> ids;  ///< Near its start.
};

bool is_record_of_decisions(std::string_view path);

/// What a note's changed lines say now, and what they said before.
struct ChangedReports {
  std::vector<WorkReport> now;
  std::vector<WorkReport> before;
};

/// Kept for a whole run, in which each role's carry is compared with all the others. The key is the path and
/// its earlier blob, so that no two readings that run at once share an entry.
using KnownReports = std::map<std::pair<std::string, git::Oid>, std::optional<ChangedReports>>;

/// From the bytes of a note then and now. It may run on any thread, and so leaves the terms out.
ChangedReports read_changed_reports(const std::string& path, std::string_view before, std::string_view after);
/// The reports that say something new, with their terms.
std::vector<WorkReport> new_reports(ChangedReports changed, Vocabulary& vocabulary);

}  // namespace carry::evidence
