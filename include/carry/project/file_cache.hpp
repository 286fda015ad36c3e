#pragma once

#include <string>
#include <unordered_map>

#include "carry/project/measure.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/word_filter.hpp"

namespace carry::project {

/// What has been worked out from files' contents, which holds for every snapshot that has the same files. It
/// must not outlive their repository.
struct FileCache {
  explicit FileCache(Deadline deadline) : measurer(deadline) {}

  /// Snapshots keep the bytes that they have read, so their address stands for them.
  const WordFilter& words_of(const std::string& bytes) {
    return words.try_emplace(&bytes, bytes).first->second;
  }

  Outlines outlines;
  Measurer measurer;
  std::unordered_map<const std::string*, WordFilter> words;
};

}  // namespace carry::project
