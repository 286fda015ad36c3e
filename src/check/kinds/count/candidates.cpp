#include "check/kinds/count/candidates.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/count/recount.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;
using Link = Subject::Link;

/// "TODO" in "12 TODOs".
std::optional<std::string> marker_of(const Figure& figure, const read::Note& note) {
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  for (const read::Tokens tokens : {figure.phrase, figure.label}) {
    for (size_t i = tokens.first; i < tokens.last; ++i) {
      std::string word = sentence.tokens[i].text;
      if (word.ends_with('s')) word.pop_back();
      if (is_one_of(word, "TODO FIXME XXX HACK")) return word;
    }
  }
  return std::nullopt;
}

/// The commonest extension among the files.
std::string usual_extension(const std::string& target, git::Snapshot& files) {
  std::map<std::string, size_t> uses;
  for (const std::string& path : files_of(Measure{.target = target, .skips_filler = true}, files))
    ++uses[ascii_lower(extension(path))];
  const auto most = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second; });
  return most == uses.end() ? "" : most->first;
}

Candidates line_candidates(const Subject& subject, git::Snapshot& files) {
  const Measure lines{What::lines, subject.path};
  Candidates found{.all = {lines, lines}, .is_certain = subject.is_file};
  found.all[1].rank = 2;
  found.all[1].skips_filler = true;
  if (!subject.is_file) {
    found.all.push_back({What::lines, subject.path, 1, usual_extension(subject.path, files)});
    return found;
  }
  // Editors show an empty line after the last line end, and wc misses a last line without one.
  for (const int offset : {1, -1})
    found.all.push_back({.what = What::lines, .target = subject.path, .rank = 2 - offset, .offset = offset});
  return found;
}

Candidates list_candidates(const Figure& figure, const Subject& subject, git::Snapshot& files,
                           Context& context) {
  const auto at_both_depths = [&](What what, int rank, std::vector<Measure>& measures) {
    for (const bool is_deep : {true, false}) {
      measures.push_back(
          {.what = what, .target = subject.path, .rank = rank + (is_deep ? 0 : 1), .is_deep = is_deep});
    }
  };
  const bool has_boxes = take({What::boxes, subject.path}, files, context).value_or(0) > 0;
  const State state = state_of(figure, context.note);
  Candidates found = subject.link == Link::unnamed || figure.is("count_sections"_cue)
                         ? Candidates{}
                         : row_candidates(figure, subject, &files, context);
  if (figure.is("count_rows"_cue) && !found.all.empty() && !has_boxes) return found;
  for (auto* measures : {&found.all, &found.some}) {
    for (Measure& measure : *measures) measure.rank += 4;
  }
  Candidates lists{.is_certain = has_boxes && state != State::any && figure.is("count_items"_cue)};
  if (figure.is("count_sections"_cue)) at_both_depths(What::sections, 0, lists.all);
  at_both_depths(has_boxes ? What::boxes : What::items, 2, lists.all);
  if (has_boxes && state != State::bad)
    at_both_depths(state == State::open ? What::open_boxes : What::ticked_boxes, 0, lists.some);
  if (state == State::any && figure.form != read::Form::ratio) {
    lists.some.clear();
    if (has_boxes) at_both_depths(What::open_boxes, 4, lists.all);
    if (figure.first.value >= least_telling_count) at_both_depths(What::sections, 8, lists.all);
  }
  if (!has_boxes && state == State::open) at_both_depths(What::items, 2, lists.some);
  lists.all.insert(lists.all.end(), found.all.begin(), found.all.end());
  lists.some.insert(lists.some.end(), found.some.begin(), found.some.end());
  return lists;
}

Candidates file_candidates(const Figure& figure, const Subject& subject, git::Snapshot& files,
                           Context& context) {
  const std::string& path = subject.path;
  if (project::is_data_file(path)) return row_candidates(figure, subject, &files, context);
  if (is_source(path)) {
    if (figure.is("count_tests"_cue)) return {};
    const What what = figure.is("count_functions"_cue) ? What::functions : What::types;
    if (what == What::types && !figure.is("count_types"_cue)) return {};
    return {
        .all = {{.what = what, .target = path}, {.what = what, .target = path, .rank = 1, .is_deep = false}}};
  }
  // Any noun may stand for a document's items, but only where the words tie it to the document.
  const bool is_listed = figure.is("count_items"_cue) || figure.is("count_rows"_cue) ||
                         state_of(figure, context.note) != State::any;
  if (subject.link == Link::nearby ? !is_listed : (!is_listed && figure.is("count_not_files"_cue))) return {};
  if (!is_listed && (figure.nouns.empty() || figure.first.value < least_telling_count)) return {};
  Candidates found = is_document(path) ? list_candidates(figure, subject, files, context) : Candidates{};
  const bool is_list = extension(path).empty() || is_one_of(extension(path), "txt lst list log dat");
  if (is_list && subject.link >= Link::direct) {
    found.all.push_back({.what = What::lines, .target = path, .rank = 6, .skips_filler = true});
  }
  return found;
}

