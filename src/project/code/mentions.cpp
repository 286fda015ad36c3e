#include "carry/project/mentions.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/project/outline.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

enum class Region { code, comment, string };

/// Moves forward through a file, telling code from comments and strings.
class Scanner {
 public:
  Scanner(std::string_view source, const Spelling* spelling) : source_(source), spelling_(spelling) {
    if (spelling == nullptr) return;
    for (const std::string_view marks :
         {spelling->quotes, spelling->line_comment.substr(0, 1), spelling->block_open.substr(0, 1),
          spelling->other_line_comment.substr(0, 1), std::string_view("\\")}) {
      for (const char mark : marks) is_mark_[static_cast<unsigned char>(mark)] = true;
    }
  }

  /// Offsets must not fall.
  Region region_at(size_t offset) {
    if (spelling_ == nullptr) return Region::code;
    while (end_ <= offset) advance();
    return region_;
  }

 private:
  bool is_mark(char c) const { return is_mark_[static_cast<unsigned char>(c)]; }

  bool at(std::string_view mark) const {
    return !mark.empty() && source_[end_] == mark.front() && source_.substr(end_).starts_with(mark);
  }

  void run_to(std::string_view close, size_t from) {
    const size_t found = source_.find(close, from);
    end_ = found == std::string_view::npos ? source_.size() : found + close.size();
  }

  void advance() {
    const char first = source_[end_];
    region_ = Region::code;
    if (!is_mark(first)) {
      end_ = static_cast<size_t>(
          std::find_if(source_.begin() + end_, source_.end(), [this](char c) { return is_mark(c); }) -
          source_.begin());
    } else if (at(spelling_->block_open)) {
      // Triple quotes are a docstring only where they start a statement.
      const size_t before = end_ == 0 ? std::string_view::npos : source_.find_last_not_of(" \t", end_ - 1);
      const bool is_value = first == '"' && before != std::string_view::npos && source_[before] != '\n';
      region_ = is_value ? Region::string : Region::comment;
      run_to(spelling_->block_close, end_ + spelling_->block_open.size());
    } else if ((at(spelling_->line_comment) || at(spelling_->other_line_comment)) &&
               (first != '#' || end_ == 0 || is_space(source_[end_ - 1]))) {
      region_ = Region::comment;
      run_to("\n", end_);
    } else if (spelling_->quotes.find(first) != std::string_view::npos) {
      region_ = Region::string;
      ++end_;
      while (end_ < source_.size() && source_[end_] != first && (first == '`' || source_[end_] != '\n')) {
        end_ += source_[end_] == '\\' ? 2 : 1;
      }
      ++end_;
    } else {
      end_ += first == '\\' ? 2 : 1;
    }
  }

  std::string_view source_;
  const Spelling* spelling_;
  std::array<bool, 256> is_mark_{};  // What may start a comment or string.
  size_t end_ = 0;
  Region region_ = Region::code;
};

Mention::Role role_of(std::string_view before, std::string_view after) {
  const std::string_view first = before.substr(0, before.find(' '));
  if (is_one_of(first, "import from use using require include #include alias") ||
      before.starts_with("pub use ") || before.starts_with("export {") || contains(after, "= require(")) {
    return Mention::Role::import;
  }
  const std::string previous = ascii_lower(before.substr(before.find_last_of(" \t(") + 1));
  // "function Pool:acquire", "def self.make"
  const bool is_method = (before.ends_with('.') || before.ends_with(':')) &&
                         std::ranges::count(before, ' ') == 1 && is_one_of(first, "function fun def");
  const bool is_assigned = before.empty() && after.starts_with('=') && !after.starts_with("==");
  if (is_assigned || is_method ||
      is_one_of(
          previous,
          "def defp defn defun defmodule defmacro define #define fn fun func function proc procedure sub "
          "class struct enum interface trait protocol object type typealias module record const val var "
          "let signal message service model table view exists contract event")) {
    return Mention::Role::declares;
  }
  const bool is_member = before.ends_with('.') && !after.starts_with('=') && !after.starts_with(':');
  const bool is_operand = (!before.empty() && contains("(=+-|<", before.substr(before.size() - 1))) ||
                          is_one_of(previous, "return await new throw raise if in of and or not");
  return is_member || is_operand ? Mention::Role::use : Mention::Role::unsure;
}

std::vector<Mention> first_mentions(std::string_view path, std::string_view source, std::string_view name,
                                    size_t most_mentions) {
  constexpr size_t reach = 300;
  std::vector<Mention> found;
  if (name.empty()) return found;
  Scanner scanner(source, spelling_of(path));
  size_t line = 1;
  size_t line_end = source.find('\n');
  for (size_t at = find_word(source, name); at != std::string_view::npos && found.size() < most_mentions;
       at = find_word(source, name, at + name.size())) {
    const Region region = scanner.region_at(at);
    if (region == Region::comment) continue;
    for (; line_end < at; line_end = source.find('\n', line_end + 1)) ++line;
    std::string_view before = source.substr(at - std::min(at, reach), std::min(at, reach));
    before.remove_prefix(before.rfind('\n') + 1);
    std::string_view after = source.substr(at + name.size(), reach);
    after = after.substr(0, after.find('\n'));
    const Mention::Role role = role_of(trim(before), trim(after));
    found.push_back({region == Region::string && role != Mention::Role::import ? Mention::Role::text : role,
                     line,
                     trim(source.substr(at - before.size(), before.size() + name.size() + after.size()))});
  }
  return found;
}

}  // namespace

std::vector<Mention> mentions(std::string_view path, std::string_view source, std::string_view name) {
  constexpr size_t most_mentions = 300;
  return first_mentions(path, source, name, most_mentions);
}

bool uses_name(std::string_view path, std::string_view source, std::string_view name) {
  return !first_mentions(path, source, name, 1).empty();
}

}  // namespace carry::project
