#include "project/tables/row_words.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"
#include "carry/text/words.hpp"

namespace carry::project {
namespace {

using read::Qualifier;
using read::State;
using Sense = RowTest::Sense;
using Tests = std::vector<RowTest>;

constexpr std::string_view yes_values = "true yes y 1 ✅ ✓ ✔";
constexpr std::string_view no_values = "false no n 0 ❌ ✗";

template <typename Has>
State state_by(Has has) {
  if (has("count_bad"_cue)) return State::bad;
  if (has("count_open"_cue)) return State::open;
  return has("count_good"_cue) ? State::good : State::any;
}

State state_of_text(const std::string& text, const read::Note& note) {
  constexpr size_t longest_value = 40;
  const auto words =
      read::read_sentence(replace_all(shortened(text, longest_value), "_", " "), note.language);
  const State state = state_by([&](Cue cue) { return words.has(cue); });
  if (!words.has("negation"_cue)) return state;
  return state == State::good || state == State::any ? State::open : State::any;
}

/// The value that says yes, in a column that has only yes and no.
std::optional<std::string> yes_among(const Table::Column& cells) {
  std::string yes = "true";
  for (const auto& entry : cells) {
    if (is_one_of(entry.first, yes_values)) {
      yes = entry.first;
    } else if (!is_one_of(entry.first, no_values)) {
      return std::nullopt;
    }
  }
  return cells.empty() ? std::nullopt : std::optional(yes);
}

/// Takes the words that name values, blanks and limits out of a figure's words, from left to right.
class RowWordReader {
 public:
  RowWordReader(std::vector<Qualifier> words, const std::vector<ColumnWords>& columns, const read::Note& note)
      : words_(std::move(words)), is_used_(words_.size()), columns_(&columns), note_(&note) {}

  RowWords read(const read::Figure* limit) {
    if (limit != nullptr) read_limit(*limit);
    for (size_t i = 0; i < words_.size(); ++i) {
      if (is_used_[i] || words_[i].has("negation"_cue)) continue;
      Tests tests = by_blank(i);
      if (tests.empty()) tests = by_value(i);
      if (tests.empty()) tests = by_state(i);
      if (tests.empty()) tests = by_lack(i);
      if (tests.empty()) continue;
      is_used_[i] = true;
      if (take_negation(i)) {
        for (RowTest& test : tests) test.sense = test.sense == Sense::is ? Sense::is_not : Sense::is;
      }
      use_names_of(tests);
      found_.tests.push_back(std::move(tests));
      // An adjective leaves the noun and what is said of it to come.
      if (!is_followed_by_noun(i)) last_predicate_ = i;
    }
    if (!limit_tests_.empty()) found_.tests.push_back(limit_tests_);
    for (size_t i = 0; i < words_.size(); ++i) {
      if (is_used_[i]) continue;
      const bool is_dropped = last_predicate_ && i > *last_predicate_ && !words_[i].has("negation"_cue);
      found_.has_dropped_words |= is_dropped;
      if (!is_dropped) found_.rest.push_back(words_[i]);
    }
    return std::move(found_);
  }

 private:
  bool is_followed_by_noun(size_t i) const {
    return words_[i].is_before ||
           (i + 1 < words_.size() && !is_used_[i + 1] && words_[i + 1].token == words_[i].token + 1);
  }

  std::optional<size_t> unused(Cue cue, size_t from, size_t to) const {
    for (size_t i = from; i < std::min(to, words_.size()); ++i) {
      if (!is_used_[i] && words_[i].has(cue)) return i;
    }
    return std::nullopt;
  }

  bool take_negation(size_t before) {
    const auto negation = unused("negation"_cue, 0, before);
    if (negation) is_used_[*negation] = true;
    return negation.has_value() != words_[before].word().folded.starts_with("non-");
  }

