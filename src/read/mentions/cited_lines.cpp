#include "carry/read/cited_lines.hpp"

#include <algorithm>
#include <charconv>

#include "carry/base/text.hpp"
#include "carry/read/code_words.hpp"
#include "carry/read/path.hpp"

namespace carry::read {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

size_t take_number(std::string_view& text) {
  constexpr size_t most_lines = 1'000'000;
  size_t number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return number <= most_lines ? number : 0;
}

/// Reads all of "12", "L12-L20", "~12–20" or "12-20,31".
std::optional<LineRange> read_lines(std::string_view text) {
  take(text, "~");
  take(text, "L");
  LineRange lines;
  lines.first = lines.last = take_number(text);
  if (take(text, "-") || take(text, "–") || take(text, "..") || take(text, "~")) {
    take(text, "L");
    lines.last = take_number(text);
  }
  if (lines.first == 0 || lines.last < lines.first || !(text.empty() || text.starts_with(',')))
    return std::nullopt;
  return lines;
}

std::optional<std::string> file_at(const Sentence& sentence, size_t index) {
  const auto mention = read_path(token_at(sentence, index));
  return mention && mention->sure && !mention->is_glob ? std::optional(mention->path) : std::nullopt;
}

/// The file of "line 12 of a.py", else the last one named before, else one soon after, else the one above.
std::optional<std::string> file_for(const Note& note, const Sentence& sentence, size_t token) {
  const CueMatch* const of = sentence.starting_at("line_of"_cue, token + 1);
  if (auto file = of != nullptr ? file_at(sentence, of->last) : std::nullopt) return file;
  constexpr size_t most_tokens_ahead = 6;
  std::optional<std::string> after;
  for (const size_t index : tokens_around(sentence, token)) {
    auto file = file_at(sentence, index);
    if (file && index < token) return file;
    if (!after && index <= token + most_tokens_ahead) after = std::move(file);
  }
  // "Line 3 of the model" has its own file, though it does not name it.
  return after || of != nullptr ? after : path_above(note, sentence);
}

/// Lines cited apart from their file: "line 12", "L40-52", `:12`, "第12行".
std::optional<LineRange> loose_lines(const Note& note, const Sentence& sentence, size_t index) {
  const Token& token = sentence.tokens[index];
  const std::string_view text = token.text;
  if (token.type == Token::Type::code && text.starts_with(':')) return read_lines(text.substr(1));
  std::optional<LineRange> lines = read_lines(text);
  if (!lines) return std::nullopt;
  // "L2" alone is more often a cache or a level.
  if (text.starts_with('L') &&
      (lines->last > 9 || file_at(sentence, index - 1) || file_at(sentence, index - 2))) {
    return lines;
  }
  // "a.cs(20)", as some compilers write it.
  if (file_at(sentence, index - 2) && token_at(sentence, index - 1).text == "(" &&
      token_at(sentence, index + 1).text == ")" &&
      token_at(sentence, index - 2).span.end + 1 == token.span.begin) {
    return lines;
  }
  const size_t start = token_at(sentence, index - 1).text == "~" ? index - 1 : index;
  const bool is_cell =
      token_at(sentence, index - 1).cell != token.cell && token_at(sentence, index + 1).cell != token.cell;
  const bool is_cued = (sentence.ending_before("line_word"_cue, start) != nullptr &&
                        token_at(sentence, start - 1).cell == token.cell &&
                        sentence.ending_before("line_not_cited"_cue, start) == nullptr &&
                        !all_digits(token_at(sentence, start - 2).text)) ||
                       sentence.starting_at("line_word_after"_cue, index + 1) != nullptr ||
                       (sentence.ending_before("line_ordinal"_cue, index) != nullptr &&
                        sentence.starting_at("line_counter"_cue, index + 1) != nullptr) ||
                       (is_cell && note.column_has(sentence, token, "line_column"_cue) &&
                        !note.column_has(sentence, token, "line_not_cited"_cue));
  return is_cued ? lines : std::nullopt;
}

}  // namespace

std::vector<CitedLines> cited_lines(const Note& note, const Sentence& sentence) {
  std::vector<CitedLines> cited;
  if (is_fenced(note, sentence)) return cited;
  for (size_t at = 0; at < sentence.tokens.size(); ++at) {
    const Token& token = sentence.tokens[at];
    if (token.stance.past || token.stance.example || std::ranges::none_of(token.text, is_digit)) continue;
    Span span = token.span;
    std::optional<LineRange> lines;
    std::optional<std::string> path;
    if (const auto mention = read_path(token); mention && mention->first_line > 0) {
      // A link and its label cite the same lines.
      if (token.type == Token::Type::link && !cited.empty() &&
          token_at(sentence, cited.back().token).in_link && cited.back().token + 1 == at) {
        cited.back().path = mention->path;
        cited.back().is_linked = true;
        continue;
      }
      lines = LineRange{mention->first_line, std::max(mention->first_line, mention->last_line)};
      path = mention->path;
    } else if ((lines = loose_lines(note, sentence, at))) {
      path = file_for(note, sentence, at);
      const Token& end = token_at(sentence, at + 2);
      if (const auto to = read_lines(end.text); to && to->last > lines->first && lines->size() == 1 &&
                                                sentence.starting_at("line_through"_cue, at + 1) != nullptr) {
        lines->last = to->last;
        span.end = end.span.end;
      }
    }
    if (!lines || !path || sentence.find("code_removed"_cue, at - std::min<size_t>(at, 8), at) != nullptr)
      continue;
    const bool is_rough = contains(token.text, "~") || token_at(sentence, at - 1).text.starts_with('~') ||
                          sentence.find("line_rough"_cue, at - std::min<size_t>(at, 2), at) != nullptr;
    cited.push_back({span, at, std::move(*path), *lines, is_rough});
  }
  return cited;
}

}  // namespace carry::read
