#include "carry/text/encoding.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"

namespace carry {
namespace {

enum class Form { utf8, utf16_little, utf16_big };

struct Layout {
  Form form = Form::utf8;
  size_t start = 0;  // past the byte order mark
};

constexpr std::array<char16_t, 32> windows_1252_from_0x80 = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

// Without a mark, UTF-16 shows as Latin text in which every other byte is NUL.
Layout layout_of(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return {Form::utf8, 3};
  if (bytes.starts_with("\xFF\xFE")) return {Form::utf16_little, 2};
  if (bytes.starts_with("\xFE\xFF")) return {Form::utf16_big, 2};
  const auto sample = bytes.substr(0, 512);
  std::array<size_t, 2> zeros{};
  for (size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == '\0' ? 1U : 0U;
  if (zeros[0] == 0 && zeros[1] * 3 > sample.size()) return {Form::utf16_little, 0};
  if (zeros[1] == 0 && zeros[0] * 3 > sample.size()) return {Form::utf16_big, 0};
  return {};
}

char32_t next_unit(std::string_view bytes, size_t& offset, Form form) {
  if (offset + 1 >= bytes.size()) {
    offset = bytes.size();
    return 0xFFFD;
  }
  const char32_t first = static_cast<unsigned char>(bytes[offset++]);
  const char32_t second = static_cast<unsigned char>(bytes[offset++]);
  return form == Form::utf16_little ? second << 8U | first : first << 8U | second;
}

char32_t next_character(std::string_view bytes, size_t& offset, Form form) {
  if (form == Form::utf8) {
    const size_t start = offset;
    const char32_t code_point = next_code_point(bytes, offset);
    const auto byte = static_cast<unsigned char>(bytes[start]);
    if (byte < 0x80 || offset > start + 1) return code_point;
    return byte < 0xA0 ? windows_1252_from_0x80[byte - 0x80U] : byte;
  }
  const char32_t high = next_unit(bytes, offset, form);
  if (high < 0xD800 || high > 0xDFFF) return high;
  size_t after = offset;
  const char32_t low = next_unit(bytes, after, form);
  if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return 0xFFFD;
  offset = after;
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

void append_unit(std::string& bytes, char32_t unit, Form form) {
  const auto low = static_cast<char>(unit & 0xFFU);
  const auto high = static_cast<char>(unit >> 8U);
  bytes += form == Form::utf16_little ? low : high;
  bytes += form == Form::utf16_little ? high : low;
}

// True when every byte above ASCII stands alone, as in a file saved as Windows-1252.
bool is_single_byte_text(std::string_view bytes) {
  bool has_high_byte = false;
  for (size_t offset = 0; offset < bytes.size();) {
    const size_t start = offset;
    next_code_point(bytes, offset);
    if (offset > start + 1) return false;
    has_high_byte = has_high_byte || !is_ascii(bytes[start]);
  }
  return has_high_byte;
}

void append_encoded(std::string& bytes, std::string_view text, Form form, bool single_byte) {
  for (size_t offset = 0; offset < text.size();) {
    const char32_t c = next_code_point(text, offset);
    const auto* const special = std::ranges::find(windows_1252_from_0x80, c);
    if (form != Form::utf8 && c >= 0x10000) {
      append_unit(bytes, 0xD800 + ((c - 0x10000) >> 10U), form);
      append_unit(bytes, 0xDC00 + (c & 0x3FFU), form);
    } else if (form != Form::utf8) {
      append_unit(bytes, c, form);
    } else if (single_byte && special != windows_1252_from_0x80.end()) {
      bytes += static_cast<char>(0x80 + (special - windows_1252_from_0x80.begin()));
    } else if (single_byte && c <= 0xFF) {
      bytes += static_cast<char>(c);
    } else {
      append_code_point(bytes, c);
    }
  }
}

}  // namespace

std::string decode(std::string_view bytes) {
  const Layout layout = layout_of(bytes);
  std::string text;
  text.reserve(bytes.size());
  for (size_t offset = layout.start; offset < bytes.size();) {
    const size_t start = offset;
    while (layout.form == Form::utf8 && offset < bytes.size() && is_ascii(bytes[offset])) ++offset;
    text.append(bytes.substr(start, offset - start));
    if (offset < bytes.size()) append_code_point(text, next_character(bytes, offset, layout.form));
  }
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
  return text;
}

bool is_binary(std::string_view bytes) {
  const auto sample = bytes.substr(0, 8000);
  if (layout_of(sample).form == Form::utf8) return sample.find('\0') != std::string_view::npos;
  return decode(sample).find('\0') != std::string::npos;
}

std::string apply_edits(std::string_view bytes, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  const Layout layout = layout_of(bytes);
  const bool single_byte = layout.form == Form::utf8 && is_single_byte_text(bytes);
  size_t offset = layout.start;
  size_t decoded = 0;
  const auto advance_to = [&](size_t target) {
    while (decoded < target && offset < bytes.size()) {
      std::string character;
      append_code_point(character, next_character(bytes, offset, layout.form));
      decoded += character.size();
    }
    return offset;
  };
  std::string edited;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    edited.append(bytes.substr(copied, advance_to(edit.span.begin) - copied));
    append_encoded(edited, edit.replacement, layout.form, single_byte);
    copied = advance_to(edit.span.end);
  }
  return edited.append(bytes.substr(copied));
}

}  // namespace carry
