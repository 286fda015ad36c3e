#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace carry::project {

/// A Bloom filter of a text's identifiers: one pass over a file answers for any number of names. The text
/// must outlive it.
class WordFilter {
 public:
  enum class Key : uint64_t {};

  explicit WordFilter(std::string_view text) : text_(text) {}

  /// The key of the longest run of identifier characters in `word`.
  static Key key_of(std::string_view word);
  /// The first few answers are yes, since so many plain searches cost less than that pass.
  bool may_hold(Key key) const;

 private:
  void fill() const;

  std::string_view text_;
  mutable size_t questions_ = 0;
  mutable std::vector<uint64_t> slots_;
};

}  // namespace carry::project
