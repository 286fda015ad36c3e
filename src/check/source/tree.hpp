#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/check/context.hpp"

namespace carry::check::source {

/// The project's own files as they are now, shallow ones first, listed only as far as they are asked for.
class Tree {
 public:
  static Tree& of(Context& context);
  explicit Tree(Context& context);

  /// Null past the last. The pointer lasts until the next call.
  const std::string* file(size_t index);

 private:
  git::Snapshot* committed_;
  std::vector<std::string> files_;
  std::vector<std::string> folders_{""};
  size_t listed_ = 0;
};

struct Listing {
  std::vector<std::string> paths;
  bool complete = true;  ///< False if the tree is larger than the search's bound.
};

/// The files whose name passes the test, among the first few thousand.
Listing files_named(Context& context, bool (*wanted)(std::string_view name));

}  // namespace carry::check::source
