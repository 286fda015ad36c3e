#pragma once

#include <optional>
#include <string_view>

#include "carry/read/echo.hpp"
#include "carry/read/note.hpp"

// Whether words plainly assert something of this repository, now. Only then can they be proven untrue.
namespace carry::read {

/// What the words are about. The more ways there are to mean something else by it, the plainer they must be.
enum class Matter {
  task,        ///< Work to do.
  git_state,   ///< A branch, commit, request or the working tree.
  conclusion,  ///< A figure or decision that follows from others.
  name,        ///< A file, a place in one, a symbol or a command.
  count,
  value,
};

struct Assertion {
  size_t sentence = 0;
  Span span;  ///< The words that a check found untrue.
  Matter matter = Matter::git_state;
  /// They did not fit the repository even when written, so nothing but their form shows that they mean it.
  bool never_fitted = false;
  /// They give a name that other projects may have too, as a command does, and this one never had it.
  bool may_be_foreign = false;
  /// They tell of something done, which never happened or was undone. A past tense is then no excuse.
  bool is_refuted_event = false;
  Echo found;  ///< What the check found, and the project's own names.
};

/// What else the words may be.
enum class Doubt { quoted, pasted, reported, proposed, dated, past, elsewhere, conditional, unfamiliar };

/// Nothing if the assertion is plain.
std::optional<Doubt> doubt_about(const Note& note, const Assertion& assertion);

/// Completes "the line may ...".
std::string_view description_of(Doubt doubt);

}  // namespace carry::read
