#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/upkeep/warning.hpp"
#include "carry/workspace/config.hpp"

// What each session loads at start, and whether it is turning into a diary.
namespace carry::upkeep {

enum class Sort { instructions, carry, state, document, memory };

std::string_view name_of(Sort sort);

struct AuditedFile {
  std::string path;  ///< From the root; absolute or under "~/" for a client's file outside the repository.
  Sort sort = Sort::document;
  bool loaded = true;  ///< False for a state file that nothing is seen to load.
  bool outside = false;
  std::string via;                 ///< How it was found: "imported at CLAUDE.md:3".
  std::vector<std::string> roles;  ///< Those that load it; empty for all.
  size_t bytes = 0;
  size_t lines = 0;
  size_t tokens = 0;  ///< An estimate.
  std::optional<workspace::Budget> budget;
  std::vector<size_t> growth;  ///< Its bytes at even steps through its versions, ending with today's.

  bool is_over_budget() const { return budget && (budget->in_lines ? lines : bytes) > budget->limit; }
};

/// What one role's session loads, its share of the common files included.
struct RoleLoad {
  std::optional<std::string> role;  ///< Nothing in a repository without roles.
  size_t files = 0;
  size_t bytes = 0;
  size_t tokens = 0;
};

struct Reach {
  struct File {
    std::string path;
    size_t sessions = 0;  ///< Those whose transcript names it.
  };
  size_t sessions = 0;
  std::vector<File> files;  ///< The least named first.
};

struct Audit {
  std::vector<AuditedFile> files;
  std::vector<RoleLoad> roles;
  std::vector<Warning> warnings;  ///< By file, then by line.
  std::optional<Reach> reach;
  std::vector<Diagnostic> diagnostics;
};

/// Fails only if the folder of transcripts cannot be read or holds none.
Result<Audit> audit(const workspace::Workspace& workspace,
                    const std::optional<std::string>& transcripts = {});

}  // namespace carry::upkeep
