#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/read/sentence.hpp"

namespace carry::read {

/// The words of what a check found, to tell which of a note's words speak of the same things.
class Echo {
 public:
  /// What the text quotes, such as a commit's subject, is left out: nothing has checked that.
  void add(std::string_view text);

  /// Whether the text has the token exactly.
  bool has(const Token& token) const;
  /// Whether it has the token with this or another ending: "uploader" beside `src/upload.py`.
  bool has_like(const Token& token) const;

 private:
  std::string text_;
  std::vector<std::string> words_;
};

}  // namespace carry::read
