#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "carry/project/assignments.hpp"
#include "carry/project/outline.hpp"
#include "carry/read/code_words.hpp"
#include "carry/read/figure.hpp"
#include "carry/read/name_roles.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {
namespace {

using project::assignments;
using read::Token;
using read::token_at;
using Values = std::vector<std::optional<Constant>>;

/// A key as a note writes it: MAX_RETRIES, `Config.timeout`, `"max-age"`.
std::optional<std::string> key_in(std::string_view text, bool is_code) {
  text = trim(text);
  if (is_code && is_one_of(text.substr(0, text.find(' ')), "const let var static export #define"))
    text = text.substr(text.find(' ') + 1);
  if (text.size() > 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  const bool is_key = std::ranges::all_of(
      text, [](char c) { return is_identifier_char(c) || c == '.' || c == '-' || c == ':'; });
  text = text.substr(text.find_last_of(".:") + 1);
  if (!is_key || text.size() < 2 || read::identifier_length(text) == 0) return std::nullopt;
  const bool is_capitals = text.size() > 3 && std::ranges::all_of(text, is_upper);
  return is_code || is_capitals || read::is_distinct_name(text) ? std::optional<std::string>(text)
                                                                : std::nullopt;
}

/// A value as a note writes it. "30s" and "1,000" are numbers; a word is a value only in backticks or quotes.
std::optional<Amount> value_in(const read::Note& note, const Token& token, size_t offset) {
  std::string_view text = std::string_view(token.text).substr(offset);
  const size_t start = text.find_first_not_of(" \"'");
  if (start == std::string_view::npos) return std::nullopt;
  text = text.substr(start, text.find_last_not_of(" \"';,") + 1 - start);
  const size_t digits = std::min(text.find_first_not_of("0123456789.,_-"), text.size());
  const bool has_unit =
      digits > 0 && is_one_of(ascii_lower(text.substr(digits)), "s ms sec min m h px kb mb gb %");
  if (has_unit) text = text.substr(0, digits);
  const char before_last_three = digits == text.size() && text.size() > 4 ? text[text.size() - 4] : ' ';
  // Where decimals follow a comma, prose and code give "1,500" and "1.500" opposite meanings.
  if (is_one_of(note.language, "de fr es pt ru") && token.type != Token::Type::code &&
      (before_last_three == ',' || before_last_three == '.'))
    return std::nullopt;
  const bool is_grouped = before_last_three == ',' && !text.starts_with('0');
  const std::string plain = is_grouped ? replace_all(text, ",", "") : std::string(text);
  const auto constant = read_constant(plain, token.type == Token::Type::code || token.quoted || offset > 0);
  if (!constant || constant->text != plain) return std::nullopt;
  return Amount{{read::span_within(note, token, offset + start, text.size())}, *constant, has_unit};
}

/// The subject of "`N` 3 → 5", "`N` from 3 to 5", "raised `N` to 5" and "`N` was raised to 5".
size_t subject_of_change(const read::Sentence& sentence, size_t token) {
  const read::CueMatch* to = sentence.ending_before("value_to"_cue, token);
  if (to == nullptr || to->first < 2) return SIZE_MAX;
  size_t end = to->first;
  const bool names_old_value = read_constant(sentence.tokens[end - 1].text, false).has_value();
  if (names_old_value) {
    const read::CueMatch* from = sentence.ending_before("value_from"_cue, --end);
    if (from != nullptr) end = from->last - 1;
  }
  if (end > 0 && sentence.covers("value_changed"_cue, end - 1) && sentence.tokens[end - 1].folded != "set") {
    for (--end; sentence.covers("linking_verb"_cue, end - 1);) --end;
    return end - 1;
  }
  return names_old_value || read::is_object_of(sentence, end - 1, "value_changed"_cue)
             ? subject_of(sentence, end)
             : SIZE_MAX;
}

/// The one constant among the values that `earlier` lacks.
std::optional<Constant> only_new_value(const Values& values, const Values& earlier) {
  std::optional<Constant> found;
  for (const std::optional<Constant>& value : values) {
    if (!value || std::ranges::find(earlier, value) != earlier.end()) continue;
    if (found && *found != *value) return std::nullopt;
    found = value;
  }
  return found;
}

class SettingCheck {
 public:
  SettingCheck(const Setting& claim, const Then& then, Context& context)
      : claim_(claim),
        then_(then),
        context_(context),
        name_(claim.name),
        claimed_(claim.value),
        has_unit_(claim.has_unit),
        homes_(files_near(claim, context)) {}

  std::optional<Finding> check() {
    for (const std::string& home : homes_) {
      if (is_given_in({home, project::text_of(&context_.now, home)})) return holds(home);
    }
    const project::ChangedFiles changes = context_.sources.changed_since(then_.commit, name_);
    for (const project::ChangedFile& file : changes.files) {
      if (counts(file.path) && is_given_in({file.path, file.before}) &&
          !is_given_in({file.path, file.after})) {
        return check_changed(file);
      }
    }
    const bool is_constant_name = std::ranges::none_of(name_, is_lower);
    const Survey all = survey(is_constant_name ? project::Effort::thorough : project::Effort::glance);
    if (all.holder) return holds(*all.holder);
    return is_constant_name && all.complete && changes.complete ? check_never_so(all) : std::nullopt;
  }

 private:
  struct Survey {
    std::optional<std::string> holder;  ///< A file that gives the claimed value.
    Values values;
    std::vector<std::string> paths;
    bool complete = true;
  };

  bool is_home(const std::string& path) const { return std::ranges::find(homes_, path) != homes_.end(); }
  bool counts(const std::string& path) const { return is_home(path) || !is_test_file(path); }
  bool is_given_in(const project::SourceFile& file) const {
    return gives(assignments(file, name_), claimed_, has_unit_);
  }

  Survey survey(project::Effort effort) {
    Survey found;
    found.complete = context_.sources.search(name_, effort, [&](const project::SourceFile& file) {
      const Values values = counts(file.path) ? assignments(file, name_) : Values{};
      if (gives(values, claimed_, has_unit_)) found.holder = file.path;
      found.values.insert(found.values.end(), values.begin(), values.end());
      if (!values.empty()) found.paths.push_back(file.path);
      return found.holder.has_value();
    }) != project::SearchEnd::bounded;
    return found;
  }

  Finding holds(const std::string& path) const {
    return seen_in(Verdict::holds, "assigned", fmt::format("`{}` is {} in {}", name_, claimed_.text, path),
                   path, name_);
  }

  Finding corrected(Finding found, const Constant& now) const {
    found.was = claimed_.text;
    found.now = now.text;
    if (is_proven(found.verdict) && !has_unit_ && !claim_.is_change)
      found.correction = Edit{claim_.span, now.text};
    return found;
  }

  std::optional<Finding> check_changed(const project::ChangedFile& file) {
    const Values before = assignments({file.path, file.before}, name_);
    std::optional<Constant> now = only_new_value(assignments({file.path, file.after}, name_), before);
    std::string path = file.path;
    const Survey all = now && is_home(path) ? Survey{} : survey(project::Effort::thorough);
    const bool is_distinct = read::is_distinct_name(name_) || std::ranges::none_of(name_, is_lower);
    if (all.holder && !(now && is_distinct)) return holds(*all.holder);
    if (!now && is_distinct && all.complete && all.paths.size() == 1) {
      now = only_new_value(all.values, before);
      path = all.paths.front();
    }
    if (!now) return std::nullopt;
    Finding found =
        finding(all.holder ? Verdict::suspect : Verdict::stale, "changed",
                fmt::format("`{}` is now {} in {}, not {}", name_, now->text, path, claimed_.text));
    if (all.holder) found.message += fmt::format("; {} still has {}", *all.holder, claimed_.text);
    const auto held = [&](std::string_view text) { return is_given_in({file.path, text}); };
    cite(found, context_.sources.commit_that_ended(then_.commit, file.path, held), file.path);
    // A change is not undone by a further one, and the line does not say what it was before.
    if (claim_.is_change) demote(found);
    return corrected(std::move(found), *now);
  }

  /// Only a constant with one definition, which nothing can override, proves the note wrong.
  std::optional<Finding> check_never_so(const Survey& all) {
    if (all.values.size() != 1 || !all.values.front() || has_unit_ ||
        all.values.front()->number.has_value() != claimed_.number.has_value()) {
      return std::nullopt;
    }
    const std::string& path = all.paths.front();
    const project::Outline* outline =
        context_.sources.outlines.of(path, project::text_of(&context_.now, path));
    if (outline == nullptr ||
        assignments({path, project::text_of(context_.files(then_), path)}, name_).empty())
      return std::nullopt;
    const auto definition = std::ranges::find(outline->definitions, name_, &project::Definition::name);
    if (definition == outline->definitions.end() || !definition->value ||
        !read_constant(*definition->value, false)) {
      return std::nullopt;
    }
    const Constant& now = *all.values.front();
    Finding found = corrected(
        seen_in(Verdict::wrong, "differs",
                fmt::format("`{}` is {} in {}, not {}", name_, now.text, path, claimed_.text), path, name_),
        now);
    return claim_.is_change ? unless_ever_so(std::move(found), path) : found;
  }

  /// A change that was really made stays true, on whichever branch and however long ago.
  std::optional<Finding> unless_ever_so(Finding found, const std::string& path) const {
    constexpr size_t most_versions = 200;
    git::Repository& repository = context_.repository;
    const auto was_so = [&](const git::Oid& commit, const std::string& file) {
      return is_given_in({file, project::text_of(&repository.at(commit), file)});
    };
    for (const git::Ref& branch : git::branches(repository)) {
      if (was_so(branch.target, path)) return std::nullopt;
    }
    git::FileHistory history(repository, context_.now.commit(), path);
    size_t index = 0;
    for (; const auto version = index < most_versions ? history.version(index) : std::nullopt; ++index) {
      if (was_so(version->commit, version->path)) return std::nullopt;
    }
    found.message += ", and no commit has set it so";
    found.refutes_event = true;
    if (index == most_versions || history.is_cut_short()) demote(found);
    return found;
  }

  const Setting& claim_;
  const Then& then_;
  Context& context_;
  std::string name_;
  Constant claimed_;
  bool has_unit_;
  std::vector<std::string> homes_;
};

}  // namespace

std::optional<Amount> number_at(const read::Note& note, const read::Sentence& sentence, size_t token) {
  const Token& own = sentence.tokens[token];
  std::optional<Amount> claim;
  if (is_digit(own.text.front())) {
    claim = value_in(note, own, 0);
  } else if (const auto word = read::number_word(sentence, token)) {
    claim = Amount{{own.span}, {std::to_string(word->first), static_cast<double>(word->first)}};
  }
  const bool has_unit = token_at(sentence, token + 1).cell == own.cell &&
                        sentence.starting_at("value_unit"_cue, token + 1) != nullptr;
  if (claim && has_unit) claim->has_unit = true;
  return claim;
}

std::optional<Setting> read_setting(const read::Note& note, const read::Sentence& sentence, size_t token) {
  const Token& own = sentence.tokens[token];
  const bool is_code = own.type == Token::Type::code;
  // Before a command in a fence, NAME=3 sets a variable for that one run.
  if (read::is_fenced(note, sentence) && (contains(own.text, "=") || token + 1 < sentence.tokens.size()))
    return std::nullopt;
  if (const size_t sign = std::min(own.text.find('='), own.text.find(": ")); sign != std::string::npos) {
    auto name = key_in(std::string_view(own.text).substr(0, sign), is_code);
    const auto amount = name ? value_in(note, own, sign + 1) : std::nullopt;
    return amount ? std::optional(Setting{*amount, std::move(*name)}) : std::nullopt;
  }
  // "`x` is one of the limits" gives no value.
  const bool is_in_words = read::number_word(sentence, token) && token_at(sentence, token + 1).folded != "of";
  if (!is_code && !own.quoted && !is_digit(own.text.back()) && !is_digit(own.text.front()) &&
      !is_one_of(own.folded, "true false") && !is_in_words) {
    return std::nullopt;
  }
  const size_t changed = subject_of_change(sentence, token);
  const size_t index = changed != SIZE_MAX ? changed : subject_of(sentence, token);
  const Token& subject = token_at(sentence, index);
  if (subject.type == Token::Type::mark || (index + 1 == token && subject.cell == own.cell))
    return std::nullopt;
  if (const auto path = read::read_path(subject); path && path->sure) return std::nullopt;
  auto name = key_in(subject.text, subject.type == Token::Type::code);
  if (!name) return std::nullopt;
  const auto amount =
      is_in_words || is_digit(own.text.front()) ? number_at(note, sentence, token) : value_in(note, own, 0);
  return amount ? std::optional(Setting{*amount, std::move(*name), changed != SIZE_MAX}) : std::nullopt;
}

std::optional<Finding> check_setting(const Setting& claim, const Then& then, Context& context) {
  return SettingCheck(claim, then, context).check();
}

}  // namespace carry::check::value_kind
