#include "check/kinds/count/recount.hpp"

#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/count/suites.hpp"

namespace carry::check::count_kind {
namespace {

using read::Slack;

// How far off a rough figure may be, as a share of it.
constexpr double leeway_if_not_round = 0.05;
constexpr double least_leeway = 0.1;
constexpr double most_leeway = 0.25;
/// A size is rounded, and its kilobyte may be 1000 bytes.
constexpr double leeway_of_size = 0.07;

/// "About 200" allows more than "about 171": a round number claims less.
double leeway(double value) {
  double place = 1;
  while (place * 10 <= value && std::fmod(value, place * 10) == 0) place *= 10;
  if (place == 1) return std::max(1.0, value * leeway_if_not_round);
  return std::max(value * least_leeway, std::min(place / 2, value * most_leeway));
}

/// The same measure where its target has since been moved.
Measure followed(Measure measure, git::Snapshot* before, Context& context) {
  if (before == nullptr || measure.target.empty() || context.now.exists(measure.target) ||
      !before->exists(measure.target)) {
    return measure;
  }
  const git::Fate fate = git::fate_of(context.repository, *before, context.now, measure.target);
  if (fate.renamed_to) measure.target = *fate.renamed_to;
  return measure;
}

std::pair<bool, int> order_of(const Measure& measure) {
  return {measure.is_guess, measure.rank};
}

/// Of measures in that order, the best ones that give the number.
std::vector<Measure> giving(const Stated& said, const std::vector<Measure>& measures, git::Snapshot& files,
                            Context& context) {
  std::vector<Measure> found;
  for (const Measure& measure : measures) {
    if (!found.empty() && order_of(measure) > order_of(found.front())) break;
    const auto amount = take(measure, files, context);
    if (amount && said.fits(*amount)) found.push_back(measure);
  }
  return found;
}

Finding holding(const Measure& measure, double amount) {
  if (measure.is_guess) {
    return finding(Verdict::unknown, "unmatched",
                   fmt::format("{} has {}, but the words may count something else", place_of(measure),
                               in_words(measure, amount)));
  }
  Finding found = finding(Verdict::holds, "recounted",
                          fmt::format("{} has {}", place_of(measure), in_words(measure, amount)));
  found.evidence.push_back({{}, root_of(measure), in_words(measure, amount)});
  return found;
}

Finding differing(Verdict verdict, const Stated& said, const Measure& measure, double amount) {
  const double per_unit = std::max(1.0, bytes_per(said.unit));
  const double scaled =
      per_unit > 1 ? std::round(amount / per_unit / said.number.step()) * said.number.step() : amount;
  const read::Number digits{.decimals = said.number.scale > 1 ? 0 : said.number.decimals};
  const std::string said_amount = read::written_like(said.number.value, digits);
  Finding found =
      finding(verdict, "recounted",
              fmt::format("{} {}has {}, not {}{}{}", place_of(measure),
                          verdict == Verdict::stale ? "now " : "", in_words(measure, amount),
                          read::words_for(said.slack), said_amount, per_unit > 1 ? " " + said.unit : ""));
  found.was = said_amount;
  found.now = read::written_like(scaled, digits);
  if (measure.is_guess) {
    found.message = "if this is what was counted: " + found.message;
    demote(found);
    return found;
  }
  // A bound is often a decision's threshold, and "0 KB" would be no size.
  Stated mended = said;
  mended.number.value = read::read_plain(*found.now).value_or(-1);
  if (mended.fits(amount) && !said.is_bound())
    found.correction = Edit{said.number.span, read::written_like(scaled, said.number)};
  return found;
}

Finding apply_now(const Stated& said, const std::vector<Measure>& measures, git::Snapshot& before,
                  const Then& then, Context& context) {
  const Measure first = followed(measures.front(), &before, context);
  const auto amount = take(first, context.now, context);
  if (!amount)
    return finding(Verdict::unknown, "unreadable", "cannot be recounted: " + amount.error().message);
  for (size_t i = 1; i < measures.size(); ++i) {
    const Measure other = followed(measures[i], &before, context);
    const auto other_amount = take(other, context.now, context);
    if (!other_amount || *other_amount == *amount || (said.fits(*amount) && said.fits(*other_amount)))
      continue;
    return finding(Verdict::unknown, "ambiguous",
                   fmt::format("cannot tell what was counted: {} now has {}, and {} has {}", place_of(first),
                               in_words(first, *amount), place_of(other), in_words(other, *other_amount)));
  }
  if (said.fits(*amount)) return holding(first, *amount);
  Finding found = differing(Verdict::stale, said, first, *amount);
  cite_recount(found, first, then, context);
  return found;
}

/// The moment before the commit that wrote the line, which may itself have changed the amount.
std::optional<Then> just_before(const Then& then, Context& context) {
  const git::Commit* commit = then.committed ? context.repository.commit(then.commit) : nullptr;
  if (commit == nullptr || commit->parents.size() != 1) return std::nullopt;
  return Then{.commit = commit->parents.front()};
}

}  // namespace

double bytes_per(std::string_view unit) {
  constexpr double kilo = 1024;
  if (is_one_of(unit, "byte bytes")) return 1;
  if (is_one_of(unit, "kb kib ko")) return kilo;
  return is_one_of(unit, "mb mib mo") ? kilo * kilo : 0;
}

bool Stated::fits(double amount) const {
  const double per_unit = std::max(1.0, bytes_per(unit));
  const double value = number.value;
  amount /= per_unit;
  switch (slack) {
    case Slack::at_least:
      return amount >= value;
    case Slack::more_than:
      return amount > value;
    case Slack::at_most:
      return amount <= value;
    case Slack::less_than:
      return amount < value;
    case Slack::about:
      return std::abs(amount - value) <=
             std::max(number.step() * (number.scale > 1 ? 0.5 : 0),
                      per_unit > 1 ? std::max(number.step(), value * least_leeway) : leeway(value));
    case Slack::exact:
      break;
  }
  return per_unit > 1 ? std::abs(amount - value) <= std::max(number.step(), value * leeway_of_size)
                      : read::reads_as(amount, number);
}

Stated stated(const read::Figure& figure, size_t part) {
  return {figure.number(part), figure.slack, figure.unit};
}

std::optional<Finding> recount(const Stated& said, std::vector<Measure> measures, const Then& then,
                               Context& context) {
  if (measures.empty()) return std::nullopt;
  std::ranges::stable_sort(measures, {}, order_of);
  const auto from = [&](const Then& moment) -> std::optional<Finding> {
    git::Snapshot* before = context.files(moment);
    const auto meant = before != nullptr ? giving(said, measures, *before, context) : std::vector<Measure>{};
    if (meant.empty()) return std::nullopt;
    return apply_now(said, meant, *before, moment, context);
  };
  if (auto found = from(then)) return found;
  // The author may have counted work that was committed only later.
  if (const auto meant = giving(said, measures, context.now, context); !meant.empty()) {
    return holding(meant.front(), take(meant.front(), context.now, context).value_or(0));
  }
  if (then.reworded != then.commit) return from({.commit = then.reworded});
  return std::nullopt;
}

Finding recount_by(const Stated& said, const Measure& measure, const Then& then, Context& context) {
  git::Snapshot* before = context.files(then);
  const Measure present = followed(measure, before, context);
  const auto amount = take(present, context.now, context);
  if (!amount)
    return finding(Verdict::unknown, "unreadable", "cannot be recounted: " + amount.error().message);
  if (said.fits(*amount)) return holding(present, *amount);
  const auto fitted_at = [&](git::Snapshot& files) {
    return take(measure, files, context).map([&](double earlier) { return said.fits(earlier); });
  };
  const auto parent = just_before(then, context);
  const bool was_false = before != nullptr && !fitted_at(*before).value_or(true);
  const bool own_commit_changed_it =
      was_false && parent && fitted_at(*context.files(*parent)).value_or(false);
  Finding found = differing(was_false && !own_commit_changed_it ? Verdict::wrong : Verdict::stale, said,
                            present, *amount);
  cite_recount(found, present, own_commit_changed_it ? *parent : then, context);
  return found;
}

void cite_recount(Finding& finding, const Measure& measure, const Then& then, Context& context) {
  constexpr size_t most_commits_tried = 12;
  const bool is_suite = is_about_tests(measure.what) && then.commit && finding.verdict != Verdict::wrong &&
                        context.now.type(measure.target) != git::EntryType::file;
  if (is_suite) {
    cite_suite(finding, measure, then, context);
    return;
  }
  git::Repository& repository = context.repository;
  const git::Oid tip = context.now.commit();
  const std::string root = root_of(measure);
  const auto amount_at = [&](const git::Oid& commit) {
    return take(measure, repository.at(commit), context).value_or(-1);
  };
  const double committed = tip ? amount_at(tip) : -1;
  if (then.commit && tip && (amount_at(then.commit) != committed)) {
    const auto commits =
        root.empty() ? context.since(then) : git::commits_touching(repository, then.commit, tip, root);
    const git::Commit* cause = commits.empty() ? nullptr : commits.front();
    for (size_t i = 0; i < std::min(commits.size(), most_commits_tried); ++i) {
      if (commits[i]->parents.size() != 1 ||
          amount_at(commits[i]->parents.front()) == amount_at(commits[i]->id))
        continue;
      cause = commits[i];
      break;
    }
    if (cause != nullptr) cite(finding, cause, root);
  }
  if (take(measure, context.now, context).value_or(-1) != committed) cite(finding, nullptr, root);
  if (!finding.evidence.empty()) return;
  finding.evidence.push_back({{}, root, in_words(measure, committed)});
  const bool is_file = context.now.type(root) == git::EntryType::file;
  finding.verify = is_file ? std::vector<std::string>{"git", "show", fmt::format("{}:{}", tip.brief(), root)}
                           : std::vector<std::string>{"git", "ls-files", "--", root.empty() ? "." : root};
}

}  // namespace carry::check::count_kind
