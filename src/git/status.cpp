#include "git/status.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"

namespace carry::git {
namespace {

// From "XY path", where X is about the index and Y about the working tree.
Dirty parse_status_entry(std::string_view entry) {
  const std::string_view code = entry.substr(0, 2);
  if (entry.ends_with('/')) entry.remove_suffix(1);  // a repository inside this one
  Dirty dirty{.path = std::string(entry.substr(3)),
              .staged = code[0] != ' ' && code[0] != '?',
              .untracked = code == "??"};
  if (is_one_of(code, "UU UD DU AA")) return dirty;  // a conflict leaves the file in place
  if (contains(code, "D")) {
    dirty.type = Change::Type::deleted;
  } else if (dirty.untracked || contains(code, "A")) {
    dirty.type = Change::Type::added;
  }
  return dirty;
}

std::vector<Dirty> parse_status(std::string_view output) {
  std::vector<Dirty> entries;
  for (const auto entry : split(output, '\0')) {
    if (entry.size() > 3) entries.push_back(parse_status_entry(entry));
  }
  std::ranges::sort(entries, {}, &Dirty::path);
  std::vector<Dirty> merged;
  for (Dirty& entry : entries) {
    if (!merged.empty() && merged.back().path == entry.path) {  // removed from the index, kept on disk
      merged.back() = {std::move(entry.path), Change::Type::modified, true, true};
    } else {
      merged.push_back(std::move(entry));
    }
  }
  return merged;
}

}  // namespace

os::Command Status::command_for(std::string_view path) const {
  std::vector<std::string> arguments = {"status", "--porcelain", "-z", "--no-renames",
                                        "--untracked-files=all"};
  if (!path.empty()) arguments.insert(arguments.end(), {"--", literal(std::string(path))});
  return reading_command(*location_, std::move(arguments), deadline_);
}

void Status::start() {
  if (started_ || is_loaded() || location_->root.empty()) return;
  started_ = os::Coprocess::start(command_for(""));
}

const std::vector<Dirty>& Status::query(std::string_view path) {
  return gaps_->remember(answers_, path, [&]() -> std::vector<Dirty> {
    if (location_->root.empty()) return {};
    // If it failed, it is run again to hear why.
    if (const auto output = started_ && path.empty() ? started_->finish() : std::nullopt)
      return parse_status(*output);
    const auto output = output_of(command_for(path));
    if (output) return parse_status(*output);
    gaps_->record("git status failed: " + output.error().message);
    return {};
  });
}

std::vector<Dirty> Status::within(std::string_view path) {
  // Asking about one path pays only in a large tree, and only a few times.
  constexpr size_t large_index = size_t{1} << 20U;
  constexpr size_t most_narrow_queries = 3;
  if (answers_.contains(path) || (!is_loaded() && !started_ && answers_.size() < most_narrow_queries &&
                                  os::inspect(location_->git_dir + "/index").size > large_index)) {
    return query(path);
  }
  const auto& everything = all();
  std::vector<Dirty> entries;
  for (auto entry = std::ranges::lower_bound(everything, path, {},
                                             [](const Dirty& dirty) { return std::string_view(dirty.path); });
       entry != everything.end() && entry->path.starts_with(path); ++entry) {
    if (is_within(entry->path, path)) entries.push_back(*entry);
  }
  return entries;
}

}  // namespace carry::git
