#include "carry/read/note.hpp"

#include <algorithm>
#include <utility>

#include "carry/base/path.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/words.hpp"
#include "read/journal/journal.hpp"
#include "read/layout.hpp"
#include "read/sentences.hpp"
#include "read/stance.hpp"
#include "read/tokens.hpp"
#include "read/trackers/tasks.hpp"

namespace carry::read {
namespace {

// Other tools' keys in front matter are read as one statement a line.
std::vector<RawBlock> with_front_matter_prose(const Note& note, std::vector<RawBlock> body) {
  std::vector<RawBlock> blocks;
  for (const Span& span : note.front_matter.prose) {
    for (const auto line : split_lines(note.text_of(span))) {
      const auto begin = static_cast<size_t>(line.data() - note.text.data());
      if (!trim(line).empty()) blocks.push_back({.runs = {{.span = {begin, begin + line.size()}}}});
    }
  }
  const size_t shift = blocks.size();
  for (RawBlock& block : body) {
    if (block.parent) *block.parent += shift;
    if (block.header) *block.header += shift;
    blocks.push_back(std::move(block));
  }
  return blocks;
}

Result<std::vector<RawBlock>> blocks_of(const Note& note, const Masked& masked, std::string_view path,
                                        const Tracker* tracker) {
  const std::string type = ascii_lower(extension(path));
  if (is_one_of(type, "json jsonl")) return read_task_list(masked.words, tracker);
  if (tracker != nullptr && is_one_of(type, "yaml yml")) return read_status_map(note.text, path, *tracker);
  std::vector<RawBlock> blocks = with_front_matter_prose(note, read_markdown(masked.markup));
  if (tracker != nullptr && tracker->has_file_per_task) make_title_a_task(note.text, path, *tracker, blocks);
  return blocks;
}

bool has_too_many_words(std::string_view text) {
  if (text.size() <= word_limit) return false;
  auto count = static_cast<size_t>(std::ranges::count(text, '\n'));
  // In pieces, so that a refusal does not wait for the whole text.
  for (size_t begin = 0; begin < text.size() && count <= word_limit;) {
    const size_t end = std::min(text.find_first_of(" \n", begin + word_limit), text.size());
    scan(text, {begin, end}, [&](Scanned, Span, const std::string&) { ++count; });
    begin = end;
  }
  return count > word_limit;
}

std::optional<Diagnostic> doubt_on(const Decoded& decoded, const LineTable& lines) {
  if (decoded.damaged) {
    return Diagnostic{.line = lines.line_of(*decoded.damaged),
                      .message = fmt::format("a byte here is not {}, and reads as \uFFFD", decoded.encoding)};
  }
  if (!decoded.is_guessed()) return std::nullopt;
  return Diagnostic{.message =
                        fmt::format("the encoding is not UTF-8 and was taken to be {}; if letters look "
                                    "wrong, save the note as UTF-8",
                                    decoded.encoding)};
}

bool is_to_do_list(std::string_view path) {
  return is_one_of(ascii_lower(file_stem(path)),
                   "todo todos to-do backlog fix_plan @fix_plan next_steps next-steps");
}

}  // namespace

Span Note::with_markup(Span span) const {
  for (const char mark : {'`', '*'}) {
    const std::string run(mark == '*' ? 2 : 1, mark);
    Span wider = span;
    while (wider.begin > 0 && text[wider.begin - 1] == mark) --wider.begin;
    while (wider.end < text.size() && text[wider.end] == mark) ++wider.end;
    const auto words = text_of(wider);
    if ((words.size() - replace_all(words, run, "").size()) / run.size() % 2 == 0) span = wider;
  }
  return span;
}

const Sentence* Note::first_sentence(std::optional<size_t> block) const {
  if (!block || blocks[*block].first_sentence == blocks[*block].end_sentence) return nullptr;
  return &sentences[blocks[*block].first_sentence];
}

const Sentence* Note::last_sentence(std::optional<size_t> block) const {
  return block && first_sentence(block) != nullptr ? &sentences[blocks[*block].end_sentence - 1] : nullptr;
}

bool Note::column_has(const Sentence& row, const Token& token, Cue cue) const {
  const Sentence* const header = first_sentence(block_of(row).header);
  return header != nullptr && std::ranges::any_of(header->cues, [&](const CueMatch& match) {
           return match.cue == cue && header->tokens[match.first].cell == token.cell;
         });
}

bool Note::is_under(const Sentence& sentence, Cue cue) const {
  constexpr size_t deepest = 32;
  const Block* block = &block_of(sentence);
  for (size_t depth = 0; depth < deepest && (block->parent || block->heading); ++depth) {
    const auto above = block->parent ? block->parent : block->heading;
    for (const Sentence* title : {first_sentence(above), last_sentence(above)}) {
      if (title != nullptr && title->has(cue)) return true;
    }
    block = &blocks[above.value_or(0)];
  }
  return false;
}

std::string note_text(std::string_view bytes) {
  return with_credentials_masked(decode(bytes));
}

Result<Note> parse(std::string_view bytes, std::string_view path, const LastAdded& last_added) {
  if (bytes.size() > size_limit) return fail("{} is larger than the limit of {} MB", path, size_limit >> 20U);
  if (is_binary(bytes)) return fail("{} is a binary file, not a note", path);
  Decoded decoded = decode_fully(bytes);
  if (decoded.encoding.empty())
    return fail("{} is not UTF-8, and its encoding cannot be told; save it as UTF-8", path);
  if (has_too_many_words(decoded.text))
    return fail("{} has more than the limit of {} words, marks and lines", path, word_limit);
  Note note{.text = with_credentials_masked(std::exchange(decoded.text, {})), .encoding = decoded.encoding};
  note.lines = LineTable(note.text);
  note.encoding_doubt = doubt_on(decoded, note.lines);
  note.front_matter = read_front_matter(note.text);
  const Masked masked = mask(note.text, note.front_matter.span);
  const Lexicon lexicon = Lexicon::detect(masked.markup);
  note.language = lexicon.language();
  const Tracker* const tracker = tracker_of(path);
  auto raw_blocks = blocks_of(note, masked, path, tracker);
  if (!raw_blocks) return fail(raw_blocks.error());
  lay_out(*raw_blocks, masked, lexicon, note);
  note.journal = find_journal(note, last_added);
  decide_stance(note, is_to_do_list(path));
  if (tracker != nullptr) note.tasks = find_tasks(note, *raw_blocks, *tracker);
  return note;
}

Sentence read_sentence(std::string_view text, std::string_view language) {
  std::vector<Token> tokens;
  tokenise(text, {0, text.size()}, tokens);
  auto sentences = form_sentences(std::move(tokens), true, Lexicon(language));
  if (sentences.empty()) return {};
  decide_stance(sentences.front());
  return std::move(sentences.front());
}

}  // namespace carry::read
