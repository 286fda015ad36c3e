#include "brief/selection.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::brief {
namespace {

constexpr std::string_view gap_line = "…\n";
constexpr size_t omissions_room = 340;
constexpr size_t omitted_runs_named = 5;

using Rank = Passage::Rank;

/// Which passages are shown.
class Selection {
 public:
  explicit Selection(const std::vector<Passage>& passages)
      : passages_(&passages), is_shown_(passages.size()) {}

  size_t size() const { return size_; }
  bool shows(size_t index) const { return is_shown_[index]; }

  /// Takes a rank's passages in their order. Lesser ones end with the first that does not fit, so that no
  /// patchwork arises. A heading comes only with something under it, unless it is flagged or all fit.
  void take(Rank rank, size_t room, bool with_headings = false) {
    for (size_t index = 0; index < is_shown_.size(); ++index) {
      const Passage& passage = (*passages_)[index];
      if (passage.rank != rank || (passage.is_heading && rank > Rank::suspect && !with_headings)) continue;
      const bool is_long = passage.text.size() > room / long_share;
      if (!take_one(index, room) && !(is_long && rank <= Rank::ahead)) return;
    }
  }

 private:
  /// A pressing passage above this part of the room does not hold up the shorter ones behind it.
  static constexpr size_t long_share = 8;

  // Each run of passages that are not shown takes a line.
  void set(size_t index, bool is_shown) {
    const auto is_hidden = [&](size_t other) { return other < is_shown_.size() && !is_shown_[other]; };
    const auto cost = [&] {
      if (is_hidden(index)) return gap_line.size();
      const size_t gaps =
          static_cast<size_t>(is_hidden(index - 1)) + static_cast<size_t>(is_hidden(index + 1));
      return (*passages_)[index].text.size() + gaps * gap_line.size();
    };
    size_ -= cost();
    is_shown_[index] = is_shown;
    size_ += cost();
  }

  bool take_one(size_t index, size_t room) {
    if (is_shown_[index]) return true;
    std::vector<size_t> taken = {index};
    set(index, true);
    for (size_t i = 0; i < taken.size(); ++i) {
      for (const size_t above : (*passages_)[taken[i]].context) {
        if (is_shown_[above]) continue;
        taken.push_back(above);
        set(above, true);
      }
    }
    if (size_ <= room) return true;
    for (const size_t each : taken) set(each, false);
    return false;
  }

  const std::vector<Passage>* passages_;
  std::vector<bool> is_shown_;
  size_t size_ = gap_line.size();
};

Selection select_passages(const std::vector<Passage>& passages, size_t room) {
  using enum Passage::Rank;
  // In the first round, flagged lines leave room for what lies ahead, and that leaves some for them.
  const size_t flagged_share = room / 2;
  const size_t ahead_share = room * 9 / 10;
  Selection selection(passages);
  selection.take(proven, flagged_share);
  selection.take(suspect, flagged_share);
  selection.take(ahead, ahead_share);
  for (const auto rank : {proven, suspect, ahead, other, settled}) selection.take(rank, room);
  return selection;
}

std::string omissions(const std::vector<Passage>& passages, const Selection& selection) {
  std::vector<std::pair<size_t, size_t>> cut;
  std::vector<std::pair<size_t, size_t>> history;
  size_t flagged = 0;
  size_t ahead = 0;
  const std::vector<std::pair<size_t, size_t>>* previous = nullptr;
  for (size_t index = 0; index < passages.size(); ++index) {
    const Passage& passage = passages[index];
    const bool is_shown = selection.shows(index);
    if (is_shown && !passage.is_cut) {
      previous = nullptr;
      continue;
    }
    auto& runs = passage.rank == Rank::history ? history : cut;
    if (previous != &runs) runs.emplace_back(passage.first_line, 0);
    runs.back().second = passage.last_line;
    previous = &runs;
    if (!is_shown && passage.rank <= Rank::suspect) ++flagged;
    if (!is_shown && passage.rank == Rank::ahead && !passage.is_heading) ++ahead;
  }
  std::string text;
  if (!cut.empty())
    text += fmt::format("Left out for room, so read them in the file: lines {}.",
                        line_runs(cut, omitted_runs_named));
  if (ahead > 0) text += fmt::format(" They hold {}.", counted(ahead, "more open item"));
  if (flagged > 0)
    text += fmt::format(" They hold {}, which `carry check` lists.", counted(flagged, "more flagged line"));
  if (!text.empty()) text += "\n";
  if (!history.empty())
    text += fmt::format("Left out as superseded and unchecked: lines {}.\n", line_runs(history, 2));
  return text;
}

}  // namespace

std::string line_runs(const std::vector<std::pair<size_t, size_t>>& runs, size_t most) {
  std::vector<std::string> named;
  for (const auto& [first, last] : runs) {
    if (named.size() == most)
      return fmt::format("{} and others up to {}", join(named, ", "), runs.back().second);
    named.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return join(named, ", ");
}

size_t room_for(const std::vector<Passage>& passages, Passage::Rank least) {
  using enum Passage::Rank;
  Selection selection(passages);
  for (const auto rank : {proven, suspect, ahead, other, settled}) {
    if (rank <= least) selection.take(rank, SIZE_MAX, least == settled);
  }
  return passages.empty() ? 0 : selection.size() + omissions(passages, selection).size();
}

std::string fitted_passages(const std::vector<Passage>& passages, size_t room) {
  using enum Passage::Rank;
  Selection selection(passages);
  if (room_for(passages, settled) <= room) {
    for (const auto rank : {proven, suspect, ahead, other, settled}) selection.take(rank, SIZE_MAX, true);
  } else {
    selection = select_passages(passages, room - std::min(room, omissions_room));
  }
  std::string text;
  for (size_t index = 0; index < passages.size(); ++index) {
    if (selection.shows(index)) {
      text += passages[index].text;
    } else if (index == 0 || selection.shows(index - 1)) {
      text += gap_line;
    }
  }
  return text + omissions(passages, selection);
}

}  // namespace carry::brief
