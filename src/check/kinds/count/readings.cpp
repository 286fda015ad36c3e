#include "check/kinds/count/readings.hpp"

#include "carry/base/text.hpp"
#include "carry/observe/runs.hpp"
#include "carry/os/clock.hpp"
#include "carry/read/qualifiers.hpp"
#include "check/kinds/count/recount.hpp"

namespace carry::check::count_kind {
namespace {

/// The number that a probe printed, alone or with a unit that is the figure's; nothing for other output.
std::optional<double> amount_read(const std::string& output, const read::Figure& figure) {
  const auto number = read::read_number(output, 0, false);
  if (!number) return std::nullopt;
  const std::string unit = read::usual_spelling_of_unit(ascii_lower(trim(output.substr(number->span.end))));
  // A share may be printed as a fraction.
  const bool may_be_fraction = figure.is_percent() && unit.empty() && number->value < 1 && number->value > 0;
  if (may_be_fraction && figure.first.value >= 1) return std::nullopt;
  return unit.empty() || unit == figure.unit ? std::optional(number->value) : std::nullopt;
}

}  // namespace

const workspace::Probe* probe_about(const read::Figure& figure, const Context& context) {
  const workspace::Probe* best = nullptr;
  size_t most = 0;
  for (const workspace::Probe& probe : context.config.probes) {
    if (!probe.is_reading() || figure.form != read::Form::single) continue;
    const read::Sentence words = read::read_sentence(probe.about, context.note.language);
    // A version such as 2.4 is no amount.
    if (words.has("reading_version"_cue)) continue;
    const read::Stems about = read::stems_of(context.note, words, {0, words.tokens.size()});
    if (about.size() <= most || read::shared(about, figure.words) < about.size()) continue;
    const read::Leftovers left = read::leftovers_of(
        figure, context.note, {.names = about, .implied = {"count_live"_cue, "count_waiting"_cue}});
    // "12 overdue open orders" are not the open orders, and "open orders take 3 days" does not count them.
    const bool is_of_something_else = !left.has_noun && (left.others > 0 || figure.phrase.size() > 0);
    if (left.is_narrowed || left.modifiers > 0 || is_of_something_else) continue;
    best = &probe;
    most = about.size();
  }
  return best;
}

Finding check_reading(const read::Figure& figure, const workspace::Probe& probe, Context& context) {
  const auto reading = observe::recorded_reading(context.run.record.get(context.repository), probe);
  const std::string about = shortened(probe.about, 60);
  // What is read today says nothing about how a note stood at an earlier commit.
  if (!reading || !reading->is_current(probe, os::now()) ||
      context.now.commit() != context.repository.head()) {
    Finding found = finding(Verdict::unknown, reading ? "expired" : "unobserved",
                            reading ? fmt::format("the reading of {} has expired; it was {}", about,
                                                  shortened(reading->value, 60))
                                    : fmt::format("no reading of {} has been taken", about));
    found.observe = {"carry", "observe", probe.name};
    return found;
  }
  const std::string seen =
      fmt::format("the probe `{}` reads {} for {}", probe.name, shortened(reading->value, 60), about);
  const auto amount = amount_read(reading->value, figure);
  if (!amount) return finding(Verdict::unknown, "unmatched", seen + ", which cannot be compared with this");
  const Stated said{figure.first, figure.slack};
  Finding found = finding(Verdict::holds, "observed", seen);
  found.by = Basis::observation;
  found.evidence.push_back({{}, {}, seen});
  if (said.fits(*amount)) return found;
  const read::Number digits{.decimals = figure.first.decimals};
  found.verdict = Verdict::stale;
  found.was = read::written_like(figure.first.value, digits);
  found.now = fmt::format("{:.15g}", *amount);
  found.message += fmt::format(", not {}{}", read::words_for(figure.slack), *found.was);
  return found;
}

}  // namespace carry::check::count_kind
