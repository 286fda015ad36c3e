#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/requirements.hpp"
#include "carry/project/sources.hpp"
#include "carry/project/version.hpp"
#include "carry/read/code_words.hpp"
#include "carry/read/name_roles.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {
namespace {

using project::package_key;
using project::Requirement;
using read::Token;
using read::token_at;

bool may_name_package(const read::Sentence& sentence, size_t index) {
  const Token& token = token_at(sentence, index);
  return (token.type == Token::Type::word || token.type == Token::Type::code) && token.text.size() > 1 &&
         (is_letter(token.text.front()) || token.text.front() == '@' || token.text == ".NET") &&
         !contains(token.text, " ") && !sentence.covers("value_not_package"_cue, index);
}

/// Any of "built on Pastel + Ink / React 18".
bool may_list_package(const Token& token) {
  return token.type == Token::Type::code || token.text == "/" || is_upper(token.text.front());
}

void cite_change(Finding& found, const Requirement& was, const std::optional<Version>& claimed,
                 const Then& then, Context& context) {
  const auto held = [&](std::string_view text) {
    const project::Manifest manifest = project::read_manifest(was.path, text);
    const std::vector<Requirement> there =
        project::requirements({{{was.path, &manifest}}}, package_key(was.name));
    return std::ranges::any_of(there, [&](const Requirement& each) {
      return !claimed || (each.range && each.range->allows(*claimed));
    });
  };
  cite(found, context.sources.commit_that_ended(then.commit, was.path, held), was.path);
}

std::optional<Finding> check_version(const Dependency& claim, const std::vector<Requirement>& before,
                                     const std::vector<Requirement>& now, const Then& then,
                                     Context& context) {
  const Version& claimed = claim.version.value();
  const auto fits = [&](const Requirement& each) { return each.range && each.range->allows(claimed); };
  const auto states = [&](const Requirement& each) { return each.range && each.range->starts_at(claimed); };
  if (const auto fit = std::ranges::find_if(now, fits); fit != now.end()) {
    if (!states(*fit) && claim.is_doubtful) return std::nullopt;
    return seen_in(Verdict::holds, "declared",
                   fmt::format("{} asks for {} {}", fit->path, fit->name, fit->text), fit->path, fit->text);
  }
  if (!std::ranges::all_of(now, [](const Requirement& each) { return each.range.has_value(); }))
    return std::nullopt;
  const auto was =
      claim.is_doubtful ? std::ranges::find_if(before, states) : std::ranges::find_if(before, fits);
  const auto same_file =
      was == before.end() ? now.end() : std::ranges::find(now, was->path, &Requirement::path);
  const Requirement& is = same_file == now.end() ? now.front() : *same_file;
  const std::string correct = as_precise_as(is.range->lowest(), claimed);
  Finding found;
  if (was != before.end()) {
    found = finding(Verdict::stale, "changed",
                    fmt::format("{} now asks for {} {}, not {}", is.path, is.name, is.text, claimed.text));
    cite_change(found, *was, claimed, then, context);
  } else {
    // What is installed on a machine is not the manifest's to say, and a far-off number is no version.
    constexpr long most_majors_off = 3;
    const long majors_off = std::abs(claimed.parts.front() - is.range->lowest().parts.front());
    if (is.is_toolchain || before.empty() || claim.is_doubtful || majors_off > most_majors_off ||
        (claimed.parts > is.range->lowest().parts && is.path.ends_with("Cargo.toml") && majors_off == 0) ||
        !context.sources.manifests.now().complete) {
      return std::nullopt;
    }
    found = seen_in(Verdict::wrong, "differs",
                    fmt::format("{} asks for {} {}, not {}", is.path, is.name, is.text, claimed.text),
                    is.path, is.text);
    // Notes lag behind manifests; a later version may be a plan, or what is installed.
    if (claimed.parts > is.range->lowest().parts) found.verdict = Verdict::suspect;
  }
  found.was = claimed.text;
  found.now = correct;
  // With several versions to choose from, only the author knows which the line should name.
  const bool is_single =
      !is.range->has_alternatives() &&
      std::ranges::all_of(now, [&](const Requirement& each) { return each.text == is.text; });
  if (is_proven(found.verdict) && is_single) found.correction = Edit{claim.span, correct};
  return found;
}

/// `zod@3.22`, `ruff==0.4`, `react 18`
std::optional<Dependency> read_joined(const read::Note& note, const Token& token) {
  const size_t cut = token.text.find_first_of("@=>~^ ", 1);
  if (cut == std::string::npos || !(is_letter(token.text.front()) || token.text.front() == '@'))
    return std::nullopt;
  const size_t start = token.text[cut] == '@' ? cut + 1 : cut;
  const std::string_view written = std::string_view(token.text).substr(start);
  const auto version = read_version(written);
  if (!version || contains(written.substr(version->offset), " ")) return std::nullopt;
  const Span span = read::span_within(note, token, start + version->offset, version->text.size());
  return Dependency{{span}, token.text.substr(0, cut), version, "", token.text[cut] == ' '};
}

}  // namespace

