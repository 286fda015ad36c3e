#include "check/kinds/count/subject.hpp"

#include <algorithm>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/project/table.hpp"
#include "carry/workspace/roles.hpp"
#include "check/kinds/count/measuring.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;
using read::Token;
using read::Tokens;
using Link = Subject::Link;

/// How far from a figure a path is looked for, in tokens.
constexpr size_t path_reach = 60;
/// The most tokens in "At 250 lines", and between a figure's words and a path that follows them.
constexpr size_t short_phrase = 3;

std::optional<Subject> resolve_glob(const std::string& glob, git::Snapshot& files, Context& context) {
  const auto found = expand_glob(glob, files, context);
  if (found.empty()) return std::nullopt;
  for (const std::string& rooted : {glob, join_path(folder_of(context.note_path), glob), "**/" + glob}) {
    if (Glob(rooted).matches(found.front())) return Subject{rooted};
  }
  return std::nullopt;
}

std::optional<Subject> resolve_token(const Token& token, git::Snapshot* before, Context& context) {
  const auto mention = read::read_path(token);
  if (!mention && token.type == Token::Type::code) {
    // A package is often called by its folder's name.
    const auto& folders = landmarks(context).folders;
    const auto is_named = [&](const std::string& folder) { return file_name(folder) == token.text; };
    if (std::ranges::count_if(folders, is_named) == 1)
      return Subject{*std::ranges::find_if(folders, is_named)};
  }
  if (!mention || mention->first_line != 0) return std::nullopt;
  for (git::Snapshot* files : {before, &context.now}) {
    if (files == nullptr) continue;
    if (mention->is_glob) {
      if (auto subject = resolve_glob(mention->path, *files, context)) return subject;
    } else if (const Located place = locate(mention->path, *files, context)) {
      if (files->type(place.path) == git::EntryType::submodule || context.repository.is_ignored(place.path))
        break;
      return Subject{place.path, files->type(place.path) != git::EntryType::folder};
    }
  }
  return std::nullopt;
}

bool may_be_path(const Token& token) {
  return token.type == Token::Type::code ||
         (token.type != Token::Type::mark && read::read_path(token).has_value());
}

bool is_small_word(const read::Sentence& sentence, size_t token) {
  return sentence.tokens[token].type == Token::Type::mark || sentence.covers("figure_filler"_cue, token) ||
         sentence.covers("count_link"_cue, token) || sentence.covers("figure_about"_cue, token) ||
         sentence.covers("figure_at_least"_cue, token) || sentence.covers("figure_more_than"_cue, token) ||
         sentence.covers("figure_total"_cue, token);
}

/// "`a.py` and `b.py` have 9 tests" is about neither alone.
bool is_in_list(const read::Sentence& sentence, size_t path, bool looks_back) {
  const size_t joint = looks_back ? path - 1 : path + 1;
  const size_t other = looks_back ? path - 2 : path + 2;
  if (other >= sentence.tokens.size()) return false;
  return (is_one_of(sentence.tokens[joint].text, ", + /") || sentence.covers("figure_and"_cue, joint)) &&
         may_be_path(sentence.tokens[other]) && !is_digit(sentence.tokens[other].text[0]);
}

Link link_of(const read::Sentence& sentence, const Figure& figure, size_t path) {
  const bool is_before = path < figure.tokens.first;
  const Token& own = sentence.tokens[figure.tokens.first];
  if (is_in_list(sentence, path, is_before)) return Link::nearby;
  if (!is_before) {
    // "5 migrations (`db/`)", "At 250 lines, `a.py` is too long".
    if (path >= figure.stretch.last) {
      const std::string& joint = sentence.tokens[figure.stretch.last].text;
      const bool is_preface =
          joint == "," && figure.stretch.first == 0 && figure.stretch.size() <= short_phrase;
      return joint == "(" || is_preface ? Link::direct : Link::nearby;
    }
  } else if (sentence.tokens[path].cell != own.cell) {
    if (figure.stretch.first > 0 && sentence.tokens[figure.stretch.first - 1].cell == own.cell)
      return Link::nearby;
    const bool is_alone = (path == 0 || sentence.tokens[path - 1].cell != sentence.tokens[path].cell ||
                           sentence.tokens[path - 1].in_link) &&
                          sentence.tokens[path + 1].cell != sentence.tokens[path].cell;
    if (!is_alone) return Link::direct;
  } else {
    // In "X (120 lines, 4 KB)" the bracket holds several figures about X.
    const bool opens_bracket =
        sentence.tokens[path + 1].text == "(" &&
        std::none_of(&sentence.tokens[path], &own, [](const Token& t) { return t.text == ")"; });
    if (path + 2 < figure.stretch.first) return opens_bracket ? Link::direct : Link::nearby;
    // "In `a.csv`, 3 pages failed".
    const bool is_setting = path > 0 && sentence.covers("count_link"_cue, path - 1) &&
                            (path == 1 || sentence.tokens[path - 2].type == Token::Type::mark);
    if (path < figure.stretch.first && sentence.tokens[path + 1].text == "," && !is_setting)
      return Link::nearby;
  }
  return Link::close;
}

