#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "check/kinds/count/candidates.hpp"

namespace carry::check::count_kind {
namespace {

using project::Table;
using read::Figure;

/// A column with more values than this holds names or amounts, not categories.
constexpr size_t most_categories = 24;
constexpr size_t most_columns = 64;

enum Rank { by_word, by_meaning, by_complement, by_number_alone };

State state_of_value(const std::string& value, const read::Note& note) {
  if (is_one_of(value, "true yes y ✅ ✓ ✔")) return State::good;
  if (is_one_of(value, "false no n ❌ ✗")) return State::bad;
  const read::Sentence words = read::read_sentence(replace_all(value.substr(0, 40), "_", " "), note.language);
  if (words.has("count_bad"_cue)) return State::bad;
  if (words.has("count_open"_cue)) return State::open;
  return words.has("count_good"_cue) ? State::good : State::any;
}

/// Offers a measure for each value that the figure may be counting.
void add_filters(const Figure& figure, const Table& table, Measure rows, bool takes_any,
                 const read::Note& note, std::vector<Measure>& measures) {
  const State wanted = state_of(figure, note);
  size_t columns = 0;
  for (const auto& [name, column] : table.columns) {
    if (column.size() > most_categories || ++columns > most_columns) continue;
    const bool is_named = read::shared(read::stems_of_name(name, note.language), figure.words) > 0;
    std::set<std::string> values;
    for (const auto& cell : column) values.insert(cell.first);
    const bool is_flag = values.contains("true") || values.contains("false");
    if (is_flag) values.insert("true");
    for (const std::string& value : values) {
      const auto offer = [&, &heading = name](Rank rank, bool is_inverted) {
        rows.where = {{heading, value}};
        rows.rank = rank;
        rows.is_inverted = is_inverted;
        measures.push_back(rows);
      };
      const State state = state_of_value(value, note);
      const auto stems = read::stems_of_name(value, note.language);
      const bool is_yes = is_one_of(value, "true yes y 1");
      if (is_named && is_yes) {
        offer(by_word, wanted == State::open && state_of_value(name, note) != State::open);
      } else if (!stems.empty() && read::shared(stems, figure.words) == stems.size() &&
                 (wanted != State::open || state != State::good)) {
        offer(by_word, false);
      } else if (wanted != State::any && state == wanted) {
        offer(by_meaning, false);
      } else if (wanted == State::open && state == State::good) {
        offer(by_complement, true);
      } else if (takes_any && column.size() < table.rows) {
        offer(by_number_alone, false);
      }
    }
  }
}

}  // namespace

Candidates row_candidates(const Figure& figure, const Subject& subject, git::Snapshot* before,
                          Context& context) {
  constexpr size_t most_tables = 8;
  constexpr size_t most_unnamed_tables = 3;
  Candidates found;
  const bool takes_any = figure.form == read::Form::ratio && subject.link != Subject::Link::unnamed;
  // A value that no row had then ("0 failed") is seen only now.
  for (git::Snapshot* files : {before, &context.now}) {
    if (files == nullptr || !files->exists(subject.path)) continue;
    const auto& tables = measurer(context).tables_of(subject.path, *files);
    if (!tables) continue;
    const bool is_first = found.all.empty();
    for (size_t i = 0; i < std::min(tables->size(), most_tables); ++i) {
      const Table& table = (*tables)[i];
      const bool is_named =
          read::shared(read::stems_of_name(table.name, context.note.language), figure.nouns) > 0;
      // Among the many lists of a manifest, only the one named can be meant.
      if (!is_named && (i > 0 || tables->size() > most_unnamed_tables)) continue;
      const Measure rows{
          .what = What::rows, .target = subject.path, .rank = is_named ? -1 : 0, .table = table.name};
      if (is_first) found.all.push_back(rows);
      add_filters(figure, table, rows, takes_any, context.note, found.some);
    }
    if (is_first)
      found.is_certain =
          tables->size() == 1 && project::is_data_file(subject.path) && figure.is("count_rows"_cue);
  }
  if (!found.all.empty() && is_one_of(ascii_lower(extension(subject.path)), "csv tsv")) {
    found.all.push_back({.what = What::rows, .target = subject.path, .rank = 1, .offset = 1});
  }
  return found;
}

}  // namespace carry::check::count_kind
