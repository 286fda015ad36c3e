#include "carry/project/table_query.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "project/tables/row_words.hpp"

namespace carry::project {
namespace {

using read::Figure;
using read::Qualifier;

constexpr std::array<std::pair<Cue, What>, 7> statistics = {{{"derived_mean"_cue, What::mean},
                                                             {"table_median"_cue, What::median},
                                                             {"table_highest"_cue, What::highest},
                                                             {"table_lowest"_cue, What::lowest},
                                                             {"table_extreme"_cue, What::highest},
                                                             {"table_extreme"_cue, What::lowest},
                                                             {"table_sum"_cue, What::sum}}};

/// Every choice of one test for each of the first `count` words, within a bound.
std::vector<Where> choices_among(const std::vector<std::vector<RowTest>>& tests, size_t count) {
  constexpr size_t most_choices = 12;
  std::vector<Where> choices(1);
  for (size_t word = 0; word < count; ++word) {
    std::vector<Where> longer;
    for (const Where& where : choices) {
      for (const RowTest& test : tests[word]) {
        if (longer.size() == most_choices) break;
        longer.push_back(where);
        if (std::ranges::count(where, test) == 0) longer.back().push_back(test);
      }
    }
    choices = std::move(longer);
  }
  return choices;
}

/// The next figure, where it is a limit that this one's words lead up to.
const Figure* limit_after(const Figure& figure, const read::Sheet& sheet) {
  const size_t next = sheet.from(figure.span.end);
  if (next == sheet.size() || sheet[next].sentence != figure.sentence) return nullptr;
  const Figure& limit = sheet[next];
  const bool is_bound = limit.slack != read::Slack::exact && limit.slack != read::Slack::about;
  return is_bound && limit.opening <= figure.stretch.last ? &limit : nullptr;
}

class QueryReader {
 public:
  QueryReader(const Figure& figure, const read::Sheet& sheet, const Table& table, const std::string& path)
      : figure_(&figure),
        note_(&sheet.note()),
        table_(&table),
        columns_(columns_of(table, *note_)),
        limit_(limit_after(figure, sheet)),
        words_(read::qualifiers_of(figure, *note_)),
        base_{.what = What::rows, .target = path, .table = table.name},
        rows_{
            .nouns = {"count_rows"_cue, "table_row"_cue},
            .names = read::stems_of_name(std::string(file_stem(path)) + ' ' + table.name, note_->language)} {
    for (const ColumnWords& column : columns_) {
      if (column.is_key) read::merge(rows_.names, column.stems);
    }
  }

  TableQuery read() {
    const bool is_statistic = asks_for_statistic(*figure_) && read_statistic();
    if (!is_statistic && figure_->unit.empty() && figure_->first.is_whole()) read_count();
    query_.is_certain = query_.is_certain && query_.measures.size() == 1;
    return std::move(query_);
  }

 private:
  template <typename Picks>
  bool take_words(Picks picks) {
    const size_t taken = std::erase_if(words_, picks);
    query_.words_understood += taken;
    return taken > 0;
  }
  bool take_words(Cue cue) {
    return take_words([&](const Qualifier& word) { return word.has(cue); });
  }

  /// Reads the words that remain as tests of rows, and offers the measure under each choice of them.
  RowWords offer(Measure measure, bool has_noun) {
    RowWords picked = read_row_words(words_, limit_, columns_, *note_);
    read::Leftovers left = read::leftovers_of(picked.rest, *figure_, *note_, rows_);
    const bool has_tests = !picked.tests.empty();
    // With a value or a column to go by, a noun that the table does not know is just the author's word for a
    // row.
    const bool has_other_noun = !left.has_noun && (has_noun || has_tests);
    if (has_other_noun && left.modifiers > 1) left.is_narrowed = true;
    left.has_noun |= has_other_noun;
    if (limit_ != nullptr && has_tests && picked.tests.back().front().sense >= RowTest::Sense::above)
      left.is_narrowed &= picked.rest.size() > 1;
    // Both numbers of a ratio do not agree by chance.
    measure.is_guess = !left.allow_proof() && !(has_tests && figure_->form == read::Form::ratio);
    if (measure.what != What::rows && left.modifiers + left.others > 1) measure.is_guess = true;
    for (Where& where : choices_among(picked.tests, picked.tests.size())) {
      measure.where = std::move(where);
      query_.measures.push_back(measure);
    }
    query_.words_understood += words_.size() - picked.rest.size();
    query_.is_certain = left.are_none() && !picked.has_dropped_words;
    return picked;
  }

  /// The numeric columns that the words name or, failing that, that the figure's unit fits.
  std::vector<const ColumnWords*> amounts_named() const {
    std::vector<const ColumnWords*> named;
    std::vector<const ColumnWords*> by_unit;
    size_t most = 1;
    for (const ColumnWords& column : columns_) {
      const bool has_units = !column.unit.empty() && !figure_->unit.empty();
      if (!column.is_numeric || (has_units && column.unit != figure_->unit)) continue;
      const auto words = static_cast<size_t>(
          std::ranges::count_if(words_, [&](const Qualifier& word) { return column.is_named_by(word); }));
      if (words > most) named.clear();
      if (words >= most) named.push_back(&column);
      most = std::max(most, words);
      if (has_units) by_unit.push_back(&column);
    }
    return named.empty() ? by_unit : named;
  }

