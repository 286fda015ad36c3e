#include "read/mask.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::read {
namespace {

constexpr auto npos = std::string_view::npos;

void blank(std::string& text, Span span) {
  for (size_t i = span.begin; i < span.end; ++i) {
    if (text[i] != '\n' && text[i] != '\r') text[i] = ' ';
  }
}

void blank_control_codes(std::string& text) {
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == 0x1B) {
      blank(text, {i, skip_escape_sequence(text, i)});
    } else if (byte < 0x20 && !is_space(text[i])) {
      text[i] = ' ';
    } else if (byte == 0xC2 && i + 1 < text.size() && text[i + 1] == '\xA0') {
      blank(text, {i, i + 2});
    }
  }
}

std::optional<Directive> read_directive(std::string_view comment) {
  comment = trim(comment);
  if (!ascii_lower(comment.substr(0, 6)).starts_with("carry:")) return std::nullopt;
  comment = trim(comment.substr(6));
  if (comment.starts_with("ignore")) return Directive{};
  if (!comment.starts_with("checked")) return std::nullopt;
  return Directive{.checked = std::string(split(trim(comment.substr(7)), ' ').front())};
}

// The end of a layout tag such as <br> or </details> at `at`; 0 if there is none.
size_t layout_tag_end(std::string_view line, size_t at) {
  const auto rest = line.substr(at + 1, 200);
  const size_t close = rest.find('>');
  if (close == npos) return 0;
  const auto inner = rest.substr(rest.starts_with('/') ? 1 : 0);
  const auto name = inner.substr(0, inner.find_first_of(" />"));
  const bool known =
      is_one_of(name, "br details summary b i u em strong sub sup kbd p div span center img a");
  return known ? at + close + 2 : 0;
}

// The length of a list's "a)", "(1)" or "#." that Markdown does not know; 0 if the line has none.
size_t enumerator_size(std::string_view line) {
  const auto word = line.substr(0, std::min<size_t>(line.find(' '), 4));
  const auto counts = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'h'); };
  const bool is_one = word == "#." ||
                      (word.size() == 2 && is_lower(word[0]) && counts(word[0]) && word[1] == ')') ||
                      (word.size() == 3 && word[0] == '(' && counts(word[1]) && word[2] == ')');
  return is_one && word.size() < line.size() ? word.size() : 0;
}

class Masker {
 public:
  explicit Masker(std::string_view text) : masked_{std::string(text)} { blank_control_codes(masked_.words); }

  Masked run(Span front_matter) {
    unwrap(front_matter.end);
    for_each_prose_line(front_matter.end, &Masker::adapt_underline);
    for_each_prose_line(front_matter.end, &Masker::blank_html);
    masked_.markup = masked_.words;
    blank(masked_.markup, front_matter);
    for_each_prose_line(front_matter.end, &Masker::adapt_markup);
    return std::move(masked_);
  }

 private:
  // A model that was asked for a file sometimes leaves the fence around its answer.
  void unwrap(size_t begin) {
    const auto body = trim(std::string_view(masked_.words).substr(begin));
    const auto first_line = trim(body.substr(0, body.find('\n')));
    if (first_line != "```markdown" && first_line != "```md") return;
    const auto start = static_cast<size_t>(body.data() - masked_.words.data());
    if (body.ends_with("\n```")) blank(masked_.words, {start + body.size() - 3, start + body.size()});
    blank(masked_.words, {start, start + first_line.size()});
  }

  void for_each_prose_line(size_t begin, void (Masker::*visit)(Span)) {
    const std::string_view text = masked_.words;
    char fence = 0;
    while (begin < text.size()) {
      const Span line{begin, std::min(text.find('\n', begin), text.size())};
      const auto content = trim(line.of(text));
      const bool is_fence =
          content.starts_with("~~~") || (content.starts_with("```") && content.find('`', 5) == npos);
      if (is_fence && (fence == 0 || fence == content[0])) {
        fence = fence == 0 ? content[0] : '\0';
      } else if (fence == 0) {
        (this->*visit)(line);
      }
      begin = line.end + 1;
    }
  }

  // A row of tildes as long as the title above it underlines that title, and opens no fence.
  void adapt_underline(Span line) {
    const std::string_view text = masked_.words;
    const size_t width = trim(line.of(text)).size();
    if (width <= 3 || line.end + 1 >= text.size() || text[line.end + 1] != '~') return;
    const auto below =
        trim(Span{line.end + 1, std::min(text.find('\n', line.end + 1), text.size())}.of(text));
    if (below.size() == width && below.find_first_not_of('~') == npos)
      std::fill_n(masked_.words.begin() + static_cast<std::ptrdiff_t>(line.end + 1), width, '-');
  }

