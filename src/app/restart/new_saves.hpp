#pragma once

#include <optional>
#include <string>

#include "carry/app/restart/gate.hpp"

namespace carry::restart {

struct NewSave {
  git::Oid commit;
  bool asks_for_restart = false;
};

/// The newest commit on the branch that saved the note after the baseline, by `carry save` or by giving it
/// new text. Old work that a rebase, a merge or a checkout brought in is no save.
std::optional<NewSave> newest_branch_save(git::Repository& repository, const std::string& path,
                                          const Baseline& since);

/// The tip of the note's private ref, if it was made after the baseline.
std::optional<NewSave> newest_private_save(git::Repository& repository, const std::string& path,
                                           const Baseline& since);

}  // namespace carry::restart
