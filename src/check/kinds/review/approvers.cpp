#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/git/refs.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

// Every line counts, not only the last paragraph as for git, since tools append paragraphs of their own.
void add_trailers(std::string_view text, std::vector<std::string>& approvers) {
  for (const auto line : split_lines(text)) {
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    if (is_one_of(ascii_lower(line.substr(0, colon)), "reviewed-by approved-by acked-by code-review+2")) {
      approvers.emplace_back(trim(line.substr(colon + 1)));
    }
  }
}

// One JSON object a line. The review is accepted if a thread is resolved as true and none as false.
void add_appraisals(std::string text, std::vector<std::string>& approvers) {
  constexpr std::string_view author = "\"author\":\"";
  std::erase(text, ' ');
  if (contains(text, "\"resolved\":false")) return;
  for (const auto line : split_lines(text)) {
    if (!contains(line, "\"resolved\":true")) continue;
    const size_t at = line.find(author);
    const std::string_view rest =
        at == std::string_view::npos ? "a reviewer" : line.substr(at + author.size());
    approvers.emplace_back(rest.substr(0, rest.find('"')));
  }
}

}  // namespace

std::vector<std::string> approvers_of(const git::Commit& commit, git::Repository& repository) {
  std::vector<std::string> approvers;
  add_trailers(commit.body, approvers);
  for (const char* ref : {"refs/notes/review", "refs/notes/commits"}) {
    if (const std::string* const text = git::attached_note(repository, ref, commit.id))
      add_trailers(*text, approvers);
  }
  if (const std::string* const text =
          git::attached_note(repository, "refs/notes/devtools/discuss", commit.id))
    add_appraisals(*text, approvers);
  return approvers;
}

}  // namespace carry::check::review_kind
