#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "carry/base/deadline.hpp"
#include "carry/git/snapshot.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/table.hpp"
#include "carry/read/note.hpp"

namespace carry::project {

enum class What {
  files,
  folders,
  entries,  ///< Files and folders.
  lines,
  bytes,
  tests,
  test_files,
  test_sources,  ///< With their helpers.
  functions,
  types,
  messages,  ///< The files in an inbox, which need not exist.
  boxes,
  open_boxes,
  ticked_boxes,
  items,
  sections,
  // Of a table, and from `distinct` on, of one of its columns:
  rows,
  columns,
  blank_cells,
  distinct,
  sum,
  mean,
  median,
  highest,
  lowest,
};

constexpr bool is_statistic(What what) {
  return what >= What::sum;
}

constexpr bool is_about_tests(What what) {
  return what == What::tests || what == What::test_files || what == What::test_sources;
}

/// One way to count something, to be applied then and now.
struct Measure {
  What what = What::files;
  std::string target;  ///< A file, folder or glob, from the root.
  int rank = 0;        ///< Of the measures that give a note's number, those of the lowest rank are believed.

  std::string extensions;              ///< Only files with one of these, separated by spaces.
  std::string part;                    ///< Only files with this word in their folder's path.
  bool is_deep = true;                 ///< With subfolders, or nested items.
  bool skips_filler = false;           ///< Without blank lines, or files such as README and .gitkeep.
  bool parses = true;                  ///< Tests are found in the syntax tree, where there is a grammar.
  std::optional<std::string> pattern;  ///< Only lines that match.
  std::string owner;                   ///< Only the tests or functions of this class.
  std::string table;                   ///< Which list of a JSON object; empty for the longest.
  std::string column;
  Where where;
  bool is_inverted = false;  ///< The files that `part` leaves out.
  int offset = 0;            ///< Added to the result: a header counted as a row, a last empty line.
  /// The note's words do not all point to it, so its giving their number may be chance.
  bool is_guess = false;
};

/// Takes measures, and reads each file's content once. It must not outlive the snapshots that it is given.
class Measurer {
 public:
  explicit Measurer(Deadline deadline) : deadline_(deadline) {}

  /// Fails, with words for the user, if the target is absent or cannot be read that way.
  Result<double> take(const Measure& measure, git::Snapshot& files);
  const Result<std::vector<Table>>& tables_of(const std::string& path, git::Snapshot& files);

 private:
  /// Snapshots keep the bytes that they have read, so their address stands for them.
  template <typename Value>
  using ByContent = std::unordered_map<const std::string*, Result<Value>>;

  const std::vector<std::string>& paths_for(const Measure& measure, git::Snapshot& files);
  Result<size_t> count_blocks(const Measure& measure, const std::string& path, const std::string& bytes);
  Result<double> take_from_table(const Measure& measure, const std::string& path, git::Snapshot& files);
  Result<size_t> count_tests(const Measure& measure, const std::string& path, git::Snapshot& files);
  Result<size_t> count_in_file(const Measure& measure, const std::string& path, git::Snapshot& files);

  Deadline deadline_;
  Outlines outlines_;
  std::map<std::pair<const git::Snapshot*, std::string>, std::vector<std::string>> paths_;
  ByContent<std::vector<Table>> tables_;
  ByContent<read::Note> documents_;
  std::unordered_map<git::Oid, size_t> scanned_tests_;
};

/// "4 rows where result is fail".
std::string in_words(const Measure& measure, double amount);
/// "data/audit.csv", "the repository".
std::string place_of(const Measure& measure);
/// The file, or the folder that holds all that the measure looks at.
std::string root_of(const Measure& measure);

/// The files that a measure looks at.
std::vector<std::string> files_of(const Measure& measure, git::Snapshot& files);

/// Why a pattern is not valid RE2; nothing if it is.
std::optional<std::string> fault_of_pattern(const std::string& pattern);

}  // namespace carry::project
