#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "brief/screen.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/board.hpp"
#include "carry/read/agenda.hpp"

namespace carry::brief {
namespace {

using BoardJson = nlohmann::ordered_json;

std::string_view status_word(read::Status status) {
  constexpr std::array<std::string_view, 3> words = {"active", "blocked", "done"};
  return words.at(static_cast<size_t>(status));
}

std::string carry_cell(const BoardRow& row, int64_t now) {
  if (row.problem) return "unreadable";
  if (!row.status) return "none";
  return fmt::format("{}, {}", status_word(*row.status),
                     row.saved_time ? short_duration(now - *row.saved_time) + " old" : "unsaved");
}

std::string count_cell(size_t count) {
  return count == 0 ? "-" : std::to_string(count);
}

std::string loop_cell(const BoardRow& row) {
  if (!row.loop) return row.is_stalled ? "stopped" : "-";
  return row.loop->session == 0 ? "starting" : fmt::format("session {}", row.loop->session);
}

std::string obligation_words(const Obligation& obligation) {
  return obligation.who.empty() ? obligation.what : obligation.who + ": " + obligation.what;
}

std::string needs_of_person(const Board& board, const report::Style& style) {
  std::string lines;
  const auto add = [&](const std::string& text) { lines += wrapped(text, "  ", "    "); };
  for (const BoardRow& row : board.rows) {
    const std::string name = row.role.value_or("The carry");
    for (const Obligation& wait : row.waits_on) {
      if (wait.who == read::the_person) add(fmt::format("{} waits on you: {}", name, wait.what));
    }
    if (row.is_stalled) {
      add(fmt::format("{} has {}, but its loop has stopped", name,
                      row.inbox_new > 0 ? counted(row.inbox_new, "new message") : "steps left"));
    }
    if (row.problem) add(row.role ? name + ": " + *row.problem : *row.problem);
  }
  for (const std::vector<std::string>& ring : board.deadlocks) {
    add(fmt::format("{} and {} wait on each other", join({ring.begin(), ring.end() - 1}, ", "), ring.back()));
  }
  return lines.empty() ? "" : style.paint(report::Colour::yellow, "Needs you") + '\n' + lines + '\n';
}

/// What does not fit beside the columns stands on lines of its own below them.
std::string row_details(const BoardRow& row) {
  constexpr size_t most_waits = 3;
  std::string lines;
  const auto add = [&](const std::string& text) { lines += fitted("  " + text, screen_columns) + '\n'; };
  if (row.next) add("next      " + *row.next);
  for (size_t i = 0; i < std::min(most_waits, row.waits_on.size()); ++i)
    add("waits on  " + obligation_words(row.waits_on[i]));
  if (row.waits_on.size() > most_waits)
    add(fmt::format("waits on  {} more", row.waits_on.size() - most_waits));
  return lines;
}

BoardJson text_or_null(const std::optional<std::string>& text) {
  return text && !text->empty() ? BoardJson(printable(*text)) : BoardJson();
}

BoardJson obligations_json(const std::vector<Obligation>& obligations) {
  BoardJson list = BoardJson::array();
  for (const Obligation& each : obligations)
    list.push_back({{"who", text_or_null(each.who)}, {"what", printable(each.what)}});
  return list;
}

}  // namespace

std::string board_text(const Board& board, const report::Style& style) {
  std::vector<std::vector<std::string>> cells;
  cells.reserve(board.rows.size());
  for (const BoardRow& row : board.rows) {
    cells.push_back({fitted(row.role.value_or("-"), role_columns), carry_cell(row, style.now),
                     count_cell(row.flagged), count_cell(row.inbox_new), loop_cell(row)});
  }
  const std::string table =
      report::table({{"role"}, {"carry"}, {"flagged", true}, {"inbox", true}, {"loop"}}, cells, style);
  const std::vector<std::string_view> lines = split_lines(table);
  std::string text = fmt::format("{}{}\n", needs_of_person(board, style), lines.front());
  for (size_t i = 0; i < board.rows.size(); ++i)
    text += fmt::format("{}\n{}", lines.at(i + 1), row_details(board.rows[i]));
  return text;
}

std::string board_json(const Board& board) {
  BoardJson roles = BoardJson::array();
  for (const BoardRow& row : board.rows) {
    const BoardJson loop =
        row.loop ? BoardJson{{"session", row.loop->session}, {"process", row.loop->process}} : BoardJson();
    roles.push_back({{"role", text_or_null(row.role)},
                     {"carry", text_or_null(row.carry)},
                     {"status", row.status ? BoardJson(status_word(*row.status)) : BoardJson()},
                     {"saved_time", row.saved_time ? BoardJson(*row.saved_time) : BoardJson()},
                     {"flagged", row.flagged},
                     {"questions", row.questions},
                     {"inbox_new", row.inbox_new},
                     {"loop", loop},
                     {"stalled", row.is_stalled},
                     {"next", text_or_null(row.next)},
                     {"waits_on", obligations_json(row.waits_on)},
                     {"owes", obligations_json(row.owes)},
                     {"problem", text_or_null(row.problem)}});
  }
  const BoardJson json = {{"schema", 1}, {"roles", roles}, {"deadlocks", board.deadlocks}};
  return json.dump(2, ' ', false, BoardJson::error_handler_t::replace) + '\n';
}

}  // namespace carry::brief
