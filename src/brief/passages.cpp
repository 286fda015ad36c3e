#include "brief/passages.hpp"

#include <algorithm>
#include <span>

#include "brief/corrections.hpp"
#include "carry/base/text.hpp"

namespace carry::brief {
namespace {

using Rank = Passage::Rank;

constexpr size_t whole_block_limit = 600;
/// A third of the briefing. Only a passage above this is ever cut.
constexpr size_t longest_passage = 3000;
constexpr size_t kept_beside_remark = 200;

std::string printable_with_tabs(std::string_view line) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(line, '\t')) parts.push_back(printable(part));
  return join(parts, "\t");
}

size_t last_line_of(const read::Note& note, Span span) {
  return note.lines.line_of(span.size() == 0 ? span.begin : span.end - 1);
}

// For each line, whether it belongs with the one before. A long block is divided between its sentences.
std::vector<bool> continuing_lines(const read::Note& note, const std::vector<Remark>& remarks) {
  std::vector<bool> continues(note.lines.count() + 2, false);
  const auto keep_together = [&](Span span) {
    for (size_t line = last_line_of(note, span), first = note.lines.line_of(span.begin); line > first;
         --line) {
      continues[line] = true;
    }
  };
  for (const read::Block& block : note.blocks) {
    if (block.span.size() <= whole_block_limit) keep_together(block.span);
  }
  for (const read::Sentence& sentence : note.sentences) keep_together(sentence.span);
  for (const Remark& remark : remarks) keep_together(remark.span);
  return continues;
}

// Blank lines, rules and the dashes under a table's header say nothing.
bool says_nothing(std::string_view line) {
  return line.find_first_not_of(" \t-=|:*_>") == std::string_view::npos;
}

// A stretch of the note, with a number at the start of each line and no padding in table rows.
std::string numbered(const read::Note& note, Span span, std::string_view mark) {
  std::string text;
  size_t line = note.lines.line_of(span.begin);
  const bool is_row = trim(note.text_of(note.lines.line(line))).starts_with('|');
  for (std::string_view part : split(span.of(note.text), '\n')) {
    if (part.data() != note.text.data() + span.begin) text += fmt::format("\n{}{} ", ++line, mark);
    if (part.ends_with('\r')) part.remove_suffix(1);
    text += printable_with_tabs(part);
  }
  const auto both_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  if (is_row) text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return text;
}

std::string without_middle(const std::string& text, size_t head, size_t tail) {
  if (text.size() <= head + tail + kept_beside_remark) return text;
  size_t resume = text.size() - tail;
  while (head > 0 && is_continuation_byte(text[head])) --head;
  while (resume < text.size() && is_continuation_byte(text[resume])) ++resume;
  return fmt::format("{} [… {} bytes of this line left out …] {}", text.substr(0, head), resume - head,
                     text.substr(resume));
}

// Only prose has a claim for whatever its exact checks leave over, and a reader's answer is no check.
// A tick beside a task would read as done.
bool is_verified(const check::NoteReport& report, Span lines) {
  const read::Note& note = report.note;
  if (!report.is_verified(lines)) return false;
  const auto end_of = [](const read::Sentence& sentence) { return sentence.span.end; };
  auto sentence = std::ranges::upper_bound(note.sentences, lines.begin, {}, end_of);
  if (sentence == note.sentences.end() || sentence->span.begin >= lines.end) return false;
  for (; sentence != note.sentences.end() && sentence->span.begin < lines.end; ++sentence) {
    using enum read::Block::Type;
    const read::Block& block = note.block_of(*sentence);
    const bool is_prose = block.type == paragraph || block.type == item || block.type == row;
    const bool leads_into_more = note.text_of(sentence->span).ends_with(':');
    if (!is_prose || leads_into_more || sentence->stance.work == read::Work::pending ||
        !report.is_verified(sentence->span))
      return false;
  }
  const auto begin_of = [](const check::Checked& checked) { return checked.claim.span.begin; };
  return std::none_of(
      std::ranges::lower_bound(report.claims, lines.begin, {}, begin_of),
      std::ranges::lower_bound(report.claims, lines.end, {}, begin_of),
      [](const check::Checked& checked) { return checked.finding.by == check::Basis::answer; });
}

