#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "carry/check/ask.hpp"

namespace carry::report {

/// Quoted text as part of one line of a prompt. It has no control code, and cannot be read as JSON.
std::string as_data(std::string_view text, size_t most_bytes);

/// The part of a prompt that holds the evidence, each line once, with a priority by which it can be cut.
class PromptEvidence {
 public:
  PromptEvidence(const check::Asking& asking, std::span<const check::Question> questions);

  size_t line_count() const { return lines_.size(); }
  /// With only the `count` lines that are needed most.
  std::string text(size_t count) const;
  /// What a question is referred to, of all that `text(count)` shows.
  std::vector<std::string> references(const check::Question& question, size_t count,
                                      double least_score) const;

 private:
  enum class Part { title, message, files, file_title, file_line };
  /// Where a line stands: its group (a commit, what is not committed, or the present files), then within it.
  using Place = std::tuple<size_t, std::string, Part, size_t>;
  struct Line {
    std::string text;
    double priority = 0;
    size_t rank = 0;
  };

  void offer(Place place, std::string text, double priority);
  void offer_outline(size_t group, const check::CommitOutline& outline, double priority);
  void offer_evidence(const check::QuestionEvidence& found, double priority);
  size_t group_of(const check::QuestionEvidence& found) const;

  std::map<git::Oid, size_t> groups_;
  std::map<Place, Line> lines_;
};

}  // namespace carry::report
