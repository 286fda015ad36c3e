#include "read/layout.hpp"

#include <algorithm>
#include <span>

#include "read/sentences.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

constexpr size_t informal_heading_level = 7;
constexpr size_t longest_title = 9;  // in tokens

/// One or more source lines that make one statement.
struct Piece {
  Span span;
  std::vector<Token> tokens;
  bool struck = false;
};

// `112 passed, 2 skipped` is a program's words, and no code.
bool is_quoted_tally(std::string_view code) {
  const size_t digits = code.find_first_not_of("0123456789/");
  return digits > 0 && digits <= 9 && digits + 3 < code.size() && code[digits] == ' ' &&
         std::ranges::all_of(code, [](char c) {
           return is_lower(c) || is_digit(c) || contains(" ,./", {&c, 1});
         });
}

void add_tokens(const Run& run, std::string_view words, Piece& piece) {
  piece.span = {piece.span.size() == 0 ? run.span.begin : piece.span.begin,
                std::max(piece.span.end, run.span.end)};
  piece.struck = piece.struck || run.struck;
  if (run.struck) return;
  const size_t first = piece.tokens.size();
  if (run.type == Run::Type::text || (run.type == Run::Type::code && is_quoted_tally(run.span.of(words)))) {
    tokenise(words, run.span, piece.tokens);
  } else if (run.type == Run::Type::destination) {
    piece.tokens.push_back(make_token(Token::Type::link, run.span, run.destination));
  } else if (const auto code = trim(run.span.of(words)); !code.empty()) {
    const auto begin = static_cast<size_t>(code.data() - words.data());
    std::vector<std::string> lines;
    for (const auto line : split_lines(code)) lines.emplace_back(trim(line));
    piece.tokens.push_back(make_token(Token::Type::code, {begin, begin + code.size()}, join(lines, " ")));
  }
  for (Token& token : std::span(piece.tokens).subspan(first)) {
    token.cell = run.cell;
    token.strong = run.strong;
    token.in_link = run.in_link;
  }
}

bool is_capitalised(const Token& token) {
  return token.type == Token::Type::word && token.text.front() != token.folded.front();
}

bool ends_with_colon(const std::vector<Token>& tokens) {
  return !tokens.empty() && is_mark(tokens.back(), ": ：");
}

bool starts_with_label(const std::vector<Token>& tokens) {
  for (size_t i = 1; i < std::min<size_t>(tokens.size(), 6); ++i) {
    if (is_mark(tokens[i], ": ：")) return i == 1 || tokens[0].strong || is_capitalised(tokens[0]);
    if (is_mark(tokens[i], ". , ; )")) break;
  }
  return false;
}

// "=== Session 2 ===" or "--- 2026-05-01 ---".
bool is_framed(const std::vector<Token>& tokens) {
  constexpr std::string_view frame = "= ═ - ─";
  return tokens.size() > 4 && is_mark(tokens[0], frame) && is_mark(tokens.back(), frame);
}

bool is_informal_title(const std::vector<Token>& tokens) {
  const auto is_word = [](const Token& token) { return token.type == Token::Type::word; };
  const auto words = static_cast<size_t>(std::ranges::count_if(tokens, is_word));
  if (words == 0 || words > longest_title || is_mark(tokens.back(), ". !")) return false;
  if (is_framed(tokens)) return true;
  if (std::ranges::all_of(
          tokens, [&](const Token& token) { return token.strong || token.type == Token::Type::mark; })) {
    return !starts_with_label(tokens) || ends_with_colon(tokens);
  }
  const auto has_no_lower_case = [](const Token& token) {
    return token.type != Token::Type::code && std::ranges::none_of(token.text, is_lower);
  };
  const auto is_capital_word = [](const Token& token) {
    return token.text.size() > 2 && std::ranges::all_of(token.text, is_upper);
  };
  return std::ranges::all_of(tokens, has_no_lower_case) && std::ranges::any_of(tokens, is_capital_word) &&
         (!starts_with_label(tokens) || ends_with_colon(tokens));
}

