#include "brief/briefing_lists.hpp"

#include <algorithm>
#include <map>

#include "brief/corrections.hpp"
#include "brief/selection.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/report/text.hpp"

namespace carry::brief {
namespace {

constexpr size_t list_item_limit = 380;
constexpr size_t most_runs_named = 5;
constexpr size_t listed_subject_limit = 90;

std::string commits_in_brief(const std::vector<git::Commit>& commits) {
  const std::string newest = check::describe(&commits.front());
  return commits.size() == 1
             ? newest
             : fmt::format("{} and {}", newest, counted(commits.size() - 1, "earlier commit"));
}

BriefingList documents_to_load(const Briefing& gathered) {
  BriefingList list{.title = "Documents that the carry says to read first", .share = 900};
  std::vector<std::string> unchanged;
  for (const LoadedDocument& document : gathered.load) {
    std::vector<std::string> news;
    if (!document.exists) news.emplace_back("does not exist");
    if (!document.commits.empty())
      news.push_back("changed since the carry, in " + commits_in_brief(document.commits));
    if (document.commits.empty() && !document.meanwhile.empty()) {
      news.push_back(fmt::format("changed during the last session, in {}; that session may not have seen it",
                                 commits_in_brief(document.meanwhile)));
    }
    if (document.uncommitted) news.emplace_back("has uncommitted changes");
    if (news.empty()) unchanged.push_back(document.path);
    if (!news.empty()) list.items.push_back(fmt::format("{} {}", document.path, join(news, ", and ")));
  }
  if (!unchanged.empty()) list.items.push_back("No commit since has changed " + join(unchanged, ", "));
  return list;
}

std::string flag_in_brief(const check::NoteReport& note, const check::Checked& checked) {
  const bool is_untrue = check::is_proven(checked.finding.verdict);
  return fmt::format("{0}:{1} {2}{3}{2} [{4}: {5}]", note.path,
                     note.note.lines.line_of(checked.claim.span.begin), is_untrue ? "~~" : "\"",
                     claim_in_brief(note.note, checked.claim), is_untrue ? "in fact" : "suspect",
                     finding_in_brief(checked.finding));
}

// The notes take turns, so that one with many flags does not hide the others.
BriefingList flags_elsewhere(const check::Report& report, const check::NoteReport* shown) {
  std::multimap<size_t, std::string> by_turn;
  for (const check::NoteReport& note : report.notes) {
    if (&note == shown || note.note.front_matter.status == read::Status::done) continue;
    size_t turn = 0;
    size_t last_line = 0;
    for (const check::Checked& checked : note.claims) {
      const size_t line = note.note.lines.line_of(checked.claim.span.begin);
      if (!check::is_flagged(checked.finding.verdict) || line == last_line) continue;
      by_turn.emplace(turn++, flag_in_brief(note, checked));
      last_line = line;
    }
  }
  BriefingList list{.title = shown != nullptr ? "Out of date in other notes" : "Out of date in the notes",
                    .command = "carry check",
                    .share = 600};
  for (auto& entry : by_turn) list.items.push_back(std::move(entry.second));
  return list;
}

std::string lines_named(const std::vector<size_t>& lines, size_t most) {
  std::vector<std::pair<size_t, size_t>> runs;
  for (const size_t line : lines) {
    if (runs.empty() || line > runs.back().second + 1) runs.emplace_back(line, line);
    runs.back().second = line;
  }
  return fmt::format("{} {}", lines.front() == lines.back() ? "line" : "lines", line_runs(runs, most));
}

BriefingList observations_to_take(const check::NoteReport& carry) {
  std::map<std::vector<std::string>, std::vector<size_t>> lines;
  for (const check::Checked& checked : carry.claims) {
    if (!checked.finding.observe.empty())
      lines[checked.finding.observe].push_back(carry.note.lines.line_of(checked.claim.span.begin));
  }
  BriefingList list{.title = "What git cannot see", .command = "carry check --all", .share = 350};
  for (const auto& [command, own] : lines) {
    std::vector<std::string> words;
    std::ranges::transform(command, std::back_inserter(words), shell_word);
    list.items.push_back(
        fmt::format("`{}` would settle {}", join(words, " "), lines_named(own, most_runs_named)));
  }
  return list;
}

// Claims that could not be checked for the same reason share an item. Of a statement or a task there is no
// more to say than its plain mark does.
BriefingList left_to_verify(const check::NoteReport& carry) {
  struct Group {
    const check::Checked* first;
    std::vector<size_t> lines;
  };
  std::vector<Group> groups;
  for (const check::Checked& checked : carry.claims) {
    if (checked.finding.verdict != check::Verdict::unknown || checked.traits().is_statement ||
        checked.traits().is_task)
      continue;
    auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return other.first->kind == checked.kind && other.first->finding.reason == checked.finding.reason;
    });
    if (group == groups.end()) group = groups.insert(group, {&checked, {}});
    group->lines.push_back(carry.note.lines.line_of(checked.claim.span.begin));
  }
  BriefingList list{.title = "Tried, but could not be checked",
                    .command = "carry check --all",
                    .share = 450,
                    .can_wait = true};
  for (Group& group : groups) {
    const size_t line = group.lines.front();
    std::erase(group.lines, line);
    const std::string others =
        group.lines.empty() ? "" : fmt::format(" (likewise {})", lines_named(group.lines, most_runs_named));
    list.items.push_back(
        fmt::format("line {}: {}{}", line, shortened(group.first->finding.message, 160), others));
  }
  return list;
}

