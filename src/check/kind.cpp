#include "carry/check/kind.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "check/services.hpp"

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

const Traits& Checked::traits() const {
  static constexpr Traits none;
  const auto own = std::ranges::find(kinds(), kind, &Kind::name);
  return own != kinds().end() ? own->traits : none;
}

bool is_in_force(const read::Sentence& sentence) {
  return !sentence.stance.example && !sentence.stance.superseded;
}

std::string new_id(std::string_view kind, const Claim& claim, Context& context) {
  constexpr size_t most_bytes = 512;
  const Span words = claim.sentence ? context.sentence(claim).span : claim.span;
  std::string key =
      fmt::format("{}\n{}\n", context.note_path, context.note.text_of(claim.span).substr(0, most_bytes));
  key += context.note.text_of(words).substr(0, most_bytes);
  std::erase_if(key, is_space);
  std::string id = fmt::format("{}-{:08x}", kind, stable_hash(key) >> 32U);
  const size_t use = ++context.run.uses_of_ids[id];
  return use == 1 ? id : fmt::format("{}-{}", id, use);
}

std::optional<Checked> check_claim(std::string_view kind, const Claim& claim, Context& context,
                                   const std::function<std::optional<Finding>(const Then&)>& check) {
  const Then then = context.history.date(claim.span, claim.sentence);
  const size_t gaps_before = context.repository.gaps();
  auto found = check(then);
  // What looks unchanged since the oldest version that was read may have changed before it.
  if (then.is_cut_short && (!found || !is_flagged(found->verdict) || found->verdict == Verdict::wrong)) {
    found = finding(Verdict::unknown, "too-old",
                    "cannot tell: this line is older than the versions of the note that could be searched");
  }
  if (!found) return std::nullopt;
  if (is_proven(found->verdict) && context.repository.gaps() != gaps_before) {
    found = finding(Verdict::unknown, context.repository.is_shallow() ? "shallow" : "incomplete",
                    "cannot tell: " + context.repository.last_gap());
  }
  return Checked{new_id(kind, claim, context), kind, claim, std::move(*found), then.commit};
}

}  // namespace carry::check
