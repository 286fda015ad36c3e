#include "carry/check/kind.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/table_query.hpp"
#include "check/kinds/count/candidates.hpp"
#include "check/kinds/count/commits.hpp"
#include "check/kinds/count/declared.hpp"
#include "check/kinds/count/emptiness.hpp"
#include "check/kinds/count/readings.hpp"
#include "check/kinds/count/recount.hpp"
#include "check/kinds/count/tally.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;
using read::Form;
using Link = Subject::Link;

/// A smaller whole equals the size of some folder by chance.
constexpr double least_telling_whole = 5;

/// For a figure's first number, and a ratio's whole.
using Findings = std::array<std::optional<Finding>, 2>;

/// One number of a figure in the body, a declaration, or words that say there is nothing.
struct CountClaim : Claim {
  const Figure* figure = nullptr;
  size_t part = 0;
  const read::DeclaredCount* declared = nullptr;
  std::optional<Emptiness> emptiness;
  const workspace::Probe* probe = nullptr;
};

/// Whether the figure says how much there is, and is no step, aim, guess or title.
bool states_level(const Figure& figure, const read::Sentence& sentence) {
  const read::Token& token = sentence.tokens[figure.tokens.first];
  const bool is_new_mail = figure.is("count_messages"_cue) && figure.mentions("count_inbox"_cue);
  if ((figure.is_change && !is_new_mail) || figure.is_past || figure.is_outcome) return false;
  if (token.stance.hedged || token.stance.example || token.quoted || token.in_link) return false;
  if (figure.form != Form::single && figure.form != Form::ratio) return false;
  return !figure.mentions("count_aim"_cue);
}

bool can_be_recounted(const Figure& figure, const read::Sentence& sentence) {
  if (project::asks_for_statistic(figure) && !figure.mentions("count_tests"_cue)) return true;
  if (figure.mentions("count_rule"_cue) ||
      sentence.ending_before("count_selection"_cue, figure.tokens.first) != nullptr)
    return false;
  return bytes_per(figure.unit) > 0 || (figure.unit.empty() && figure.first.is_whole());
}

bool is_claim(const Figure& figure, const read::Note& note) {
  const read::Sentence& words = note.sentences[figure.sentence.value_or(0)];
  if (!can_be_recounted(figure, words)) return false;
  if (figure.nouns.size() == 1 &&
      note.column_has(words, words.tokens[figure.tokens.first], "line_column"_cue))
    return false;
  // "Should have 300 lines" is an aim, but "should show 122 passing" reports the last run.
  if (figure.mentions("count_wish"_cue) && !(figure.mentions("count_passed"_cue) && is_tally(figure, note)))
    return false;
  return figure.form == Form::ratio || !figure.words.empty() || !figure.unit.empty();
}

/// A mismatch proves something only where nothing else can be meant.
bool can_be_wrong(const Figure& figure, const Subject& subject, const Candidates& found,
                  const read::Note& note) {
  const read::Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  const bool is_planned = sentence.tokens[figure.tokens.first].stance.work == read::Work::pending &&
                          state_of(figure, note) != State::open;
  const bool is_narrated =
      sentence.tokens[figure.tokens.first].stance.work == read::Work::done && figure.is("count_lines"_cue);
  return subject.link == Link::close && found.is_certain && !is_planned && !is_narrated &&
         !sentence.has("figure_change"_cue) && !note.is_under(sentence, "count_edited"_cue) &&
         !note.column_has(sentence, sentence.tokens[figure.tokens.first], "figure_change"_cue);
}

bool is_named_by(const Figure& figure, const Subject& subject, const read::Note& note) {
  return read::shared(figure.nouns, read::stems_of_name(subject.path, note.language)) > 0;
}

/// "Total features: 200", in a note that names feature_list.json.
std::optional<Finding> doubt_total(const Figure& figure, const Subject& subject, const Measure& rows,
                                   const Then& then, Context& context) {
  const bool is_its_total =
      figure.is("figure_total"_cue) && figure.nouns.size() == 2 && project::is_data_file(subject.path) &&
      is_named_by(figure, subject, context.note) && contains(context.note.text, file_name(subject.path));
  if (!is_its_total) return std::nullopt;
  Finding found = recount_by(stated(figure, 0), rows, then, context);
  if (is_proven(found.verdict)) found.verdict = Verdict::suspect;
  found.correction.reset();
  return found;
}