void write_passage(const read::Note& note, const check::NoteReport* report, std::span<const Remark> remarks,
                   Passage& passage) {
  const Span lines{note.lines.line(passage.first_line).begin, note.lines.line(passage.last_line).end};
  for (const Remark& remark : remarks) {
    const Rank rank = remark.sort == Remark::Sort::untrue    ? Rank::proven
                      : remark.sort == Remark::Sort::suspect ? Rank::suspect
                                                             : Rank::ahead;
    passage.rank = std::min(passage.rank, rank);
  }
  std::string_view mark = report != nullptr && is_verified(*report, lines) ? verified_mark : unchecked_mark;
  if (passage.rank <= Rank::suspect) mark = passage.rank == Rank::proven ? untrue_mark : suspect_mark;
  passage.is_cut = lines.size() > longest_passage;
  const auto words = [&](Span span) {
    const std::string text = numbered(note, {span.begin, std::max(span.begin, span.end)}, mark);
    const size_t head = remarks.empty() ? longest_passage / 2 : kept_beside_remark;
    return passage.is_cut ? without_middle(text, head, kept_beside_remark) : text;
  };
  passage.text = fmt::format("{}{} ", passage.first_line, mark);
  size_t at = lines.begin;
  for (const Remark& remark : remarks) {
    if (passage.text.size() > 2 * longest_passage) {
      passage.is_cut = true;
      passage.text += " [… the rest of this line is left out …]\n";
      return;
    }
    passage.text += words({at, remark.span.begin});
    if (remark.span.size() > 0) passage.text += "~~" + words(remark.span) + "~~";
    passage.text += remark.text;
    at = remark.span.end;
  }
  passage.text += words({at, lines.end}) + "\n";
}

Rank rank_of(const read::Note& note, const read::Sentence& sentence) {
  if (sentence.stance.superseded) return Rank::history;
  if (sentence.stance.work == read::Work::done) return Rank::settled;
  const bool is_ahead = sentence.stance.work == read::Work::pending || sentence.has("briefing_waiting"_cue) ||
                        note.is_under(sentence, "briefing_waiting"_cue) ||
                        note.is_under(sentence, "pending_section"_cue);
  return is_ahead && !sentence.stance.example ? Rank::ahead : Rank::other;
}

// Ranks the passages by their sentences, and links each to those that give it its meaning.
void place_passages(const read::Note& note, std::vector<Passage>& passages) {
  const auto index_at = [&](size_t offset) {
    const auto found =
        std::ranges::lower_bound(passages, note.lines.line_of(offset), {}, &Passage::last_line);
    return std::min(static_cast<size_t>(found - passages.begin()), passages.size() - 1);
  };
  std::vector<std::optional<Rank>> ranks(passages.size());
  for (const read::Sentence& sentence : note.sentences) {
    const read::Block& block = note.block_of(sentence);
    const size_t index = index_at(sentence.span.begin);
    ranks[index] = std::min(ranks[index].value_or(Rank::history), rank_of(note, sentence));
    passages[index].is_heading =
        block.type == read::Block::Type::heading || block.type == read::Block::Type::table_header;
    for (const auto& above : {block.heading, block.parent, block.header}) {
      if (!above || index_at(note.blocks[*above].span.begin) >= index) continue;
      passages[index].context.push_back(index_at(note.blocks[*above].span.begin));
    }
  }
  for (const read::JournalEntry& entry : note.journal) {
    if (!entry.superseded || entry.span.size() == 0) continue;
    const size_t last_line = last_line_of(note, entry.span);
    for (size_t i = index_at(entry.span.begin); i < passages.size() && passages[i].last_line <= last_line;
         ++i) {
      ranks[i] = ranks[i].value_or(Rank::history);
    }
  }
  // A line without a sentence, such as a fence or a comment, goes with what follows it or else precedes it.
  for (size_t i = 0; i < passages.size(); ++i) {
    const bool leads = i + 1 < passages.size() && ranks[i + 1] == Rank::ahead && !passages[i + 1].is_heading;
    passages[i].rank = ranks[i].value_or(leads ? Rank::ahead : Rank::other);
  }
}

// Saying that a line or two are left out would take as much room as showing them.
void keep_short_history(std::vector<Passage>& passages) {
  constexpr size_t short_history = 300;
  size_t size = 0;
  for (const Passage& passage : passages) size += passage.rank == Rank::history ? passage.text.size() : 0;
  if (size > short_history) return;
  for (Passage& passage : passages) passage.rank = std::min(passage.rank, Rank::settled);
}

}  // namespace

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split_lines(text)) lines += printable_with_tabs(line) + "\n";
  return lines;
}

std::vector<Passage> passages_of(const read::Note& note, const check::NoteReport* report) {
  const std::vector<Remark> remarks = report != nullptr ? remarks_on(*report) : std::vector<Remark>();
  const std::vector<bool> continues = continuing_lines(note, remarks);
  std::vector<Passage> passages;
  for (size_t line = 1; line <= note.lines.count(); ++line) {
    if (continues[line] && !passages.empty()) {
      passages.back().last_line = line;
    } else if (continues[line + 1] || !says_nothing(note.text_of(note.lines.line(line)))) {
      passages.push_back({.first_line = line, .last_line = line});
    }
  }
  if (passages.empty()) return passages;
  place_passages(note, passages);
  auto next = remarks.begin();
  for (Passage& passage : passages) {
    const size_t end = note.lines.line(passage.last_line).end;
    const auto after = std::find_if(next, remarks.end(), [&](const Remark& c) { return c.span.begin > end; });
    write_passage(note, report, {next, after}, passage);
    next = after;
  }
  keep_short_history(passages);
  return passages;
}

}  // namespace carry::brief
