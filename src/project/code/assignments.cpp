#include "carry/project/assignments.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/patch.hpp"
#include "carry/project/entries.hpp"
#include "carry/project/mentions.hpp"
#include "carry/project/outline.hpp"
#include "carry/read/code_words.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

bool skip(std::string_view& code, std::string_view sign) {
  code = trim(code);
  if (!code.starts_with(sign)) return false;
  code = trim(code.substr(sign.size()));
  return true;
}

std::optional<double> number_in(std::string_view word) {
  std::string digits(word);
  std::erase_if(digits, [](char c) { return c == '_' || c == '\''; });
  if (digits.empty() ||
      !(is_digit(digits.front()) ||
        (digits.size() > 1 && contains("-.", digits.substr(0, 1)) && is_digit(digits[1])))) {
    return std::nullopt;
  }
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  const bool has_type_suffix =
      is_one_of(ascii_lower(end), "f l u ul ull ll n d u8 u16 u32 u64 usize i32 i64 f32 f64");
  return *end == '\0' || has_type_suffix ? std::optional(number) : std::nullopt;
}

bool ends_expression(std::string_view rest) {
  rest = trim(rest);
  return rest.empty() || contains(",;)]}#\"'", rest.substr(0, 1)) || rest.starts_with("</") ||
         rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("--") ||
         rest.starts_with("as ");
}

std::string_view take_word(std::string_view& code) {
  const std::string_view word = code.substr(0, code.find_first_of(" \t,;)]}*<\"("));
  code.remove_prefix(word.size());
  return word;
}

/// What follows the sign that gives the name its value; nothing if this mention gives it none.
std::optional<std::string_view> assigned_code(std::string_view before, std::string_view rest) {
  const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
  if (is_quoted) rest.remove_prefix(1);
  if (is_quoted && contains(ascii_lower(before), "env") && skip(rest, ",")) return rest;
  if (is_quoted && !skip(rest, "]")) skip(rest, ")");
  if (trim(before).ends_with("#define") || (before.ends_with('<') && skip(rest, ">"))) return trim(rest);
  for (const std::string_view sign : {":-", "||", "??", "=>", ":=", "?="}) {
    if (skip(rest, sign)) return rest;
  }
  // A type may stand between: ": int = 3", " uint32 = 3", " { get; set; } = 3".
  const size_t equals = rest.find('=');
  const std::string_view between = rest.substr(0, equals);
  const bool is_type = between.find_first_of("(),\"!+-*/.") == std::string_view::npos &&
                       !between.ends_with('<') && (!between.ends_with('>')) && !rest.starts_with("::");
  if (equals != std::string_view::npos && is_type && !rest.substr(equals).starts_with("=="))
    return trim(rest.substr(equals + 1));
  return !rest.starts_with("::") && skip(rest, ":") ? std::optional(rest) : std::nullopt;
}

/// Sees through `Field(default=3)`, `Duration::from_secs(30)` and `int(os.getenv("N", "3"))`.
std::optional<Constant> wrapped_constant(std::string_view code) {
  const size_t open = code.rfind('(');
  if (open == std::string_view::npos || code.substr(0, open).find_first_of(",*+") != std::string_view::npos)
    return std::nullopt;
  std::string_view inside = code.substr(open + 1);
  if (inside.starts_with('"') || inside.starts_with('\'')) return std::nullopt;
  const bool is_default = skip(inside, "default=") || code.starts_with("Field(");
  return is_default || !contains(inside.substr(0, inside.find(')')), ",") ? read_constant(inside, false)
                                                                          : std::nullopt;
}

