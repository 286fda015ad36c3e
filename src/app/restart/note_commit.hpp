#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carry/app/restart/save.hpp"

namespace carry::restart {

/// Paths are from the root.
struct NoteCommit {
  std::string path;
  std::vector<std::string> with;
  std::string message;       ///< With its trailers.
  std::string with_message;  ///< For the commit that `with` gets where the note is private.
  std::chrono::milliseconds patience{};
  /// Says why a text of the note must not be committed. It is asked again whenever the note has changed.
  std::function<std::optional<Error>(const workspace::Workspace&, const std::string& bytes)> vet;
};

/// Why the note cannot be saved now, whatever it says.
std::optional<Error> obstacle(const workspace::Workspace& workspace, const std::string& path);

/// Commits the note, whose bytes `vetted` have passed already. Whatever a hook or an editor does to the file
/// meanwhile, each of its texts ends up on disk, in a commit or set aside.
Result<Saved> commit_note(const workspace::Place& place, const NoteCommit& request, std::string vetted);

}  // namespace carry::restart
