#include "carry/evidence/search.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace carry::evidence {
namespace {

struct FieldWeights {
  double word;          // of one occurrence
  double usual_length;  // in words; a longer field holds more by chance
  double line;          // of the best line's share
};

// In the order of Field.
constexpr std::array<FieldWeights, field_count> field_weights = {
    {{4.0, 10, 1.0}, {1.5, 80, 0.8}, {1.5, 30, 0.7}, {0.4, 800, 0.6}, {0.4, 300, 0.7}, {0.4, 800, 1.0}}};
// BM25's k1 and b.
constexpr double saturation = 1.2;
constexpr double length_effect = 0.75;
// A long statement says several things, and evidence seldom has them all.
constexpr double most_query_weight = 5;
// Keeps a match of one word from being a perfect one.
constexpr double unmatched_weight = 0.5;
// One huge commit does not make a word common.
constexpr size_t most_documents_per_source = 4;
constexpr double share_of_best_line = 0.6;  // in a score
// Further lines with the same word single out nothing.
constexpr size_t most_places_per_word = 4000;
constexpr size_t key_filter_size = size_t{1} << 16U;

constexpr size_t index_of(Field field) {
  return static_cast<size_t>(field);
}

}  // namespace

Search::Search(const std::vector<Query>& queries) : may_be_asked_(key_filter_size) {
  for (const Query& query : queries) {
    for (const QueryWord& word : query) {
      double& weight = postings_[word.key].query_weight;
      weight = std::max(weight, word.weight);
      may_be_asked_[word.key % key_filter_size] = true;
    }
  }
}

void Search::add(size_t source, const Document& document) {
  if (lengths_.size() <= source) lengths_.resize(source + 1);
  ++documents_;
  const size_t first_place = places_.size();
  size_t key = 0;
  for (uint32_t i = 0; i < document.lines().size(); ++i) {
    const Document::Line& line = document.lines()[i];
    lengths_[source][index_of(line.field)] += static_cast<double>(line.keys_end - key);
    const auto place = static_cast<uint32_t>(places_.size());
    for (; key < line.keys_end; ++key) {
      const WordKey word = document.keys()[key];
      const auto found = may_be_asked_[word % key_filter_size] ? postings_.find(word) : postings_.end();
      if (found == postings_.end()) continue;
      auto& places = found->second.places;
      if (places.size() == most_places_per_word || (!places.empty() && places.back() == place)) continue;
      if (places.empty() || places_[places.back()].source != source)
        found->second.documents_of_last_source = 0;
      const bool is_first_in_document = places.empty() || places.back() < first_place;
      if (is_first_in_document && ++found->second.documents_of_last_source <= most_documents_per_source)
        ++found->second.documents;
      if (places_.size() == place)
        places_.push_back({&document, i, static_cast<uint32_t>(source), line.field});
      places.push_back(place);
    }
  }
}

double Search::relevance(const Document& document, size_t line) const {
  double sum = 0;
  for (size_t key = line == 0 ? 0 : document.lines()[line - 1].keys_end;
       key < document.lines()[line].keys_end; ++key) {
    const auto found = postings_.find(document.keys()[key]);
    if (found != postings_.end()) sum += found->second.query_weight;
  }
  return sum;
}

// Inverse document frequency, scaled to end at 1. Among few documents, every word counts as rare.
double Search::weight_of(const QueryWord& word) const {
  constexpr size_t unseen_documents = 10;
  const auto all = static_cast<double>(documents_ + unseen_documents);
  const auto with_word = static_cast<double>(std::max<size_t>(postings_.at(word.key).documents, 1));
  return word.weight * std::log(all / with_word) / std::log(all);
}

double Search::whole_weight(const Query& query) const {
  double sum = 0;
  for (const QueryWord& word : query) sum += word.is_own ? weight_of(word) : 0;
  return std::min(sum, most_query_weight) + unmatched_weight;
}

std::vector<Match> Search::find(const Query& query, const std::function<bool(size_t)>& is_wanted) const {
  const double whole = whole_weight(query);
  std::unordered_map<uint32_t, Match> by_source;
  // By place, and all zero between calls.
  thread_local std::vector<double> line_shares;
  line_shares.resize(std::max(line_shares.size(), places_.size()));
  std::vector<uint32_t> matched_lines;
  std::vector<std::pair<uint32_t, double>> frequencies;
  for (const QueryWord& word : query) {
    const double share = weight_of(word) / whole;
    frequencies.clear();
    for (const uint32_t at : postings_.at(word.key).places) {
      const Place& place = places_[at];
      if (!is_wanted(place.source)) continue;
      const FieldWeights& weights = field_weights[index_of(place.field)];
      const double length = lengths_[place.source][index_of(place.field)] / weights.usual_length;
      if (frequencies.empty() || frequencies.back().first != place.source)
        frequencies.emplace_back(place.source, 0);
      frequencies.back().second += weights.word / (1 - length_effect + length_effect * length);
      if (line_shares[at] == 0) matched_lines.push_back(at);
      line_shares[at] += share;
    }
    for (const auto& [source, frequency] : frequencies)
      by_source[source].score += share * frequency / (frequency + saturation);
  }
  for (const uint32_t at : matched_lines) {
    double& best = by_source[places_[at].source].line_share[index_of(places_[at].field)];
    best = std::clamp(std::exchange(line_shares[at], 0), best, 1.0);
  }
  std::vector<Match> matches;
  for (auto& [source, match] : by_source) {
    double best_line = 0;
    for (size_t i = 0; i < field_count; ++i)
      best_line = std::max(best_line, field_weights[i].line * match.line_share[i]);
    matches.push_back({source, std::lerp(match.score, best_line, share_of_best_line), match.line_share});
  }
  std::ranges::sort(matches, {}, [](const Match& match) { return std::pair(-match.score, match.source); });
  return matches;
}

std::vector<MatchedLine> Search::best_lines(const Query& query, size_t source) const {
  const double whole = whole_weight(query);
  std::map<uint32_t, double> shares;
  for (const QueryWord& word : query) {
    const double share = weight_of(word) / whole;
    for (const uint32_t at : postings_.at(word.key).places) {
      if (places_[at].source == source) shares[at] += share;
    }
  }
  std::vector<MatchedLine> lines;
  lines.reserve(shares.size());
  for (const auto& [at, share] : shares) lines.push_back({places_[at].document, places_[at].line, share});
  std::ranges::stable_sort(lines, std::greater{}, &MatchedLine::score);
  return lines;
}

}  // namespace carry::evidence
