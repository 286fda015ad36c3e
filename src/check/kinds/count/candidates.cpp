#include "check/kinds/count/candidates.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/table_query.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/count/recount.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;
using Link = Subject::Link;

// A document's lists are believed before its tables, those before its lines, and its sections last.
constexpr int by_table_rank = 4;
constexpr int by_lines_rank = 6;
constexpr int by_sections_rank = 8;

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

/// Marks the measures as guesses unless they explain the figure's words, and as certain only if all of them.
Candidates judged_by_words(Candidates found, const Figure& figure, const Subject& subject,
                           read::Meaning meaning, const read::Note& note) {
  if (!subject.is_file)
    read::merge(meaning.names,
                read::stems_of_name(file_name(root_of(Measure{.target = subject.path})), note.language));
  read::merge(meaning.implied_words, read::stems_of_name(subject.path, note.language));
  read::Leftovers left = read::leftovers_of(figure, note, meaning);
  // "`tests/`: 9", "`a.js` (2 KB)" and "`TODO.md`: 2/8 done" need no noun.
  if (left.modifiers == 0 &&
      (!figure.unit.empty() || figure.form == read::Form::ratio || !found.some.empty()))
    left.has_noun = true;
  // "3 of 9 files need work" still says that there are 9.
  const bool is_sure =
      left.allow_proof() || (figure.form == read::Form::ratio && left.has_noun && !left.has_owner);
  const bool is_tied = subject.link >= Link::direct || figure.form == read::Form::ratio ||
                       (left.modifiers == 0 && (left.is_named || !found.some.empty())) ||
                       figure.first.value >= least_distinctive_count;
  for (Measure& measure : found.all) measure.is_guess |= !is_sure || !is_tied;
  for (Measure& measure : found.some) measure.is_guess |= !left.allow_proof() || !is_tied;
  found.is_certain = found.is_certain && left.are_none();
  return found;
}

/// What the words ask of a file's tables, as these were and as they are: a value that no row had then ("0
/// failed") is seen only now.
Candidates table_candidates(const Figure& figure, const Subject& subject, git::Snapshot& before,
                            Context& context) {
  constexpr size_t most_tables = 8;
  constexpr size_t most_unnamed_tables = 3;
  project::TableQuery best;
  for (git::Snapshot* files : {&before, &context.now}) {
    const auto& tables = measurer(context).tables_of(subject.path, *files);
    for (size_t i = 0; tables && i < std::min(tables->size(), most_tables); ++i) {
      const project::Table& table = (*tables)[i];
      const bool is_named =
          read::shared(read::stems_of_name(table.name, context.note.language), figure.nouns) > 0;
      // Among the many lists of a manifest, only the one named can be meant.
      if (!is_named && (i > 0 || tables->size() > most_unnamed_tables)) continue;
      auto query = project::query_table(figure, sheet_of(context), table, subject.path);
      query.words_understood += is_named ? 1 : 0;
      query.is_certain &= project::is_data_file(subject.path) && (is_named || tables->size() == 1);
      if (best.measures.empty() || query.words_understood > best.words_understood) best = std::move(query);
    }
  }
  const bool is_ratio = figure.form == read::Form::ratio;
  if (best.measures.empty()) return {};
  if (is_ratio || !best.measures.front().where.empty())
    return {std::move(best.wholes), std::move(best.measures), best.is_certain};
  Candidates found{.all = std::move(best.measures), .is_certain = best.is_certain};
  if (found.all.front().what == What::rows && is_one_of(ascii_lower(extension(subject.path)), "csv tsv")) {
    Measure with_header = found.all.front();
    with_header.rank = with_header.offset = 1;
    found.all.push_back(std::move(with_header));
  }
  return found;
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
                         : table_candidates(figure, subject, files, context);
  if (figure.is("count_rows"_cue) && !(found.all.empty() && found.some.empty()) && !has_boxes) return found;
  for (auto* measures : {&found.all, &found.some}) {
    for (Measure& measure : *measures) measure.rank += by_table_rank;
  }
  Candidates lists{.is_certain = has_boxes && state != State::any && figure.is("count_items"_cue)};
  if (figure.is("count_sections"_cue)) at_both_depths(What::sections, 0, lists.all);
  at_both_depths(has_boxes ? What::boxes : What::items, 2, lists.all);
  if (has_boxes && state != State::bad)
    at_both_depths(state == State::open ? What::open_boxes : What::ticked_boxes, 0, lists.some);
  if (state == State::any && figure.form != read::Form::ratio) {
    lists.some.clear();
    if (has_boxes) at_both_depths(What::open_boxes, by_table_rank, lists.all);
    if (figure.first.value >= least_telling_count)
      at_both_depths(What::sections, by_sections_rank, lists.all);
  }
  if (!has_boxes && state == State::open) at_both_depths(What::items, 2, lists.some);
  read::Meaning meaning{.nouns = {"count_items"_cue, "count_rows"_cue, "count_sections"_cue},
                        .names = read::stems_of_name(file_stem(subject.path), context.note.language)};
  if (!lists.some.empty()) meaning.implied = {"count_good"_cue, "count_open"_cue, "negation"_cue};
  lists = judged_by_words(std::move(lists), figure, subject, std::move(meaning), context.note);
  lists.all.insert(lists.all.end(), found.all.begin(), found.all.end());
  lists.some.insert(lists.some.end(), found.some.begin(), found.some.end());
  return lists;
}