// `RETRIES = 3;`, `"retries": 3,`, `retries: int = 3  # at most` or `image: postgres:17`.
std::optional<NumberAssigned> number_assigned(std::string_view line) {
  constexpr size_t longest_line = 200;
  if (line.size() > longest_line || std::ranges::none_of(line, is_digit)) return std::nullopt;
  line = line.substr(0, std::min(line.find(" #"), line.find(" //")));
  line = line.substr(0, line.find_last_not_of(" \t\r,;\"'") + 1);
  if (line.empty() || !is_digit(line.back())) return std::nullopt;
  const size_t sign = line.find_last_not_of("0123456789._ \"'");
  if (sign == std::string_view::npos || !contains("=:", line.substr(sign, 1))) return std::nullopt;
  std::string_view left = line.substr(0, line[sign] == '=' ? std::min(sign, line.find(": ")) : sign);
  left = left.substr(0, left.find_last_not_of(" \"':") + 1);
  const auto start = std::find_if_not(left.rbegin(), left.rend(), is_identifier_char).base();
  const std::string_view name(start, left.end());
  if (read::identifier_length(name) == 0) return std::nullopt;
  return NumberAssigned{name, line.substr(line.find_first_not_of(" \"'", sign + 1))};
}

}  // namespace

bool Constant::operator==(const Constant& other) const {
  return number && other.number ? *number == *other.number : ascii_lower(text) == ascii_lower(other.text);
}

std::optional<Constant> read_constant(std::string_view code, bool words_are_strings) {
  code = trim(code);
  if (code.starts_with('"') || code.starts_with('\'')) {
    const std::string_view text = first_quoted(code);
    if (text.empty() || contains(text, "$") || !ends_expression(code.substr(text.size() + 2)))
      return std::nullopt;
    return Constant{std::string(text), number_in(text)};
  }
  const std::string_view whole = code;
  const std::string_view word = take_word(code);
  Constant constant{std::string(word), number_in(word)};
  while (constant.number && skip(code, "*")) {
    const auto factor = number_in(take_word(code));
    if (!factor) return std::nullopt;
    *constant.number *= *factor;
    constant.text = trim(whole.substr(0, static_cast<size_t>(code.data() - whole.data())));
  }
  const bool is_word =
      words_are_strings && !word.empty() && is_alphanumeric(word.front()) && !contains(word, "$");
  const bool is_constant = constant.number || is_word || is_one_of(ascii_lower(word), "true false");
  return is_constant && ends_expression(code) ? std::optional(constant) : std::nullopt;
}

std::vector<std::optional<Constant>> assignments(const SourceFile& file, std::string_view name) {
  const bool is_code = is_source(file.path) && !is_one_of(extension(file.path), "sh bash");
  std::vector<std::optional<Constant>> values;
  size_t line = 0;
  for (const Mention& mention : mentions(file.path, file.text, name)) {
    if (std::exchange(line, mention.line) == mention.line || mention.text.starts_with("# ")) continue;
    for (size_t at = find_word(mention.text, name); at != std::string_view::npos;
         at = find_word(mention.text, name, at + 1)) {
      const auto code = assigned_code(mention.text.substr(0, at), mention.text.substr(at + name.size()));
      if (!code) continue;
      const auto constant = read_constant(*code, !is_code);
      values.push_back(constant ? constant : wrapped_constant(*code));
    }
  }
  return values;
}

bool gives(const std::vector<std::optional<Constant>>& values, const Constant& claimed, bool has_unit) {
  return std::ranges::any_of(values, [&](const std::optional<Constant>& value) {
    if (!value || *value == claimed) return value.has_value();
    if (!has_unit || !value->number || !claimed.number) return false;
    return std::ranges::any_of(
        std::initializer_list<double>{1e3, 1e-3, 1e6, 1e-2, 60, 6e4, 3600, 3.6e6, 86400, 1024, 1048576},
        [&](double scale) { return std::abs(*claimed.number * scale - *value->number) < 1e-9; });
  });
}

bool changes_a_number(const ChangedFile& file) {
  return std::ranges::any_of(git::changed_lines(file.before, file.after).removed,
                             [](std::string_view line) { return number_assigned(line).has_value(); });
}

std::vector<NumberAssigned> numbers_assigned(std::string_view text) {
  std::vector<NumberAssigned> found;
  for (const auto line : split_lines(text)) {
    if (const auto assignment = number_assigned(line)) found.push_back(*assignment);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace carry::project