/// The nearest path in a direction.
std::optional<std::pair<Subject, size_t>> nearest(const read::Sentence& sentence, Tokens tokens,
                                                  bool backwards, git::Snapshot* before, Context& context) {
  for (size_t step = 0; step < std::min(tokens.size(), path_reach); ++step) {
    const size_t i = backwards ? tokens.last - 1 - step : tokens.first + step;
    if (!may_be_path(sentence.tokens[i])) continue;
    if (auto subject = resolve_token(sentence.tokens[i], before, context))
      return std::pair{std::move(*subject), i};
    if (const auto mention = read::read_path(sentence.tokens[i]); mention && mention->sure) break;
  }
  return std::nullopt;
}

bool is_work_list(std::string_view path) {
  return is_one_of(ascii_lower(file_stem(path)),
                   "todo todos tasks backlog checklist features feature_list feature-list prd stories tests");
}

/// A guess does not pay for parsing a large file, and a lock file is nobody's tally.
bool is_worth_a_guess(const std::string& path, Context& context) {
  constexpr size_t most_bytes = 200'000;
  const std::string_view name = file_name(path);
  if (contains(name, "lock.") || name.starts_with("package.") || contains(name, "config.")) return false;
  const std::string* bytes = context.now.read(path);
  return bytes != nullptr && bytes->size() <= most_bytes;
}

}  // namespace

NamedTables::NamedTables(Context& context) {
  constexpr size_t most_tables = 8;
  std::set<std::string_view> seen;
  for (const read::Sentence& sentence : context.note.sentences) {
    for (const Token& token : sentence.tokens) {
      if (paths.size() == most_tables || !project::is_data_file(token.text) ||
          !seen.emplace(token.text).second)
        continue;
      if (const auto subject = resolve_token(token, nullptr, context); subject && subject->is_file)
        paths.push_back(subject->path);
    }
  }
}

std::vector<Subject> named_subjects(const Figure& figure, git::Snapshot* before, Context& context) {
  const read::Note& note = context.note;
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  std::vector<Subject> subjects;
  for (const bool backwards : {false, true}) {
    const Tokens side = backwards ? Tokens{0, figure.tokens.first}
                                  : Tokens{figure.tokens.last, std::min(sentence.tokens.size(),
                                                                        figure.stretch.last + short_phrase)};
    if (side.last <= side.first) continue;
    if (auto found = nearest(sentence, side, backwards, before, context)) {
      found->first.link = link_of(sentence, figure, found->second);
      subjects.push_back(found->first);
    }
  }
  // With a path of its own after it, a figure is not about the one before.
  if (subjects.size() == 2 && subjects.front().link == Link::nearby) subjects.erase(subjects.begin());
  if (subjects.size() == 2 && subjects.front().link >= subjects.back().link)
    subjects.back().link = Link::nearby;
  std::ranges::stable_sort(subjects, std::greater{}, &Subject::link);
  if (subjects.empty() || subjects.front().link < Link::direct) {
    if (auto inbox = inbox_named(sentence, figure.stretch, before, context)) return {std::move(*inbox)};
  }
  if (!subjects.empty()) return subjects;
  const read::Block& block = note.block_of(sentence);
  const read::Sentence* previous = &sentence != note.first_sentence(sentence.block) ? &sentence - 1 : nullptr;
  for (const read::Sentence* above :
       {previous, note.last_sentence(block.parent), note.first_sentence(block.heading)}) {
    if (above == nullptr) continue;
    if (auto found = nearest(*above, {0, above->tokens.size()}, true, before, context)) return {found->first};
  }
  return subjects;
}

