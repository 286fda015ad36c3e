#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/read/note.hpp"
#include "carry/text/reference.hpp"

// How the kinds about git's own state read a sentence: what it names, and what it says of those.
namespace carry::read {

/// How far apart two words may stand, in tokens, and still be read together.
struct Reach {
  static constexpr size_t beside = 3;
  static constexpr size_t close = 4;
  static constexpr size_t near = 6;
  static constexpr size_t phrase = 8;
  static constexpr size_t subject = 10;
  static constexpr size_t clause = 12;
};

/// The most tokens of a line that is read as a label, or as a title, for what stands under it.
inline constexpr size_t longest_label_line = 4;
inline constexpr size_t longest_title_line = 8;
/// Keeps a line of thousands of names from costing their square.
inline constexpr size_t most_names_searched = 16;

struct GitName {
  enum class Type { hash, branch, request };
  Type type = Type::hash;
  size_t token = 0;
  Span span;
  std::string text;  ///< For a request, its number.
  /// The words or its shape show what it is. Otherwise only the repository can.
  bool sure = false;
  Address repository;     ///< For a request, if the note gives it.
  bool is_issue = false;  ///< Numbered like a request, but called an issue.
};

/// In the order of the text.
std::vector<GitName> git_names(const Note& note, const Sentence& sentence);
/// A quick test, for skipping sentences.
bool may_hold_hash(const Sentence& sentence);

/// main, master or trunk, also as a remote's.
bool is_trunk_name(std::string_view branch);
/// A branch that is merged again and again, such as develop; also a trunk.
bool is_lasting_name(std::string_view branch);

/// That something is or is not merged, or pushed.
struct GitStatement {
  enum class About { merging, pushing };
  About about = About::merging;
  bool denied = false;
  bool implied = false;   ///< A denial that only follows from the words: "merge X", "once X is merged".
  bool is_event = false;  ///< Tells what was done ("Merged X"), not how things stand ("X is merged").
  size_t token = 0;
  std::vector<const GitName*> subjects;
  std::string target;  ///< The branch or remote after "into" or "to"; may be empty.
  std::string remote;  ///< "origin" or "upstream", where one of them is the whole destination.
};

std::vector<GitStatement> git_statements(const Note& note, const Sentence& sentence,
                                         const std::vector<GitName>& names);

/// Whether the sentence says that the branch has been deleted.
bool is_said_deleted(const Sentence& sentence, const std::vector<GitName>& names, size_t branch);

bool is_fenced(const Note& note, const Sentence& sentence);
/// A line of a fence that is a command to run rather than its output.
bool is_fenced_command(const Note& note, const Sentence& sentence);
/// Neither a guess, an example, a quotation nor about the past.
bool is_asserted(const Token& token);
/// Whether a condition or an instruction such as "once" or "make sure" stands before the token in its clause.
bool is_conditional(const Sentence& sentence, size_t token);
/// Whether a negation stands just before the token.
bool is_denied(const Sentence& sentence, size_t token);

/// The match of the cue before a token, with only marks and small words between; null if none.
const CueMatch* cue_before(const Sentence& sentence, size_t token, Cue cue);
/// The match of the cue from a token on, likewise.
const CueMatch* cue_after(const Sentence& sentence, size_t token, Cue cue);
/// Whether the cue is within a few tokens, on either side.
bool has_cue_near(const Sentence& sentence, size_t token, Cue cue, size_t reach);
/// The number of tokens in [from, to) that are not marks.
size_t words_between(const Sentence& sentence, size_t from, size_t to);
/// The token after the bracket that opens at `token`, as the title does in "#12 (sitemap)"; else `token`.
size_t past_brackets(const Sentence& sentence, size_t token);
/// Whether two names are neighbours in a list: "#11 (docs), #12", "`a` and `b`".
bool are_listed(const Sentence& sentence, size_t left, size_t right);
/// The title or introducing line directly above a sentence; null if none.
const Sentence* introduction_of(const Note& note, const Sentence& sentence);
Span span_of(const Sentence& sentence, const CueMatch& match);

}  // namespace carry::read
