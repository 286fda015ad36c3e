#include <array>

#include "carry/check/kind.hpp"
#include "carry/read/code_words.hpp"
#include "check/kinds/value/forms.hpp"
#include "check/source/wording.hpp"

namespace carry::check::value_kind {
namespace {

struct Form {
  std::string_view name;
  std::optional<Claim> (*read)(const read::Note&, const read::Sentence&, size_t);
  std::optional<Finding> (*check)(const Claim&, const Then&, Context&);
};

constexpr std::array<Form, 5> forms = {{{"project", read_project_version, check_project_version},
                                        {"setting", read_setting, check_setting},
                                        {"dependency", read_dependency, check_dependency},
                                        {"literal", read_literal, check_literal},
                                        {"described", read_described, check_described}}};

void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims) {
  constexpr size_t most_token_bytes = 200;
  const read::Sentence& sentence = note.sentences[index];
  for (size_t at = 0; at < sentence.tokens.size(); ++at) {
    const read::Token& token = sentence.tokens[at];
    if (token.type == read::Token::Type::mark || token.type == read::Token::Type::link ||
        token.text.empty() || token.text.size() > most_token_bytes) {
      continue;
    }
    for (const Form& form : forms) {
      std::optional<Claim> claim = form.read(note, sentence, at);
      if (!claim) continue;
      if (read::is_asserted(note, sentence, at)) {
        claim->sentence = index;
        claim->token = at;
        claim->operands["form"] = form.name;
        claims.push_back(std::move(*claim));
      }
      break;
    }
  }
}

// "Postgres 17" and "uses `parrot-2`" read as dependencies, and may be a setting or a tag.
std::optional<Finding> check_as_other_form(const Claim& claim, const Then& then, Context& context) {
  auto literal = read_literal(context.note, context.sentence(claim), claim.token);
  return literal ? check_literal(*literal, then, context) : check_described(claim, then, context);
}

std::optional<Finding> check(const Claim& claim, const Then& then, Context& context) {
  for (const Form& form : forms) {
    if (form.name != claim.operand("form")) continue;
    std::optional<Finding> found = form.check(claim, then, context);
    if (!found && form.name == "dependency") found = check_as_other_form(claim, then, context);
    if (found && claim.operands.contains("change"))
      found = source::allowing_for_history(std::move(*found), context.token(claim));
    // In pending work a value that is not there yet is the goal, not a mistake.
    const bool is_pending = context.token(claim).stance.work == read::Work::pending;
    return found && is_pending && found->reason == "differs" ? std::nullopt : found;
  }
  return std::nullopt;
}

}  // namespace

size_t subject_of(const read::Sentence& sentence, size_t token) {
  constexpr size_t most_links = 4;
  for (size_t links = 0; links < most_links && token > 0; ++links) {
    const read::CueMatch* link = sentence.ending_before("value_is"_cue, token);
    if (link == nullptr) break;
    token = link->first;
  }
  return token - 1;
}

Finding seen_in(Verdict verdict, std::string reason, std::string message, const std::string& path,
                std::string_view word) {
  Finding found = finding(verdict, std::move(reason), std::move(message));
  found.evidence.push_back({.path = path, .summary = fmt::format("has {}", word)});
  found.verify = {"git", "grep", "-n", "-F", "-e", std::string(word), "--", path};
  return found;
}

Kind describe() {
  return {.name = "value", .traits = {.is_value = true}, .recognise = recognise, .check = check};
}

}  // namespace carry::check::value_kind
