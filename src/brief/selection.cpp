#include "brief/selection.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::brief {
namespace {

constexpr std::string_view gap_line = "…\n";
constexpr size_t omissions_room = 340;
constexpr size_t omitted_runs_named = 5;

using Rank = Passage::Rank;

/// Which passages are shown, and how.
class Selection {
 public:
  enum class Form { none, abridged, whole };

  explicit Selection(const std::vector<Passage>& passages)
      : passages_(&passages), forms_(passages.size(), Form::none) {}

  size_t size() const { return size_; }
  Form form(size_t index) const { return forms_[index]; }

  /// Takes a rank's passages in their order until one does not fit, so that no patchwork arises. A heading
  /// comes only with something under it, unless it is flagged or `with_headings` is set.
  void take(Rank rank, Form form, size_t room, bool with_headings = false) {
    for (size_t index = 0; index < forms_.size(); ++index) {
      const Passage& passage = (*passages_)[index];
      if (passage.rank != rank || (passage.is_heading && rank > Rank::suspect && !with_headings)) continue;
      if (!take_one(index, form, room)) return;
    }
  }

 private:
  size_t cost(size_t index, Form form) const {
    if (form == Form::none) return 0;
    const Passage& passage = (*passages_)[index];
    return (form == Form::whole ? passage.text : passage.abridged).size();
  }

  // Each run of passages that are not shown takes a line.
  void set(size_t index, Form form) {
    const auto is_hidden = [&](size_t other) { return other < forms_.size() && forms_[other] == Form::none; };
    const auto gaps = [&] {
      if (is_hidden(index)) return size_t{1};
      return static_cast<size_t>(is_hidden(index - 1)) + static_cast<size_t>(is_hidden(index + 1));
    };
    size_ -= cost(index, forms_[index]) + gaps() * gap_line.size();
    forms_[index] = form;
    size_ += cost(index, form) + gaps() * gap_line.size();
  }

  bool take_one(size_t index, Form form, size_t room) {
    if (forms_[index] >= form) return true;
    std::vector<std::pair<size_t, Form>> earlier{{index, forms_[index]}};
    set(index, form);
    for (size_t i = 0; i < earlier.size(); ++i) {
      for (const size_t above : (*passages_)[earlier[i].first].context) {
        if (forms_[above] != Form::none) continue;
        earlier.emplace_back(above, Form::none);
        set(above, Form::abridged);
      }
    }
    if (size_ <= room) return true;
    for (const auto& [changed, former] : earlier) set(changed, former);
    return false;
  }

  const std::vector<Passage>* passages_;
  std::vector<Form> forms_;
  size_t size_ = gap_line.size();
};

using Form = Selection::Form;

Selection select_passages(const std::vector<Passage>& passages, size_t room) {
  using enum Passage::Rank;
  Selection selection(passages);
  for (const size_t share : {room * 3 / 5, room}) {
    selection.take(proven, Form::abridged, share);
    selection.take(suspect, Form::abridged, share);
    selection.take(ahead, Form::abridged, std::max(share, room * 9 / 10));
  }
  for (const auto rank : {proven, suspect, ahead})
    selection.take(rank, Form::whole, std::min(room, selection.size() + room / 8));
  for (const auto rank : {other, settled}) selection.take(rank, Form::abridged, room);
  for (const auto rank : {proven, suspect, ahead, other, settled}) selection.take(rank, Form::whole, room);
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
    const Form form = selection.form(index);
    if (form == Form::whole || (form == Form::abridged && passage.abridged == passage.text)) {
      previous = nullptr;
      continue;
    }
    auto& runs = passage.rank == Rank::history ? history : cut;
    if (previous != &runs) runs.emplace_back(passage.first_line, 0);
    runs.back().second = passage.last_line;
    previous = &runs;
    if (form == Form::none && passage.rank <= Rank::suspect) ++flagged;
    if (form == Form::none && passage.rank == Rank::ahead && !passage.is_heading) ++ahead;
  }
  std::string text;
  if (!cut.empty())
    text +=
        fmt::format("Left out for room, wholly or in part: lines {}.", line_runs(cut, omitted_runs_named));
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
    if (rank <= least)
      selection.take(rank, least == settled ? Form::whole : Form::abridged, SIZE_MAX, least == settled);
  }
  return passages.empty() ? 0 : selection.size() + omissions(passages, selection).size();
}

std::string fitted_passages(const std::vector<Passage>& passages, size_t room) {
  using enum Passage::Rank;
  Selection selection(passages);
  if (room_for(passages, settled) <= room) {
    for (const auto rank : {proven, suspect, ahead, other, settled})
      selection.take(rank, Form::whole, SIZE_MAX, true);
  } else {
    selection = select_passages(passages, room - std::min(room, omissions_room));
  }
  std::string text;
  for (size_t index = 0; index < passages.size(); ++index) {
    const Form form = selection.form(index);
    if (form != Form::none) text += form == Form::whole ? passages[index].text : passages[index].abridged;
    if (form == Form::none && (index == 0 || selection.form(index - 1) != Form::none)) text += gap_line;
  }
  return text + omissions(passages, selection);
}

}  // namespace carry::brief
