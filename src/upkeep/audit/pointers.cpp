#include "upkeep/audit/pointers.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/text/file_types.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

// `<role>`, `{agent}`, `${CARRY_ROLE}`, `[your-name]` and `$ROLE` all stand for the reader's role.
std::string with_role_placeholder(std::string_view path) {
  std::string plain;
  while (!path.empty()) {
    const size_t open = path.find_first_of("<{[$");
    plain.append(path.substr(0, open));
    if (open == std::string_view::npos) break;
    const size_t name = std::min(path.find_first_not_of("<{[$", open), path.size());
    size_t end = name;
    while (end < path.size() && (is_identifier_char(path[end]) || path[end] == '-')) ++end;
    const std::string word = ascii_lower(path.substr(name, end - name));
    end = std::min(path.find_first_not_of(">}]", end), path.size());
    const bool is_role = contains(word, "role") || contains(word, "agent") || contains(word, "your");
    plain.append(is_role ? "{role}" : path.substr(open, end - open));
    path.remove_prefix(end);
  }
  return plain;
}

std::optional<std::string> document_named(const read::Token& token) {
  if (token.type == read::Token::Type::mark || contains(token.text, "://")) return std::nullopt;
  std::string_view text = token.text;
  if (text.starts_with("cat ")) text.remove_prefix(4);
  if (text.starts_with('@')) text.remove_prefix(1);
  text = text.substr(0, text.find('#'));
  if (!is_document(text) && !is_data_file(text) && !text.ends_with('/')) return std::nullopt;
  return with_role_placeholder(text);
}

// "When you start" is no condition, "when you touch the schema" is.
bool is_conditional(const read::Sentence& sentence) {
  return std::ranges::any_of(sentence.cues, [&](const read::CueMatch& match) {
    return match.cue == "on_demand"_cue && !sentence.covers("at_start"_cue, match.first);
  });
}

bool is_read_verb(const read::Sentence& sentence, const read::CueMatch& match) {
  if (match.cue != "read_verb"_cue) return false;
  return match.first == 0 || !sentence.covers("noun_or_verb"_cue, match.first) ||
         sentence.tokens[match.first - 1].type == read::Token::Type::mark ||
         sentence.covers("before_verb"_cue, match.first - 1);
}

bool has_read_verb(const read::Sentence& sentence) {
  return std::ranges::any_of(sentence.cues,
                             [&](const read::CueMatch& match) { return is_read_verb(sentence, match); });
}

bool orders_reading(const read::Sentence& sentence) {
  return sentence.has("reading_list"_cue) || (has_read_verb(sentence) && sentence.has("at_start"_cue));
}

struct Setting {
  bool reading_list = false;  ///< Its items are the files to read.
  bool start_routine = false;
};

Setting setting_of(const read::Note& note, size_t block) {
  Setting setting;
  for (auto over = block_over(note, block); over; over = block_over(note, *over)) {
    const read::Sentence* const label = note.last_sentence(over);
    if (label != nullptr) {
      if (is_conditional(*label)) break;
      setting.start_routine = setting.start_routine || label->has("start_routine"_cue);
      setting.reading_list = setting.reading_list || orders_reading(*label) ||
                             (has_read_verb(*label) && label_over(note, *over, "start_routine"_cue));
    }
    if (note.blocks[*over].type == read::Block::Type::heading) break;
  }
  setting.reading_list = setting.reading_list && note.blocks[block].type != read::Block::Type::paragraph;
  return setting;
}

// A file belongs to the verb before it: "read A first, and append to B" loads only A.
bool is_read(const read::Sentence& sentence, size_t token, bool by_default) {
  bool read = by_default;
  for (const read::CueMatch& match : sentence.cues) {
    if (match.first >= token) break;
    if (is_read_verb(sentence, match)) read = !sentence.tokens[match.first].negated;
    // In "the log" it is a noun.
    if (match.cue == "other_verb"_cue && !sentence.tokens[match.first].in_link &&
        sentence.ending_before("article"_cue, match.first) == nullptr)
      read = false;
  }
  return read;
}

void add_orders(const read::Note& note, const read::Sentence& sentence, std::vector<Pointer>& pointers) {
  std::optional<Setting> setting;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    auto target = document_named(sentence.tokens[i]);
    if (!target) continue;
    if (!setting) setting = setting_of(note, sentence.block);
    const read::CueMatch* const verb = sentence.starting_at("read_plainly"_cue, first_word(sentence));
    const bool is_bare_order = verb != nullptr && !sentence.has("for_reference"_cue);
    const bool reads =
        orders_reading(sentence) || is_bare_order || (setting->start_routine && has_read_verb(sentence));
    const bool listed = setting->reading_list && &sentence == note.first_sentence(sentence.block);
    if ((!reads && !listed) || is_conditional(sentence)) return;
    // In verb-last languages, and in "X: read it first", the file comes before its verb.
    if (is_read(sentence, i, listed || is_read(sentence, sentence.tokens.size(), true))) {
      pointers.push_back({std::move(*target), note.lines.line_of(sentence.tokens[i].span.begin)});
    }
  }
}

void add_imports(std::string_view text, size_t line, std::vector<Pointer>& pointers) {
  bool in_code = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '`') in_code = !in_code;
    if (text.substr(at).starts_with("<!--")) at = std::min(text.find("-->", at), text.size() - 1);
    if (text[at] == '\n') ++line;
    if (in_code || text[at] != '@' || (at > 0 && !is_space(text[at - 1]))) continue;
    auto target = text.substr(at + 1, text.find_first_of(" \t\r\n", at) - at - 1);
    target = target.substr(0, target.find_last_not_of(".,;:)*") + 1);
    if (!target.empty()) pointers.push_back({std::string(target), line});
  }
}

}  // namespace

std::vector<Pointer> imports_in(const read::Note& note) {
  std::vector<Pointer> pointers;
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    if (note.blocks[block].type == read::Block::Type::code_line) continue;
    add_imports(note.text_of(note.blocks[block].span), first_line(note, block), pointers);
  }
  return pointers;
}

std::vector<Pointer> reading_orders_in(const read::Note& note) {
  std::vector<Pointer> pointers;
  for (const read::Sentence& sentence : note.sentences) {
    if (!sentence.stance.example && !sentence.stance.superseded) add_orders(note, sentence, pointers);
  }
  return pointers;
}

}  // namespace carry::upkeep
