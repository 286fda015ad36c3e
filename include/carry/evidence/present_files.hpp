#pragma once

#include <deque>
#include <string>
#include <vector>

#include "carry/evidence/search.hpp"
#include "carry/evidence/sources.hpp"

namespace carry::evidence {

struct PresentFile {
  std::string path;
  double score = 0;
  std::vector<MatchedLine> lines;  ///< Best first; none if only the file's name matches.
};

/// Searches the files as they are now. This finds what no change shows: a statement that was never true.
class PresentFiles {
 public:
  /// It reads the files that are `named` and then those whose names fit the queries, then any, as far as a
  /// budget goes.
  PresentFiles(const Sources& sources, const std::vector<Query>& queries,
               const std::vector<std::string>& named);

  /// The best few, best first. A file that the statement names counts for more.
  std::vector<PresentFile> find(const Query& query, const std::vector<std::string>& named) const;

 private:
  std::vector<std::string> paths_;  // by source
  std::deque<Document> documents_;
  Search search_;
};

}  // namespace carry::evidence
