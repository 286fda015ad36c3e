#pragma once

#include <array>
#include <functional>
#include <unordered_map>
#include <vector>

#include "carry/evidence/document.hpp"
#include "carry/evidence/statement.hpp"

namespace carry::evidence {

/// How well one source, such as a commit, matches a query. All shares run from 0 to 1.
struct Match {
  size_t source = 0;
  double score = 0;
  /// By field: the share of the query that the best single line holds.
  std::array<double, field_count> line_share{};

  double share_in(Field field) const { return line_share[static_cast<size_t>(field)]; }
};

struct MatchedLine {
  const Document* document = nullptr;
  size_t line = 0;
  double score = 0;

  Field field() const { return document->lines()[line].field; }
  /// Of the file that the line is in, or that it names; empty for a message.
  std::string_view path() const {
    return field() == Field::path ? document->text_of(line) : document->path();
  }
};

/// Ranks sources, each made of documents, for queries that are known beforehand. The score is BM25F, with a
/// bonus for words that stand together on one line.
class Search {
 public:
  explicit Search(const std::vector<Query>& queries);

  /// The caller numbers the sources from 0, and adds the documents of each together. They must outlive this.
  void add(size_t source, const Document& document);

  /// Best first.
  std::vector<Match> find(const Query& query, const std::function<bool(size_t source)>& is_wanted) const;
  /// The lines of one source that hold most of the query, best first.
  std::vector<MatchedLine> best_lines(const Query& query, size_t source) const;
  /// How many of all the queries' words a line has, each counted by its weight.
  double relevance(const Document& document, size_t line) const;

 private:
  struct Place {
    const Document* document = nullptr;
    uint32_t line = 0;
    uint32_t source = 0;
    Field field = Field::subject;
  };
  struct Postings {
    std::vector<uint32_t> places;
    size_t documents = 0;
    size_t documents_of_last_source = 0;
    double query_weight = 0;
  };

  double weight_of(const QueryWord& word) const;
  double whole_weight(const Query& query) const;

  std::unordered_map<WordKey, Postings> postings_;
  std::vector<bool> may_be_asked_;  // by a key's low bits; spares most words the look-up
  std::vector<Place> places_;
  std::vector<std::array<double, field_count>> lengths_;  // by source, in words
  size_t documents_ = 0;
};

}  // namespace carry::evidence
