#include "carry/evidence/weigh_statements.hpp"

#include <algorithm>
#include <map>

#include "carry/base/text.hpp"

namespace carry::evidence {
namespace {

// So many statements that hold are imagined beside the real ones, so that one flag among two is not "half".
constexpr double imagined_neighbours = 2;

void weigh_shared_words(const std::vector<Query>& queries, const std::vector<double>& doubts,
                        std::vector<Clues>& clues) {
  constexpr size_t most_statements_per_word = 12;
  constexpr double plenty_shared = 3;
  std::unordered_map<WordKey, std::vector<size_t>> doubted_with;
  for (size_t i = 0; i < queries.size(); ++i) {
    for (const QueryWord& word : queries[i]) {
      if (doubts[i] > 0 && word.is_own && doubted_with[word.key].size() < most_statements_per_word)
        doubted_with[word.key].push_back(i);
    }
  }
  for (size_t i = 0; i < queries.size(); ++i) {
    if (clues[i].is_task()) continue;
    std::map<size_t, double> shared;
    double whole = 0;
    for (const QueryWord& word : queries[i]) {
      if (!word.is_own) continue;
      whole += word.weight;
      const auto found = doubted_with.find(word.key);
      for (size_t at = 0; found != doubted_with.end() && at < found->second.size(); ++at)
        shared[found->second[at]] += word.weight;
    }
    shared.erase(i);
    for (const auto& [other, weight] : shared)
      clues[i].raise(Feature::resembles_doubted,
                     doubts[other] * std::min(1.0, weight / std::clamp(whole, 1.0, plenty_shared)));
  }
}

}  // namespace

void weigh_wording(const Statement& statement, const read::Note& note, Clues& clues) {
  constexpr double few_words = 3;
  constexpr double many_words = 30;
  const read::Sentence& first = note.sentences[statement.first_sentence];
  double words = 0;
  for (size_t i = statement.first_sentence; i < statement.end_sentence; ++i) {
    const read::Sentence& sentence = note.sentences[i];
    words += static_cast<double>(sentence.tokens.size());
    clues.raise_if(sentence.has("passing_state"_cue) || sentence.has("under_way"_cue),
                   Feature::tells_passing_state);
    clues.raise_if(sentence.has("lacking"_cue) || sentence.has("yet"_cue) || sentence.has("remains"_cue) ||
                       sentence.has("hint_of_work"_cue) || sentence.has("persisting"_cue),
                   Feature::tells_of_lack);
    clues.raise_if(
        std::ranges::any_of(sentence.tokens, [](const read::Token& token) { return all_digits(token.text); }),
        Feature::has_number);
  }
  clues.raise(Feature::is_long, ramp(words, few_words, many_words));
  clues.raise_if(first.stance.work == read::Work::done, Feature::tells_of_finished_work);
  clues.raise_if(note.is_under(first, "neutral_section"_cue), Feature::under_lasting_heading);
  clues.raise_if(first.find("habitual"_cue, 0, 3) != nullptr, Feature::is_rule);
  clues.raise_if(first.find("stamp_label"_cue, 0, 2) != nullptr, Feature::is_stamp);
}

void weigh_candidates(const std::vector<Candidate>& candidates, Clues& clues) {
  constexpr double close_match = 0.4;
  constexpr double clear_difference = 0.5;
  for (const Candidate& candidate : candidates) {
    if (candidate.is_own) continue;
    const double removed = candidate.share_in(Field::removed);
    clues.raise_if(candidate.score > close_match, Feature::has_change_to_cite);
    clues.raise(Feature::later_subject_matches, candidate.share_in(Field::subject));
    clues.raise(Feature::later_body_matches, candidate.share_in(Field::body));
    clues.raise(Feature::removed_line_matches, removed);
    clues.raise(Feature::only_removed_line_matches,
                ramp(removed - candidate.share_in(Field::added), 0, clear_difference));
  }
}

void weigh_neighbours(const std::vector<Statement>& statements, const std::vector<Query>& queries,
                      const std::vector<double>& doubts, const read::Note& note, std::vector<Clues>& clues) {
  const auto heading_of = [&](size_t i) {
    return note.block_of(note.sentences[statements[i].first_sentence]).heading;
  };
  std::map<std::optional<size_t>, std::pair<double, double>> sum_and_size;
  for (size_t i = 0; i < statements.size(); ++i) {
    sum_and_size[heading_of(i)].first += doubts[i];
    sum_and_size[heading_of(i)].second += 1;
  }
  constexpr double widely_doubted = 0.5;
  for (size_t i = 0; i < statements.size(); ++i) {
    const auto [sum, size] = sum_and_size[heading_of(i)];
    if (!clues[i].is_task())
      clues[i].raise(Feature::section_doubted,
                     ramp((sum - doubts[i]) / (size + imagined_neighbours), 0, widely_doubted));
  }
  weigh_shared_words(queries, doubts, clues);
}

}  // namespace carry::evidence