std::optional<Dependency> read_dependency(const read::Note& note, const read::Sentence& sentence,
                                          size_t token) {
  const Token& own = sentence.tokens[token];
  const auto version = read_version(own.text);
  if (!version) {
    if (auto joined = read_joined(note, own)) return joined;
    const bool looks_named = own.type == Token::Type::code || is_upper(own.text.front());
    if (!looks_named || !read::is_object_of(sentence, token, "value_uses"_cue, may_list_package) ||
        !may_name_package(sentence, token) || read_version(token_at(sentence, token + 1).text)) {
      return std::nullopt;
    }
    return Dependency{{own.span}, own.text};
  }
  size_t name = subject_of(sentence, token);
  std::string sign;
  for (; is_one_of(token_at(sentence, name).text, "> ^ ~ ≥ @"); --name)
    sign = is_one_of(token_at(sentence, name).text, "> ≥") ? ">=" : "^";
  if (name < token && sentence.covers("value_version"_cue, name)) --name;
  if (!may_name_package(sentence, name) ||
      sentence.ending_before("value_other_version"_cue, name) != nullptr ||
      sentence.starting_at("value_other_version"_cue, token + 1) != nullptr)
    return std::nullopt;

  // "Jest 42 tests" and "ESLint: 0" are tallies.
  const Token& next = token_at(sentence, token + 1);
  const bool is_number = all_digits(own.text);
  const bool ends_there = next.type == Token::Type::mark || next.cell != own.cell ||
                          sentence.starting_at("value_after_version"_cue, token + 1) != nullptr;
  const Token& subject = sentence.tokens[name];
  if (is_number &&
      !(subject.type == Token::Type::code || is_upper(subject.text.front()) || subject.text == ".NET"))
    return std::nullopt;
  Dependency claim{{read::span_within(note, own, version->offset, version->text.size())},
                   subject.text,
                   read_version(sign + own.text)};
  if (may_name_package(sentence, name - 1) && token_at(sentence, name - 1).cell == subject.cell) {
    claim.first_name = sentence.tokens[name - 1].text;
  }
  // A cell such as "xUnit & Moq" leaves open whose version the next one starts with.
  const bool is_only_name =
      name == 0 || token_at(sentence, name - (claim.first_name.empty() ? 1 : 2)).cell != subject.cell;
  const bool is_labelled_cell =
      subject.cell == own.cell || (is_only_name && note.column_has(sentence, own, "value_version"_cue));
  if (((is_number || version->parts.size() == 2) && !ends_there) || (is_number && name + 1 != token) ||
      !is_labelled_cell) {
    claim.is_doubtful = true;
  }
  return claim;
}

std::optional<Finding> check_dependency(const Dependency& claim, const Then& then, Context& context) {
  const project::Manifests& now = context.sources.manifests.now();
  const project::Manifests& before = context.sources.manifests.at(then.commit);
  const auto is_known = [&](const std::string& key) {
    return !requirements(now, key).empty() || !requirements(before, key).empty();
  };
  std::string key = package_key(claim.first_name + claim.name);
  if (!is_known(key)) key = package_key(claim.name);
  if (!is_known(key)) return std::nullopt;

  const std::vector<Requirement> are = requirements(now, key);
  const std::vector<Requirement> were = requirements(before, key);
  if (!are.empty()) {
    if (claim.version) return check_version(claim, were, are, then, context);
    return seen_in(Verdict::holds, "declared",
                   fmt::format("{} asks for {}", are.front().path, are.front().name), are.front().path,
                   are.front().name);
  }
  // A deleted manifest may have been replaced by one of a format that is not read here.
  const Requirement& was = were.front();
  if (was.is_toolchain || claim.is_doubtful || !now.complete || !context.now.exists(was.path) ||
      contains_word(ascii_lower(project::text_of(&context.now, was.path)), was.name)) {
    return std::nullopt;
  }
  Finding found =
      finding(Verdict::stale, "removed", fmt::format("{} no longer asks for {}", was.path, was.name));
  found.was = was.text;
  cite_change(found, was, std::nullopt, then, context);
  return found;
}

}  // namespace carry::check::value_kind
