#include "check/kinds/count/tally.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/test_scan.hpp"
#include "carry/read/git_words.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/count/candidates.hpp"
#include "check/kinds/count/recount.hpp"
#include "check/kinds/count/suites.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;
using Link = Subject::Link;

bool speaks_of_tests(const read::Sentence& sentence) {
  if (sentence.has("count_tests"_cue) || sentence.has("count_runner"_cue) || sentence.has("count_run"_cue))
    return true;
  return std::ranges::any_of(sentence.tokens, [](const read::Token& token) {
    return token.type != read::Token::Type::mark &&
           (contains(token.folded, "test") || contains_word(token.folded, "spec") ||
            contains_word(token.folded, "rspec"));
  });
}

bool counts_test_files(const Figure& figure) {
  return figure.is("count_test_files"_cue) || (figure.is("count_files"_cue) && !figure.is("count_good"_cue));
}

/// Whether the words report a run, whose outcome no recount can confirm.
bool reports_run(const Figure& figure, const read::Note& note) {
  return figure.form == read::Form::ratio || state_of(figure, note) != State::any;
}

/// A ticked step, a dated line or a commit's row records a run of its day, and a run on another branch is not
/// about this tree.
bool is_record(const Figure& figure, const read::Note& note) {
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  const read::Block& block = note.block_of(sentence);
  const auto is_date = [](const read::Token& token) {
    return token.text.size() >= 10 && token.text.starts_with("20") && token.text[4] == '-' &&
           token.text[7] == '-';
  };
  constexpr size_t date_reach = 40;
  const auto near = static_cast<std::ptrdiff_t>(std::min<size_t>(sentence.tokens.size(), date_reach));
  const bool is_dated = is_date(note.first_sentence(sentence.block)->tokens.front()) ||
                        std::any_of(sentence.tokens.begin(), sentence.tokens.begin() + near, is_date);
  const bool is_row_of_commit = block.type == read::Block::Type::row && read::may_hold_hash(sentence);
  return block.box == read::Box::ticked || is_dated || is_row_of_commit ||
         sentence.find("count_elsewhere"_cue,
                       figure.stretch.first - std::min<size_t>(figure.stretch.first, 2),
                       figure.stretch.last) != nullptr;
}

/// What the words leave unexplained if they count all the tests in a place.
read::Leftovers leftovers_of_tests(const Figure& figure, const std::string& place, const read::Note& note) {
  read::Leftovers left = read::leftovers_of(
      figure, note,
      {.nouns = {"count_tests"_cue, "count_test_files"_cue, "count_files"_cue, "count_cases"_cue},
       .implied = {"count_test_sort"_cue, "count_passed"_cue, "count_runner"_cue, "count_whole_suite"_cue},
       .implied_words = read::stems_of_name(place, note.language)});
  // `is_tally` has found that "9 passing" counts tests.
  left.has_noun = true;
  return left;
}

/// "3 parser tests" and "the parser has 3 tests" equal the size of a wider suite only by chance.
bool is_guess(const Measure& suite, const Figure& figure, const Stated& said, const read::Note& note) {
  const read::Leftovers left = leftovers_of_tests(figure, suite.target + ' ' + suite.part, note);
  if (said.number.value >= least_distinctive_count)
    return left.is_narrowed && figure.form != read::Form::ratio && !reports_run(figure, note);
  const bool is_named = suite.rank < any_part || figure.mentions("count_runner"_cue) ||
                        read::shared(figure.words, read::stems_of_name(suite.target, note.language)) > 0;
  return !left.allow_proof() || left.modifiers > 0 || !is_named;
}

std::optional<Finding> by_change(const Stated& said, const Measure& suite, const Then& then,
                                 Context& context) {
  const auto before = take(suite, *context.files(then), context);
  const auto after = take(suite, context.now, context);
  if (!before || !after) return std::nullopt;
  if (said.fits(said.number.value + *after - *before) || *after == *before) {
    return finding(Verdict::unknown, "runner",
                   fmt::format("a runner's tally, which cannot be recounted; {} declares {}", place_of(suite),
                               in_words(suite, *after)));
  }
  Finding found = finding(Verdict::suspect, "tests-changed",
                          fmt::format("{} now declares {}, {} {} than when this was written", place_of(suite),
                                      in_words(suite, *after), read::plain(std::abs(*after - *before)),
                                      *after > *before ? "more" : "fewer"));
  cite_suite(found, suite, then, context);
  return found;
}

