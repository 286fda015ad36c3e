#include "carry/evidence/document.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/patch.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

constexpr size_t largest_searched_file = size_t{512} << 10U;
constexpr size_t most_message_bytes = 6000;
// Of one side of one file's change, and of one file as it is.
constexpr size_t most_changed_bytes = size_t{12} << 10U;
constexpr size_t most_present_bytes = size_t{48} << 10U;

// Minified code and encoded data tell a reader nothing, and a private key is such data.
bool is_readable(std::string_view line, bool is_prose) {
  constexpr size_t longest_code = 400;
  constexpr size_t longest_prose = 2000;
  const auto is_encoded = [](char c) { return is_alphanumeric(c) || c == '+' || c == '/' || c == '='; };
  return line.size() <= (is_prose ? longest_prose : longest_code) && !std::ranges::all_of(line, is_encoded);
}

bool says_it_is_generated(std::string_view text) {
  constexpr size_t header_bytes = 300;
  const std::string header = ascii_lower(text.substr(0, header_bytes));
  return contains(header, "@generated") || (contains(header, "generated") && contains(header, "do not edit"));
}

bool is_searchable(std::string_view bytes) {
  return bytes.size() <= largest_searched_file && !is_binary(bytes) && !says_it_is_generated(bytes);
}

bool is_trailer(std::string_view line) {
  return contains(ascii_lower(line.substr(0, line.find(' '))), "-by:");
}

}  // namespace

void Document::add_line(Field field, std::string_view text, size_t number) {
  const size_t keys_before = keys_.size();
  add_word_keys(text, keys_);
  if (keys_.size() == keys_before) return;
  text_ += text;
  lines_.push_back({field, static_cast<uint32_t>(number), static_cast<uint32_t>(text_.size()),
                    static_cast<uint32_t>(keys_.size())});
}

std::string_view Document::text_of(size_t line) const {
  return Span{line == 0 ? 0 : lines_[line - 1].text_end, lines_[line].text_end}.of(text_);
}

Document Document::of_message(const git::Commit& commit) {
  Document document;
  document.add_line(Field::subject, std::string_view(commit.subject).substr(0, most_message_bytes));
  for (const auto line : split_lines(std::string_view(commit.body).substr(0, most_message_bytes))) {
    if (!is_trailer(line)) document.add_line(Field::body, trim(line));
  }
  return document;
}

Document Document::of_change(const std::string& path, std::string_view before, std::string_view after) {
  Document document(path);
  if (!is_searchable(before) || !is_searchable(after)) return document;
  const std::string old_text = decode(before);
  const std::string new_text = decode(after);
  const git::ChangedLines changed = git::changed_lines(old_text, new_text);
  const bool is_prose = is_document(path);
  for (const Field field : {Field::removed, Field::added}) {
    const size_t limit = document.text_size() + most_changed_bytes;
    for (const auto line : field == Field::added ? changed.added : changed.removed) {
      if (document.text_size() < limit && is_readable(line, is_prose)) document.add_line(field, line);
    }
  }
  return document;
}

Document Document::of_file(const std::string& path, std::string_view bytes) {
  Document document(path);
  if (!is_searchable(bytes)) return document;
  const std::string text = decode(bytes);
  const auto lines = split_lines(text);
  const bool is_prose = is_document(path);
  for (size_t i = 0; i < lines.size() && document.text_size() < most_present_bytes; ++i) {
    if (const auto line = trim(lines[i]); is_readable(line, is_prose))
      document.add_line(Field::present, line, i + 1);
  }
  return document;
}

bool is_worth_reading(std::string_view path) {
  constexpr std::string_view made_by_tools = "lock lockb sum map snap svg ipynb pbxproj tsbuildinfo log pyc";
  constexpr std::string_view binary =
      "png jpg jpeg gif webp ico pdf zip gz jar woff woff2 ttf otf mp3 mp4 wav bin db sqlite";
  constexpr std::string_view secret =
      "pem key p12 pfx jks env netrc npmrc pypirc pgpass htpasswd tfstate tfvars";
  const std::string name = ascii_lower(file_name(path));
  const std::string_view ending = std::string_view(name).substr(name.rfind('.') + 1);
  const bool is_secret =
      is_one_of(ending, secret) || (name.starts_with(".env.") && !is_one_of(ending, "example sample"));
  const bool is_generated = is_one_of(ending, made_by_tools) || contains(name, "-lock.") ||
                            contains(name, ".min.") || contains(name, ".generated.") ||
                            contains(path, "generated/");
  return !is_secret && !is_generated && !is_one_of(ending, binary) && !is_vendored(path) &&
         !is_leftover(path);
}

}  // namespace carry::evidence