std::optional<Subject> path_named_by(const Token& token, git::Snapshot* before, Context& context) {
  return may_be_path(token) ? resolve_token(token, before, context) : std::nullopt;
}

std::optional<Subject> inbox_named(const read::Sentence& sentence, Tokens words, git::Snapshot* before,
                                   Context& context) {
  const read::CueMatch* inbox = sentence.find("count_inbox"_cue, words.first, words.last);
  if (inbox == nullptr) return std::nullopt;
  std::string role = workspace::role_of(context.config, context.note_path);
  std::string folder(folder_of(context.note_path));
  if (inbox->first > words.first && !is_small_word(sentence, inbox->first - 1) &&
      !sentence.covers("count_own"_cue, inbox->first - 1)) {
    // "Security's inbox" lies where the note's own would, under that name.
    const std::string& word = sentence.tokens[inbox->first - 1].folded;
    const std::string owner = word.substr(0, word.find('\''));
    if (role.empty() || !contains(folder, role)) return std::nullopt;
    folder = replace_all(folder, role, owner);
    role = owner;
  }
  for (const std::string& path :
       {join_path(folder, "inbox"), join_path("inbox", role), join_path(folder, "mailbox")}) {
    for (git::Snapshot* files : {&context.now, before}) {
      if (files != nullptr && !path.ends_with('/') && files->type(path) == git::EntryType::folder)
        return Subject{path, false, Link::direct};
    }
  }
  return std::nullopt;
}

std::vector<Subject> guessed_subjects(const Figure& figure, const NamedTables& named, Context& context) {
  constexpr size_t most_guesses = 8;
  const project::Landmarks& marks = landmarks(context);
  const read::Sentence& sentence = context.note.sentences[figure.sentence.value_or(0)];
  std::vector<Subject> subjects;
  const auto add = [&](const std::string& path, bool is_file) {
    if (subjects.size() < most_guesses && path != context.note_path &&
        (!is_file || is_worth_a_guess(path, context)) &&
        std::ranges::find(subjects, path, &Subject::path) == subjects.end()) {
      subjects.push_back({path, is_file, Link::unnamed});
    }
  };
  std::vector<std::string_view> nouns;
  for (const Tokens tokens : {figure.phrase, figure.label}) {
    for (size_t i = tokens.first; i < tokens.last; ++i) {
      if (sentence.tokens[i].folded.size() > 2 && !is_small_word(sentence, i))
        nouns.push_back(sentence.tokens[i].folded);
    }
  }
  const auto bears_noun = [&](std::string_view name) {
    const std::string lower = ascii_lower(name);
    return std::ranges::any_of(nouns, [&](std::string_view noun) {
      constexpr size_t shortest_root = 4;
      constexpr size_t plural_ending = 2;
      return contains(lower, noun.substr(0, std::max(shortest_root, noun.size() - plural_ending)));
    });
  };
  const bool has_state = figure.mentions("count_good"_cue) || figure.mentions("count_bad"_cue) ||
                         figure.mentions("count_open"_cue);
  const bool is_ratio = figure.form == read::Form::ratio;
  for (const std::string& path : named.paths) {
    if (has_state || is_ratio || bears_noun(file_stem(path))) add(path, true);
  }
  for (const std::string& path : marks.data_files) {
    const bool is_sheet = !ascii_lower(extension(path)).starts_with("json");
    if (bears_noun(file_stem(path)) || (is_ratio && has_state && (is_sheet || is_work_list(path))))
      add(path, true);
  }
  for (const std::string& path : marks.documents) {
    if (has_state && is_work_list(path) && (is_ratio || bears_noun(file_stem(path)))) add(path, true);
  }
  for (const std::string& folder : marks.folders) {
    const std::string name = ascii_lower(file_name(folder));
    if (std::ranges::any_of(nouns, [&](std::string_view noun) { return noun == name || noun == name + 's'; }))
      add(folder, false);
  }
  return subjects;
}

}  // namespace carry::check::count_kind
