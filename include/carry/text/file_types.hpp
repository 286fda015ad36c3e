#pragma once

#include <string_view>

namespace carry {

/// Enough of a language's spelling to tell comments and strings from code.
struct Spelling {
  std::string_view extensions;
  std::string_view line_comment;
  std::string_view block_open;
  std::string_view block_close;
  std::string_view quotes = "\"'";  ///< Strings end with their line, except those in backticks.
  std::string_view other_line_comment;
};

/// Null for a file that is not program source.
const Spelling* spelling_of(std::string_view path);
/// Whether the file is program source, in any language.
bool is_source(std::string_view path);
/// Whether the file is prose, such as Markdown or plain text.
bool is_document(std::string_view path);
/// Whether the file's name or folder marks it as tests.
bool is_test_file(std::string_view path);
/// Whether an editor, a merge or a file manager left the file behind: a swap file, a backup, a lock.
bool is_leftover(std::string_view path);

}  // namespace carry