Findings check_ratio(const Figure& figure, const Subject& subject, const Candidates& found, const Then& then,
                     Context& context) {
  Findings findings = {recount(stated(figure, 0), found.some, then, context),
                       recount(stated(figure, 1), found.all, then, context)};
  if (figure.first.value == figure.second.value && found.some.empty() && findings[1]) {
    // "8 of 8 done" is not mended by changing one number.
    findings[1]->correction.reset();
  }
  // The whole confirms the table and the words name one value in it, so the part can mean nothing else.
  const bool has_one_meaning = !found.some.empty() && !found.some.front().where.empty() &&
                               std::ranges::count(found.some, false, &Measure::is_guess) == 1;
  if (findings[1] && findings[1]->verdict != Verdict::unknown && !findings[0] &&
      subject.link >= Link::direct && has_one_meaning) {
    findings[0] = recount_by(stated(figure, 0), found.some.front(), then, context);
    if (!found.is_certain) demote(*findings[0]);
  }
  // One number alone shows what was counted only where every word agrees.
  if (findings[0] && !findings[1] && !found.is_certain) findings[0].reset();
  // "8 of 8" agrees with a list of eight by one coincidence, not two.
  const bool is_full = figure.first.value == figure.second.value;
  if (is_full && subject.link == Link::unnamed && !is_named_by(figure, subject, context.note)) return {};
  const bool is_bound =
      subject.link >= Link::direct ? findings[0] || findings[1] : findings[0] && findings[1];
  if (is_bound) return findings;
  if (subject.link == Link::unnamed && !subject.is_file && figure.second.value >= least_telling_whole)
    return {std::nullopt, findings[1]};
  return {};
}

Findings check_against(const Figure& figure, const Subject& subject, const Then& then, Context& context) {
  Candidates found = candidates(figure, subject, context.files(then), context);
  if (figure.form == Form::ratio) return check_ratio(figure, subject, found, then, context);
  const bool is_some =
      !found.some.empty() && (found.all.empty() || state_of(figure, context.note) != State::any);
  std::vector<Measure>& measures = is_some ? found.some : found.all;
  if (!is_some) measures.insert(measures.end(), found.some.begin(), found.some.end());
  if (measures.empty()) return {};
  Stated said = stated(figure, 0);
  // A column of kilobytes is not counted in bytes.
  if (is_statistic(measures.front().what)) said.unit.clear();
  // Many measures lie beyond a bound, so that says nothing of which one is meant.
  for (Measure& measure : measures) measure.is_guess |= said.is_bound() && subject.link < Link::close;
  if (subject.link < Link::direct) {
    // Untied, only an exact and not too common number shows what was counted.
    const bool is_telling =
        is_some || said.number.value >= (subject.link == Link::unnamed ? least_telling_count : 2);
    const bool is_rough_size =
        said.slack == read::Slack::about && subject.is_file && figure.is("count_lines"_cue);
    if (!is_telling || (said.slack != read::Slack::exact && !is_rough_size)) return {};
  }
  if (auto recounted = recount(said, measures, then, context)) return {recounted};
  if (can_be_wrong(figure, subject, found, context.note))
    return {recount_by(said, measures.front(), then, context)};
  if (subject.link < Link::direct) return {doubt_total(figure, subject, measures.front(), then, context)};
  if (!found.is_certain && measures.front().what != What::files) return {};
  const auto amount = take(measures.front(), context.now, context);
  if (!amount) return {};
  return {finding(Verdict::unknown, "unmatched",
                  fmt::format("cannot tell what was counted; {} has {}", place_of(measures.front()),
                              in_words(measures.front(), *amount)))};
}

