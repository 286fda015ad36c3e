#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/symbol/inquiry.hpp"

namespace carry::check::symbol_kind {
namespace {

struct SymbolClaim : Claim {
  read::Name name;
};

void recognise(const read::Note& note, size_t index, std::vector<SymbolClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (read::is_fenced(note, sentence) || note.front_matter.span.contains(sentence.span.begin)) return;
  for (size_t at = 0; at < sentence.tokens.size(); ++at) {
    const read::Token& token = sentence.tokens[at];
    auto name = read::read_name(token);
    if (name && !token.quoted && read::is_asserted(note, sentence, at) &&
        !sentence.covers("code_product"_cue, at) &&
        sentence.ending_before("code_not_symbol"_cue, at) == nullptr) {
      claims.push_back({{token.span, index, at}, std::move(*name)});
    }
  }
}

Inquiry inquire(const read::Name& name, const Claim& claim, const Then& then, Context& context) {
  const std::string& text = context.token(claim).text;
  const size_t start = name.owner.empty() ? name.offset : text.rfind(name.owner, name.offset - 1);
  Inquiry inquiry{claim, then, context, name, text.substr(start, name.offset + name.name.size() - start)};
  inquiry.homes = name.file.empty() ? files_near(claim, context) : std::vector<std::string>{};
  if (const Located home = name.file.empty() ? Located{} : locate(name.file, context.now, context)) {
    inquiry.homes.push_back(home.path);
  }
  inquiry.changes = context.sources.changed_since(then.commit, name.name);
  return inquiry;
}

std::optional<Finding> check(const SymbolClaim& claim, const Then& then, Context& context) {
  const read::Token& token = context.token(claim);
  const read::Name& name = claim.name;
  // When a class is renamed, no line of its methods changes.
  if (!name.owner.empty() && is_upper(name.owner.front())) {
    const read::Name owner{
        .name = name.owner, .file = name.file, .offset = token.text.rfind(name.owner, name.offset - 1)};
    if (auto found = check_loss(inquire(owner, claim, then, context))) return found;
  }
  const Inquiry inquiry = inquire(name, claim, then, context);
  if (auto found = check_loss(inquiry)) return found;
  // In pending work a name may be yet to come, so only a loss is news.
  return token.stance.work == read::Work::pending ? std::nullopt : check_presence(inquiry);
}

}  // namespace

Kind describe() {
  return {
      .name = "symbol", .traits = {.is_name = true}, .start = with_functions<SymbolClaim, recognise, check>};
}

}  // namespace carry::check::symbol_kind
