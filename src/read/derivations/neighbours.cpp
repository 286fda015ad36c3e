#include "read/derivations/neighbours.hpp"

#include <algorithm>
#include <map>

namespace carry::read::derivations {
namespace {

using BlockType = Block::Type;

constexpr size_t window = 24;
constexpr size_t longest_table = 200;
constexpr size_t longest_run = 40;

std::optional<size_t> section_of(size_t sentence, const Note& note) {
  const size_t block = note.sentences[sentence].block;
  return note.blocks[block].type == BlockType::heading ? block : note.blocks[block].heading;
}

bool is_addend(const Figure& figure, const Site& site) {
  if (&figure == site.figure || figure.is_past) return false;
  if (site.figure == nullptr) return figure.form == Form::single || figure.form == Form::ratio;
  return figure.form == Form::single && figure.unit == site.figure->unit;
}

Group addends_in(size_t sentence, const Site& site, const Sheet& sheet) {
  const Span span = sheet.note().sentences[sentence].span;
  const size_t own = sheet.from(site.span.begin);
  Group group;
  size_t first = sheet.from(span.begin);
  if (sentence == site.sentence) first = std::max(first, own - std::min(own, window));
  for (size_t i = first; i < std::min(sheet.size(), first + 2 * window) && sheet[i].span.begin < span.end;
       ++i) {
    // A sentence's percentages are about its counts, and are not ranked beside them.
    if (is_addend(sheet[i], site) && (group.empty() || sheet[i].unit == sheet[group.front()].unit))
      group.push_back(i);
  }
  return group;
}

/// The first figure of each sentence, in one direction, for as long as sentences of one sort have one.
Group run_from(const Site& site, const Sheet& sheet, bool goes_up) {
  const Note& note = sheet.note();
  Group run;
  const Block* sort = nullptr;
  for (size_t i = goes_up ? site.sentence - 1 : site.sentence + 1;
       i < note.sentences.size() && run.size() < longest_run; goes_up ? --i : ++i) {
    const Block& block = note.block_of(note.sentences[i]);
    if (sort == nullptr) sort = &block;
    if (block.type == BlockType::heading || block.type == BlockType::row || block.type != sort->type ||
        block.level != sort->level)
      break;
    const Group own = addends_in(i, site, sheet);
    if (own.empty() || sheet[own.front()].is("figure_total"_cue) ||
        sheet[own.front()].mentions("derived_mean"_cue))
      break;
    run.push_back(own.front());
  }
  if (goes_up) std::ranges::reverse(run);
  return run;
}

void add_columns(size_t last_row, const Site& site, const Sheet& sheet, std::vector<Group>& groups) {
  const Note& note = sheet.note();
  const auto header = note.block_of(note.sentences[last_row]).header;
  std::map<size_t, Group> columns;
  for (size_t row = last_row; row < note.sentences.size() && last_row - row < longest_table; --row) {
    if (note.block_of(note.sentences[row]).header != header) break;
    const Span span = note.sentences[row].span;
    for (size_t i = sheet.from(span.begin); i < sheet.size() && sheet[i].span.begin < span.end; ++i) {
      if (!is_addend(sheet[i], site) || is_in_total_row(sheet[i], sheet)) continue;
      Group& column = columns[cell_of(sheet[i], sheet)];
      if (column.empty() || sheet[column.front()].sentence != row) column.insert(column.begin(), i);
    }
  }
  for (auto& column : columns) groups.push_back(std::move(column.second));
}

}  // namespace

Group neighbours(const Site& site, const Sheet& sheet, size_t reach, bool crosses_sections) {
  const Note& note = sheet.note();
  const size_t own = sheet.from(site.span.begin);
  Group found;
  for (size_t step = 0; step < 2 * window; ++step) {
    const size_t i = step % 2 == 0 ? own - 1 - step / 2 : own + step / 2;
    if (i >= sheet.size() || &sheet[i] == site.figure || !sheet[i].sentence || sheet[i].is_past) continue;
    const size_t sentence = *sheet[i].sentence;
    const size_t distance = std::max(sentence, site.sentence) - std::min(sentence, site.sentence);
    if (distance <= reach &&
        (crosses_sections || section_of(sentence, note) == section_of(site.sentence, note)))
      found.push_back(i);
  }
  for (size_t i = 0; i < std::min(sheet.size(), window); ++i) {
    if (!sheet[i].sentence) found.push_back(i);
  }
  return found;
}

std::vector<Group> groups_around(const Site& site, const Sheet& sheet) {
  const Note& note = sheet.note();
  const Group own = addends_in(site.sentence, site, sheet);
  const auto after =
      std::ranges::find_if(own, [&](size_t i) { return sheet[i].span.begin > site.span.begin; });
  std::vector<Group> groups = {Group(own.begin(), after), Group(after, own.end())};
  if (site.figure == nullptr) groups = {own};
  if (note.block_of(note.sentences[site.sentence]).type != BlockType::row) {
    if (site.sentence > 0 && note.block_of(note.sentences[site.sentence - 1]).type == BlockType::row) {
      add_columns(site.sentence - 1, site, sheet, groups);
    } else if (site.sentence > 0) {
      groups.push_back(addends_in(site.sentence - 1, site, sheet));
    }
    groups.push_back(run_from(site, sheet, true));
    groups.push_back(run_from(site, sheet, false));
  }
  std::erase_if(groups, [](const Group& group) { return group.size() < 2; });
  return groups;
}

Group column_above(const Figure& cell, const Sheet& sheet) {
  const Note& note = sheet.note();
  Group column;
  for (size_t row = cell.sentence.value_or(0) - 1; row < note.sentences.size(); --row) {
    const Sentence& words = note.sentences[row];
    if (note.block_of(words).type != BlockType::row) break;
    size_t i = sheet.from(words.span.begin);
    while (i < sheet.size() && sheet[i].sentence == row && cell_of(sheet[i], sheet) != cell_of(cell, sheet))
      ++i;
    if (i == sheet.size() || sheet[i].sentence != row || sheet[i].form != cell.form ||
        sheet[i].unit != cell.unit)
      return {};
    const bool is_summary =
        is_in_total_row(sheet[i], sheet) || words.starting_at("derived_mean"_cue, 0) != nullptr;
    if (is_summary && (!column.empty() || cell.sentence.value_or(0) - row > 1)) break;
    if (!is_summary) column.push_back(i);
  }
  std::ranges::reverse(column);
  return column;
}

bool is_in_row(const Figure& figure, const Sheet& sheet) {
  return figure.sentence && sheet.note().block_of(*sheet.sentence_of(figure)).type == BlockType::row;
}

size_t cell_of(const Figure& figure, const Sheet& sheet) {
  return figure.sentence ? sheet.sentence_of(figure)->tokens[figure.tokens.first].cell : 0;
}

bool is_in_total_row(const Figure& figure, const Sheet& sheet) {
  if (!is_in_row(figure, sheet)) return false;
  const Sentence& row = *sheet.sentence_of(figure);
  const CueMatch* total = row.find("figure_total"_cue, 0, 2);
  return total != nullptr && row.tokens[total->first].cell < cell_of(figure, sheet);
}

bool points_back(const Site& site, const Sheet& sheet) {
  const Sentence& sentence = sheet.note().sentences[site.sentence];
  constexpr size_t reach = 8;
  return sentence.find("derived_that_is"_cue, site.token - std::min(site.token, reach), site.token) !=
             nullptr ||
         sentence.starting_at("derived_so"_cue, 0) != nullptr;
}

bool has_state(const Figure& figure) {
  return figure.mentions("count_good"_cue) || figure.mentions("count_bad"_cue) ||
         figure.mentions("count_open"_cue);
}

std::vector<Input> inputs_of(const Group& group, size_t part) {
  std::vector<Input> inputs;
  for (const size_t figure : group) inputs.push_back({figure, part});
  return inputs;
}

}  // namespace carry::read::derivations