Candidates file_candidates(const Figure& figure, const Subject& subject, git::Snapshot& files,
                           Context& context) {
  const std::string& path = subject.path;
  if (project::is_data_file(path)) return table_candidates(figure, subject, files, context);
  if (is_source(path)) {
    if (figure.is("count_tests"_cue)) return {};
    const What what = figure.is("count_functions"_cue) ? What::functions : What::types;
    if (what == What::types && !figure.is("count_types"_cue)) return {};
    const Measure all{.what = what, .target = path};
    Candidates found{.all = {all, all}};
    found.all[1].rank = 1;
    found.all[1].is_deep = false;
    read::Meaning meaning{.nouns = {"count_functions"_cue, "count_types"_cue}};
    if (const auto owner = read::owner_named_by(figure, context.note); owner && what == What::functions) {
      found.all = {{.what = what, .target = path, .owner = *owner}};
      meaning.implied_words = read::stems_of_name(*owner, context.note.language);
    }
    return judged_by_words(std::move(found), figure, subject, std::move(meaning), context.note);
  }
  // Any noun may stand for a document's items, but only where the words tie it to the document.
  const bool is_listed = figure.is("count_items"_cue) || figure.is("count_rows"_cue) ||
                         state_of(figure, context.note) != State::any;
  if (subject.link == Link::nearby ? !is_listed : (!is_listed && figure.is("count_not_files"_cue))) return {};
  if (!is_listed && (figure.nouns.empty() || figure.first.value < least_telling_count)) return {};
  Candidates found = is_document(path) ? list_candidates(figure, subject, files, context) : Candidates{};
  const bool is_list = extension(path).empty() || is_one_of(extension(path), "txt lst list log dat");
  if (is_list && subject.link >= Link::direct) {
    const Candidates lines{
        .all = {{.what = What::lines, .target = path, .rank = by_lines_rank, .skips_filler = true}}};
    const read::Meaning meaning{.nouns = {"count_items"_cue, "count_rows"_cue},
                                .names = read::stems_of_name(file_stem(path), context.note.language)};
    found.all.push_back(judged_by_words(lines, figure, subject, meaning, context.note).all.front());
  }
  return found;
}

Candidates folder_candidates(const Figure& figure, const Subject& subject, git::Snapshot& files,
                             Context& context) {
  const std::string& path = subject.path;
  const bool says_files = figure.is("count_files"_cue);
  const bool names_folder = read::shared(figure.nouns, read::stems_of_name(path, context.note.language)) > 0;
  if (figure.is("count_folders"_cue))
    return judged_by_words({.all = {{What::folders, path}}, .is_certain = true}, figure, subject,
                           {{"count_folders"_cue}}, context.note);
  if (is_inbox(subject) && !says_files) {
    return judged_by_words(
        {.all = {{.what = What::messages, .target = path, .is_deep = false, .skips_filler = true}},
         .is_certain = !figure.mentions("count_waiting"_cue)},
        figure, subject, {.nouns = {"count_messages"_cue}, .implied = {"count_waiting"_cue, "count_own"_cue}},
        context.note);
  }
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
  return judged_by_words(std::move(found), figure, subject,
                         {.nouns = {"count_files"_cue, "count_file_like"_cue}, .implied_words = {usual}},
                         context.note);
}

}  // namespace

Candidates candidates(const Figure& figure, const Subject& subject, git::Snapshot* before, Context& context) {
  git::Snapshot& files =
      before != nullptr && (is_glob(subject.path) || before->exists(subject.path)) ? *before : context.now;
  if (project::asks_for_statistic(figure) && subject.is_file) {
    Candidates found =
        project::is_data_file(subject.path) || (is_document(subject.path) && subject.link >= Link::direct)
            ? table_candidates(figure, subject, files, context)
            : Candidates{};
    const auto& measures = found.all.empty() ? found.some : found.all;
    if (!measures.empty() && is_statistic(measures.front().what)) return found;
    if (!figure.mentions("figure_total"_cue)) return {};
  }
  if (bytes_per(figure.unit) > 0) {
    if (!subject.is_file || subject.link < Link::direct) return {};
    return judged_by_words({.all = {{What::bytes, subject.path}}}, figure, subject, {}, context.note);
  }
  if (!figure.unit.empty() || !figure.first.is_whole()) return {};
  if (figure.is("count_lines"_cue) && subject.link != Link::unnamed) {
    Candidates found =
        judged_by_words(line_candidates(subject, files), figure, subject,
                        {.nouns = {"count_lines"_cue}, .implied = {"count_code"_cue}}, context.note);
    if (!project::is_data_file(subject.path)) return found;
    // Several languages have one word for lines and rows.
    Candidates rows = table_candidates(figure, subject, files, context);
    for (Measure& measure : found.all) measure.rank += 2;
    rows.all.insert(rows.all.end(), found.all.begin(), found.all.end());
    return rows;
  }
  const auto marker = marker_of(figure, context.note);
  if (marker && subject.link >= Link::direct && !is_document(subject.path)) {
    const Measure marked{.what = What::lines, .target = subject.path, .pattern = *marker};
    return judged_by_words({.all = {marked}, .some = {marked}}, figure, subject,
                           {.names = read::stems_of_name(ascii_lower(*marker), "en"),
                            .implied = {"count_open"_cue, "count_remarks"_cue}},
                           context.note);
  }
  return subject.is_file ? file_candidates(figure, subject, files, context)
                         : folder_candidates(figure, subject, files, context);
}

}  // namespace carry::check::count_kind
