// Claims that a probe's value settles: "production runs 2.3", "maintenance mode is off".
#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/observe/runs.hpp"
#include "carry/os/clock.hpp"
#include "carry/read/number.hpp"
#include "carry/text/stems.hpp"
#include "check/services.hpp"

namespace carry::check::reading_kind {
namespace {

constexpr std::string_view own_name = "reading";

using read::Sentence;
using read::Token;

/// A probe with `about`, and what it last printed.
struct Gauge {
  const workspace::Probe* probe = nullptr;
  std::optional<observe::Reading> reading;
  bool is_current = false;
  bool is_version = false;
  std::vector<std::string> subject;  ///< The stems by which a note names it.
};

struct ReadingClaim : Claim {
  const Gauge* gauge = nullptr;
  const Token* value = nullptr;
};

std::string_view without_v(std::string_view word) {
  return word.size() > 1 && word[0] == 'v' && is_digit(word[1]) ? word.substr(1) : word;
}

bool is_hash(std::string_view word) {
  constexpr size_t shortest_hash = 7;
  return word.size() >= shortest_hash && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_version_number(std::string_view word) {
  return !word.empty() && is_digit(without_v(word)[0]) && !is_hash(word);
}

/// Nothing if the two cannot be compared, as "fine" and "healthy".
std::optional<bool> agree(const Token& said, std::string_view value, const Context& context) {
  const std::string lower = folded(value);
  if (said.folded == lower) return true;
  for (const std::string_view word : split(lower, ' ')) {
    if (is_hash(said.folded) && is_hash(word))
      return word.starts_with(said.folded) || said.folded.starts_with(word);
    if (!is_version_number(said.folded) || !is_version_number(word)) continue;
    // "2.3" and "2.3.x" stand for 2.3.1 too, and "2.3.0" for 2.3.
    const std::string claimed = replace_all(std::string(without_v(said.folded)) + ".", ".x.", ".");
    return (std::string(without_v(word)) + ".0.0.").starts_with(claimed);
  }
  const auto side_of = [&](std::string_view word) {
    const auto has = [&](Cue cue) { return word_has(cue, word, context.note.language); };
    return static_cast<int>(has("reading_on"_cue)) - static_cast<int>(has("reading_off"_cue));
  };
  if (side_of(said.folded) != 0 && side_of(lower) != 0) return side_of(said.folded) == side_of(lower);
  const bool is_literal =
      said.type == Token::Type::code && !contains(lower, " ") && !is_hash(said.folded) && !is_hash(lower);
  return is_literal ? std::optional(false) : std::nullopt;
}

class ReadingChecker : public CheckerOf<ReadingClaim> {
 public:
  explicit ReadingChecker(Context& context) : CheckerOf(context) {
    for (const workspace::Probe& probe : context.config.probes) {
      if (probe.is_reading()) gauges_.push_back(gauge_of(probe));
    }
  }

  // Another kind may have taken the same words for a version or a commit of this repository.
  void revise(std::vector<Checked>& checked) override {
    std::vector<Span> own;
    for (const Checked& each : checked) {
      if (each.kind == own_name) own.push_back(each.claim.span);
    }
    std::erase_if(checked, [&](const Checked& each) {
      return each.traits().is_value &&
             std::ranges::any_of(own, [&](Span span) { return span.overlaps(each.claim.span); });
    });
  }

 private:
  std::string stem_for(std::string_view word) const {
    const std::string& language = context().note.language;
    return word_has("reading_live"_cue, word, language) ? "production" : stem_of(word, language);
  }

  Gauge gauge_of(const workspace::Probe& probe) const {
    git::Repository& repository = context().repository;
    Gauge gauge{&probe, observe::recorded_reading(context().run.record.get(repository), probe)};
    // What is read today says nothing about how a note stood at an earlier commit.
    gauge.is_current = gauge.reading && gauge.reading->is_current(probe, os::now()) &&
                       context().now.commit() == repository.head();
    const std::string about = folded(probe.about);
    for (const std::string_view word : words_in(about)) {
      const auto has = [&](Cue cue) { return word_has(cue, word, context().note.language); };
      gauge.is_version = gauge.is_version || has("reading_version"_cue);
      if (!has("reading_version"_cue) && (!has("reading_link"_cue) || has("reading_live"_cue)))
        gauge.subject.push_back(stem_for(word));
    }
    gauge.subject = sorted_set(std::move(gauge.subject));
    return gauge;
  }

  static bool ends_phrase(const Sentence& sentence, size_t at) {
    const Token& token = sentence.tokens[at];
    return sentence.covers("run_and"_cue, at) ||
           (token.type == Token::Type::mark && !is_one_of(token.text, ": ： ="));
  }

  void recognise(size_t index, std::vector<ReadingClaim>& claims) override {
    const Sentence& sentence = context().note.sentences[index];
    const read::CueMatch* const condition = sentence.find("run_condition"_cue);
    for (size_t first = 0, last = 0; !gauges_.empty() && first < sentence.tokens.size(); first = last + 1) {
      for (last = first; last < sentence.tokens.size() && !ends_phrase(sentence, last);) ++last;
      for (const Gauge& gauge : gauges_) {
        const Token* const value = value_in(sentence, first, last, gauge);
        const read::Stance stance = value != nullptr ? value->stance : read::Stance{};
        if (value == nullptr || stance.hedged || stance.past || stance.work == read::Work::pending ||
            value->quoted || (condition != nullptr && condition->first < last)) {
          continue;
        }
        const Span span{sentence.tokens[first].span.begin, sentence.tokens[last - 1].span.end};
        claims.push_back({{span, index, first}, &gauge, value});
      }
    }
  }

  /// The phrase must be the subject, words that only link it, and one value. Any other word could make it
  /// about something else: "production needs 2.3".
  const Token* value_in(const Sentence& sentence, size_t first, size_t last, const Gauge& gauge) const {
    std::vector<std::string> named;
    const Token* value = nullptr;
    for (size_t at = first; at < last; ++at) {
      const Token& token = sentence.tokens[at];
      std::string stem = stem_for(token.folded);
      const bool is_link = token.type == Token::Type::mark || sentence.covers("reading_link"_cue, at) ||
                           sentence.covers("reading_version"_cue, at);
      if (std::ranges::binary_search(gauge.subject, stem)) {
        named.push_back(std::move(stem));
      } else if (!is_link || (at + 1 == last && value == nullptr && sentence.covers("reading_on"_cue, at))) {
        if (value != nullptr) return nullptr;
        value = &token;
      }
    }
    if (value == nullptr || named.empty() || sorted_set(std::move(named)) != gauge.subject) return nullptr;
    if (gauge.is_version) return is_version_number(value->folded) || is_hash(value->folded) ? value : nullptr;
    // A word is a value only where it comes last, and a figure is left to the counts.
    const bool is_figure =
        is_digit(value->text[0]) || (gauge.reading && read::read_plain(gauge.reading->value));
    return !is_figure && gauge.reading && value == &sentence.tokens[last - 1] &&
                   last - first > gauge.subject.size() + 1
               ? value
               : nullptr;
  }

  std::optional<Finding> check(const ReadingClaim& claim, const Then& /*then*/) override {
    const Gauge& gauge = *claim.gauge;
    const workspace::Probe& probe = *gauge.probe;
    if (!gauge.is_current) {
      Finding found = finding(
          Verdict::unknown, gauge.reading ? "expired" : "unobserved",
          gauge.reading
              ? fmt::format("{} was {} when last read, which has expired", probe.about, gauge.reading->value)
              : fmt::format("it takes the probe `{}`, which has not been read", probe.name));
      found.observe = {"carry", "observe", probe.name};
      return found;
    }
    const auto agrees = agree(*claim.value, gauge.reading->value, context());
    Finding found =
        finding(Verdict::unknown, "observed",
                fmt::format("{} is {}, by the probe `{}`", probe.about, gauge.reading->value, probe.name));
    if (!agrees) return found;
    found.verdict = *agrees ? Verdict::holds : Verdict::stale;
    found.by = Basis::observation;
    found.was = claim.value->text;
    found.now = gauge.reading->value;
    return found;
  }

  std::vector<Gauge> gauges_;
};

}  // namespace

Kind describe() {
  return {.name = own_name, .start = with_checker<ReadingChecker>};
}

}  // namespace carry::check::reading_kind
