#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "carry/git/history.hpp"
#include "carry/project/follow_lines.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/cited_lines.hpp"
#include "carry/read/code_words.hpp"

namespace carry::check::line_kind {
namespace {

using project::Followed;
using Lines = read::LineRange;

constexpr size_t rough_slack = 15;

struct LineClaim : Claim {
  read::CitedLines cited;
};

void recognise(const read::Note& note, size_t index, std::vector<LineClaim>& claims) {
  for (const read::CitedLines& cited : read::cited_lines(note, note.sentences[index]))
    claims.push_back({{cited.span, index, cited.token}, cited});
}

std::string shown(Lines lines) {
  return lines.size() == 1 ? std::to_string(lines.first) : fmt::format("{}-{}", lines.first, lines.last);
}

/// Whether a reader sent to `cited` still finds what is now at `now`.
bool still_serves(Lines cited, Lines now, bool is_rough) {
  const size_t shift = std::max(cited.first, now.first) - std::min(cited.first, now.first);
  return shift == 0 || (is_rough && shift <= rough_slack) || 2 * shift < cited.size();
}

/// Replaces only the numbers, so that it combines with a correction of the path. Nothing where more
/// numbers follow or a link repeats them.
std::optional<Edit> correction(const LineClaim& claim, Lines now, const Context& context) {
  const Lines cited = claim.cited.lines;
  const std::string_view words = context.note.text_of(claim.span);
  const std::string old_first = std::to_string(cited.first);
  const std::string old_last = std::to_string(cited.last);
  if (claim.cited.is_linked || !words.ends_with(old_last) || contains(words, ",")) return std::nullopt;
  const size_t last = words.size() - old_last.size();
  const size_t first =
      words.rfind(old_first, cited.size() == 1 ? last : last - std::min(last, old_first.size()));
  // In "a.py:7:12" the last number is a column.
  if (first == std::string::npos || std::ranges::count(words, ':') > 1) return std::nullopt;
  std::string numbers = std::to_string(now.first);
  if (first < last) {
    numbers += fmt::format("{}{}", Span{first + old_first.size(), last}.of(words), now.last);
  }
  return Edit{{claim.span.begin + first, claim.span.end}, numbers};
}

/// What the sentence says is at the lines: the code quoted in the claim's clause.
std::vector<std::string> landmarks(const LineClaim& claim, const Context& context) {
  constexpr size_t least_bytes = 5;
  const read::Sentence& sentence = context.sentence(claim);
  std::vector<std::string> quoted;
  for (const size_t at : read::tokens_around(sentence, claim.token)) {
    const read::Token& token = sentence.tokens[at];
    if (at == claim.token || token.clause != context.token(claim).clause || token.negated) continue;
    if (const auto name = read::read_name(token)) {
      if (name->is_distinct) quoted.push_back(name->name);
    } else if (token.type == read::Token::Type::code && token.text.size() >= least_bytes &&
               !read::read_path(token)) {
      quoted.push_back(token.text);
    }
  }
  return quoted;
}

struct Landmark {
  std::string text;
  size_t line = 0;
  bool is_near = false;
  size_t uses = 0;
};

/// The landmark closest to the lines. One whose definition encloses them is near.
std::optional<Landmark> nearest_landmark(const std::vector<std::string>& quoted,
                                         const project::SourceFile& file, Lines cited, size_t slack,
                                         Context& context) {
  constexpr size_t most_uses = 4;
  if (quoted.empty()) return std::nullopt;
  const LineTable table(file.text);
  std::optional<Landmark> best;
  size_t least = SIZE_MAX;
  for (const std::string& text : quoted) {
    size_t uses = 0;
    for (size_t at = find_word(file.text, text); at != std::string::npos;
         at = find_word(file.text, text, at + 1)) {
      const size_t line = table.line_of(at);
      const size_t distance = line < cited.first ? cited.first - line : line - std::min(line, cited.last);
      if (distance < least) best = Landmark{text, line, distance <= slack};
      least = std::min(least, distance);
      ++uses;
    }
    if (best && best->text == text) best->uses = uses;
  }
  if (!best || best->is_near) return best;
  // A name that is all over the file marks no place.
  if (best->uses > most_uses) return std::nullopt;
  const project::Outline* outline = context.sources.outlines.of(file.path, file.text);
  if (outline == nullptr) return std::nullopt;
  best->is_near = std::ranges::any_of(outline->definitions, [&](const project::Definition& definition) {
    return definition.line <= cited.last && cited.first <= definition.end_line &&
           std::ranges::find(quoted, definition.name) != quoted.end();
  });
  return best;
}

Finding holds(const std::string& path, Lines lines) {
  Finding found =
      finding(Verdict::holds, "in-place", fmt::format("{}:{} is still in place", path, shown(lines)));
  found.evidence.push_back({.path = path, .summary = "has the lines"});
  return found;
}

Finding past_the_end(const project::SourceFile& now, Lines cited, Verdict verdict) {
  const size_t count = split_lines(now.text).size();
  Finding found =
      finding(verdict, "past-end", fmt::format("{} has only {}", now.path, counted(count, "line")));
  found.was = shown(cited);
  found.evidence.push_back({.path = now.path, .summary = counted(count, "line")});
  found.verify = {"git", "grep", "-c", "-e", "", "--", now.path};
  return found;
}

/// The cited lines did not move, but were they right?
Finding check_unmoved(const LineClaim& claim, const Then& then, const project::SourceFile& now,
                      Context& context) {
  constexpr size_t landmark_slack = 8;
  const Lines cited = claim.cited.lines;
  const size_t slack = landmark_slack + (claim.cited.is_rough ? rough_slack : 0);
  const auto landmark = nearest_landmark(landmarks(claim, context), now, cited, slack, context);
  if (!landmark || landmark->is_near || then.dismissed) return holds(now.path, cited);
  Finding found = finding(
      Verdict::suspect, "elsewhere",
      fmt::format("`{}` is at {}:{}, not {}", landmark->text, now.path, landmark->line, shown(cited)));
  found.was = shown(cited);
  found.now = std::to_string(landmark->line);
  found.evidence.push_back({.path = now.path, .summary = fmt::format("has it on line {}", landmark->line)});
  found.verify = {"git", "grep", "-n", "-F", "-e", landmark->text, "--", now.path};
  return found;
}

Finding check_changed(const LineClaim& claim, const Then& then, const project::SourceFile& before,
                      const project::SourceFile& now, Context& context) {
  const Lines cited = claim.cited.lines;
  const Lines within{cited.first, std::min(cited.last, split_lines(before.text).size())};
  const bool is_rough = claim.cited.is_rough;
  const auto serves_in = [&](std::string_view text) {
    const Followed followed = project::follow_lines(before.text, text, within);
    return followed.lines && still_serves(within, *followed.lines, is_rough);
  };
  if (serves_in(now.text)) return check_unmoved(claim, then, now, context);

  // The author may have cited changes that were not yet committed.
  const std::vector<std::string> quoted = landmarks(claim, context);
  const auto landmark = nearest_landmark(quoted, now, cited, 0, context);
  const auto earlier = nearest_landmark(quoted, before, cited, 0, context);
  if (landmark && landmark->is_near && !(earlier && earlier->is_near)) return holds(now.path, cited);
  const git::Commit* commit = context.sources.commit_that_ended(then.commit, before.path, serves_in);
  if (commit == nullptr && !then.committed && !(earlier && earlier->is_near)) {
    return finding(Verdict::unknown, "uncommitted",
                   fmt::format("{} has uncommitted changes, which may be older than this line", now.path));
  }

  const Followed followed = project::follow_lines(before.text, now.text, within);
  Finding found = finding(followed.is_replaced ? Verdict::suspect : Verdict::stale,
                          followed.is_replaced ? "rewritten" : "gone",
                          fmt::format("what was at {}:{} {}", before.path, shown(cited),
                                      followed.is_replaced ? "has been rewritten" : "is gone"));
  found.was = shown(cited);
  if (earlier && !earlier->is_near && landmark) {
    found = finding(
        Verdict::suspect, "elsewhere",
        fmt::format("`{}` is at {}:{}, not {}", landmark->text, now.path, landmark->line, shown(cited)));
  } else if (followed.lines) {
    found.reason = "moved";
    found.now = shown(*followed.lines);
    found.message = fmt::format("what was at {} {} is now at {}:{}", cited.size() == 1 ? "line" : "lines",
                                shown(cited), now.path, *found.now);
    found.correction = correction(claim, *followed.lines, context);
  }
  cite(found, commit, before.path);
  return found;
}

std::optional<Finding> check(const LineClaim& claim, const Then& then, Context& context) {
  const Lines cited = claim.cited.lines;
  git::Snapshot* old_files = context.files(then);
  const Located old_place = old_files != nullptr ? locate(claim.cited.path, *old_files, context) : Located{};
  Located place = locate(claim.cited.path, context.now, context);
  if (!place && old_place && !context.now.exists(old_place.path)) {
    const git::Fate fate = git::fate_of(context.repository, *old_files, context.now, old_place.path);
    if (fate.renamed_to) place = {Located::Status::found, *fate.renamed_to};
  }
  // A missing file is the path kind's to report.
  if (!place || context.now.read(place.path) == nullptr || cited.first == 0) return std::nullopt;
  const project::SourceFile now{place.path, project::text_of(&context.now, place.path)};
  const project::SourceFile before{old_place.path,
                                   old_place ? project::text_of(old_files, old_place.path) : ""};

  const size_t slack = claim.cited.is_rough ? rough_slack : 0;
  const bool fits_now = cited.first <= split_lines(now.text).size() + slack;
  if (cited.first > split_lines(before.text).size()) {
    if (!fits_now) return past_the_end(now, cited, old_place ? Verdict::wrong : Verdict::stale);
    return finding(Verdict::unknown, "no-history",
                   fmt::format("git has no {}:{} from when this was written", now.path, shown(cited)));
  }
  if (before.text == now.text) return check_unmoved(claim, then, now, context);
  return check_changed(claim, then, before, now, context);
}

}  // namespace

Kind describe() {
  return {.name = "line",
          .traits = {.is_name = true, .is_line = true},
          .start = with_functions<LineClaim, recognise, check>};
}

}  // namespace carry::check::line_kind
