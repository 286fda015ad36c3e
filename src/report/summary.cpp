#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/report/text.hpp"

// The sentences that sum a report up.
namespace carry::report {
namespace {

std::string when_written(const check::NoteReport& note, const Style& style) {
  std::string text = "written";
  if (note.written_time) text += " " + age(*note.written_time, style.now);
  if (note.written) text += " at " + note.written.brief();
  if (!note.written_time && !note.written) text = "of unknown age";
  if (!note.saved) text += " (not committed)";
  if (note.commits_since == 0U) return text + ", no commits since.";
  return note.commits_since ? fmt::format("{}, {} since.", text, counted(*note.commits_since, "commit"))
                            : text + ".";
}

std::string steps_done(size_t done, size_t steps) {
  if (steps == 1) return "Its one next step looks done.";
  if (done == steps)
    return steps == 2 ? "Both next steps look done." : fmt::format("All {} next steps look done.", steps);
  return fmt::format("{} of {} next steps {} done.", done, steps, done == 1 ? "looks" : "look");
}

std::string nothing_checked(const check::NoteReport& note) {
  const check::Tally tally = note.tally();
  const size_t claims = tally.total() - tally.statements;
  const size_t count = claims > 0 ? claims : tally.statements;
  const std::string_view noun = claims > 0 ? "claim" : "statement";
  if (count == 1) return fmt::format("Its one {} could not be checked.", noun);
  if (count > 1) return fmt::format("None of its {} could be checked.", counted(count, noun));
  return trim(note.note.text).empty() ? "It is empty, so no claim was checked."
                                      : "Nothing in it could be checked.";
}

std::string what_matters(const check::NoteReport& note, const Style& style) {
  size_t steps = 0;
  size_t done = 0;
  check::Tally others;
  for (const auto& checked : note.claims) {
    const bool is_step = checked.traits().is_task;
    steps += is_step ? 1 : 0;
    if (is_step && check::is_flagged(checked.finding.verdict)) {
      ++done;
    } else {
      others.add(checked.finding.verdict);
    }
  }
  std::vector<std::string> sentences;
  if (done > 0) sentences.push_back(style.paint(Colour::yellow, steps_done(done, steps)));
  const std::string_view claim = done > 0 ? "other claim" : "claim";
  if (const size_t untrue = others.stale + others.wrong; untrue > 0) {
    sentences.push_back(style.paint(
        Colour::red, fmt::format("{} {} untrue.", counted(untrue, claim), untrue == 1 ? "is" : "are")));
  } else if (others.suspect > 0) {
    sentences.push_back(style.paint(
        Colour::yellow,
        fmt::format("{} {} suspect.", counted(others.suspect, claim), others.suspect == 1 ? "is" : "are")));
  }
  if (!sentences.empty()) return join(sentences, " ");
  return others.holds > 0 ? style.paint(Colour::green, "Nothing was found untrue.")
                          : style.paint(Colour::yellow, nothing_checked(note));
}

std::optional<std::string> upstream_remark(const check::Report& report, const Style& style) {
  constexpr int64_t recent_seconds = 3600;
  const auto& state = report.repository;
  if (!state.upstream) return std::nullopt;
  const std::string upstream = printable(*state.upstream);
  const std::string fetched = state.fetched_time ? ", " + age(*state.fetched_time, style.now) : "";
  if (state.behind.value_or(0) == 0) {
    if (state.fetched_time && *state.fetched_time > style.now - recent_seconds) return std::nullopt;
    return fmt::format("Verdicts are as of the last fetch of {}{}.", upstream, fetched);
  }
  std::vector<std::string> newer;
  for (const auto& note : report.notes) {
    if (note.newer_upstream) newer.push_back(style.path(note.path));
  }
  const std::string has_newer = newer.empty() ? "" : ", which has a newer note: " + join(newer, ", ");
  return fmt::format("This checkout is {} behind {}{} (as of the last fetch{}).", *state.behind, upstream,
                     has_newer, fetched);
}

}  // namespace

std::string headline(const check::NoteReport& note, const Style& style) {
  return fmt::format("{} {} {}", style.paint(Colour::bold, style.path(note.path) + ":"),
                     when_written(note, style), what_matters(note, style));
}

std::string tally_text(const check::Tally& tally, const Style& style) {
  std::vector<std::string> parts;
  const auto add = [&](size_t count, std::string_view words, Colour colour) {
    if (count > 0) parts.push_back(style.paint(colour, fmt::format("{} {}", count, words)));
  };
  add(tally.holds, tally.holds == 1 ? "holds" : "hold", Colour::green);
  add(tally.stale, "stale", Colour::red);
  add(tally.wrong, "wrong", Colour::red);
  add(tally.suspect, "suspect", Colour::yellow);
  add(tally.unknown - tally.statements, "could not be checked", Colour::none);
  return parts.empty() ? "0 claims"
                       : counted(tally.total() - tally.statements, "claim") + ": " + join(parts, ", ");
}

std::string totals_text(const check::Tally& tally, const Style& style) {
  if (tally.statements == 0) return tally_text(tally, style);
  const std::string unchecked = counted(tally.statements, "statement") + " not checked";
  return tally.total() == tally.statements ? unchecked : tally_text(tally, style) + "; " + unchecked;
}

std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style) {
  std::string place = diagnostic.path.empty() ? "carry" : style.path(diagnostic.path);
  if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
  return fmt::format("{} {} {}", style.paint(Colour::bold, place + ":"),
                     style.paint(Colour::yellow, "warning:"), printable(diagnostic.message));
}

std::vector<std::string> remarks(const check::Report& report, const Style& style) {
  std::vector<std::string> sentences;
  if (!report.complete) sentences.emplace_back("Time ran out, so this check is incomplete.");
  if (auto upstream = upstream_remark(report, style)) sentences.push_back(std::move(*upstream));
  if (report.repository.shallow) {
    sentences.emplace_back(
        "This clone is shallow, so older history cannot be checked; `git fetch --unshallow` deepens it.");
  }
  return sentences;
}

}  // namespace carry::report
