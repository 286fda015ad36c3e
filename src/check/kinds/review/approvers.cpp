#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/git/refs.hpp"
#include "carry/observe/json.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

// Every line counts, not only the last paragraph as for git, since tools append paragraphs of their own.
void add_trailers(std::string_view text, std::vector<Review>& reviews) {
  for (const auto line : split_lines(text)) {
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = ascii_lower(line.substr(0, colon));
    const std::string reviewer(trim(line.substr(colon + 1)));
    if (is_one_of(key, "reviewed-by approved-by acked-by code-review+2"))
      reviews.push_back({reviewer, approved});
    if (is_one_of(key, "nacked-by naked-by rejected-by changes-requested-by code-review-1 code-review-2"))
      reviews.push_back({reviewer, changes_requested});
  }
}

// One JSON object a line. The review is accepted if a thread is resolved as true and none as false.
void add_appraisals(std::string_view text, std::vector<Review>& reviews) {
  std::vector<Review> threads;
  for (const auto line : split_lines(text)) {
    const observe::Json comment = observe::parse_json(line).value_or(observe::Json());
    const observe::Json& resolved = observe::field(comment, "resolved");
    const std::string author = observe::text_field(comment, "author");
    if (resolved.is_boolean())
      threads.push_back(
          {author.empty() ? "a reviewer" : author, resolved == true ? approved : changes_requested});
  }
  if (std::ranges::find(threads, changes_requested, &Review::answer) != threads.end())
    std::erase_if(threads, [](const Review& thread) { return thread.answer == approved; });
  reviews.insert(reviews.end(), threads.begin(), threads.end());
}

// What one sentence of a review answers; empty if nothing.
std::string_view answer_of(const read::Note& note, const read::Sentence& sentence) {
  if (note.block_of(sentence).box == read::Box::open || read::is_fenced(note, sentence)) return {};
  for (const read::CueMatch& match : sentence.cues) {
    const bool approves = match.cue == "git_approving"_cue;
    if (!approves && match.cue != "git_refusing"_cue) continue;
    if (!read::is_asserted(sentence.tokens[match.first]) || read::is_conditional(sentence, match.first) ||
        sentence.ending_before("git_to_be"_cue, match.first) != nullptr || sentence.has("yet"_cue))
      continue;
    const bool is_denied = read::is_denied(sentence, match.first);
    if (approves) return is_denied ? changes_requested : approved;
    if (!is_denied) return changes_requested;
  }
  return {};
}

}  // namespace

std::vector<Review> reviews_of(const git::Commit& commit, git::Repository& repository) {
  std::vector<Review> reviews;
  add_trailers(commit.body, reviews);
  for (const char* ref : {"refs/notes/review", "refs/notes/commits"}) {
    if (const std::string* const text = git::attached_note(repository, ref, commit.id))
      add_trailers(*text, reviews);
  }
  if (const std::string* const text =
          git::attached_note(repository, "refs/notes/devtools/discuss", commit.id))
    add_appraisals(*text, reviews);
  return reviews;
}

std::string_view answer_in(const std::string& path, std::string_view content) {
  const auto note = read::parse(content, path);
  if (!note) return {};
  std::string_view answer;
  for (const read::Sentence& sentence : note->sentences) {
    const std::string_view own = is_in_force(sentence) ? answer_of(*note, sentence) : "";
    if (own.empty()) continue;
    if (sentence.starting_at("git_verdict"_cue, 0) != nullptr) return own;
    // A review that says both is not summed up for its reader.
    if (!answer.empty() && own != answer) return {};
    answer = own;
  }
  return answer;
}

}  // namespace carry::check::review_kind