  /// "result" in "result is fail", "section" in "the shop section".
  void use_names_of(const Tests& tests) {
    for (const ColumnWords& column : *columns_) {
      if (column.is_key || std::ranges::count(tests, *column.name, &RowTest::column) == 0) continue;
      for (size_t i = 0; i < words_.size(); ++i) is_used_[i] = is_used_[i] || column.is_named_by(words_[i]);
    }
  }

  void read_limit(const read::Figure& limit) {
    using enum read::Slack;
    const Sense sense = limit.slack == more_than  ? Sense::above
                        : limit.slack == at_least ? Sense::at_least
                        : limit.slack == at_most  ? Sense::at_most
                                                  : Sense::below;
    for (const ColumnWords& column : *columns_) {
      const bool is_named =
          read::shared(column.stems, limit.nouns) > 0 ||
          std::ranges::any_of(words_, [&](const auto& word) { return column.is_named_by(word); });
      const bool has_unit = !column.unit.empty() && !limit.unit.empty();
      if (column.is_numeric && (has_unit ? column.unit == limit.unit : is_named && !column.is_key))
        limit_tests_.push_back({*column.name, fmt::format("{}", limit.first.value), sense});
    }
    if (limit_tests_.empty()) return;
    use_names_of(limit_tests_);
    for (size_t i = 0; i < words_.size(); ++i) {
      if (words_[i].token >= limit.opening || words_[i].has("table_measures"_cue)) is_used_[i] = true;
    }
  }

  /// "no reviewer", "a blank title", "the title is missing", and "have a reviewer".
  Tests by_blank(size_t i) {
    constexpr size_t reach = 2;  // in words
    const auto column =
        std::ranges::find_if(*columns_, [&](const auto& each) { return each.is_named_by(words_[i]); });
    if (column == columns_->end() || column->yes) return {};
    const auto blank = unused("table_blank"_cue, i - std::min(i, reach), i + reach + 1);
    const read::Sentence& sentence = *words_[i].sentence;
    const bool is_absent = i > 0 && unused("table_without"_cue, i - 1, i);
    const bool is_present = sentence.ending_before("table_with"_cue, words_[i].token) != nullptr &&
                            (i + 1 == words_.size() || words_[i + 1].has("table_cell"_cue));
    // In "3 pages lack a title" the pages are the rows.
    const bool is_subject = column->is_key && blank && *blank > i && *blank + 1 < words_.size();
    if (is_subject || (!blank && !is_absent && !is_present)) return {};
    if (blank) is_used_[*blank] = true;
    for (size_t other = 0; other < words_.size(); ++other) {
      if (words_[other].has("table_cell"_cue)) is_used_[other] = true;
    }
    // A "no" before the column's name is taken later, and turns this round.
    const bool is_filled =
        !blank || words_[*blank].word().folded.starts_with("non-") || (*blank > i && take_negation(*blank));
    return {{*column->name, "", is_filled ? Sense::is_not : Sense::is}};
  }

  /// "unassigned", of a column `assignee`.
  Tests by_lack(size_t i) const {
    const std::string& word = words_[i].word().folded;
    if (!word.starts_with("un") || !word.ends_with("ed")) return {};
    const read::Stems root = read::stems_of_name(word.substr(2), note_->language);
    for (const ColumnWords& column : *columns_) {
      if (read::shared(root, column.stems) == 0) continue;
      return {column.yes ? RowTest{*column.name, *column.yes, Sense::is_not} : RowTest{*column.name, ""}};
    }
    return {};
  }

  Tests by_value(size_t i) {
    Tests tests;
    size_t longest = 1;
    for (const ColumnWords& column : *columns_) {
      if (const auto& yes = column.yes) {
        if (column.is_named_by(words_[i])) tests.push_back({*column.name, *yes});
        continue;
      }
      if (!column.is_category) continue;
      for (const auto& entry : *column.cells) {
        const size_t size = words_matching(entry.first, i);
        if (size > longest) tests.clear();
        if (size >= longest) tests.push_back({*column.name, entry.first});
        longest = std::max(longest, size);
      }
    }
    for (size_t step = 0; step < longest && !tests.empty(); ++step) is_used_[i + step] = true;
    return tests;
  }

