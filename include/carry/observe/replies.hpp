#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::observe {

/// An answer as a reader gave it. Nothing in it has been checked.
struct Reply {
  std::string id;  ///< A question's, or NOTE:LINE.
  std::string verdict;
  std::vector<std::string> citations;
  std::string why;
  std::string fault;  ///< What is wrong with its form; empty if nothing is.
};

inline constexpr size_t largest_reply_text = size_t{16} << 20U;
/// Starts the two lines between which a prompt has its quoted data.
inline constexpr std::string_view data_mark = "=====DATA";

/// Finds the answers in what a model printed: JSON, with any prose or fence around it, or inside an agent
/// client's own JSON. What an echoed prompt quotes is passed over. Of two with one id, the later counts.
/// Fails if there is none.
Result<std::vector<Reply>> read_replies(std::string_view text);

}  // namespace carry::observe
