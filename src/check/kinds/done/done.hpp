#pragma once

#include "carry/check/kind.hpp"

namespace carry::check::done_kind {

enum class Says {
  reported,   ///< In words alone, with no file.
  delivered,  ///< "Implemented the bucket in `a.py`", "✅ `a.py`".
  added,      ///< "Added `a.py`": the file itself was put into the repository.
  changed,    ///< "[x] Modify `a.py`": a ticked task that needs a change to the file.
};

struct DoneClaim : Claim {
  Says says = Says::reported;
  std::string path;
  bool is_sure = false;  ///< Its shape shows it to be a path.
};

void recognise(const read::Note& note, size_t index, std::vector<DoneClaim>& claims);

/// The commit since `then` that says it takes out what the text tells of; null if none does.
const git::Commit* undoing_of(std::string_view text, const Then& then, Context& context);

/// For a ticked task and its file: whether anything has changed the file since the task was written.
Finding check_ticked(const DoneClaim& claim, const std::string& path, Context& context);

}  // namespace carry::check::done_kind
