#include <algorithm>
#include <set>

#include "carry/base/text.hpp"
#include "carry/report/chart.hpp"
#include "carry/report/text.hpp"
#include "carry/report/upkeep.hpp"
#include "carry/upkeep/size.hpp"

namespace carry::report {
namespace {

std::string untrue_cell(const upkeep::GradedVersion& version, const Style& style) {
  if (!version.tally) return "?";
  const check::Tally& tally = *version.tally;
  if (tally.total() == tally.unknown) return "-";
  if (tally.flagged() == 0) return "0";
  return style.paint(tally.stale + tally.wrong > 0 ? Colour::red : Colour::yellow,
                     std::to_string(tally.flagged()));
}

std::vector<std::string> version_row(const upkeep::GradedVersion& version, const Style& style) {
  return {
      version.revision.commit.brief(),
      age(version.saved_time, style.now),
      upkeep::size_text(version.bytes),
      version.replaced_by ? duration(version.stood) : "still",
      version.commits ? std::to_string(*version.commits) : "?",
      version.tally ? std::to_string(version.tally->total() - version.tally->statements) : "?",
      untrue_cell(version, style),
      style.paint(Colour::dim, shortened(printable(version.tally ? version.subject : version.problem), 48))};
}

std::string trends_text(const upkeep::NoteLog& log) {
  std::vector<size_t> sizes;
  std::vector<size_t> untrue;
  for (auto version = log.versions.rbegin(); version != log.versions.rend(); ++version) {
    sizes.push_back(version->bytes);
    untrue.push_back(version->tally ? version->tally->flagged() : 0);
  }
  return fmt::format("size    {}  {} → {}\nuntrue  {}  at most {}\n\n", sparkline(sizes),
                     upkeep::size_text(sizes.front()), upkeep::size_text(sizes.back()), sparkline(untrue),
                     std::ranges::max(untrue));
}

std::string vanished_text(const upkeep::NoteLog& log, bool all) {
  constexpr size_t most_listed = 10;
  constexpr size_t longest_step = 90;
  std::string text;
  size_t count = 0;
  for (const upkeep::GradedVersion& version : log.versions) {
    for (const read::OpenStep& step : version.vanished) {
      if (++count <= most_listed || all)
        text += fmt::format("  {}  {}\n", version.replaced_by.brief(),
                            shortened(printable(step.text), longest_step));
    }
  }
  if (count == 0) return "";
  if (count > most_listed && !all)
    text += fmt::format("  and {} more (--all lists them)\n", count - most_listed);
  return fmt::format("{} vanished with no commit or word to account for {}:\n{}\n",
                     counted(count, "open step"), count == 1 ? "it" : "them", text);
}

std::string judged_text(const upkeep::NoteLog& log, bool all) {
  constexpr size_t most_listed = 10;
  constexpr size_t longest_statement = 90;
  std::set<std::string> seen;  // a statement may have stood in many versions
  std::string text;
  for (const upkeep::GradedVersion& version : log.versions) {
    for (const upkeep::JudgedStale& judged : version.judged_stale) {
      if (!seen.insert(judged.text).second || (seen.size() > most_listed && !all)) continue;
      text += fmt::format("  {}:{}  {}\n    suspect: {}\n", version.revision.commit.brief(), judged.line,
                          shortened(printable(judged.text), longest_statement), printable(judged.message));
    }
  }
  if (seen.size() > most_listed && !all)
    text += fmt::format("  and {} more (--all lists them)\n", seen.size() - most_listed);
  return seen.empty()
             ? ""
             : fmt::format("Readers judged {} stale:\n{}\n", counted(seen.size(), "statement"), text);
}

std::string log_totals(const upkeep::NoteLog& log, const Style& style) {
  const check::Tally tally = log.tally();
  const std::string versions = counted(log.versions.size(), log.is_private ? "private version" : "version");
  if (tally.total() == tally.unknown) {
    return fmt::format("{}: {}; no claim in them could be checked.\n", style.path(log.path), versions);
  }
  return fmt::format("{}: {}, {} with untrue claims by the end.\n{}\n", style.path(log.path), versions,
                     log.misleading(), tally_text(tally, style));
}

}  // namespace

std::string log_text(const upkeep::NoteLog& log, const Style& style, bool all) {
  constexpr size_t most_rows = 40;
  std::vector<std::vector<std::string>> rows;
  for (const upkeep::GradedVersion& version : log.versions) {
    if (all || rows.size() < most_rows) rows.push_back(version_row(version, style));
  }
  std::string text = table({{"version"},
                            {"saved"},
                            {"size", true},
                            {"stood"},
                            {"commits", true},
                            {"claims", true},
                            {"untrue", true},
                            {"subject"}},
                           rows, style);
  if (rows.size() < log.versions.size()) {
    text += fmt::format("and {} (--all lists them)\n",
                        counted(log.versions.size() - rows.size(), "older version"));
  }
  text += '\n';
  if (log.versions.size() > 1) text += trends_text(log);
  text += judged_text(log, all);
  text += vanished_text(log, all);
  text += log_totals(log, style);
  if (!log.complete) text += "Older versions may be missing: the history is cut short.\n";
  return text;
}

}  // namespace carry::report
