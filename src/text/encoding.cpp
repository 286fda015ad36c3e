#include "carry/text/encoding.hpp"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr const char* utf8 = "UTF-8";
constexpr std::string_view byte_order_mark = "\uFEFF";
constexpr std::string_view replacement_character = "\uFFFD";

/// One conversion by iconv, which may be taken a step at a time.
class Conversion {
 public:
  Conversion(const std::string& from, const std::string& to, std::string_view input)
      : handle_(iconv_open(to.c_str(), from.c_str())), rest_(input) {}
  Conversion(const Conversion&) = delete;
  Conversion& operator=(const Conversion&) = delete;
  ~Conversion() {
    if (is_possible()) iconv_close(handle_);
  }

  bool is_possible() const { return reinterpret_cast<intptr_t>(handle_) != -1; }

  /// Goes on until the output has that size, or to the end.
  void run(size_t size = SIZE_MAX) {
    constexpr size_t step = size_t{64} << 10U;
    while (!rest_.empty() && output.size() < size) {
      const size_t before = output.size();
      size_t room = std::min(step, size - before);
      output.resize(before + room);
      char* in = const_cast<char*>(rest_.data());
      char* out = output.data() + before;
      size_t left = rest_.size();
      const bool is_bad = iconv(handle_, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
      output.resize(output.size() - room);
      rest_.remove_prefix(rest_.size() - left);
      if (is_bad) {
        if (!damaged) damaged = output.size();
        output += replacement_character;
        rest_.remove_prefix(1);
      } else if (output.size() == before) {
        return;
      }
    }
  }

  size_t unread() const { return rest_.size(); }

  std::string output;
  std::optional<size_t> damaged;

 private:
  iconv_t handle_;
  std::string_view rest_;
};

bool starts_with_ascii_block(std::string_view bytes) {
  constexpr uint64_t high_bits = 0x8080808080808080U;
  uint64_t block = high_bits;
  if (bytes.size() >= sizeof block) std::memcpy(&block, bytes.data(), sizeof block);
  return (block & high_bits) == 0;
}

// npos in valid UTF-8. No text starts with a NUL, so one there is half of a UTF-16 character.
size_t first_bad_byte(std::string_view bytes) {
  if (bytes.size() > 1 && (bytes[0] == '\0') != (bytes[1] == '\0')) return 0;
  for (size_t offset = 0; offset < bytes.size();) {
    const size_t start = offset;
    if (starts_with_ascii_block(bytes.substr(offset))) {
      offset += sizeof(uint64_t);
    } else if (is_ascii(bytes[offset])) {
      ++offset;
    } else if (next_code_point(bytes, offset); offset == start + 1) {
      return start;
    }
  }
  return std::string_view::npos;
}

// Empty if uchardet cannot tell, or iconv does not know the answer.
std::string encoding_of(std::string_view bytes, size_t bad_byte) {
  constexpr size_t reach = size_t{32} << 10U;
  if (bad_byte == std::string_view::npos) return utf8;
  if (is_ascii(bytes[bad_byte])) return bytes.front() == '\0' ? "UTF-16BE" : "UTF-16LE";
  const size_t start = bad_byte > reach ? bytes.rfind('\n', bad_byte - reach) + 1 : 0;
  const std::string_view sample = bytes.substr(start, bad_byte - start + reach);
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  std::string name = uchardet_get_charset(detector.get());
  // An edit must be written in the file's byte order, which these names leave open.
  if (name == "UTF-16" || name == "UTF-32") name += bytes.front() == '\xFF' ? "LE" : "BE";
  return !name.empty() && Conversion(name, utf8, {}).is_possible() ? name : "";
}

std::optional<std::string> encoded(std::string_view text, const std::string& encoding) {
  Conversion conversion(utf8, encoding.empty() ? utf8 : encoding, text);
  conversion.run();
  return conversion.damaged ? std::nullopt : std::optional(std::move(conversion.output));
}

}  // namespace

Decoded decode_fully(std::string_view bytes) {
  const size_t bad_byte = first_bad_byte(bytes);
  Decoded decoded{.encoding = encoding_of(bytes, bad_byte)};
  if (bad_byte == std::string_view::npos) {
    decoded.text = bytes;
  } else {
    Conversion conversion(decoded.encoding.empty() ? utf8 : decoded.encoding, utf8, bytes);
    conversion.run();
    decoded.text = std::move(conversion.output);
    decoded.damaged = conversion.damaged;
  }
  if (decoded.text.starts_with(byte_order_mark)) {
    decoded.text.erase(0, byte_order_mark.size());
    if (decoded.damaged) *decoded.damaged -= byte_order_mark.size();
  }
  if (!contains(decoded.text, "\n")) std::ranges::replace(decoded.text, '\r', '\n');
  return decoded;
}

std::string decode(std::string_view bytes) {
  return decode_fully(bytes).text;
}

bool is_binary(std::string_view bytes) {
  constexpr size_t as_git_samples = 8000;
  constexpr size_t longest_mark = 4;
  const auto sample = bytes.substr(0, as_git_samples);
  if (sample.find('\0') == std::string_view::npos) return false;
  return decode_fully(sample.substr(0, longest_mark)).is_guessed() ||
         decode(sample).find('\0') != std::string::npos;
}

bool can_encode(std::string_view text, const std::string& encoding) {
  return encoded(text, encoding).has_value();
}

std::string apply_edits(std::string_view bytes, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  const std::string encoding = encoding_of(bytes, first_bad_byte(bytes));
  Conversion reading(encoding.empty() ? utf8 : encoding, utf8, bytes);
  const auto mark = encoded(byte_order_mark, encoding);
  const size_t shift = mark && bytes.starts_with(*mark) ? byte_order_mark.size() : 0;
  const auto byte_at = [&](size_t offset) {
    reading.run(offset + shift);
    return bytes.size() - reading.unread();
  };
  std::string edited;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    const auto replacement = encoded(edit.replacement, encoding);
    if (!replacement) continue;
    edited.append(bytes.substr(copied, byte_at(edit.span.begin) - copied)).append(*replacement);
    copied = byte_at(edit.span.end);
  }
  return edited.append(bytes.substr(copied));
}

}  // namespace carry