Candidates folder_candidates(const Figure& figure, const Subject& subject, git::Snapshot& files,
                             Context& context) {
  const std::string& path = subject.path;
  const bool says_files = figure.is("count_files"_cue);
  const bool names_folder = read::shared(figure.nouns, read::stems_of_name(path, context.note.language)) > 0;
  if (figure.is("count_folders"_cue)) return {.all = {{What::folders, path}}, .is_certain = true};
  if (!says_files && !names_folder) {
    const bool is_file_like = figure.is("count_file_like"_cue);
    if (figure.is("count_not_files"_cue) || figure.nouns.empty()) return {};
    if (subject.link < Link::direct ? !is_file_like || figure.first.value < least_telling_count
                                    : !is_file_like && figure.first.value < least_telling_count)
      return {};
  }
  const std::string usual = usual_extension(path, files);
  const bool names_extension = read::shared(figure.words, {usual}) > 0 && !contains(path, usual);
  Candidates found{.is_certain = says_files || names_folder};
  for (const bool is_deep : {false, true}) {
    const Measure all{.target = path, .rank = says_files ? 0 : 2, .is_deep = is_deep};
    const Measure proper{.target = path, .rank = 1, .is_deep = is_deep, .skips_filler = true};
    const Measure typed{.target = path,
                        .rank = names_extension ? -1 : 1,
                        .extensions = usual,
                        .is_deep = is_deep,
                        .skips_filler = !says_files};
    found.all.insert(found.all.end(), {says_files ? all : typed, proper, says_files ? typed : all});
  }
  if (!is_glob(path)) {
    // "3 packages" are likelier the subfolders than the files scattered in them.
    for (Measure& measure : found.all) measure.rank += measure.is_deep && !says_files ? 4 : 0;
    found.all.push_back({.what = What::folders, .target = path, .rank = 3, .skips_filler = true});
    found.all.push_back({.what = What::entries, .target = path, .rank = 4, .skips_filler = true});
    // With subfolders there are too many ways to count for a mismatch to prove anything.
    if (take({What::folders, path}, files, context).value_or(0) > 0) found.is_certain = false;
  }
  return found;
}

}  // namespace

State state_of(const Figure& figure, const read::Note& note) {
  const auto& tokens = note.sentences[figure.sentence.value_or(0)].tokens;
  const bool is_negated = std::any_of(tokens.begin() + static_cast<std::ptrdiff_t>(figure.stretch.first),
                                      tokens.begin() + static_cast<std::ptrdiff_t>(figure.stretch.last),
                                      [](const read::Token& token) { return token.negated; });
  for (const bool among_nouns : {true, false}) {
    const auto says = [&](Cue cue) { return among_nouns ? figure.is(cue) : figure.mentions(cue); };
    if (says("count_bad"_cue)) return State::bad;
    if (says("count_open"_cue)) return State::open;
    if (says("count_good"_cue)) return is_negated ? State::open : State::good;
  }
  return State::any;
}

Candidates candidates(const Figure& figure, const Subject& subject, git::Snapshot* before, Context& context) {
  git::Snapshot& files =
      before != nullptr && (is_glob(subject.path) || before->exists(subject.path)) ? *before : context.now;
  if (bytes_per(figure.unit) > 0) {
    if (!subject.is_file || subject.link < Link::direct) return {};
    return {.all = {{What::bytes, subject.path}}};
  }
  if (figure.is("count_lines"_cue) && subject.link != Link::unnamed) {
    Candidates found = line_candidates(subject, files);
    if (!project::is_data_file(subject.path)) return found;
    // Several languages have one word for lines and rows.
    Candidates rows = row_candidates(figure, subject, &files, context);
    for (Measure& measure : found.all) measure.rank += 2;
    rows.all.insert(rows.all.end(), found.all.begin(), found.all.end());
    return rows;
  }
  const auto marker = marker_of(figure, context.note);
  if (marker && subject.link >= Link::direct && !is_document(subject.path)) {
    const Measure marked{.what = What::lines, .target = subject.path, .pattern = *marker};
    return {.all = {marked}, .some = {marked}};
  }
  return subject.is_file ? file_candidates(figure, subject, files, context)
                         : folder_candidates(figure, subject, files, context);
}

}  // namespace carry::check::count_kind