  bool read_statistic() {
    const auto amounts = amounts_named();
    std::vector<What> wanted;
    for (const auto& [cue, what] : statistics) {
      if (figure_->mentions(cue) && (wanted.empty() || cue == "table_extreme"_cue)) wanted.push_back(what);
    }
    if (amounts.empty() || limit_ != nullptr) return false;
    // "3 pages in total" counts rows, whatever else the words name.
    if (figure_->unit.empty() && read::leftovers_of(words_, *figure_, *note_, rows_).has_noun &&
        std::ranges::none_of(amounts, [&](const ColumnWords* column) {
          return !column->is_key && read::shared(column->stems, figure_->nouns) > 0;
        }))
      return false;
    for (const auto& statistic : statistics) take_words(statistic.first);
    take_words("table_measures"_cue);
    for (const ColumnWords* column : amounts)
      take_words([&](const Qualifier& word) { return column->is_named_by(word); });
    for (const ColumnWords* column : amounts) {
      for (const What what : wanted) {
        Measure measure = base_;
        measure.what = what;
        measure.column = *column->name;
        offer(std::move(measure), true);
      }
    }
    // A column of unknown unit may hold seconds where the note has minutes.
    query_.is_certain &= figure_->unit.empty() || figure_->unit == amounts.front()->unit;
    return true;
  }

  /// "17 columns", "4 blank cells", "3 reviewers", "340 units": a noun that is not a row.
  std::optional<Measure> by_other_noun() {
    const auto noun = std::ranges::find_if(words_, [](const Qualifier& word) {
      return !word.is_before && !word.has("table_distinct"_cue) && !word.has("table_blank"_cue);
    });
    if (noun == words_.end() || figure_->form == read::Form::ratio) return std::nullopt;
    const Qualifier head = *noun;
    const bool says_blank = figure_->mentions("table_blank"_cue);
    const auto column =
        std::ranges::find_if(columns_, [&](const auto& each) { return each.is_named_by(head); });
    const bool names_a_column = std::ranges::any_of(words_, [&](const Qualifier& word) {
      return std::ranges::any_of(columns_, [&](const auto& each) { return each.is_named_by(word); });
    });
    Measure measure = base_;
    if (head.has("table_columns"_cue) && !says_blank) {
      measure.what = What::columns;
    } else if (head.has("table_cell"_cue) && says_blank && !names_a_column) {
      measure.what = What::blank_cells;
      take_words("table_blank"_cue);
    } else if (column != columns_.end() && !says_blank && !head.word().folded.ends_with("ed") &&
               (figure_->mentions("table_distinct"_cue) || !rows_.is_noun(head)) && !column->yes) {
      const bool is_sum = !take_words("table_distinct"_cue) && column->is_numeric;
      measure.what = is_sum ? What::sum : What::distinct;
      measure.column = *column->name;
    } else {
      return std::nullopt;
    }
    take_words(
        [&](const Qualifier& word) { return word.sentence == head.sentence && word.token == head.token; });
    return measure;
  }

  void read_count() {
    const std::vector<Qualifier> words = words_;
    if (const auto other = by_other_noun()) {
      offer(*other, true);
      // "3 reviewers" may be all that there are, or some that the author has in mind.
      query_.is_certain &= other->column.empty() || figure_->mentions("table_distinct"_cue);
      return;
    }
    const RowWords picked = offer(base_, false);
    if (figure_->form != read::Form::ratio) return;
    const bool names_rows = read::leftovers_of(words, *figure_, *note_, rows_).has_noun;
    // The whole has the first of the part's tests, as "shop" in "2 of the 10 shop pages failed".
    for (size_t count = 0; count <= picked.tests.size(); ++count) {
      for (Where& where : choices_among(picked.tests, count)) {
        Measure& whole = query_.wholes.emplace_back(base_);
        whole.where = std::move(where);
        whole.rank = static_cast<int>(count);
        whole.is_guess = !names_rows && picked.tests.empty();
      }
    }
    add_parts_by_number_alone();
  }

  /// "3 of 17 pages need work" may count the rows with any one value.
  void add_parts_by_number_alone() {
    for (const ColumnWords& column : columns_) {
      if (!column.is_category || column.cells->size() >= table_->rows || query_.is_certain) continue;
      for (const auto& entry : *column.cells) {
        Measure& part = query_.measures.emplace_back(base_);
        part.where = {{*column.name, entry.first}};
        part.is_guess = true;
      }
    }
  }

  const Figure* figure_;
  const read::Note* note_;
  const Table* table_;
  std::vector<ColumnWords> columns_;
  const Figure* limit_;
  std::vector<Qualifier> words_;  // those not yet understood
  Measure base_;
  read::Meaning rows_;
  TableQuery query_;
};

}  // namespace

bool asks_for_statistic(const Figure& figure) {
  return figure.form == read::Form::single && std::ranges::any_of(statistics, [&](const auto& statistic) {
           return figure.mentions(statistic.first);
         });
}

TableQuery query_table(const Figure& figure, const read::Sheet& sheet, const Table& table,
                       const std::string& path) {
  return QueryReader(figure, sheet, table, path).read();
}

}  // namespace carry::project
