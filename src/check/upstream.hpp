#pragma once

#include <string>

#include "carry/check/report.hpp"
#include "carry/git/repository.hpp"

// How a checkout stands to its upstream, as of the last fetch.
namespace carry::check {

RepositoryState state_of(git::Repository& repository, git::Snapshot& now);

/// Whether commits that the checkout lacks have changed the note.
bool has_newer_note(git::Repository& repository, const RepositoryState& state, const std::string& path);

}  // namespace carry::check
