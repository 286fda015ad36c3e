#include "check/kinds/pending/task_names.hpp"

#include <algorithm>
#include <array>

#include "check/path_roles.hpp"

namespace carry::check::pending_kind {
namespace {

using read::Sentence;
using read::Token;

constexpr size_t most_names = 12;

// The name in `push_changes()`, `Queue.drain` or `<EffectRow>`, if it looks like code rather than a word.
std::optional<std::string> read_identifier(const Token& token) {
  std::string_view text = token.text;
  if (token.type != Token::Type::code && token.type != Token::Type::word) return std::nullopt;
  if (text.starts_with('<')) text.remove_prefix(1);
  const bool is_call = contains(text, "(");
  text = text.substr(0, text.find_first_of("(<>"));
  text = text.substr(text.find_last_of(".:") + 1);
  if (text.size() < 4 || is_digit(text[0]) || !std::ranges::all_of(text, is_identifier_char))
    return std::nullopt;
  const auto hump =
      std::ranges::adjacent_find(text, [](char a, char b) { return is_lower(a) && is_upper(b); });
  const bool is_compound = contains(text, "_") || hump != text.end();
  return is_compound || token.type == Token::Type::code || is_call ? std::optional<std::string>(text)
                                                                   : std::nullopt;
}

// "No `push.py` benchmark yet" lacks the benchmark, not the file.
bool qualifies_noun(const Sentence& sentence, size_t i) {
  const size_t next = i + 1;
  if (next == sentence.tokens.size() || sentence.tokens[next].type != Token::Type::word ||
      !is_ascii(sentence.tokens[next].text[0]))
    return false;
  constexpr std::array others = {"filler"_cue, "yet"_cue, "name_prefix"_cue, "absent"_cue};
  return std::ranges::none_of(others, [&](Cue cue) { return sentence.covers(cue, next); });
}

Name::Wish wish_for(const Sentence& sentence, size_t i) {
  const bool is_reported = sentence.find("done_verb"_cue, i - std::min<size_t>(i, 3), i + 3) != nullptr &&
                           sentence.find("negation"_cue, i, i + 4) == nullptr &&
                           sentence.find("not_actual"_cue, i, i + 4) == nullptr &&
                           is_ascii(sentence.tokens.back().text[0]);
  if (sentence.tokens[i].stance.work == read::Work::done || is_reported) return Name::Wish::none;
  if (is_object_of(sentence, i, "removing"_cue) || is_subject_of(sentence, i, "removed"_cue))
    return Name::Wish::remove;
  const bool is_lacking = (is_object_of(sentence, i, "lack_of"_cue) && !qualifies_noun(sentence, i)) ||
                          is_subject_of(sentence, i, "absent"_cue);
  if (is_lacking || is_object_of(sentence, i, "creating"_cue) || is_subject_of(sentence, i, "created"_cue))
    return Name::Wish::create;
  return is_object_of(sentence, i, "moving"_cue) ? Name::Wish::remove : Name::Wish::none;
}

}  // namespace

void add_name(const Sentence& sentence, size_t i, bool in_head, Task& task) {
  const Token& token = sentence.tokens[i];
  if (task.names.size() == most_names || token.in_link) return;
  if (const auto path = read::read_path(token)) {
    if (path->sure || token.type == Token::Type::code)
      task.names.push_back({path->path, true, path->sure, path->is_glob, in_head, wish_for(sentence, i)});
  } else if (auto identifier = read_identifier(token)) {
    task.names.push_back({std::move(*identifier), false, token.type == Token::Type::code, false, in_head,
                          wish_for(sentence, i)});
  }
}

std::vector<std::string_view> snippet_below(const read::Note& note, size_t block) {
  using Type = read::Block::Type;
  constexpr size_t reach = 80;
  constexpr size_t shortest_line = 16;
  const bool is_heading = note.blocks[block].type == Type::heading;
  std::vector<std::string_view> lines;
  for (size_t i = block + 1; i < std::min(note.blocks.size(), block + reach); ++i) {
    const read::Block& below = note.blocks[i];
    if (below.type == Type::heading || (below.type != Type::code_line && !is_heading)) break;
    const auto line = trim(note.text_of(below.span));
    if (below.type == Type::code_line && line.size() >= shortest_line &&
        line.find_first_of("=({<:") != std::string_view::npos)
      lines.push_back(line);
  }
  return lines;
}

void wish_for_listed_file(const read::Note& note, const Sentence& lead, Task& task) {
  if (task.names.empty() || !task.names[0].is_path || task.names[0].wish != Name::Wish::none) return;
  const auto first =
      std::ranges::find_if(lead.tokens, [](const Token& token) { return token.type != Token::Type::mark; });
  const read::Block& block = note.block_of(lead);
  const Sentence* const title =
      block.parent ? note.last_sentence(block.parent) : note.first_sentence(block.heading);
  if (first != lead.tokens.end() && read::read_path(*first) &&
      (block.type == read::Block::Type::code_line || (title != nullptr && title->has("files_to_create"_cue))))
    task.names[0].wish = Name::Wish::create;
}

}  // namespace carry::check::pending_kind
