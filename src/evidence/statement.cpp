#include "carry/evidence/statement.hpp"

#include <algorithm>
#include <unordered_map>

#include "carry/base/text.hpp"

namespace carry::evidence {
namespace {

using read::Block;
using read::Sentence;
using read::Token;

bool says_something(const Sentence& sentence, const Block& block) {
  constexpr size_t longest_label = 3;
  size_t words = 0;
  bool has_detail = block.box != read::Box::none;
  for (const Token& token : sentence.tokens) {
    if (token.type != Token::Type::mark) words += is_ascii(token.text[0]) ? 1 : words_in(token.text).size();
    has_detail = has_detail || std::ranges::any_of(token.text, is_digit);
  }
  if (block.type == Block::Type::code_line)
    return has_detail && words > 1 && (block.fence.empty() || is_one_of(block.fence, "text txt"));
  const bool is_label = is_one_of(sentence.tokens.back().text, ": ：") && !has_detail;
  return block.type != Block::Type::heading && words > (is_label ? longest_label : 0);
}

// A short item is one statement. A long one says several things, so it is taken a line at a time.
bool continues(const Statement& statement, const Sentence& next, const read::Note& note) {
  constexpr size_t longest_statement = 240;
  constexpr size_t longest_lead_in = 24;
  const Block& block = note.block_of(next);
  if (statement.first_sentence < block.first_sentence) return false;
  const bool shares_line = note.lines.line_of(statement.span.begin) == note.lines.line_of(next.span.begin);
  if (block.type != Block::Type::item) return shares_line && statement.span.size() <= longest_lead_in;
  return block.span.size() <= longest_statement ||
         (shares_line && statement.span.size() <= longest_statement);
}

class QueryWriter {
 public:
  explicit QueryWriter(const read::Note& note) : note_(&note) {}

  Query query_for(const Statement& statement) {
    constexpr double weight_of_title = 0.3;
    Query query;
    for (size_t i = statement.first_sentence; i < statement.end_sentence; ++i)
      add_words(note_->text_of(note_->sentences[i].span), 1, query);
    const Block& block = note_->block_of(note_->sentences[statement.first_sentence]);
    if (statement.first_sentence > block.first_sentence)
      add_words(note_->text_of(note_->sentences[block.first_sentence].span), weight_of_title, query);
    for (const Sentence* title :
         {note_->first_sentence(block.parent), note_->first_sentence(block.heading)}) {
      if (title != nullptr) add_words(note_->text_of(title->span), weight_of_title, query);
    }
    return query;
  }

 private:
  void add_words(std::string_view text, double weight, Query& query) {
    constexpr size_t most_bytes = 1000;
    constexpr size_t most_words = 60;
    const auto add = [&](WordKey key, double worth) {
      if (key != 0 && worth > 0 && query.size() < most_words &&
          std::ranges::count(query, key, &QueryWord::key) == 0)
        query.push_back({key, weight * worth, weight == 1});
    };
    std::string_view previous;
    for (const auto word : words_in(text.substr(0, most_bytes))) {
      add(word_key(word), worth_of(word));
      add(numbered_key(previous, word), 1);
      previous = word;
    }
  }

  double worth_of(std::string_view word) {
    constexpr double worth_of_common_word = 0.5;
    const auto [known, is_new] = worths_.try_emplace(word, 1);
    if (!is_new) return known->second;
    const std::string lower = folded(word);
    if (all_digits(word) || word_has("common_word"_cue, lower, note_->language))
      known->second = worth_of_common_word;
    if (word_has("filler"_cue, lower, note_->language)) known->second = 0;
    return known->second;
  }

  const read::Note* note_;
  std::unordered_map<std::string_view, double> worths_;
};

}  // namespace

std::vector<Statement> statements_of(const read::Note& note) {
  std::vector<Statement> statements;
  for (size_t i = 0; i < note.sentences.size(); ++i) {
    const Sentence& sentence = note.sentences[i];
    const Block& block = note.block_of(sentence);
    if (sentence.tokens.empty() || sentence.stance.example || sentence.stance.superseded ||
        block.type == Block::Type::table_header)
      continue;
    if (statements.empty() || statements.back().end_sentence != i ||
        !continues(statements.back(), sentence, note))
      statements.push_back({sentence.span, i, i, false});
    Statement& statement = statements.back();
    statement.span.end = sentence.span.end;
    statement.end_sentence = i + 1;
    statement.says_something = statement.says_something || says_something(sentence, block);
  }
  return statements;
}

std::vector<Query> queries_for(const std::vector<Statement>& statements, const read::Note& note) {
  // A word loses half its weight when this share of the other statements have it.
  constexpr double halving_share = 0.2;
  constexpr size_t fewest_statements = 20;
  QueryWriter writer(note);
  std::vector<Query> queries;
  std::unordered_map<WordKey, double> uses;
  for (const Statement& statement : statements) {
    for (const QueryWord& word : queries.emplace_back(writer.query_for(statement)))
      uses[word.key] += word.is_own ? 1 : 0;
  }
  const double halving_uses =
      halving_share * static_cast<double>(std::max(statements.size(), fewest_statements));
  for (Query& query : queries) {
    for (QueryWord& word : query) word.weight /= 1 + std::max(0.0, uses[word.key] - 1) / halving_uses;
  }
  return queries;
}

}  // namespace carry::evidence