// Whether a line break ends a statement, rather than wrapping it.
bool starts_statement(const Piece& previous_line, const Piece& line, bool in_item) {
  constexpr size_t narrowest_wrap = 60;
  if (previous_line.tokens.empty() || line.tokens.empty()) return !in_item;
  const Token& first = line.tokens.front();
  const Token& last = previous_line.tokens.back();
  if (!in_item && is_framed(previous_line.tokens)) return true;
  if (is_mark(last, ", ( + / — – - → &")) return false;
  const bool is_short = previous_line.span.size() + first.span.size() < narrowest_wrap;
  const bool ends = is_mark(last, ". ! ? : 。 ：");
  if (starts_with_label(line.tokens))
    return ends || is_short || (!in_item && (first.strong || is_capitalised(first)));
  if (in_item) return false;
  const bool has_marker = first.type == Token::Type::mark && !is_mark(first, "( \" “ ' — – → + & /");
  if (has_marker || is_informal_title(line.tokens)) return true;
  if (is_short && (ends_with_colon(previous_line.tokens) || is_informal_title(previous_line.tokens)))
    return true;
  return (is_capitalised(first) || is_digit(first.text.front())) &&
         (is_short || previous_line.span.size() > 130);
}

// "Next:" at the margin, straight after a list item. Markdown takes it for more of that item.
bool leaves_item(const Piece& line, std::string_view words) {
  constexpr size_t longest_lead = 5;
  if (line.tokens.empty() || line.tokens.size() > longest_lead) return false;
  const auto before = words.substr(0, line.span.begin);
  const size_t margin = before.find_last_not_of('*');
  return margin != std::string_view::npos && before[margin] == '\n' &&
         ((ends_with_colon(line.tokens) && starts_with_label(line.tokens)) || is_informal_title(line.tokens));
}

std::vector<Piece> pieces_of(const RawBlock& raw, std::string_view words) {
  std::vector<Piece> lines(1);
  for (const Run& run : raw.runs) {
    if (run.starts_line) lines.emplace_back();
    add_tokens(run, words, lines.back());
  }
  std::vector<bool> starts(lines.size(), true);
  for (size_t i = 1; i < lines.size(); ++i)
    starts[i] = starts_statement(lines[i - 1], lines[i], raw.type == Block::Type::item) ||
                (raw.type == Block::Type::item && i + 1 == lines.size() && leaves_item(lines[i], words));
  std::vector<Piece> pieces;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (starts[i]) {
      pieces.push_back(std::move(lines[i]));
      continue;
    }
    Piece& piece = pieces.back();
    piece.span.end = lines[i].span.end;
    piece.struck = piece.struck || lines[i].struck;
    std::ranges::move(lines[i].tokens, std::back_inserter(piece.tokens));
  }
  return pieces;
}

// Boxes that Markdown does not know: outside a list, in backticks, or holding another sign.
Box take_informal_box(std::vector<Token>& tokens) {
  std::string start;
  for (size_t i = 0; i < std::min<size_t>(tokens.size() - 1, 3); ++i) {
    start += tokens[i].folded;
    const bool is_open = is_one_of(start, "[] [~] [/] [!] ☐") || start == "[ ]";
    if (is_open || is_one_of(start, "[x] [✓] [✔] ☑ ☒")) {
      tokens.erase(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(i + 1));
      return is_open ? Box::open : Box::ticked;
    }
  }
  return Box::none;
}

class Layout {
 public:
  Layout(const Masked& masked, const Lexicon& lexicon, Note& note)
      : masked_(masked), lexicon_(lexicon), note_(note) {}

  void add(const RawBlock& raw) {
    const size_t first_block = note_.blocks.size();
    block_of_raw_.push_back(first_block);
    if (raw.opens_group && !raw.parent)
      introduction_ = raw.type == Block::Type::paragraph ? std::nullopt : open_introduction_;
    if (!raw.parent && (raw.opens_group || raw.type == Block::Type::item)) standing_ = nullptr;
    auto pieces = pieces_of(raw, masked_.words);
    for (size_t i = 0; i < pieces.size(); ++i) {
      Block block{.type = type_of(raw, pieces, i),
                  .level = raw.level,
                  .box = i == 0 ? raw.box : Box::none,
                  .fence = raw.fence};
      if (block.type != raw.type)
        block.level = block.type == Block::Type::heading ? informal_heading_level : 0;
      if (raw.header) block.header = block_of_raw_[*raw.header];
      block.parent = raw.parent ? block_of_raw_[*raw.parent] : introduction_;
      if (raw.type == Block::Type::item && i > 0) block.parent = first_block;
      const bool is_label = starts_with_label(pieces[i].tokens);
      if (!raw.parent &&
          (block.type == Block::Type::heading || (is_label && raw.type == Block::Type::paragraph))) {
        block.parent = introduction_ = std::nullopt;
      }
      const bool introduces = block.type == Block::Type::paragraph && !raw.parent &&
                              raw.type != Block::Type::item &&
                              (ends_with_colon(pieces[i].tokens) || is_label || pieces[i].tokens.size() <= 4);
      open_introduction_ = introduces ? std::optional(note_.blocks.size()) : std::nullopt;
      if (introduces && ends_with_colon(pieces[i].tokens)) introduction_ = open_introduction_;
      if (raw.type == Block::Type::item && i > 0 && leaves_item(pieces[i], masked_.words)) {
        block.parent.reset();
        introduction_ = open_introduction_ = note_.blocks.size();
      }
      add_block(std::move(block), std::move(pieces[i]));
    }
  }

