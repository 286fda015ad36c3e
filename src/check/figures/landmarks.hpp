#pragma once

#include <string>
#include <vector>

#include "carry/check/context.hpp"

namespace carry::check::figures {

/// What a figure may be about when its note names no path. Found near the root of the tip, within a bound, so
/// that the cost does not follow the repository's size.
struct Landmarks {
  explicit Landmarks(Context& context);

  std::vector<std::string> folders;
  std::vector<std::string> data_files;
  std::vector<std::string> documents;  ///< Markdown and plain text.
};

inline const Landmarks& landmarks(Context& context) {
  return context.run_memo.get<Landmarks>(context);
}

bool is_document(std::string_view path);

}  // namespace carry::check::figures