class CountChecker : public CheckerOf<CountClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  void declare(std::vector<CountClaim>& claims) override {
    for (const read::DeclaredCount& count : context().note.front_matter.counts)
      claims.push_back({{count.value_span}, nullptr, 0, &count});
  }

  void recognise(size_t sentence, std::vector<CountClaim>& claims) override {
    const read::Sentence& words = context().note.sentences[sentence];
    if (const auto emptiness = emptiness_in(words)) {
      const auto [first, last] = emptiness->words;
      const Span span{words.tokens[first].span.begin, words.tokens[last - 1].span.end};
      claims.push_back({{span, sentence, first}, nullptr, 0, nullptr, emptiness});
    }
    const read::Sheet& sheet = sheet_of(context());
    for (size_t i = sheet.from(words.span.begin); i < sheet.size() && sheet[i].sentence == sentence; ++i) {
      const Figure& figure = sheet[i];
      if (!states_level(figure, words)) continue;
      if (const workspace::Probe* probe =
              figure.mentions("count_wish"_cue) ? nullptr : probe_about(figure, context())) {
        claims.push_back(
            {{figure.first.span, sentence, figure.tokens.first}, &figure, 0, nullptr, {}, probe});
        continue;
      }
      if (!is_claim(figure, context().note)) continue;
      for (size_t part = 0; part < (figure.form == Form::ratio ? 2U : 1U); ++part)
        claims.push_back({{figure.number(part).span, sentence, figure.tokens.first}, &figure, part});
    }
  }

  std::optional<Finding> check(const CountClaim& claim, const Then& then) override {
    if (claim.declared != nullptr) return check_declared(*claim.declared, then, context());
    if (claim.probe != nullptr) return check_reading(*claim.figure, *claim.probe, context());
    if (claim.emptiness) return check_emptiness(*claim.emptiness, context().sentence(claim), then, context());
    git::Repository& repository = context().repository;
    if (claim.part == 0) {
      const size_t gaps = repository.gaps();
      findings_ = check_figure(*claim.figure, context());
      gap_ = repository.gaps() != gaps ? std::optional(repository.last_gap()) : std::nullopt;
    } else if (gap_) {
      repository.record_gap(*gap_);
    }
    return findings_.at(claim.part);
  }

  Findings check_figure(const Figure& figure, Context& context);

  // The numbers of a ratio are checked together, when the first is asked for.
  Findings findings_;
  std::optional<std::string> gap_;
  // Where the latest figure was counted.
  std::string last_table_;
  size_t last_table_sentence_ = 0;
  Lazy<Declarations> declarations_;
  Lazy<NamedTables> named_tables_;
};

Findings CountChecker::check_figure(const Figure& figure, Context& context) {
  constexpr size_t table_reach = 3;  // in sentences
  // Both numbers of a ratio were counted at once, when the younger was written.
  const Then then = context.history.date(figure.span, figure.sentence);
  const bool is_ratio = figure.form == Form::ratio;
  Declarations& declarations = declarations_.get(context);
  Findings findings = {declarations.check(figure, 0, then),
                       is_ratio ? declarations.check(figure, 1, then) : std::nullopt};
  const auto is_found = [&] { return findings[0] || findings[1]; };
  if (is_found()) return findings;
  if (figure.is("count_commits"_cue) && !figure.mentions("derived_mean"_cue))
    return {is_ratio ? std::nullopt : check_commits(figure, then, context)};
  const read::Sentence& sentence = context.note.sentences[figure.sentence.value_or(0)];
  // A table's total is a conclusion from its rows.
  if (context.note.block_of(sentence).type == read::Block::Type::row &&
      sentence.starting_at("figure_total"_cue, 0) != nullptr && sentence.tokens.size() > 1 &&
      sentence.tokens[1].cell > 0) {
    return {};
  }
  const bool counts_tests = is_tally(figure, context.note);
  const std::vector<Subject> named = named_subjects(figure, context.files(then), context);
  // Only a table that the note names has statistics.
  const bool is_count = figure.first.is_whole() && (figure.unit.empty() || bytes_per(figure.unit) > 0) &&
                        (!project::asks_for_statistic(figure) || figure.mentions("figure_total"_cue));
  const auto try_each = [&](const std::vector<Subject>& subjects) {
    for (const Subject& subject : subjects) {
      const bool is_for_tally =
          counts_tests && !project::is_data_file(subject.path) &&
          (figure.is("count_tests"_cue) || !figure.is("count_files"_cue) || subject.link < Link::direct);
      if (is_found() || is_for_tally) continue;
      findings = check_against(figure, subject, then, context);
      if (is_found() && project::is_data_file(subject.path)) {
        last_table_ = subject.path;
        last_table_sentence_ = figure.sentence.value_or(0);
      }
    }
  };
  try_each(named);
  if (!is_count) return findings;
  const bool is_tied = !named.empty() && named.front().link >= Link::direct;
  if (!is_found() && !is_tied && figure.unit.empty() && (is_ratio || !counts_tests))
    try_each(guessed_subjects(figure, named_tables_.get(context), context));
  // "Passing: 12" under "Total features: 40".
  if (named.empty() && !last_table_.empty() && figure.topics.empty() &&
      figure.sentence <= last_table_sentence_ + table_reach && state_of(figure, context.note) != State::any) {
    try_each({{last_table_, true, Link::unnamed}});
  }
  if (!is_found() && counts_tests) findings[is_ratio ? 1 : 0] = check_tally(figure, named, then, context);
  return findings;
}

}  // namespace

Kind describe() {
  return {.name = own_name, .traits = {.is_count = true}, .start = with_checker<CountChecker>};
}

}  // namespace carry::check::count_kind
