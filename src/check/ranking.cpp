#include "check/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "carry/evidence/weigh_statements.hpp"
#include "carry/rank/model.hpp"
#include "check/services.hpp"

namespace carry::check {
namespace {

using rank::Feature;

std::vector<Then> dates_of(const std::vector<evidence::Statement>& statements, Context& context) {
  std::vector<Then> thens;
  thens.reserve(statements.size());
  for (const evidence::Statement& statement : statements) {
    const bool has_time = !context.repository.deadline().passed();
    thens.push_back(has_time ? context.history.date(statement.span, statement.first_sentence) : Then{});
  }
  return thens;
}

}  // namespace

Ranking& Ranking::of(Context& context) {
  return context.shared.ranking.get(context);
}

Ranking::Ranking(Context& context)
    : context_(&context),
      sources_{context.repository, context.now,     context.note,
               context.note_path,  context.is_note, !context.history.is_recent_only()},
      commits_(sources_),
      statements_(evidence::statements_of(context.note)),
      queries_(evidence::queries_for(statements_, context.note)),
      thens_(dates_of(statements_, context)),
      clues_(statements_.size()),
      retrieval_(sources_, context.run.change_texts.get(context.repository), queries_, thens_) {}

size_t Ranking::statement_at(size_t offset) const {
  const auto found =
      std::ranges::upper_bound(statements_, offset, {}, [](const auto& each) { return each.span.end; });
  return found != statements_.end() && found->span.contains(offset)
             ? static_cast<size_t>(found - statements_.begin())
             : statements_.size();
}

const std::vector<evidence::Candidate>& Ranking::candidates(Span span) {
  return retrieval_.candidates(statement_at(span.begin));
}

void Ranking::add_task(Span span, const evidence::Clues& clues) {
  const size_t at = statement_at(span.begin);
  if (at == statements_.size()) return;
  if (!clues_[at].is_task() || clues.first_guess() > clues_[at].first_guess()) clues_[at] = clues;
}

void Ranking::weigh(const std::vector<Checked>& checked) {
  constexpr double many_commits = 100;
  if (std::exchange(is_weighed_, true)) return;
  std::vector<double> doubts;
  doubts.reserve(clues_.size());
  for (const evidence::Clues& clues : clues_) doubts.push_back(clues.sureness());
  for (const Checked& each : checked) {
    const size_t at = statement_at(each.claim.span.begin);
    if (at == statements_.size()) continue;
    if (is_flagged(each.finding.verdict)) doubts[at] = 1;
    clues_[at].raise_if(
        each.traits().is_count && each.finding.verdict == Verdict::unknown && !clues_[at].is_task(),
        Feature::has_unchecked_count);
  }
  for (size_t i = 0; i < statements_.size(); ++i) {
    const read::Note& note = context_->note;
    evidence::Clues& clues = clues_[i];
    clues.raise(Feature::always);
    clues.raise_if(
        note.block_of(note.sentences[statements_[i].first_sentence]).type == read::Block::Type::heading,
        Feature::is_heading);
    if (clues.is_task()) continue;
    weigh_wording(statements_[i], note, clues);
    weigh_candidates(retrieval_.candidates(i), clues);
    clues.raise(Feature::is_old,
                std::log1p(static_cast<double>(retrieval_.commits_since(i))) / std::log1p(many_commits));
    clues.raise_if(thens_[i].reworded != context_->history.written(), Feature::was_carried_forward);
  }
  weigh_neighbours(statements_, queries_, doubts, context_->note, clues_);
}

bool Ranking::is_suspect(Span span) const {
  const size_t at = statement_at(span.begin);
  return at < statements_.size() && rank::is_suspect(clues_[at]);
}

}  // namespace carry::check
