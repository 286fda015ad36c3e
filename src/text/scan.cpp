#include "carry/text/scan.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr char32_t en_dash = 0x2013;
constexpr char32_t right_quote = 0x2019;

bool is_blank(char32_t c) {
  return c <= ' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200F) || c == 0x202F || c == 0x3000 || c == 0xFEFF ||
         (c >= 0xFE00 && c <= 0xFE0F);
}

bool stands_apart(Script script) {
  return is_unspaced(script) || script == Script::hangul;
}

class Scanner {
 public:
  Scanner(std::string_view text, Span span, const ScanVisitor& visit)
      : text_(text.substr(0, span.end)), at_(span.begin), visit_(visit) {}

  void run() {
    while (at_ < text_.size()) {
      size_t next = at_;
      const char32_t c = next_code_point(text_, next);
      if (is_blank(c) || (c == '\\' && !is_alphanumeric(peek(next)))) {
        at_ = next;
      } else if (stands_apart(script_of(c))) {
        add(Scanned::word, end_of_script_run(script_of(c) == Script::hangul));
      } else if (rest(at_).starts_with("->") || rest(at_).starts_with("=>")) {
        visit_(Scanned::mark, {at_, at_ + 2}, "→");
        at_ += 2;
      } else if (rest(at_).starts_with("http://") || rest(at_).starts_with("https://")) {
        add(Scanned::link, end_of_url());
      } else if (starts_word(c, next)) {
        add(Scanned::word, end_of_word());
      } else {
        add(Scanned::mark, next);
      }
    }
  }

 private:
  std::string_view rest(size_t offset) const { return text_.substr(offset); }
  char peek(size_t offset) const { return offset < text_.size() ? text_[offset] : ' '; }

  bool word_character_at(size_t offset) const {
    if (offset >= text_.size()) return false;
    if (is_ascii(text_[offset])) return is_identifier_char(text_[offset]);
    const char32_t c = next_code_point(text_, offset);
    return is_word_character(c) && !stands_apart(script_of(c));
  }

  bool starts_word(char32_t c, size_t next) const {
    if (word_character_at(at_)) return true;
    const char after = peek(next);
    switch (c) {
      case '#':
      case '@':
      case '$':
      case '/':
        return word_character_at(next) || (c == '/' && after == '.');
      case '!':
      case '+':
      case 0x2248:
        return is_digit(after);
      case '~':
        return is_digit(after) || after == '/';
      case '-':
        return is_digit(after) || is_letter(after) || (after == '-' && is_letter(peek(next + 1)));
      case '.':
        return (word_character_at(next) && (at_ == 0 || text_[at_ - 1] != '.')) || after == '/' ||
               after == '\\' || rest(next).starts_with("./") || rest(next).starts_with(".\\");
      case '*':
        return (after == '.' && is_letter(peek(next + 1))) || rest(next).starts_with("*/");
      default:
        return false;
    }
  }

  // The end of a bracketed part that belongs to the word, as in f(), app/[id]/x, stash@{0}; else 0.
  size_t bracket_end(size_t open) const {
    const char opener = text_[open];
    const char closer = opener == '(' ? ')' : static_cast<char>(opener + 2);
    const auto inside = text_.substr(open + 1, 80);
    const size_t close = inside.find_first_of(std::string{closer, ' '});
    if (close == std::string_view::npos || inside[close] != closer) return 0;
    const char before = text_[open - 1];
    const bool belongs = close == 0 || before == '/' || opener == '{' || opener == '<' ||
                         (opener == '[' && (before == '-' || before == '_'));
    return belongs ? open + close + 2 : 0;
  }

  bool is_elision(size_t apostrophe) const {
    return is_one_of(ascii_lower(Span{at_, apostrophe}.of(text_)), "l d n s j c qu");
  }

  // Punctuation belongs to a word only when more of the word follows, but for a few endings.
  size_t end_of_word() const {
    size_t end = at_;
    next_code_point(text_, end);
    for (size_t scan = end; scan < text_.size();) {
      size_t next = scan;
      const char32_t c = next_code_point(text_, next);
      const char before = text_[scan - 1];
      if (word_character_at(scan)) {
        end = next;
      } else if (c == '(' || c == '[' || c == '{' || c == '<') {
        next = bracket_end(scan);
        if (next == 0) break;
        end = next;
      } else if (c == ',' || c == en_dash) {
        if (!(is_digit(before) || (c == en_dash && before == '%')) || !is_digit(peek(next))) break;
      } else if (c == '\'' || c == right_quote) {
        if (!word_character_at(next) || is_elision(scan)) break;
      } else if (c == '/' || c == '%' || c == '+' || c == '*' || (c == '#' && scan == at_ + 1)) {
        if (c != '*' || before == '/' || before == '*' || before == '.' || before == '-' || before == '_')
          end = next;
      } else if (c > 0x7F || !contains(".-:@#=\\^~!&", {&text_[scan], 1}) ||
                 (c == '.' && before == '.' && peek(next) == '.') ||
                 ((c == '-' || c == '=') && peek(next) == '>')) {
        break;
      }
      scan = next;
    }
    return end;
  }

  size_t end_of_url() const {
    size_t end = at_;
    while (end < text_.size() && is_ascii(text_[end]) && !is_space(text_[end])) ++end;
    while (contains(".,;:!?)]>\"'*", {&text_[end - 1], 1})) --end;
    return end;
  }

  size_t end_of_script_run(bool hangul) const {
    size_t end = at_;
    for (size_t next = end; next < text_.size(); end = next) {
      const Script script = script_of(next_code_point(text_, next));
      if (hangul ? script != Script::hangul : !is_unspaced(script)) break;
    }
    return end;
  }

  void add(Scanned type, size_t end) {
    const Span span{at_, end};
    std::string text(span.of(text_));
    if (contains(text, "\\_")) text = replace_all(text, "\\_", "_");
    visit_(type, span, std::move(text));
    at_ = end;
  }

  std::string_view text_;
  size_t at_;
  const ScanVisitor& visit_;
};

}  // namespace

Script script_of(char32_t code_point) {
  const auto within = [&](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  if (code_point < 0x400) return Script::other;
  if (within(0x400, 0x4FF)) return Script::cyrillic;
  if (within(0x3041, 0x309F)) return Script::hiragana;
  if (within(0x30A1, 0x30FF) && code_point != 0x30FB) return Script::katakana;
  if (within(0x3400, 0x9FFF) || code_point == 0x3005) return Script::han;
  return within(0xAC00, 0xD7AF) || within(0x1100, 0x11FF) ? Script::hangul : Script::other;
}

Script script_of(std::string_view text) {
  size_t offset = 0;
  return text.empty() ? Script::other : script_of(next_code_point(text, offset));
}

std::string comparable(std::string_view word) {
  std::string lower = folded(word);
  return contains(lower, "’") ? replace_all(lower, "’", "'") : lower;
}

void scan(std::string_view text, Span span, const ScanVisitor& visit) {
  Scanner(text, span, visit).run();
}

}  // namespace carry
