#pragma once

#include <vector>

#include "carry/read/git_words.hpp"

namespace carry::check::review_kind {

/// Neither quoted, past, denied nor meant in another sense.
bool is_affirmed(const read::Sentence& sentence, const read::CueMatch& match);

/// The words of a sentence that belong to one request: those around the list that it stands in, up to the
/// next request on either side, and its own title in brackets but not its neighbours'.
class RequestScope {
 public:
  RequestScope(const read::Note& note, const read::Sentence& sentence,
               const std::vector<const read::GitName*>& requests, size_t index);

  bool has(Cue cue) const { return !matches(cue).empty(); }
  /// The first match of the cue that is said of the request, as in "#4 is approved"; null if none.
  const read::CueMatch* said(Cue cue) const;
  /// Likewise for a phrase that is no topic of requests, and so may stand further off.
  const read::CueMatch* near(Cue cue) const;
  bool is_in_title(const read::CueMatch& match) const;

  /// "draft PR #4", "waiting for review on #4", "#4 is open", "#4 (in review)". Null if it is not.
  const read::CueMatch* called_open(bool is_surely_request) const;
  bool is_called_closed() const;
  /// Whether it starts an item of a list after "Open PRs:", or under such a title.
  bool is_listed_as_open() const;
  /// "Opened draft PR #4" tells what was done, and stays true after a merge.
  bool tells_of_opening(const read::CueMatch& state) const;

  /// Whether the subject of the words at `predicate` may be something else: "the backport of PR #4 is open",
  /// "React PR #4 is open", "if PR #4 is open".
  bool may_not_be_subject(size_t predicate) const;

 private:
  std::vector<const read::CueMatch*> matches(Cue cue) const;
  bool is_close_before(const read::CueMatch& match, size_t most_words) const;
  bool is_edge(size_t token, const read::CueMatch& match) const;
  bool is_near(const read::CueMatch& match) const;
  bool is_said(const read::CueMatch& match) const;

  const read::Note* note_;
  const read::Sentence* sentence_;
  size_t own_;        // the request's token
  size_t first_ = 0;  // the list's first name, or the "PR" before it
  size_t after_ = 0;  // past its last name and that one's title
  size_t begin_ = 0;
  size_t end_ = 0;
  bool has_next_ = false;  // another request starts at `end_`
  bool has_previous_ = false;
};

}  // namespace carry::check::review_kind
