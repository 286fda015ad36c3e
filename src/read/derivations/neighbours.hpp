#pragma once

#include <vector>

#include "carry/read/derivation.hpp"

// The figures around a site. Every search is bounded, so that the work stays linear in the note.
namespace carry::read::derivations {

/// Indexes into a sheet.
using Group = std::vector<size_t>;

/// The figures in force within `reach` sentences of the site and in its section, the nearest first, and then
/// the declared counts. With `crosses_sections`, headings do not matter.
Group neighbours(const Site& site, const Sheet& sheet, size_t reach, bool crosses_sections = false);

/// The figures that a total, a mean or a ranking at the site may be taken over: those of its own sentence and
/// of the one before, the runs of lines above and below it, and the columns of a table above it.
std::vector<Group> groups_around(const Site& site, const Sheet& sheet);

/// The figures above a table's cell, back to the header or an earlier total; empty if a row there has none.
Group column_above(const Figure& cell, const Sheet& sheet);

bool is_in_row(const Figure& figure, const Sheet& sheet);
size_t cell_of(const Figure& figure, const Sheet& sheet);
/// Whether its row is named "Total" or the like.
bool is_in_total_row(const Figure& figure, const Sheet& sheet);
/// Whether the sentence points back: "That is ...", "So ...".
bool points_back(const Site& site, const Sheet& sheet);
bool has_state(const Figure& figure);

std::vector<Input> inputs_of(const Group& group, size_t part = 0);

/// Percentages and intervals; totals, remainders, means and the like; rankings.
void add_shares(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);
void add_amounts(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);
void add_rankings(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);

}  // namespace carry::read::derivations
