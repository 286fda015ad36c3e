#include "check/kinds/count/suites.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/project/test_scan.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;

/// A small number equals the size of some folder by chance.
constexpr double least_for_any_part = 12;

/// How many times the declared tests a runner's tally may be. Parameters make it more, and seldom much less.
struct Band {
  double least = 0;
  double most = 0;
};
constexpr Band for_named_suite{0.75, 2};
constexpr Band for_whole_first{0.9, 1.25};
constexpr Band for_any_part{0.95, 1.1};
constexpr Band for_whole_last{0.65, 20};

/// The most tokens in the name of a table's row.
constexpr size_t longest_row_name = 3;

bool is_small(const std::vector<std::string>& paths, git::Snapshot& files) {
  constexpr size_t most_bytes_parsed = 16'000;
  size_t size = 0;
  return std::ranges::all_of(paths, [&](const std::string& path) {
    const std::string* bytes = files.read(path);
    size += bytes == nullptr ? 0 : bytes->size();
    return size <= most_bytes_parsed;
  });
}

/// "backend" in "147 backend tests", where some test folders have that name.
std::vector<Measure> suites_by_word(const Figure& figure, const Measure& all, size_t all_files,
                                    git::Snapshot& files, const read::Note& note) {
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  std::vector<Measure> suites;
  const size_t row_name =
      sentence.tokens[figure.tokens.first].cell > 0 ? std::min(longest_row_name, figure.stretch.first) : 0;
  for (const read::Tokens tokens : {figure.stretch, read::Tokens{0, row_name}}) {
    for (size_t i = tokens.first; i < tokens.last; ++i) {
      const std::string& word = sentence.tokens[i].folded;
      if (word.size() < 3 || !is_letter(word[0]) || sentence.covers("count_tests"_cue, i) ||
          sentence.covers("figure_filler"_cue, i))
        continue;
      Measure suite = all;
      suite.part = word;
      suite.rank = named_by_words;
      const size_t size = files_of(suite, files).size();
      if (size > 0 && size < all_files) suites.push_back(suite);
    }
  }
  return suites;
}

/// What is usually run by itself: a language, a top folder or package, all but the browser tests.
std::vector<Measure> usual_parts(const Measure& all, const std::vector<std::string>& paths) {
  constexpr size_t most_parts = 24;
  std::set<std::string> languages;
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    languages.emplace(project::test_language(path));
    const size_t first = path.find('/', all.target.size() + 1);
    if (first == std::string::npos) continue;
    folders.insert(path.substr(0, first));
    if (const size_t second = path.find('/', first + 1); second != std::string::npos)
      folders.insert(path.substr(0, second));
  }
  Measure part = all;
  part.rank = any_part;
  std::vector<Measure> parts;
  for (const std::string& language : languages) {
    if (languages.size() > 1) parts.emplace_back(part).extensions = language;
  }
  for (const std::string& folder : folders) {
    if (folders.size() <= most_parts || !contains(folder.substr(all.target.size() + 1), "/"))
      parts.emplace_back(part).target = folder;
  }
  parts.resize(std::min(parts.size(), most_parts));
  part.part = "e2e";
  part.is_inverted = true;
  parts.push_back(part);
  return parts;
}

/// The suite whose size is nearest to a tally that lies within the band.
std::optional<Measure> nearest_suite(const std::vector<Measure>& suites, double tally, Band band,
                                     git::Snapshot& files, Context& context) {
  std::optional<Measure> nearest;
  double distance = HUGE_VAL;
  for (const Measure& suite : suites) {
    const double times = tally / take(suite, files, context).value_or(0);
    if (times < band.least || times > band.most || std::abs(std::log(times)) >= distance) continue;
    distance = std::abs(std::log(times));
    nearest = suite;
  }
  return nearest;
}

}  // namespace

Suites suites_for(const Figure& figure, What what, const Subject* folder, git::Snapshot& files,
                  Context& context) {
  Measure all{.what = what, .target = folder != nullptr ? folder->path : "", .rank = whole_suite};
  const std::vector<std::string> paths = files_of(all, files);
  if (paths.empty()) return {};
  all.parses = what == What::tests && is_small(paths, files);
  const double tally = figure.number(figure.form == read::Form::ratio ? 1 : 0).value;
  const auto named = suites_by_word(figure, all, paths.size(), files, context.note);
  const auto parts =
      tally >= least_for_any_part && !is_glob(all.target) ? usual_parts(all, paths) : std::vector<Measure>{};
  Suites suites{named};
  suites.exact.push_back(all);
  suites.exact.insert(suites.exact.end(), parts.begin(), parts.end());
  if (what == What::test_files) {
    suites.exact.emplace_back(all).skips_filler = true;
    suites.exact.back().rank = any_part + 1;
  }
  if (folder != nullptr && folder->link == Subject::Link::nearby) return suites;
  const auto near = [&](const std::vector<Measure>& some, Band band) {
    if (tally < least_for_any_part && band.least < for_whole_first.least) band.least = 1;
    if (what != What::tests) band.most = std::min(band.most, for_whole_first.most);
    if (!suites.nearest) suites.nearest = nearest_suite(some, tally, band, files, context);
  };
  near(named, for_named_suite);
  near({all}, for_whole_first);
  near(parts, for_any_part);
  near({all}, for_whole_last);
  if (what == What::test_files && tally >= least_for_any_part) {
    // Where each script is a suite, its name need not say so.
    near({{.what = What::test_sources, .target = all.target}}, for_whole_last);
  }
  return suites;
}

bool have_tests_changed(git::Snapshot& before, Context& context) {
  return std::ranges::any_of(context.repository.changes(before, context.now), [](const git::Change& change) {
    return !project::test_language(change.path).empty();
  });
}

void cite_suite(Finding& finding, const Measure& suite, const Then& then, Context& context) {
  git::Snapshot& before = *context.files(then);
  git::Snapshot& tip = context.repository.at(context.now.commit());
  std::set<std::string> members;
  for (git::Snapshot* files : {&before, &tip}) {
    for (std::string& path : files_of(suite, *files)) members.insert(std::move(path));
  }
  std::string most_changed;
  double most = 0;
  double net = 0;
  for (const git::Change& change : context.repository.changes(before, tip)) {
    if (!members.contains(change.path)) continue;
    const Measure file{.what = suite.what,
                       .target = change.path,
                       .skips_filler = suite.skips_filler,
                       .parses = suite.parses};
    const double step = take(file, tip, context).value_or(0) - take(file, before, context).value_or(0);
    net += step;
    if (std::abs(step) <= most) continue;
    most = std::abs(step);
    most_changed = change.path;
  }
  const auto commits =
      net == 0 ? std::vector<const git::Commit*>{}
               : git::commits_touching(context.repository, then.commit, tip.commit(), most_changed);
  if (commits.empty()) {
    cite(finding, nullptr, root_of(suite));
  } else {
    cite(finding, commits.front(), most_changed);
  }
}

}  // namespace carry::check::count_kind
