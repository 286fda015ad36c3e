#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/text/terms.hpp"
#include "check/kinds/pending/closures.hpp"

namespace carry::check::pending_kind {

/// What one file has gained between then and now.
struct FileGrowth {
  std::string path;
  const std::string* before = nullptr;  ///< Null if it is new or was not read.
  const std::string* after = nullptr;
  bool is_new = false;
  Terms name_set;  ///< The words of a new file's name and folder.
  std::vector<std::pair<std::string_view, Terms>>
      declared;  ///< The names that it newly declares, with their words.
  std::vector<Closure> closures;
};

struct Growth {
  std::vector<const FileGrowth*> files;
  std::unordered_map<Term, std::vector<const FileGrowth*>> by_name;
  std::unordered_map<Term, std::vector<const FileGrowth*>> by_declared;
  size_t new_names = 0;  ///< Of files and definitions.
  std::unordered_map<Term, std::vector<const Closure*>> closures_by_term;
  std::unordered_map<std::string, std::vector<const Closure*>> closures_by_family;
};

/// Compares the trees of then and now, once for all the items that share a then.
class GrowthReader {
 public:
  GrowthReader(Context& context, Vocabulary& vocabulary) : context_(&context), vocabulary_(&vocabulary) {}

  const Growth& since(const Then& then);

 private:
  const FileGrowth& read(const git::Change& change, git::Snapshot& before);
  void read_declarations(FileGrowth& file);

  Context* context_;
  Vocabulary* vocabulary_;
  std::map<git::Oid, Growth> growths_;
  std::map<std::pair<std::string, git::Oid>, FileGrowth> files_;
  size_t bytes_read_ = 0;
};

}  // namespace carry::check::pending_kind
