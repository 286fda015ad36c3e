#include "upkeep/audit/backing.hpp"

#include <algorithm>

#include "carry/check/paths.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

// Evidence further off than this is about something else.
constexpr size_t farthest_block = 24;

bool looks_like_hash(std::string_view word) {
  return word.size() >= 7 && word.size() <= 64 && std::ranges::any_of(word, is_digit) &&
         word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool looks_like_test(std::string_view word) {
  const auto continues_after = [&](std::string_view start) {
    return word.starts_with(start) && word.size() > start.size() && is_upper(word[start.size()]);
  };
  return contains(word, "test_") || contains(word, "_test") || continues_after("Test") ||
         continues_after("test");
}

// A name such as "TypeError" is copied from a failure.
bool looks_like_error(std::string_view word) {
  return (word.size() > 5 && word.ends_with("Error")) || (word.size() > 9 && word.ends_with("Exception"));
}

bool is_evidence(const read::Sentence& sentence, size_t index) {
  const read::Token& token = sentence.tokens[index];
  if (token.type == read::Token::Type::mark) return false;
  if (token.type == read::Token::Type::link) return true;
  if (token.type == read::Token::Type::code && contains(token.text, " ")) return true;
  if (token.quoted && index >= 2 && sentence.tokens[index - 1].quoted && sentence.tokens[index - 2].quoted) {
    return true;
  }
  if (looks_like_hash(token.text) || looks_like_test(token.text) || looks_like_error(token.text)) return true;
  if (token.text.starts_with('#') && all_digits(std::string_view(token.text).substr(1))) return true;
  const auto mention = read::read_path(token);
  return mention && (mention->sure || token.type == read::Token::Type::code);
}

void add_backing(const read::Note& note, size_t top, std::set<std::string>& backing) {
  const size_t end = block_after(note, top);
  for (size_t block = top; block < end; ++block) {
    for (const read::Sentence& sentence : sentences_of(note, block)) {
      for (size_t i = 0; i < sentence.tokens.size(); ++i) {
        if (is_evidence(sentence, i)) backing.insert(sentence.tokens[i].text);
      }
      const read::CueMatch* const test = sentence.find("shown_by_test"_cue);
      if (test != nullptr && !sentence.tokens[test->first].negated) backing.insert("test");
    }
  }
  const Lines lines = extent(note, top);
  for (size_t line = lines.first + 1; line <= lines.last; ++line) {
    const auto text = trim(line_text(note, line));
    const bool quotes = text.starts_with('>') && !trim(line_text(note, lines.first)).starts_with('>');
    if (quotes || text.starts_with("```") || text.starts_with("~~~")) backing.emplace(text);
  }
}

bool is_field(const read::Note& note, size_t block) {
  const read::Sentence* const sentence = note.first_sentence(block);
  return sentence != nullptr &&
         (opens_with_label(*sentence, "record_field"_cue) || is_label(note, block, "record_field"_cue));
}

// A record is a run of fields, or of short sections, of one rank.
void add_record(const read::Note& note, size_t block, std::set<std::string>& backing) {
  const auto is_sibling = [&](size_t other) {
    return block_over(note, other) == block_over(note, block) &&
           (note.blocks[other].type == read::Block::Type::heading) ==
               (note.blocks[block].type == read::Block::Type::heading);
  };
  for (size_t next = block_after(note, block); next < std::min(note.blocks.size(), block + farthest_block);
       next = block_after(note, next)) {
    if (!is_sibling(next) || !is_field(note, next)) break;
    add_backing(note, next, backing);
  }
  for (size_t earlier = block; earlier > 0 && block - earlier < farthest_block;) {
    if (!is_sibling(--earlier)) continue;
    if (!is_field(note, earlier)) break;
    add_backing(note, earlier, backing);
  }
}

}  // namespace

std::set<std::string> backing_of(const read::Note& note, size_t block) {
  std::set<std::string> backing;
  add_backing(note, block, backing);
  add_record(note, block, backing);
  const auto over = block_over(note, block);
  if (!over) return backing;
  if (is_nested(note, block) && block - *over < farthest_block &&
      !is_label(note, *over, "lesson_heading"_cue)) {
    add_backing(note, *over, backing);
  } else {
    for (const read::Sentence& sentence : sentences_of(note, *over)) {
      for (size_t i = 0; i < sentence.tokens.size(); ++i) {
        if (is_evidence(sentence, i)) backing.insert(sentence.tokens[i].text);
      }
    }
  }
  return backing;
}

}  // namespace carry::upkeep
