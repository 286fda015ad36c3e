#include "upkeep/audit/backing.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/read/path.hpp"
#include "carry/text/stems.hpp"
#include "upkeep/gist.hpp"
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
  return token.text.starts_with('#') && all_digits(std::string_view(token.text).substr(1));
}

bool is_field(const read::Note& note, size_t block) {
  const read::Sentence* const sentence = note.first_sentence(block);
  return sentence != nullptr &&
         (opens_with_label(*sentence, "record_field"_cue) || is_label(note, block, "record_field"_cue));
}

/// Gathers what stands behind one sentence.
class Gatherer {
 public:
  Gatherer(BackingFinder& finder, const read::Note& note, const read::Sentence& claim)
      : finder_(finder), note_(note), claim_(claim) {}

  void add_sentences(size_t block) {
    for (const read::Sentence& sentence : sentences_of(note_, block)) {
      for (size_t i = 0; i < sentence.tokens.size(); ++i) {
        const read::Token& token = sentence.tokens[i];
        const auto mention = read::read_path(token);
        const bool is_file = mention && mention->sure && !contains(token.text, " ");
        if (mention ? backs(sentence, i, mention->path) || (!is_file && is_evidence(sentence, i))
                    : is_evidence(sentence, i))
          backing.insert(token.text);
      }
      const read::CueMatch* const test = sentence.find("shown_by_test"_cue);
      if (test != nullptr && !sentence.tokens[test->first].negated) backing.insert("test");
    }
  }

  void add_with_nested(size_t top) {
    const size_t end = block_after(note_, top);
    for (size_t block = top; block < end; ++block) add_sentences(block);
    const Lines lines = extent(note_, top);
    for (size_t line = lines.first + 1; line <= lines.last; ++line) {
      const auto text = trim(line_text(note_, line));
      const bool quotes = text.starts_with('>') && !trim(line_text(note_, lines.first)).starts_with('>');
      if (quotes || text.starts_with("```") || text.starts_with("~~~")) backing.emplace(text);
    }
  }

  // A record is a run of fields, or of short sections, of one rank.
  void add_record(size_t block) {
    const auto is_sibling = [&](size_t other) {
      return block_over(note_, other) == block_over(note_, block) &&
             (note_.blocks[other].type == read::Block::Type::heading) ==
                 (note_.blocks[block].type == read::Block::Type::heading);
    };
    for (size_t next = block_after(note_, block);
         next < std::min(note_.blocks.size(), block + farthest_block); next = block_after(note_, next)) {
      if (!is_sibling(next) || !is_field(note_, next)) break;
      add_with_nested(next);
    }
    for (size_t earlier = block; earlier > 0 && block - earlier < farthest_block;) {
      if (!is_sibling(--earlier)) continue;
      if (!is_field(note_, earlier)) break;
      add_with_nested(earlier);
    }
  }

  std::set<std::string> backing;

 private:
  // Without the files that it names, each of which would bear on itself.
  Gist subject_of_claim() const {
    read::Sentence words = claim_;
    for (size_t i = 0; i < words.tokens.size(); ++i) {
      if (read::read_path(words.tokens[i]) || words.covers("points_to_evidence"_cue, i))
        words.tokens[i].folded.clear();
    }
    return gist_of(words, note_.language);
  }

  // The claim names the file as the place of the fault, a field gives it as evidence, or its name, its
  // sentence or its text speaks of the same thing.
  bool backs(const read::Sentence& sentence, size_t token, const std::string& path) {
    constexpr size_t most_bytes = size_t{64} << 10U;
    const auto file = finder_.file_named(path);
    if (!file) return false;
    const bool is_own = &sentence == &claim_;
    if (is_own ? sentence.find("points_to_evidence"_cue, 0, token) == nullptr
               : is_field(note_, sentence.block))
      return true;
    const Gist subject = subject_of_claim();
    if (shared_count(subject, stems_in(*file, note_.language)) > 0) return true;
    if (!is_own && shared_count(subject, gist_of(sentence, note_.language)) > 0) return true;
    const std::string* const text = finder_.files().read(*file);
    return text != nullptr && shared_count(subject, stems_in(text->substr(0, most_bytes), note_.language)) >=
                                  std::clamp<size_t>(subject.size() / 2, 1, 2);
  }

  BackingFinder& finder_;
  const read::Note& note_;
  const read::Sentence& claim_;
};

}  // namespace

std::optional<std::string> BackingFinder::file_named(const std::string& path) {
  for (const auto folder : {std::string_view{}, folder_of(note_path_)}) {
    if (auto file = normal_path(join_path(folder, path)); file && files().exists(*file)) return file;
  }
  if (!by_name_) {
    by_name_.emplace();
    for (const std::string& file : files().files("")) by_name_->emplace(file_name(file), &file);
  }
  for (auto [entry, end] = by_name_->equal_range(file_name(path)); entry != end; ++entry) {
    if (entry->second->ends_with("/" + path)) return *entry->second;
  }
  return std::nullopt;
}

std::set<std::string> BackingFinder::of(const read::Note& note, size_t block, const read::Sentence& claim) {
  Gatherer gatherer(*this, note, claim);
  gatherer.add_with_nested(block);
  gatherer.add_record(block);
  if (const auto over = block_over(note, block)) {
    if (is_nested(note, block) && block - *over < farthest_block &&
        !is_label(note, *over, "lesson_heading"_cue)) {
      gatherer.add_with_nested(*over);
    } else {
      gatherer.add_sentences(*over);
    }
  }
  return std::move(gatherer.backing);
}

}  // namespace carry::upkeep