  // <del> and its like become Markdown's own marks.
  void adapt_strike_tag(size_t at) {
    for (const std::string_view tag : {"<del>", "<s>", "<strike>", "</del>", "</s>", "</strike>"}) {
      if (!std::string_view(masked_.words).substr(at).starts_with(tag)) continue;
      blank(masked_.words, {at, at + tag.size()});
      std::fill_n(
          masked_.words.begin() + static_cast<std::ptrdiff_t>(tag[1] == '/' ? at : at + tag.size() - 2), 2,
          '~');
    }
  }

  void blank_html(Span line) {
    const std::string_view text = masked_.words;
    bool in_code = false;
    bool has_words = false;
    for (size_t i = line.begin; i < line.end; ++i) {
      in_code = in_code != (text[i] == '`');
      if (!in_code && text[i] == '<') {
        if (text.substr(i).starts_with("<!--")) {
          blank_comment(i, line, !has_words);
        } else if (const size_t end = layout_tag_end(line.of(text), i - line.begin); end != 0) {
          blank(masked_.words, {i, line.begin + end});
        } else {
          adapt_strike_tag(i);
        }
      }
      has_words = has_words || !is_space(text[i]);
    }
  }

  void blank_comment(size_t begin, Span line, bool starts_line) {
    const std::string_view text = masked_.words;
    const size_t close = comments_close_ ? text.find("-->", begin + 4) : npos;
    comments_close_ = close != npos;
    if (!comments_close_) return;
    const Span span{begin, close + 3};
    if (auto directive = read_directive(Span{begin + 4, close}.of(text))) {
      directive->span = span;
      directive->stands_alone =
          starts_line && trim(Span{span.end, std::max(span.end, line.end)}.of(text)).empty();
      masked_.directives.push_back(std::move(*directive));
    }
    blank(masked_.words, span);
  }

  void adapt_markup(Span line) {
    const auto content = trim(line.of(masked_.words));
    if (content.empty()) return;
    const auto begin = static_cast<size_t>(content.data() - masked_.words.data());
    if (turn_tag_into_heading(content, begin)) return;
    for (const std::string_view bullet : {"•", "◦", "▪", "‣", "・", "–"}) {
      if (content.starts_with(bullet)) masked_.markup.replace(begin, bullet.size(), "-  ");
    }
    if (const size_t size = enumerator_size(content); size > 0) {
      blank(masked_.markup, {begin, begin + size});
      masked_.markup[begin] = '-';
    }
    end_table(content, line);
    // The stars of globs and the underscores of names are no emphasis.
    for (size_t i = 0; i < content.size(); ++i) {
      const char before = i > 0 ? content[i - 1] : ' ';
      const auto after = content.substr(i + 1, 2);
      const bool starts_glob = before != '*' && after.size() == 2 && after[0] == '.' && is_letter(after[1]);
      const bool is_deep =
          before == '/' &&
          (after == "*/" ||
           (after.starts_with('*') &&
            !contains(content.substr(i - std::min<size_t>(i, 80), std::min<size_t>(i, 80)), "**")));
      if (content[i] == '*' && is_deep) {
        masked_.markup.replace(begin + i++, 2, "xx");
      } else if (content[i] == '*' && (starts_glob || (before == '/' && !after.starts_with('*')))) {
        masked_.markup[begin + i] = 'x';
      } else if (content[i] == '_' && (before == '_' || before == '/' || after.starts_with('_')) &&
                 content != "___") {
        masked_.markup[begin + i] = 'x';
      }
    }
  }

  // md4c reads whatever follows a row as another row. The last row's closing bar becomes a blank line.
  void end_table(std::string_view content, Span line) {
    const std::string_view text = masked_.words;
    if (content.size() < 3 || content.front() != '|' || content.back() != '|' || line.end == text.size())
      return;
    const auto below = Span{line.end + 1, std::min(text.find('\n', line.end + 1), text.size())}.of(text);
    if (!trim(below).empty() && !contains(below, "|"))
      masked_.markup[static_cast<size_t>(&content.back() - text.data())] = '\n';
  }

  // <remaining_work> opens a section as a heading does, and </remaining_work> ends it.
  bool turn_tag_into_heading(std::string_view content, size_t begin) {
    if (content.size() < 4 || content.front() != '<' || content.back() != '>') return false;
    const bool closes = content[1] == '/';
    const auto name = content.substr(closes ? 2 : 1, content.size() - (closes ? 3 : 2));
    if (!std::ranges::all_of(name, [](char c) { return is_identifier_char(c) || c == '-'; })) return false;
    std::string heading = closes ? "# ." : "# " + replace_all(name, "_", " ");
    heading.resize(content.size(), ' ');
    masked_.words.replace(begin, heading.size(), heading);
    masked_.markup.replace(begin, heading.size(), heading);
    return true;
  }

  Masked masked_;
  bool comments_close_ = true;  // once none does, searching again would be quadratic
};

}  // namespace

Masked mask(std::string_view text, Span front_matter) {
  return Masker(text).run(front_matter);
}

}  // namespace carry::read
