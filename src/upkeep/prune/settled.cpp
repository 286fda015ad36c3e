#include "upkeep/prune/settled.hpp"

#include <algorithm>
#include <array>

#include "upkeep/lasting.hpp"
#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

// What the check found in one sentence.
struct Findings {
  bool proven_done = false;
  bool looks_done = false;
  bool unproven = false;  ///< It has pending work that is not proven done.
  bool undone = false;    ///< It calls work done that no longer is.
};

std::vector<Findings> findings_by_sentence(const check::NoteReport& checked) {
  std::vector<Findings> all(checked.note.sentences.size());
  for (const check::Checked& each : checked.claims) {
    if (!each.claim.sentence) continue;
    Findings& findings = all[*each.claim.sentence];
    const check::Verdict verdict = each.finding.verdict;
    if (each.traits().is_finished_work && check::is_flagged(verdict)) findings.undone = true;
    if (!each.traits().is_task) continue;
    const bool proven = verdict == check::Verdict::stale && each.finding.by == check::Basis::proof &&
                        std::ranges::none_of(each.finding.evidence, &check::Evidence::uncommitted);
    findings.proven_done = findings.proven_done || proven;
    findings.unproven = findings.unproven || !proven;
    findings.looks_done = findings.looks_done || (!proven && check::is_flagged(verdict));
  }
  return all;
}

bool is_struck_out(const read::Note& note, size_t block) {
  if (!note.blocks[block].struck) return false;
  const auto text = note.text_of(note.blocks[block].span);
  const auto before = text.substr(0, text.find_first_of("~<"));
  const auto sentences = sentences_of(note, block);
  // The item opens with the struck text, and all that follows is at most a remark that it is done.
  return std::ranges::none_of(before, [](char c) { return is_letter(c); }) &&
         std::ranges::all_of(sentences, [](const read::Sentence& sentence) {
           return first_word(sentence) == sentence.tokens.size() || sentence.has("settled_mark"_cue);
         });
}

// "Almost done", "3/7 done", "10% done", "done?"
bool is_partly_done(const read::Sentence& sentence) {
  const auto is_share = [](std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() == 2) return all_digits(parts[0]) && all_digits(parts[1]) && parts[0] != parts[1];
    return text.ends_with('%') && text != "100%";
  };
  return std::ranges::any_of(sentence.cues, [&](const read::CueMatch& mark) {
    if (mark.cue != "settled_mark"_cue) return false;
    const auto& tokens = sentence.tokens;
    const size_t from = mark.first - std::min<size_t>(mark.first, 2);
    const bool is_word = tokens[mark.first].type == read::Token::Type::word;
    return sentence.find("in_part"_cue, from, mark.last + 2) != nullptr ||
           (mark.last < tokens.size() && tokens[mark.last].text == "?") ||
           (is_word && mark.first > 0 && tokens[mark.first - 1].cell == tokens[mark.first].cell &&
            (is_share(tokens[mark.first - 1].text) || all_digits(tokens[mark.first - 1].text)));
  });
}

// In "Closed beta" and "Completed orders show a badge", the word describes a thing and closes nothing.
bool is_adjective(const read::Sentence& sentence, const read::CueMatch& match) {
  if (match.last == sentence.tokens.size() || sentence.tokens[match.first].type != read::Token::Type::word ||
      !sentence.covers("may_describe"_cue, match.first))
    return false;
  const read::Token& next = sentence.tokens[match.last];
  if (next.type != read::Token::Type::word || next.cell != sentence.tokens[match.first].cell ||
      !is_letter(next.text.front()))
    return false;
  constexpr std::array tails = {"settled_tail"_cue, "status_tail"_cue, "fault_noun"_cue, "work_unit"_cue,
                                "article"_cue};
  return std::ranges::none_of(tails, [&](Cue cue) { return sentence.covers(cue, match.last); });
}

bool says_settled(const read::Sentence& sentence, Cue cue) {
  return std::ranges::any_of(sentence.cues, [&](const read::CueMatch& match) {
    return match.cue == cue && !is_adjective(sentence, match);
  });
}

bool has_loose_end(const read::Sentence& sentence) {
  const bool turns_pending = sentence.stance.work != read::Work::pending &&
                             std::ranges::any_of(sentence.tokens, [](const read::Token& token) {
                               return token.stance.work == read::Work::pending;
                             });
  return turns_pending || sentence.has("loose_end"_cue) || is_partly_done(sentence);
}

// "...; re-enable it afterwards", "(tell the vendor)".
bool gives_order_from(const read::Note& note, const read::Sentence& sentence, size_t from) {
  size_t verb = first_word(sentence, from);
  if (const read::CueMatch* const opener = sentence.starting_at("order_opener"_cue, verb))
    verb = first_word(sentence, opener->last);
  if (verb + 1 >= sentence.tokens.size() || sentence.tokens[verb].type != read::Token::Type::word ||
      sentence.covers("opens_no_order"_cue, verb) ||
      !can_be_imperative(sentence, verb, note.language == "en"))
    return false;
  return sentence.starting_at("task_verb"_cue, verb) != nullptr ||
         (note.language == "en" && sentence.starting_at("order_object"_cue, verb + 1) != nullptr);
}

