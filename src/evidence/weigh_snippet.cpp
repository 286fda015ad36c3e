// Evidence in the code that an item quotes: what it asks for has come, or what it faults has gone.
#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/evidence/inquiry.hpp"

namespace carry::evidence {

void weigh_snippet(Inquiry& inquiry) {
  constexpr double telling_share = 0.4;
  const auto& lines = inquiry.task.snippet;
  if (lines.empty()) return;
  const auto& fates = inquiry.tree.line_fates();
  for (const bool has_come : {true, false}) {
    size_t count = 0;
    for (const std::string_view line : lines) {
      const auto found = fates.find(line);
      if (found == fates.end() || (has_come ? found->second.before : found->second.after) != nullptr)
        continue;
      const std::string& path = (has_come ? found->second.after : found->second.before)->path;
      const double share = static_cast<double>(++count) / static_cast<double>(lines.size());
      inquiry.clues.raise(
          Feature::snippet_changed, ramp(share, 0, telling_share),
          {fmt::format("the code that it quotes is {} {}", has_come ? "new in" : "gone from", path), nullptr,
           path, std::string(line)});
    }
  }
}

}  // namespace carry::evidence
