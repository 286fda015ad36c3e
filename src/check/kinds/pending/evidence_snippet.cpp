// Evidence in the code that an item quotes: what it asks for has come, or what it faults has gone.
#include <algorithm>
#include <unordered_map>

#include "carry/base/text.hpp"
#include "check/kinds/pending/evidence.hpp"

namespace carry::check::pending_kind {
namespace {

/// Where each line of code has come or gone. A line that only moved has done neither.
struct ChangedLines {
  struct Fate {
    const FileGrowth* before = nullptr;
    const FileGrowth* after = nullptr;
  };

  explicit ChangedLines(const Growth& growth) {
    for (const FileGrowth* file : growth.files) {
      if (file->after == nullptr || is_document(file->path)) continue;
      for (const auto line : split_lines(*file->after)) fates[trim(line)].after = file;
      if (file->before == nullptr) continue;
      for (const auto line : split_lines(*file->before)) fates[trim(line)].before = file;
    }
  }

  std::unordered_map<std::string_view, Fate> fates;
};

}  // namespace

void weigh_snippet(Inquiry& inquiry) {
  const auto& lines = inquiry.item.snippet;
  if (lines.empty()) return;
  auto& known = inquiry.context.note_memo.get<std::map<const Growth*, ChangedLines>>();
  const auto& fates = known.try_emplace(&inquiry.growth, inquiry.growth).first->second.fates;
  for (const bool has_come : {true, false}) {
    size_t count = 0;
    for (const std::string_view line : lines) {
      const auto found = fates.find(line);
      if (found == fates.end() || (has_come ? found->second.before : found->second.after) != nullptr)
        continue;
      const std::string& path = (has_come ? found->second.after : found->second.before)->path;
      const double share = static_cast<double>(++count) / static_cast<double>(lines.size());
      inquiry.signals.raise(Signal::snippet_changed, std::min(1.0, 2.5 * share));
      inquiry.signals.offer(
          {fmt::format("the code that it quotes is {} {}", has_come ? "new in" : "gone from", path), nullptr,
           path, std::string(line)},
          std::min(3.0, 8 * share));
    }
  }
}

}  // namespace carry::check::pending_kind