// A ticked task is done whatever its own words are, so only what follows them can be owed.
bool leaves_work(const read::Note& note, const read::Sentence& sentence, bool opens_item) {
  const auto& tokens = sentence.tokens;
  const bool is_ticked_task = opens_item && note.block_of(sentence).box == read::Box::ticked;
  size_t own_words = tokens.size();
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool starts_part =
        i == 0 ? !opens_item : tokens[i].clause != tokens[i - 1].clause || tokens[i].text == "(";
    if (starts_part && gives_order_from(note, sentence, i)) return true;
    if (starts_part || tokens[i].text == ",") own_words = std::min(own_words, i);
  }
  const size_t from =
      is_ticked_task && can_be_imperative(sentence, first_word(sentence), note.language == "en") ? own_words
                                                                                                 : 0;
  return sentence.find("promise"_cue, from) != nullptr || sentence.find("still_owed"_cue, from) != nullptr;
}

bool is_settled_label(const read::Note& note, size_t block) {
  if (!is_label(note, block, "settled_heading"_cue)) return false;
  const read::Sentence& label = *note.last_sentence(block);
  return label.stance.work == read::Work::done && says_settled(label, "settled_heading"_cue) &&
         !label.has("unsettled_heading"_cue) && !(block == 0 && note.blocks[block].level == 1);
}

// A table is more often reference than a list of work, unless its label or its status column says otherwise.
bool is_row_done(const read::Note& note, size_t block, const read::Sentence& row) {
  const size_t header = note.blocks[block].header.value_or(0);
  if (header > 0 && is_settled_label(note, header - 1)) return row.stance.work != read::Work::pending;
  const read::CueMatch* const mark = row.find("settled_mark"_cue);
  return mark != nullptr && row.stance.work == read::Work::done &&
         label_over(note, block, "task_heading"_cue) &&
         note.column_has(row, row.tokens[mark->first], "status_column"_cue);
}

bool is_marked_done(const read::Note& note, size_t block) {
  if (note.blocks[block].box == read::Box::ticked) return true;
  const read::Sentence* const sentence = note.first_sentence(block);
  if (sentence == nullptr || note.blocks[block].box == read::Box::open) return false;
  if (note.blocks[block].header) return is_row_done(note, block, *sentence);
  auto over = block_over(note, block);
  if (over && is_settled_label(note, *over)) return sentence->stance.work != read::Work::pending;
  if (sentence->stance.work != read::Work::done) return false;
  while (over && !is_settled_label(note, *over)) over = block_over(note, *over);
  if (over) return true;
  // "Completed: 20" is a tally.
  if (all_digits(sentence->tokens.back().text) && sentence->tokens.size() <= 4) return false;
  // Elsewhere a tick may report a state ("✅ Builds on Linux"); in a list of tasks it closes one.
  return opens_with_label(*sentence, "settled_mark"_cue) ||
         (says_settled(*sentence, "settled_mark"_cue) && label_over(note, block, "task_heading"_cue));
}

Standing standing_of(const read::Note& note, size_t index, const std::vector<Findings>& all) {
  const read::Block& block = note.blocks[index];
  if (block.ignored) return Standing::open;
  const auto sentences = sentences_of(note, index);
  const auto findings = std::span(all).subspan(block.first_sentence, sentences.size());
  if (std::ranges::any_of(findings, &Findings::undone)) return Standing::open;
  const bool is_example = !sentences.empty() && sentences.front().stance.example;
  if (!is_example && (block.type == read::Block::Type::item || block.type == read::Block::Type::row)) {
    if (is_struck_out(note, index) || is_marked_done(note, index)) {
      const auto is_pending = [](const read::Sentence& each) {
        return each.stance.work == read::Work::pending;
      };
      const bool goes_on = sentences.size() > 1 && std::ranges::any_of(sentences.subspan(1), is_pending);
      const auto is_unfinished = [&](const read::Sentence& each) {
        return has_loose_end(each) || leaves_work(note, each, &each == sentences.data());
      };
      return goes_on || std::ranges::any_of(sentences, is_unfinished) ? Standing::open : Standing::settled;
    }
    const auto is_proven = [](const Findings& each) { return each.proven_done && !each.unproven; };
    if (!findings.empty() && std::ranges::all_of(findings, is_proven)) return Standing::settled;
    if (std::ranges::any_of(findings, &Findings::looks_done)) return Standing::suspect;
  }
  const bool is_pending = std::ranges::any_of(sentences, [](const read::Sentence& sentence) {
    return sentence.stance.work == read::Work::pending || opens_with_label(sentence, "still_open"_cue) ||
           sentence.has("promise"_cue) || sentence.has("still_owed"_cue);
  });
  return is_pending || block.box == read::Box::open ? Standing::open : Standing::neutral;
}

}  // namespace

std::vector<Standing> standings(const check::NoteReport& checked) {
  const std::vector<Findings> findings = findings_by_sentence(checked);
  std::vector<Standing> all;
  for (size_t block = 0; block < checked.note.blocks.size(); ++block) {
    all.push_back(standing_of(checked.note, block, findings));
  }
  return all;
}

}  // namespace carry::upkeep
