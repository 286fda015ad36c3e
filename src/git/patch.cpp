#include "carry/git/patch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "carry/base/text.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

/// A set of lines by their hashes, without an allocation for each.
class LineHashes {
 public:
  explicit LineHashes(size_t most) : slots_(std::bit_ceil(2 * most + 1)) {}

  /// Whether the line is new to the set.
  bool insert(std::string_view line) {
    const size_t hash = std::hash<std::string_view>{}(line) | size_t{1} << (8 * sizeof(size_t) - 1);
    size_t at = hash & (slots_.size() - 1);
    while (slots_[at] != 0 && slots_[at] != hash) at = (at + 1) & (slots_.size() - 1);
    return std::exchange(slots_[at], hash) == 0;
  }

 private:
  std::vector<size_t> slots_;
};

std::vector<std::string_view> lines_only_in(const std::vector<std::string_view>& lines,
                                            const std::vector<std::string_view>& other) {
  LineHashes seen(lines.size() + other.size());
  for (const auto line : other) seen.insert(trim(line));
  std::vector<std::string_view> own;
  for (const auto line : lines) {
    if (const auto words = trim(line); !words.empty() && seen.insert(words)) own.push_back(words);
  }
  return own;
}

constexpr size_t compared_at_once = 64;

size_t shared_start(std::string_view left, std::string_view right) {
  const size_t most = std::min(left.size(), right.size());
  size_t size = 0;
  for (const size_t step : {compared_at_once, size_t{1}}) {
    while (size + step <= most && left.substr(size, step) == right.substr(size, step)) size += step;
  }
  return size;
}

size_t shared_end(std::string_view left, std::string_view right) {
  const size_t most = std::min(left.size(), right.size());
  const auto piece = [](std::string_view text, size_t from_end, size_t step) {
    return text.substr(text.size() - from_end - step, step);
  };
  size_t size = 0;
  for (const size_t step : {compared_at_once, size_t{1}}) {
    while (size + step <= most && piece(left, size, step) == piece(right, size, step)) size += step;
  }
  return size;
}

}  // namespace

void drop_shared_ends(std::string_view& before, std::string_view& after) {
  const size_t start = before.substr(0, shared_start(before, after)).rfind('\n') + 1;
  before.remove_prefix(start);
  after.remove_prefix(start);
  const size_t line_end = before.find('\n', before.size() - shared_end(before, after));
  const size_t same_end = line_end == std::string_view::npos ? 0 : before.size() - line_end;
  before.remove_suffix(same_end);
  after.remove_suffix(same_end);
}

ChangedLines changed_lines(std::string_view before, std::string_view after) {
  drop_shared_ends(before, after);
  const auto old_lines = split_lines(before);
  const auto new_lines = split_lines(after);
  return {lines_only_in(new_lines, old_lines), lines_only_in(old_lines, new_lines)};
}

struct PatchReader::State {
  explicit State(Repository::State& shared)
      : own_supplier(shared.supplier->independent_copy()),
        store(own_supplier ? *own_supplier : *shared.supplier, gaps, shared.location, shared.deadline) {}

  std::unique_ptr<Supplier> own_supplier;
  Gaps gaps;
  Store store;
};

PatchReader::PatchReader(Repository& repository) : state_(std::make_unique<State>(repository.state())) {}
PatchReader::~PatchReader() = default;

bool PatchReader::is_independent() const {
  return state_->own_supplier != nullptr;
}

std::vector<Change> PatchReader::changes(const Commit& commit) {
  const Commit* const parent =
      commit.parents.empty() ? nullptr : state_->store.commit(commit.parents.front());
  if (commit.is_boundary || (parent == nullptr && !commit.parents.empty())) return {};
  return compare_trees(state_->store, parent != nullptr ? parent->tree : Oid{}, commit.tree);
}

const std::string* PatchReader::blob(const Oid& id) {
  return state_->store.blob(id);
}

}  // namespace carry::git
