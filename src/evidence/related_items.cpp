#include "carry/evidence/related_items.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace carry::evidence {
namespace {

constexpr size_t most_items_per_term = 12;
constexpr double clearly_closer = 0.1;
constexpr double mere_trace = 0.3;  // of a task's own evidence
constexpr double worth_of_borrowed_lead = 0.7;
// The share of a note's other tasks that look done, and their number.
constexpr double hardly_done = 0.25;
constexpr double mostly_done = 0.67;
constexpr double short_list = 6;
constexpr double long_list = 14;
// The likeness of two tasks' heads.
constexpr double unlike = 0.3;
constexpr double alike = 0.7;

// A commit that matches two items belongs to the closer one, if that explains all the shared words.
void weigh_rivals(std::vector<Inquiry>& items) {
  std::map<const git::Commit*, const CommitMatch*> closest;
  for (const Inquiry& each : items) {
    const CommitMatch*& best = closest[each.match.commit];
    if (best == nullptr || each.match.closeness > best->closeness) best = &each.match;
  }
  for (Inquiry& each : items) {
    const CommitMatch& best = *closest[each.match.commit];
    if (each.match.commit == nullptr || each.match.shared_set.empty() ||
        !std::ranges::includes(best.shared_set, each.match.shared_set))
      continue;
    if (best.closeness > each.match.closeness + clearly_closer && best.shared_set != each.match.shared_set)
      each.clues.withdraw(Feature::subject_restates_item);
  }
}

class RelatedItems {
 public:
  RelatedItems(std::vector<Inquiry>& items, const read::Note& note, CommitIndex& commits)
      : items_(items), note_(note), commits_(commits) {
    for (size_t i = 0; i < items.size(); ++i) {
      own_.push_back(items[i].clues);
      sure_.push_back(items[i].task.is_hinted ? 0 : items[i].clues.sureness());
      hint_.push_back(std::clamp(items[i].clues.own_evidence() - mere_trace, 0.0, 1.0));
      heads_.push_back(sorted_set(items[i].task.head));
      item_at_.try_emplace(items[i].task.block, i);
      const read::Block& block = note.blocks[items[i].task.block];
      if (const auto above = block.parent ? block.parent : block.heading;
          above || block.type != read::Block::Type::heading)
        under_[above].push_back(i);
      for (const Term term : heads_.back()) {
        if (auto& listed = sure_by_term_[term]; sure_.back() > 0 && listed.size() < most_items_per_term)
          listed.push_back(i);
      }
    }
  }

  void weigh() {
    for (const auto& [above, group] : under_) weigh_group(above, group);
    for (size_t i = 0; i < items_.size(); ++i) weigh_repeats(i);
    // Notes tend to go stale as a whole.
    std::vector<double> sure;
    for (const Inquiry& each : items_) sure.push_back(each.task.is_hinted ? 0 : each.clues.sureness());
    const double sum = std::accumulate(sure.begin(), sure.end(), 0.0);
    const auto count = static_cast<double>(
        std::ranges::count(items_, false, [](const Inquiry& each) { return each.task.is_understated; }));
    for (size_t i = 0; i < items_.size(); ++i) {
      const double share = (sum - sure[i]) / (count + 2);
      if (items_[i].task.is_hinted) continue;
      items_[i].clues.raise(Feature::note_done, ramp(share, 0, mostly_done));
      items_[i].clues.raise(Feature::note_stands,
                            (1 - ramp(share, 0, hardly_done)) * ramp(count, short_list, long_list));
    }
  }

 private:
  void borrow(size_t to, size_t from, Feature feature, double strength, std::string_view relation) {
    items_[to].clues.raise(feature, strength);
    const auto& lead = own_[from].lead();
    if (!lead || strength <= 0) return;
    const size_t line = note_.lines.line_of(items_[from].span.begin);
    items_[to].clues.offer(
        {fmt::format("{} (line {}) looks done", relation, line), lead->commit, lead->path, lead->word},
        worth_of_borrowed_lead * strength);
  }

  void weigh_group(std::optional<size_t> above, const std::vector<size_t>& group) {
    double sum = 0;
    for (const size_t i : group) sum += sure_[i];
    const auto size = std::max(1.0, static_cast<double>(std::ranges::count(group, false, [&](size_t i) {
                                 return items_[i].task.is_understated;
                               })));
    const auto parent = above ? item_at_.find(*above) : item_at_.end();
    if (parent != item_at_.end()) {
      const size_t surest = *std::ranges::max_element(group, {}, [&](size_t i) { return sure_[i]; });
      borrow(parent->second, surest, Feature::children_done, sum / size, "what is listed under it");
    }
    double later = 0;
    for (auto i = group.rbegin(); i != group.rend(); ++i) {
      if (parent != item_at_.end())
        borrow(*i, parent->second, Feature::parent_done, sure_[parent->second], "what it is part of");
      items_[*i].clues.raise(Feature::siblings_done, hint_[*i] * (sum - sure_[*i]) / (size + 1));
      if (items_[*i].task.is_numbered) items_[*i].clues.raise(Feature::later_step_done, hint_[*i] * later);
      later = std::max(later, sure_[*i]);
    }
  }

  void weigh_repeats(size_t i) {
    const Task& task = items_[i].task;
    for (const Term term : heads_[i]) {
      for (const size_t other : sure_by_term_[term]) {
        const Task& repeat = items_[other].task;
        const bool ids_differ = task.id && repeat.id && compare_ids(*task.id, *repeat.id) != IdMatch::same;
        const read::Block& block = note_.blocks[task.block];
        const read::Block& other_block = note_.blocks[repeat.block];
        // Neighbours in one list are different items, however alike their words.
        const bool are_neighbours = block.heading == other_block.heading &&
                                    block.parent == other_block.parent &&
                                    block.type != read::Block::Type::paragraph;
        if (other == i || ids_differ || are_neighbours) continue;
        const Overlap mine = overlap(heads_[i], {&heads_[other]}, commits_);
        const double likeness = (mine.share() + overlap(heads_[other], {&heads_[i]}, commits_).share()) / 2;
        if (mine.count >= 2)
          borrow(i, other, Feature::repeat_done, sure_[other] * ramp(likeness, unlike, alike),
                 "the same work");
      }
    }
  }

  std::vector<Inquiry>& items_;
  const read::Note& note_;
  CommitIndex& commits_;
  std::vector<Clues> own_;
  std::vector<double> sure_;
  std::vector<double> hint_;  // neighbours strengthen an item's own evidence, but are none by themselves
  std::vector<Terms> heads_;
  std::map<size_t, size_t> item_at_;  // by block
  std::map<std::optional<size_t>, std::vector<size_t>> under_;
  std::unordered_map<Term, std::vector<size_t>> sure_by_term_;
};

}  // namespace

void weigh_related_items(std::vector<Inquiry>& items, const read::Note& note, CommitIndex& commits) {
  weigh_rivals(items);
  RelatedItems(items, note, commits).weigh();
}

}  // namespace carry::evidence
