#include "carry/brief/board.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "carry/base/text.hpp"
#include "carry/check/apart.hpp"
#include "carry/os/file.hpp"
#include "carry/read/agenda.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/roles.hpp"
#include "carry/workspace/versions.hpp"

namespace carry::brief {
namespace {

/// In a repository without roles, there is one with no name.
std::vector<workspace::RoleNotes> roles_on_board(const workspace::Workspace& workspace) {
  std::vector<workspace::RoleNotes> roles = workspace::notes_by_role(workspace);
  if (workspace.role && std::ranges::count(roles, *workspace.role, &workspace::RoleNotes::role) == 0)
    roles.push_back(workspace::notes_of_role(workspace, *workspace.role));
  if (!roles.empty()) return roles;
  const workspace::Notes notes = workspace::find_notes(workspace);
  workspace::RoleNotes only;
  if (notes.carries.size() == 1) only.carry = notes.carries.front();
  if (notes.carries.size() > 1) only.candidates = notes.carries;
  std::ranges::copy_if(notes.standing, std::back_inserter(only.messages), workspace::is_message);
  return {only};
}

/// A carry that cannot be read becomes its row's problem, and the others are still checked.
std::vector<check::NoteReport> check_carries(const workspace::Workspace& workspace,
                                             std::vector<BoardRow>& rows) {
  const auto check_readable = [&] {
    std::vector<check::NoteSource> sources;
    for (const BoardRow& row : rows) {
      if (row.carry && !row.problem) sources.push_back({*row.carry});
    }
    return check::check_apart(workspace, std::move(sources));
  };
  if (auto report = check_readable()) return std::move(*report);
  for (BoardRow& row : rows) {
    if (!row.carry) continue;
    const auto note = workspace::read_note(workspace, *row.carry).and_then([&](const std::string& bytes) {
      return read::parse(bytes, *row.carry);
    });
    if (!note) row.problem = note.error().message;
  }
  auto report = check_readable();
  for (BoardRow& row : rows) {
    if (!report && row.carry && !row.problem) row.problem = report.error().message;
  }
  return report ? std::move(*report) : std::vector<check::NoteReport>();
}

std::optional<int64_t> last_save_time(const workspace::Workspace& workspace, const check::NoteReport& carry) {
  if (carry.saved) return carry.written_time;
  git::Repository& repository = *workspace.repository;
  const auto last = workspace::SavedVersions(repository, workspace.now->commit(), carry.path).at(0);
  const git::Commit* const save = last ? repository.commit(last->revision.commit) : nullptr;
  return save != nullptr ? std::optional(save->time) : std::nullopt;
}

void describe_carry(const check::NoteReport& carry, const std::vector<std::string>& roles, BoardRow& row) {
  row.status = carry.note.front_matter.status.value_or(read::Status::active);
  row.flagged = carry.tally().flagged();
  row.questions =
      static_cast<size_t>(std::ranges::count_if(carry.questions, [](const check::Question& question) {
        return question.standing != check::Question::Standing::settled;
      }));
  std::set<size_t> looks_over;
  std::set<size_t> is_over;
  for (const check::Checked& checked : carry.claims) {
    const check::Finding& finding = checked.finding;
    if (!checked.claim.sentence || !check::is_flagged(finding.verdict)) continue;
    if (checked.traits().is_task) looks_over.insert(*checked.claim.sentence);
    const bool is_about_files = checked.traits().is_path || checked.traits().is_line ||
                                checked.traits().is_count || checked.traits().is_value;
    if (finding.by != check::Basis::evidence && !is_about_files) is_over.insert(*checked.claim.sentence);
  }
  std::vector<size_t> steps = read::pending_sentences(carry.note);
  std::erase_if(steps, [&](size_t step) { return is_over.contains(step); });
  std::stable_partition(steps.begin(), steps.end(), [&](size_t step) { return !looks_over.contains(step); });
  if (!steps.empty()) row.next = read::plain_words(carry.note, carry.note.sentences[steps.front()]);
  for (read::Wait& wait : read::waits_in(carry.note, roles)) {
    if (is_over.contains(wait.sentence) || wait.who == row.role) continue;
    (wait.is_owed ? row.owes : row.waits_on).push_back({std::move(wait.who), std::move(wait.what)});
  }
}

/// A loop's lock file outlasts it, however it ends.
bool has_stopped_loop(const git::Repository& repository, const BoardRow& row) {
  const auto was_locked = [](const std::string& stem) {
    return os::inspect(stem + workspace::loop_lock_ending).type != os::FileType::none;
  };
  return !row.loop && (was_locked(workspace::loop_stem_for_role(repository, row.role.value_or(""))) ||
                       (row.carry && was_locked(workspace::loop_stem_for_carry(repository, *row.carry))));
}

/// Beside `status: done`, only what the loop itself takes for an open step counts.
bool has_steps_left(const check::NoteReport& carry, const BoardRow& row) {
  return row.next && (row.status != read::Status::done || !read::open_steps(carry.note).empty());
}

/// What one role waits for, the other owes, whether or not its own note says so.
void add_debts(std::vector<BoardRow>& rows) {
  for (const BoardRow& waiting : rows) {
    for (const Obligation& wait : waiting.waits_on) {
      const auto debtor = std::ranges::find(rows, std::optional(wait.who), &BoardRow::role);
      if (debtor == rows.end() || !waiting.role) continue;
      const auto is_same = [&](const Obligation& debt) {
        return debt.who == waiting.role && folded(debt.what) == folded(wait.what);
      };
      if (std::ranges::none_of(debtor->owes, is_same)) debtor->owes.push_back({*waiting.role, wait.what});
    }
  }
}

/// The roles that a role waits on, itself or through others.
std::set<std::string> all_awaited(const std::vector<BoardRow>& rows, const BoardRow& first) {
  std::set<std::string> awaited;
  for (std::vector<const BoardRow*> open = {&first}; !open.empty();) {
    const BoardRow* const row = open.back();
    open.pop_back();
    for (const Obligation& wait : row->waits_on) {
      const auto other = std::ranges::find(rows, std::optional(wait.who), &BoardRow::role);
      if (other != rows.end() && awaited.insert(wait.who).second) open.push_back(&*other);
    }
  }
  return awaited;
}

std::vector<std::vector<std::string>> find_deadlocks(const std::vector<BoardRow>& rows) {
  std::map<std::string, std::set<std::string>> awaited;
  for (const BoardRow& row : rows) awaited[row.role.value_or("")] = all_awaited(rows, row);
  std::set<std::vector<std::string>> rings;
  for (const auto& each : awaited) {
    std::vector<std::string> ring;
    std::ranges::copy_if(each.second, std::back_inserter(ring),
                         [&](const std::string& other) { return awaited.at(other).contains(each.first); });
    if (!ring.empty()) rings.insert(std::move(ring));
  }
  return {rings.begin(), rings.end()};
}

void order_by_need(Board& board) {
  const auto need_of = [&](const BoardRow& row) {
    const bool is_deadlocked =
        std::ranges::any_of(board.deadlocks, [&](const std::vector<std::string>& ring) {
          return std::ranges::count(ring, row.role.value_or("")) > 0;
        });
    return std::tuple(std::ranges::count(row.waits_on, read::the_person, &Obligation::who) > 0,
                      row.is_stalled, row.problem.has_value(), is_deadlocked,
                      row.status == read::Status::blocked, row.flagged > 0, row.status != read::Status::done);
  };
  std::ranges::stable_sort(board.rows, std::ranges::greater{}, need_of);
}

}  // namespace

Board gather_board(const workspace::Workspace& workspace) {
  const std::vector<workspace::RoleNotes> roles = roles_on_board(workspace);
  Board board;
  std::vector<std::string> names;
  for (const workspace::RoleNotes& notes : roles) {
    BoardRow& row = board.rows.emplace_back();
    if (!notes.role.empty()) row.role = names.emplace_back(notes.role);
    if (notes.carry && workspace.now->exists(*notes.carry)) row.carry = notes.carry;
    if (!notes.candidates.empty()) row.problem = "its carry could be any of " + join(notes.candidates, ", ");
    row.loop = workspace::running_loop(*workspace.repository, row.role, notes.carry);
  }
  const std::vector<check::NoteReport> carries = check_carries(workspace, board.rows);
  for (size_t i = 0; i < roles.size(); ++i) {
    BoardRow& row = board.rows[i];
    const auto found = std::ranges::find(carries, row.carry.value_or(""), &check::NoteReport::path);
    const check::NoteReport* const carry = found == carries.end() ? nullptr : &*found;
    row.inbox_new = new_messages(workspace, roles[i].messages, carry).size();
    if (carry != nullptr) {
      row.saved_time = last_save_time(workspace, *carry);
      describe_carry(*carry, names, row);
    }
    row.is_stalled = has_stopped_loop(*workspace.repository, row) &&
                     (row.inbox_new > 0 || (carry != nullptr && has_steps_left(*carry, row)));
  }
  add_debts(board.rows);
  board.deadlocks = find_deadlocks(board.rows);
  order_by_need(board);
  return board;
}

}  // namespace carry::brief