  /// How many words from `first` on spell the value; 0 if they do not.
  size_t words_matching(const std::string& value, size_t first) const {
    if (cell_key(words_[first].word().text) == value) return 1;
    // "P1" is not "P2", though they have one stem.
    if (std::ranges::any_of(value, is_digit)) return 0;
    read::Stems wanted = read::stems_of_name(value, note_->language);
    std::erase_if(
        wanted, [&](const std::string& stem) { return word_has("figure_stop"_cue, stem, note_->language); });
    read::Stems seen;
    for (size_t i = first; i < words_.size() && read::shared(words_[i].stems, wanted) > 0; ++i) {
      read::merge(seen, words_[i].stems);
      if (read::shared(wanted, seen) == wanted.size()) return i - first + 1;
    }
    return 0;
  }

  /// "failed" may stand for `error`, and "remaining" for all that is not `done`.
  Tests by_state(size_t i) const {
    const State wanted = state_by([&](Cue cue) { return words_[i].has(cue); });
    Tests alike;
    Tests not_good;
    for (const ColumnWords& column : *columns_) {
      if (wanted == State::any || !column.is_category) continue;
      if (const auto& yes = column.yes) {
        const bool is_result = word_has("figure_value_column"_cue, *column.name, note_->language);
        const State state = is_result ? State::good : state_of_text(*column.name, *note_);
        if (state != State::any && (state == wanted || state == State::good || wanted == State::good))
          alike.push_back({*column.name, *yes, state == wanted ? Sense::is : Sense::is_not});
        continue;
      }
      for (const auto& entry : *column.cells) {
        const State state = state_of_text(entry.first, *note_);
        if (state == wanted) alike.push_back({*column.name, entry.first});
        if (state == State::good && wanted == State::open)
          not_good.push_back({*column.name, entry.first, Sense::is_not});
      }
    }
    alike.insert(alike.end(), not_good.begin(), not_good.end());
    return alike;
  }

  std::vector<Qualifier> words_;
  std::vector<bool> is_used_;
  const std::vector<ColumnWords>* columns_;
  const read::Note* note_;
  RowWords found_;
  Tests limit_tests_;
  std::optional<size_t> last_predicate_;
};

}  // namespace

std::vector<ColumnWords> columns_of(const Table& table, const read::Note& note) {
  // A column with more values than this holds names or amounts.
  constexpr size_t most_categories = 24;
  constexpr size_t most_columns = 64;
  std::vector<ColumnWords> columns;
  for (const auto& [name, cells] : table.columns) {
    if (columns.size() == most_columns) break;
    ColumnWords column{.name = &name, .cells = &cells, .yes = yes_among(cells)};
    for (const std::string_view word : words_in(name)) {
      if (word_has("figure_unit"_cue, word, note.language) && word.size() < name.size()) {
        column.unit = read::usual_spelling_of_unit(word);
      } else if (!word_has("figure_filler"_cue, word, note.language)) {
        read::merge(column.stems, read::stems_of_name(word, note.language));
      }
    }
    column.is_numeric = !cells.empty() && std::ranges::all_of(cells, [](const auto& cell) {
      return amount_in(cell.first) || is_placeholder(cell.first);
    });
    column.is_key = name == table.first_column || (!column.is_numeric && cells.size() == table.rows);
    column.is_category =
        cells.size() <= most_categories &&
        (name != table.first_column || cells.size() < table.rows || table.columns.size() == 1);
    columns.push_back(std::move(column));
  }
  return columns;
}

RowWords read_row_words(std::vector<Qualifier> words, const read::Figure* limit,
                        const std::vector<ColumnWords>& columns, const read::Note& note) {
  return RowWordReader(std::move(words), columns, note).read(limit);
}

}  // namespace carry::project