std::optional<Finding> check_file(const Figure& figure, const Stated& said, const Subject& file,
                                  const Then& then, Context& context) {
  Measure tests{What::tests, file.path};
  const auto owner = read::owner_named_by(figure, context.note);
  const read::Leftovers left = leftovers_of_tests(figure, file.path + ' ' + owner.value_or(""), context.note);
  tests.is_guess = !left.allow_proof() || (file.link < Link::direct && !left.are_none());
  if (owner) {
    tests.owner = *owner;
    if (auto found = recount(said, {tests}, then, context)) return found;
    return finding(Verdict::unknown, "subset",
                   fmt::format("cannot count the tests of {}", shortened(*owner, 60)));
  }
  git::Snapshot* before = context.files(then);
  git::Snapshot& basis = before != nullptr && before->exists(file.path) ? *before : context.now;
  const double declared = take(tests, basis, context).value_or(0);
  if (declared == 0 && take(tests, context.now, context).value_or(0) == 0) return std::nullopt;
  if (auto found = recount(said, {tests}, then, context)) return found;
  if (file.link < Link::direct) return std::nullopt;
  const std::string* source = basis.read(file.path);
  if (source != nullptr && project::multiplies_tests(*source) && said.number.value > declared) {
    return &basis == before ? by_change(said, tests, then, context) : std::nullopt;
  }
  const read::Sentence& sentence = context.note.sentences[figure.sentence.value_or(0)];
  const bool may_be_some =
      sentence.has("figure_change"_cue) || context.note.is_under(sentence, "count_edited"_cue);
  const std::string name = ascii_lower(file_name(file.path));
  constexpr double most_times_declared = 3;
  // "`cache.py`: 15 tests" may count the tests of a file that are kept elsewhere.
  const bool may_be_elsewhere = !contains(name, "test") && !contains(name, "spec") &&
                                said.number.value > most_times_declared * declared;
  if (file.link != Link::close || !left.are_none() || may_be_elsewhere ||
      sentence.tokens[figure.tokens.first].stance.work == read::Work::pending ||
      (may_be_some && said.number.value < declared)) {
    return finding(
        Verdict::unknown, "subset",
        fmt::format("cannot tell which tests are meant; {} has {}", file.path, in_words(tests, declared)));
  }
  return recount_by(said, tests, then, context);
}

std::optional<Finding> check_suite(const Figure& figure, const Stated& said, const Subject* folder,
                                   const Then& then, Context& context) {
  git::Snapshot* before = context.files(then);
  if (before != nullptr && reports_run(figure, context.note) && !have_tests_changed(*before, context)) {
    return finding(Verdict::unknown, "not-run",
                   "no test file has changed since, but whether the tests pass takes a run");
  }
  const What what = counts_test_files(figure) ? What::test_files : What::tests;
  Suites suites = suites_for(figure, what, folder, before != nullptr ? *before : context.now, context);
  for (Measure& suite : suites.exact) suite.is_guess = is_guess(suite, figure, said, context.note);
  if (suites.nearest) suites.nearest->is_guess = is_guess(*suites.nearest, figure, said, context.note);
  if (said.slack == read::Slack::exact || suites.nearest) {
    auto found = recount(said, said.slack == read::Slack::exact ? suites.exact : std::vector{*suites.nearest},
                         {.commit = then.commit, .reworded = then.commit}, context);
    if (found) return found;
  }
  if (suites.nearest && before != nullptr) return by_change(said, *suites.nearest, then, context);
  if (folder != nullptr && folder->link == Link::nearby) return std::nullopt;
  return finding(Verdict::unknown, "subset", "cannot tell which tests were counted");
}

}  // namespace

bool is_tally(const Figure& figure, const read::Note& note) {
  // "A 20-cycle test" is one test.
  const bool is_adjective = figure.tokens.size() == 0;
  if (is_adjective || !figure.unit.empty() || figure.is("count_not_tests"_cue) || !figure.first.is_whole() ||
      figure.is("count_lines"_cue))
    return false;
  const bool is_ratio = figure.form == read::Form::ratio;
  if (!is_ratio &&
      (figure.is("count_bad"_cue) || figure.is("count_open"_cue) || figure.is("count_skipped"_cue)))
    return false;
  if (figure.is("count_tests"_cue) || figure.is("count_test_files"_cue) || figure.is("count_runner"_cue))
    return true;
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  const bool is_result =
      figure.is("count_passed"_cue) || figure.is("count_cases"_cue) ||
      (figure.is("count_files"_cue) && figure.phrase.size() == 1 && sentence.has("count_tests"_cue)) ||
      (is_ratio && figure.first.value == figure.second.value && figure.phrase.size() == 0);
  const bool is_pasted =
      note.block_of(sentence).type == read::Block::Type::code_line && figure.is("count_passed"_cue);
  const bool is_all_green =
      is_ratio && figure.phrase.size() == 1 && figure.is("count_green"_cue) && figure.words.size() == 1;
  return is_result && (is_pasted || is_all_green || speaks_of_tests(sentence) ||
                       (figure.phrase.size() == 1 && note.is_under(sentence, "count_tests"_cue)));
}

std::optional<Finding> check_tally(const Figure& figure, const std::vector<Subject>& subjects,
                                   const Then& then, Context& context) {
  const Stated said = stated(figure, figure.form == read::Form::ratio ? 1 : 0);
  if (said.number.value == 0) return std::nullopt;
  std::optional<Finding> found;
  for (const Subject& subject : subjects) {
    if (found) break;
    if (!subject.is_file) {
      found = check_suite(figure, said, &subject, then, context);
    } else if (is_source(subject.path) && !counts_test_files(figure)) {
      found = check_file(figure, said, subject, then, context);
    }
  }
  if (!found) {
    if (is_record(figure, context.note)) return std::nullopt;
    found = check_suite(figure, said, nullptr, then, context);
  }
  const read::Sentence& sentence = context.note.sentences[figure.sentence.value_or(0)];
  const bool is_part_of_run = counts_test_files(figure) && sentence.has("count_passed"_cue);
  if (!found || !(reports_run(figure, context.note) || is_part_of_run)) return found;
  // A new number beside "pass" would claim a run that nobody made.
  found->correction.reset();
  // In an account of finished work it may be meant as history.
  if (found->verdict == Verdict::stale && context.note.is_under(sentence, "count_account"_cue)) {
    found->verdict = Verdict::suspect;
  }
  if (found->verdict == Verdict::holds && reports_run(figure, context.note)) {
    return finding(Verdict::unknown, "not-run", found->message + ", but whether they pass takes a run");
  }
  return found;
}

}  // namespace carry::check::count_kind