 private:
  // A rule under the last line of a paragraph makes all of it a heading in Markdown, rarely on purpose.
  Block::Type type_of(const RawBlock& raw, const std::vector<Piece>& pieces, size_t i) const {
    const auto& tokens = pieces[i].tokens;
    if (raw.type == Block::Type::heading) {
      const Span line = note_.lines.line(note_.lines.line_of(pieces[i].span.begin));
      const bool is_underlined = !contains(Span{line.begin, pieces[i].span.begin}.of(masked_.words), "#");
      const bool is_title = i + 1 == pieces.size() && !tokens.empty() && tokens.size() <= 2 * longest_title &&
                            !is_mark(tokens.back(), ".");
      return !is_underlined || is_title ? Block::Type::heading : Block::Type::paragraph;
    }
    if (raw.type == Block::Type::paragraph && !raw.parent && is_informal_title(tokens))
      return Block::Type::heading;
    return i == 0 ? raw.type : Block::Type::paragraph;
  }

  void add_block(Block block, Piece piece) {
    const size_t index = note_.blocks.size();
    const auto& lines = note_.lines;
    block.span = {lines.line(lines.line_of(piece.span.begin)).begin,
                  lines.line(lines.line_of(piece.span.end)).end};
    block.struck = piece.struck;
    while (block.type == Block::Type::heading && !headings_.empty() &&
           note_.blocks[headings_.back()].level >= block.level) {
      headings_.pop_back();
    }
    if (!headings_.empty()) block.heading = headings_.back();
    if (block.type == Block::Type::heading) headings_.push_back(index);
    apply_directives(block, piece);
    const bool is_prose = block.type == Block::Type::item || block.type == Block::Type::paragraph;
    if (is_prose && block.box == Box::none && !piece.tokens.empty())
      block.box = take_informal_box(piece.tokens);
    block.first_sentence = note_.sentences.size();
    for (Sentence& sentence : form_sentences(std::move(piece.tokens), !is_prose, lexicon_)) {
      sentence.block = index;
      note_.sentences.push_back(std::move(sentence));
    }
    block.end_sentence = note_.sentences.size();
    note_.blocks.push_back(std::move(block));
  }

  // A comment on a line of its own governs the paragraph, item, table or fence that follows.
  void apply_directives(Block& block, Piece& piece) {
    const auto& directives = masked_.directives;
    for (; next_directive_ < directives.size() && directives[next_directive_].span.begin <= block.span.end;
         ++next_directive_) {
      const Directive& directive = directives[next_directive_];
      const Span line = note_.lines.line(note_.lines.line_of(directive.span.begin));
      if (directive.stands_alone) {
        standing_ = &directive;
      } else if (line.overlaps(block.span) && directive.checked) {
        block.checked = directive.checked;
      } else if (line.overlaps(block.span)) {
        std::erase_if(piece.tokens, [&](const Token& token) { return line.contains(token.span.begin); });
        block.ignored = piece.tokens.empty();
      }
    }
    if (standing_ != nullptr && standing_->checked) block.checked = standing_->checked;
    if (standing_ != nullptr && !standing_->checked) block.ignored = true;
    if (block.ignored) piece.tokens.clear();
  }

  const Masked& masked_;
  const Lexicon& lexicon_;
  Note& note_;
  std::vector<size_t> block_of_raw_;
  std::vector<size_t> headings_;
  std::optional<size_t> introduction_;       // of the present group
  std::optional<size_t> open_introduction_;  // the block just added, if it could introduce a group
  const Directive* standing_ = nullptr;
  size_t next_directive_ = 0;
};

}  // namespace

void lay_out(const std::vector<RawBlock>& raw_blocks, const Masked& masked, const Lexicon& lexicon,
             Note& note) {
  Layout layout(masked, lexicon, note);
  for (const RawBlock& raw : raw_blocks) layout.add(raw);
}

}  // namespace carry::read