// What the check missed, a reader may well see in a subject.
BriefingList later_commits(const Briefing& gathered, const check::NoteReport& carry) {
  BriefingList list{.title = "Work since the carry, newest first",
                    .command = fmt::format("git log {}..", carry.written.brief()),
                    .share = 450};
  for (const git::Commit& commit : gathered.since)
    list.items.push_back(commit.id.brief() + " " + shortened(commit.subject, listed_subject_limit));
  list.unlisted = carry.commits_since.value_or(0) - gathered.since.size() - gathered.saves_among_them;
  return list;
}

BriefingList debts(const Briefing& gathered) {
  BriefingList list{
      .title = "What other roles' notes say that you owe", .command = "carry status", .share = 500};
  for (const Obligation& debt : gathered.debts)
    list.items.push_back(fmt::format("{} waits for: {}", debt.who, debt.what));
  return list;
}

BriefingList upkeep_due(const Briefing& gathered) {
  BriefingList list{.title = "Upkeep", .command = "carry audit", .share = 450, .can_wait = true};
  if (gathered.prunable)
    list.items.push_back(fmt::format("`carry prune` would take {} out of the carry", *gathered.prunable));
  list.items.insert(list.items.end(), gathered.warnings.begin(), gathered.warnings.end());
  return list;
}

}  // namespace

std::string section_title(std::string_view title) {
  return fmt::format("\n== {} ==\n", printable(title));
}

std::string BriefingList::text(size_t room) const {
  const auto rest = [&](size_t shown) {
    if (shown == items.size() + unlisted) return std::string();
    return fmt::format("- {} {}{}\n", items.size() + unlisted - shown,
                       shown == 0 ? "left out for room" : "more",
                       command.empty() ? "" : fmt::format(": see `{}`", command));
  };
  std::string lines = section_title(title);
  size_t shown = 0;
  for (; shown < items.size(); ++shown) {
    const std::string line = fmt::format("- {}\n", shortened(printable(items[shown]), list_item_limit));
    if (lines.size() + line.size() + rest(shown + 1).size() > room) break;
    lines += line;
  }
  lines += rest(shown);
  return items.empty() || lines.size() > room ? "" : lines;
}

std::vector<BriefingList> briefing_lists(const Briefing& gathered, const check::NoteReport* shown) {
  std::vector<BriefingList> lists;
  lists.push_back({.title = "New in the inbox, newest first",
                   .items = gathered.new_messages,
                   .command = "carry status",
                   .share = 800});
  lists.push_back({.title = "Waits that have an answer", .items = gathered.ended_waits, .share = 600});
  lists.push_back(debts(gathered));
  if (shown != nullptr) lists.push_back(documents_to_load(gathered));
  if (gathered.report) lists.push_back(flags_elsewhere(*gathered.report, shown));
  if (shown != nullptr) {
    lists.push_back(later_commits(gathered, *shown));
    lists.push_back(observations_to_take(*shown));
    lists.push_back(left_to_verify(*shown));
  }
  if (gathered.report) {
    BriefingList& faults = lists.emplace_back(
        BriefingList{.title = "Faults in the notes", .command = "carry check", .share = 350});
    for (const Diagnostic& diagnostic : gathered.report->diagnostics)
      faults.items.push_back(report::diagnostic_text(diagnostic, {}));
  }
  lists.push_back(upkeep_due(gathered));
  return lists;
}

}  // namespace carry::brief
