#include "check/kinds/value/described.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/project/assignments.hpp"
#include "carry/read/code_words.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/terms.hpp"

namespace carry::check::value_kind {
namespace {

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

DescribedSettings::DescribedSettings(Context& context)
    : context_(&context),
      vocabulary_(context.note.language),
      general_(sorted_set(vocabulary_.terms_of(
          "max maximum min minimum default limit count num number size length total value version id index "
          "seconds secs sec ms millis minutes hours days bytes kb mb px percent pct width height image"))) {}

const std::vector<DescribedSettings::Changed>& DescribedSettings::since(const Then& then) {
  const auto [slot, is_new] = by_then_.try_emplace(then.commit);
  if (!is_new) return slot->second;
  for (const project::ChangedFile& file : context_->sources.changed_since(then.commit, "").files) {
    if (!is_test_file(file.path)) add_changes(file, slot->second);
  }
  return slot->second;
}

// A name with several values in a file is no one setting.
void DescribedSettings::add_changes(const project::ChangedFile& file, std::vector<Changed>& settings) {
  if (!project::changes_a_number(file)) return;
  const auto before = project::numbers_assigned(file.before);
  const auto after = project::numbers_assigned(file.after);
  for (const project::NumberAssigned& old : before) {
    const auto named = [&](const std::vector<project::NumberAssigned>& all) {
      return std::ranges::lower_bound(all, old.name, {}, &project::NumberAssigned::name);
    };
    const auto is_single = [&](const std::vector<project::NumberAssigned>& all) {
      return std::ranges::upper_bound(all, old.name, {}, &project::NumberAssigned::name) - named(all) == 1;
    };
    if (!is_single(before) || !is_single(after) || named(after)->value == old.value) continue;
    Terms telling = vocabulary_.terms_of(old.name);
    std::erase_if(telling, [&](Term term) { return set_has(general_, term); });
    settings.push_back({file.path, old, *named(after), std::move(telling)});
  }
}

std::optional<Finding> DescribedSettings::check(const Claim& claim, const Then& then) {
  Context& context = *context_;
  const read::Sentence& sentence = context.sentence(claim);
  const auto number = number_at(context.note, sentence, claim.token);
  // In pending work a number is a goal, and before "to" it is the value that was left behind.
  if (!number || !then.commit || context.token(claim).stance.work == read::Work::pending ||
      sentence.ending_before("value_from"_cue, claim.token) != nullptr)
    return std::nullopt;
  const auto is_said = [&](std::string_view value) {
    return gives({read_constant(value, true)}, number->value, number->has_unit);
  };
  for (const Changed& setting : since(then)) {
    if (!is_said(setting.before.value) || is_said(setting.now.value) ||
        !describes(words_around(sentence, claim.token, vocabulary_), setting.telling, vocabulary_))
      continue;
    Finding found = finding(Verdict::suspect, "changed",
                            fmt::format("`{}` is now {} in {}, not {}", setting.now.name, setting.now.value,
                                        setting.path, setting.before.value));
    found.was = setting.before.value;
    found.now = setting.now.value;
    const auto held = [&](std::string_view text) {
      return std::ranges::binary_search(project::numbers_assigned(text), setting.before);
    };
    cite(found, context.sources.commit_that_ended(then.commit, setting.path, held), setting.path);
    return found;
  }
  return std::nullopt;
}

}  // namespace carry::check::value_kind
