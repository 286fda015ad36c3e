#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/brief/roles.hpp"
#include "carry/report/style.hpp"
#include "carry/workspace/running_loop.hpp"

// The status board: one screen for the person who runs the roles.
namespace carry::brief {

struct BoardRow {
  std::optional<std::string> role;  ///< Nothing in a repository without roles.
  std::optional<std::string> carry;
  std::optional<std::string> problem;  ///< Why its carry could not be read.
  std::optional<read::Status> status;  ///< Nothing without a carry.
  std::optional<int64_t> saved_time;   ///< Nothing if the carry was never saved.
  size_t flagged = 0;
  size_t questions = 0;
  size_t inbox_new = 0;
  std::optional<workspace::RunningLoop> loop;
  bool is_stalled = false;  ///< A loop has run it here and stopped, though it has steps left or new mail.
  std::optional<std::string> next;
  std::vector<Obligation> waits_on;
  std::vector<Obligation> owes;
};

struct Board {
  std::vector<BoardRow> rows;  ///< What needs the person comes first.
  /// Groups of roles that wait on each other, directly or in a ring.
  std::vector<std::vector<std::string>> deadlocks;
};

/// Checks all roles' carries in one run.
Board gather_board(const workspace::Workspace& workspace);

/// No line is wider than 80 columns.
std::string board_text(const Board& board, const report::Style& style);
std::string board_json(const Board& board);

/// The census of starts, from their log.
std::string census_text(const workspace::Workspace& workspace, const report::Style& style);
std::string census_json(const workspace::Workspace& workspace);

}  // namespace carry::brief
