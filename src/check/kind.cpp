#include "carry/check/kind.hpp"

#include <unordered_map>

#include "carry/base/text.hpp"

namespace carry::check {

#define CARRY_ENTRY(name) \
  namespace name##_kind { \
    Kind describe();      \
  }
#include "kinds.def"
#undef CARRY_ENTRY

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = {
#define CARRY_ENTRY(name) name##_kind::describe(),
#include "kinds.def"
#undef CARRY_ENTRY
  };
  return all;
}

std::string new_id(std::string_view kind, const Claim& claim, Context& context) {
  struct Uses : std::unordered_map<std::string, size_t> {};
  constexpr size_t most_bytes = 512;
  const Span words = claim.sentence ? context.sentence(claim).span : claim.span;
  std::string key =
      fmt::format("{}\n{}\n", context.note_path, context.note.text_of(claim.span).substr(0, most_bytes));
  key += context.note.text_of(words).substr(0, most_bytes);
  std::erase_if(key, is_space);
  std::string id = fmt::format("{}-{:08x}", kind, stable_hash(key) >> 32U);
  const size_t use = ++context.run_memo.get<Uses>()[id];
  return use == 1 ? id : fmt::format("{}-{}", id, use);
}

std::optional<Checked> check_claim(const Kind& kind, Claim claim, Context& context) {
  const Then then = context.history.date(claim.span, claim.sentence);
  const size_t gaps_before = context.repository.gaps();
  auto found = kind.check(claim, then, context);
  if (!found) return std::nullopt;
  if (is_proven(found->verdict) && context.repository.gaps() != gaps_before) {
    found = finding(Verdict::unknown, context.repository.is_shallow() ? "shallow" : "incomplete",
                    "cannot tell: " + context.repository.last_gap());
  }
  std::string id = new_id(kind.name, claim, context);
  return Checked{std::move(id), kind.name, std::move(claim), std::move(*found), then.commit};
}

}  // namespace carry::check
