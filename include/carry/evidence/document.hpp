#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/types.hpp"
#include "carry/text/stems.hpp"

namespace carry::evidence {

/// Where a line comes from. `present` is a line of a file as it is now.
enum class Field : uint8_t { subject, body, path, added, removed, present };
inline constexpr size_t field_count = 6;

/// Some lines that belong together, ready to be searched: a commit's message, the names of the files that it
/// changed, its change to one file, or a file.
class Document {
 public:
  struct Line {
    Field field = Field::subject;
    uint32_t number = 0;  ///< In its file, for a `present` line.
    uint32_t text_end = 0;
    uint32_t keys_end = 0;
  };

  explicit Document(std::string path = {}) : path_(std::move(path)) {}

  static Document of_message(const git::Commit& commit);
  /// From a file's bytes. It has no lines if they are binary or too many.
  static Document of_change(const std::string& path, std::string_view before, std::string_view after);
  static Document of_file(const std::string& path, std::string_view bytes);

  void add_line(Field field, std::string_view text, size_t number = 0);

  /// Empty unless the lines are one file's.
  const std::string& path() const { return path_; }
  const std::vector<Line>& lines() const { return lines_; }
  std::string_view text_of(size_t line) const;
  /// Each line's keys in turn, up to its `keys_end`.
  const std::vector<WordKey>& keys() const { return keys_; }
  size_t text_size() const { return text_.size(); }

 private:
  std::string path_;
  std::string text_;
  std::vector<Line> lines_;
  std::vector<WordKey> keys_;
};

/// Whether a file's lines may be evidence: it is not generated, vendored, an image or a store of secrets.
bool is_worth_reading(std::string_view path);

}  // namespace carry::evidence
