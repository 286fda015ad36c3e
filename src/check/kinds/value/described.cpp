// A setting that the note tells in its own words, found among the settings that have changed.
#include <algorithm>
#include <map>

#include "carry/base/text.hpp"
#include "carry/read/code_words.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/terms.hpp"
#include "check/kinds/value/assignments.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {
namespace {

struct Assignment {
  std::string_view name;
  std::string_view value;

  auto operator<=>(const Assignment&) const = default;
};

// `RETRIES = 3;`, `"retries": 3,`, `retries: int = 3  # at most` or `image: postgres:17`.
std::optional<Assignment> number_assigned(std::string_view line) {
  constexpr size_t longest_line = 200;
  if (line.size() > longest_line) return std::nullopt;
  line = line.substr(0, std::min(line.find(" #"), line.find(" //")));
  line = line.substr(0, line.find_last_not_of(" \t\r,;\"'") + 1);
  if (line.empty() || !is_digit(line.back())) return std::nullopt;
  const size_t sign = line.find_last_not_of("0123456789._ \"'");
  if (sign == std::string_view::npos || !contains("=:", line.substr(sign, 1))) return std::nullopt;
  std::string_view left = line.substr(0, line[sign] == '=' ? std::min(sign, line.find(": ")) : sign);
  left = left.substr(0, left.find_last_not_of(" \"':") + 1);
  const auto start = std::find_if_not(left.rbegin(), left.rend(), is_identifier_char).base();
  const std::string_view name(start, left.end());
  if (read::identifier_length(name) == 0) return std::nullopt;
  return Assignment{name, line.substr(line.find_first_not_of(" \"'", sign + 1))};
}

std::vector<Assignment> numbers_assigned(std::string_view text) {
  std::vector<Assignment> found;
  for (const auto line : split_lines(text)) {
    if (const auto assignment = number_assigned(line)) found.push_back(*assignment);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

struct ChangedSetting {
  std::string path;
  Assignment before;
  Assignment now;
  Terms telling;  ///< The words of its name, less those such as "max" that any setting may have.
};

class ChangedSettings {
 public:
  explicit ChangedSettings(Context& context) : context_(&context), vocabulary_(context.note.language) {}

  Vocabulary& vocabulary() { return vocabulary_; }

  const std::vector<ChangedSetting>& since(const Then& then) {
    const auto [slot, is_new] = by_then_.try_emplace(then.commit);
    if (!is_new) return slot->second;
    for (const source::ChangedFile& file : source::changed_files(*context_, then, "").files) {
      if (!is_test_file(file.path)) add_changes(file, slot->second);
    }
    return slot->second;
  }

 private:
  // A name with several values in a file is no one setting.
  void add_changes(const source::ChangedFile& file, std::vector<ChangedSetting>& settings) {
    const auto before = numbers_assigned(file.before);
    const auto after = before.empty() ? before : numbers_assigned(file.after);
    for (const Assignment& old : before) {
      const auto named = [&](const std::vector<Assignment>& all) {
        return std::ranges::lower_bound(all, old.name, {}, &Assignment::name);
      };
      const auto is_single = [&](const std::vector<Assignment>& all) {
        return std::ranges::upper_bound(all, old.name, {}, &Assignment::name) - named(all) == 1;
      };
      if (!is_single(before) || !is_single(after) || named(after)->value == old.value) continue;
      settings.push_back({file.path, old, *named(after), telling_terms(old.name)});
    }
  }

  Terms telling_terms(std::string_view name) {
    Terms terms = vocabulary_.terms_of(name);
    std::erase_if(terms, [&](Term term) { return set_has(general_, term); });
    return terms;
  }

  Context* context_;
  Vocabulary vocabulary_;
  Terms general_ = sorted_set(vocabulary_.terms_of(
      "max maximum min minimum default limit count num number size length total value version id index "
      "seconds secs sec ms millis minutes hours days bytes kb mb px percent pct width height image"));
  std::map<git::Oid, std::vector<ChangedSetting>> by_then_;
};

// The words beside a number: those of its clause up to the next number on either side, and a row's name.
Terms words_around(const read::Sentence& sentence, size_t token, Vocabulary& vocabulary) {
  constexpr size_t reach = 8;
  const auto& tokens = sentence.tokens;
  Terms terms;
  for (const bool forwards : {false, true}) {
    for (size_t step = 1; step <= reach; ++step) {
      const size_t at = forwards ? token + step : token - step;
      if (at >= tokens.size() || is_digit(tokens[at].text[0]) || tokens[at].text == "," ||
          (forwards && tokens[at].clause != tokens[token].clause) || tokens[at].text == ";")
        break;
      vocabulary.add_terms(tokens[at].text, terms);
    }
  }
  return sorted_set(std::move(terms));
}

// Most of the name, and its last word, which says what sort of thing it is.
bool describes(const Terms& word_set, const Terms& name, const Vocabulary& vocabulary) {
  const auto is_said = [&](Term term) { return set_has(word_set, term); };
  const auto is_telling = [&](Term term) { return is_said(term) && !vocabulary.is_common(term); };
  return std::ranges::any_of(name, is_telling) && is_said(name.back()) &&
         2 * static_cast<size_t>(std::ranges::count_if(name, is_said)) >= name.size();
}

}  // namespace

std::optional<Claim> read_described(const read::Note& note, const read::Sentence& sentence, size_t token) {
  if (read::is_fenced(note, sentence)) return std::nullopt;
  return number_at(note, sentence, token);
}

std::optional<Finding> check_described(const Claim& claim, const Then& then, Context& context) {
  const read::Sentence& sentence = context.sentence(claim);
  const auto number = number_at(context.note, sentence, claim.token);
  // In pending work a number is a goal, and before "to" it is the value that was left behind.
  if (!number || !then.commit || context.token(claim).stance.work == read::Work::pending ||
      sentence.ending_before("value_from"_cue, claim.token) != nullptr)
    return std::nullopt;
  auto& settings = context.note_memo.get<ChangedSettings>(context);
  const Constant said = read_constant(number->operand("value"), true).value();
  const auto is_said = [&](std::string_view value) {
    return gives({read_constant(value, true)}, said, number->operands.contains("unit"));
  };
  for (const ChangedSetting& setting : settings.since(then)) {
    if (!is_said(setting.before.value) || is_said(setting.now.value) ||
        !describes(words_around(sentence, claim.token, settings.vocabulary()), setting.telling,
                   settings.vocabulary()))
      continue;
    Finding found = finding(Verdict::suspect, "changed",
                            fmt::format("`{}` is now {} in {}, not {}", setting.now.name, setting.now.value,
                                        setting.path, setting.before.value));
    found.was = setting.before.value;
    found.now = setting.now.value;
    const auto held = [&](std::string_view text) {
      return std::ranges::binary_search(numbers_assigned(text), setting.before);
    };
    cite(found, source::commit_that_ended(context, then, setting.path, held), setting.path);
    return found;
  }
  return std::nullopt;
}

}  // namespace carry::check::value_kind
