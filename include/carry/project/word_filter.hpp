#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace carry::project {

/// A Bloom filter of a text's identifiers: one pass over a file answers for any number of names.
class WordFilter {
 public:
  enum class Key : uint64_t {};

  explicit WordFilter(std::string_view text);

  /// The key of the longest run of identifier characters in `word`.
  static Key key_of(std::string_view word);
  bool may_hold(Key key) const;

 private:
  std::vector<uint64_t> slots_;
};

}  // namespace carry::project
