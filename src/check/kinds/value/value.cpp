#include <variant>

#include "carry/base/lazy.hpp"
#include "carry/check/kind.hpp"
#include "carry/read/code_words.hpp"
#include "check/kinds/value/described.hpp"

namespace carry::check::value_kind {
namespace {

struct ValueClaim : Claim {
  std::variant<ProjectVersion, Setting, Dependency, Literal, Amount> form;
};

class ValueChecker : public CheckerOf<ValueClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  /// Reads the token as a form, and gives that its place in the note.
  template <typename Form>
  std::optional<Form> read_as(std::optional<Form> (*reader)(const read::Note&, const read::Sentence&, size_t),
                              const Claim& place) const {
    std::optional<Form> form = reader(context().note, context().sentence(place), place.token);
    if (form) static_cast<Claim&>(*form) = {form->span, place.sentence, place.token};
    return form;
  }

  std::optional<ValueClaim> read_value(const Claim& place) const {
    if (const auto form = read_as(read_project_version, place)) return ValueClaim{*form, *form};
    if (const auto form = read_as(read_setting, place)) return ValueClaim{*form, *form};
    if (const auto form = read_as(read_dependency, place)) return ValueClaim{*form, *form};
    if (const auto form = read_as(read_literal, place)) return ValueClaim{*form, *form};
    if (read::is_fenced(context().note, context().sentence(place))) return std::nullopt;
    if (const auto form = read_as(number_at, place)) return ValueClaim{*form, *form};
    return std::nullopt;
  }

  void recognise(size_t index, std::vector<ValueClaim>& claims) override {
    constexpr size_t most_token_bytes = 200;
    const read::Sentence& sentence = context().note.sentences[index];
    for (size_t at = 0; at < sentence.tokens.size(); ++at) {
      const read::Token& token = sentence.tokens[at];
      if (token.type == read::Token::Type::mark || token.type == read::Token::Type::link ||
          token.text.empty() || token.text.size() > most_token_bytes)
        continue;
      auto claim = read_value({token.span, index, at});
      const Setting* const setting = claim ? std::get_if<Setting>(&claim->form) : nullptr;
      const bool tells_of_change =
          setting != nullptr && setting->is_change && read::is_asserted(token) && !token.negated;
      if (claim && (tells_of_change || read::is_asserted(context().note, sentence, at)))
        claims.push_back(std::move(*claim));
    }
  }

  std::optional<Finding> check(const ValueClaim& claim, const Then& then) override {
    auto found = std::visit([&](const auto& form) { return check_form(form, then); }, claim.form);
    // In pending work a value that is not there yet is the goal, not a mistake.
    const bool is_pending = context().token(claim).stance.work == read::Work::pending;
    return found && is_pending && found->reason == "differs" ? std::nullopt : found;
  }

  std::optional<Finding> check_form(const ProjectVersion& form, const Then& then) {
    return check_project_version(form, then, context());
  }
  std::optional<Finding> check_form(const Literal& form, const Then& then) {
    return check_literal(form, then, context());
  }
  std::optional<Finding> check_form(const Amount& form, const Then& then) {
    return described_.get(context()).check(form, then);
  }

  // "`react`: 18" and "`ruff==0.4`" read as settings, and may be dependencies.
  std::optional<Finding> check_form(const Setting& form, const Then& then) {
    auto found = check_setting(form, then, context());
    if (const auto dependency = found ? std::nullopt : read_as(read_dependency, form))
      found = check_dependency(*dependency, then, context());
    return found;
  }

  // "Postgres 17" and "uses `parrot-2`" read as dependencies, and may be a setting or a tag.
  std::optional<Finding> check_form(const Dependency& form, const Then& then) {
    if (auto found = check_dependency(form, then, context())) return found;
    const auto literal = read_as(read_literal, form);
    return literal ? check_form(*literal, then) : described_.get(context()).check(form, then);
  }

  Lazy<DescribedSettings> described_;
};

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
  return {.name = "value", .traits = {.is_value = true}, .start = with_checker<ValueChecker>};
}

}  // namespace carry::check::value_kind
