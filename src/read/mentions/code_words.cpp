#include "carry/read/code_words.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/read/path.hpp"
#include "carry/text/file_types.hpp"
#include "read/phrases.hpp"

namespace carry::read {
namespace {

constexpr size_t token_reach = 60;

size_t separator_length(std::string_view text) {
  if (text.starts_with("::") || text.starts_with("->")) return 2;
  return text.starts_with('.') || text.starts_with('#') ? 1 : 0;
}

/// Skips what may stand before a name: "def ", "@", "<", or a file as in "a.py::".
size_t start_of_name(std::string_view text, std::string& file) {
  const size_t mark = text.find_first_of(":#");
  if (mark != std::string_view::npos && is_source(text.substr(0, mark))) {
    file = text.substr(0, mark);
    return std::min(text.find_first_not_of(":#", mark), text.size());
  }
  size_t start = 0;
  for (size_t space = text.find(' '); space != std::string_view::npos; space = text.find(' ', start)) {
    if (!is_one_of(
            text.substr(start, space - start),
            "async await class const def enum export fn func function interface new pub struct trait type")) {
      break;
    }
    start = space + 1;
  }
  return start < text.size() && contains("@$<.&", text.substr(start, 1)) ? start + 1 : start;
}

}  // namespace

std::vector<std::string> sure_paths(const Sentence& sentence, size_t around) {
  std::vector<std::string> paths;
  for (const size_t index : tokens_around(sentence, around)) {
    const auto mention = read_path(sentence.tokens[index]);
    if (mention && mention->sure && !mention->is_glob &&
        std::ranges::find(paths, mention->path) == paths.end()) {
      paths.push_back(mention->path);
    }
  }
  return paths;
}

size_t identifier_length(std::string_view text) {
  if (text.empty() || is_digit(text.front())) return 0;
  return static_cast<size_t>(std::ranges::find_if_not(text, is_identifier_char) - text.begin());
}

bool is_distinct_name(std::string_view name) {
  const auto hump =
      std::ranges::adjacent_find(name, [](char a, char b) { return is_lower(a) && is_upper(b); });
  return std::ranges::any_of(name, is_letter) && (contains(name, "_") || hump != name.end());
}

std::optional<Name> read_name(const Token& token) {
  constexpr size_t most_bytes = 200;
  const bool is_code = token.type == Token::Type::code;
  if ((!is_code && token.type != Token::Type::word) || token.text.size() > most_bytes) return std::nullopt;
  const std::string_view text = token.text;
  Name found;
  found.offset = start_of_name(text, found.file);
  size_t end = found.offset + identifier_length(text.substr(found.offset));
  while (const size_t gap = separator_length(text.substr(end))) {
    const size_t length = identifier_length(text.substr(end + gap));
    if (length == 0 || end == found.offset) return std::nullopt;
    found.owner = text.substr(found.offset, end - found.offset);
    found.offset = end + gap;
    end = found.offset + length;
  }
  found.name = text.substr(found.offset, end - found.offset);
  const std::string_view rest = text.substr(end);
  const bool is_called = is_code ? rest.starts_with('(') || rest.starts_with("!(") : rest == "()";
  const bool is_typed =
      is_code && !rest.empty() &&
      (contains("<[>", rest.substr(0, 1)) || rest.starts_with(" {") || rest.ends_with("/>"));
  if (found.name.size() < 3 || !(rest.empty() || is_called || is_typed)) return std::nullopt;
  found.is_distinct = is_called || is_distinct_name(found.name);
  if (!is_code && !found.is_distinct) return std::nullopt;
  if (found.file.empty() && contains(text, ".")) {
    if (const auto path = read_path(token); path && path->sure) return std::nullopt;
  }
  return found;
}

bool is_asserted(const Note& note, const Sentence& sentence, size_t token) {
  const Token& own = sentence.tokens[token];
  if (own.negated || own.stance.past || own.stance.hedged || own.stance.example ||
      sentence.starting_at("code_becomes"_cue, token + 1) != nullptr ||
      note.column_has(sentence, own, "code_former"_cue)) {
    return false;
  }
  const CueMatch* gone =
      sentence.find("code_gone"_cue, token - std::min(token, token_reach), token + token_reach);
  // In "`x` — no longer used", the next clause speaks of the name.
  const size_t last_clause = token == 0 ? token_at(sentence, 2).clause : own.clause;
  const auto speaks_of_it = [&](const CueMatch& match) {
    const size_t clause = sentence.tokens[match.first].clause;
    if (clause != own.clause) return clause == last_clause && match.first <= 4;
    // What comes later may be said of the name: "`x`, which is gone".
    return match.last > phrase_around(sentence, token).begin;
  };
  while (gone != nullptr && !speaks_of_it(*gone)) {
    gone = sentence.find("code_gone"_cue, gone->first + 1, token + token_reach);
  }
  return gone == nullptr;
}

const Token& token_at(const Sentence& sentence, size_t index) {
  static const Token none{.type = Token::Type::mark};
  return index < sentence.tokens.size() ? sentence.tokens[index] : none;
}

Span span_within(const Note& note, const Token& token, size_t offset, size_t size) {
  const size_t start = note.text_of(token.span).find(token.text);
  if (start == std::string_view::npos) return token.span;
  return {token.span.begin + start + offset, token.span.begin + start + offset + size};
}

std::vector<size_t> tokens_around(const Sentence& sentence, size_t token) {
  std::vector<size_t> indexes;
  for (size_t distance = 0; distance <= std::min(token_reach, sentence.tokens.size()); ++distance) {
    if (distance > 0 && distance <= token) indexes.push_back(token - distance);
    if (token + distance < sentence.tokens.size()) indexes.push_back(token + distance);
  }
  return indexes;
}

std::optional<std::string> path_above(const Note& note, const Sentence& sentence) {
  const Block& block = note.block_of(sentence);
  for (const Sentence* above : {note.first_sentence(sentence.block), note.last_sentence(block.parent),
                                note.first_sentence(block.heading)}) {
    if (above == nullptr || above == &sentence) continue;
    std::vector<std::string> paths = sure_paths(*above, 0);
    if (paths.size() > 1) break;
    if (!paths.empty()) return std::move(paths.front());
  }
  return std::nullopt;
}

}  // namespace carry::read
