#include "read/trackers/tasks.hpp"

#include <algorithm>
#include <map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"

namespace carry::read {
namespace {

Span without_key_and_quotes(std::string_view text, Span line) {
  const auto value = line.of(text).substr(line.of(text).find(':') + 1);
  const size_t first = std::min(value.find_first_not_of(" '\">|-"), value.size());
  const size_t end = std::max(first, value.find_last_not_of(" '\"") + 1);
  const auto begin = static_cast<size_t>(value.data() - text.data());
  return {begin + first, begin + end};
}

// The line "title: ..." of the front matter, or the next if the title is folded; else the first heading.
RawBlock* title_block(std::string_view text, std::vector<RawBlock>& blocks) {
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].type == Block::Type::heading) return &blocks[i];
    Span& span = blocks[i].runs.front().span;
    if (!span.of(text).starts_with("title:")) continue;
    const Span value = without_key_and_quotes(text, span);
    if (value.size() == 0) return i + 1 < blocks.size() ? &blocks[i + 1] : nullptr;
    span = value;
    return &blocks[i];
  }
  return nullptr;
}

}  // namespace

Result<std::vector<RawBlock>> read_status_map(std::string_view yaml, std::string_view path,
                                              const Tracker& tracker) {
  const auto root = yaml::load(yaml);
  if (!root) return fail("{}:{}: {}", path, root.error().line, root.error().message);
  std::vector<RawBlock> blocks;
  if (!root->IsMap()) return blocks;
  const YAML::Node statuses = (*root)[std::string(tracker.status_map)];
  if (!statuses || !statuses.IsMap()) return blocks;
  for (const auto& entry : statuses) {
    const std::string& key = entry.first.Scalar();
    const size_t begin = yaml.find(key, static_cast<size_t>(std::max(entry.first.Mark().pos, 0)));
    const Box box = tracker.box_of(entry.second.Scalar());
    std::string id = tracker.id_in(key);
    if (begin == std::string_view::npos || box == Box::none || id.empty()) continue;
    blocks.push_back({.type = Block::Type::item,
                      .level = 1,
                      .box = box,
                      .runs = {{.span = {begin, begin + key.size()}}},
                      .task_id = std::move(id)});
  }
  // An alias has the position of what it stands for.
  std::ranges::stable_sort(blocks, {}, [](const RawBlock& block) { return block.runs.front().span.begin; });
  return blocks;
}

void make_title_a_task(std::string_view text, std::string_view path, const Tracker& tracker,
                       std::vector<RawBlock>& blocks) {
  const auto box = tracker.box_of_file(text);
  RawBlock* const title = box ? title_block(text, blocks) : nullptr;
  if (!box || title == nullptr) return;
  // A task's status outranks its boxes, which often stay open when it is closed.
  for (RawBlock& block : blocks) {
    if (*box != Box::open && block.box == Box::open) block.box = Box::none;
  }
  title->type = Block::Type::item;
  title->level = 1;
  title->box = *box;
  title->task_id = tracker.id_in(file_name(path));
}

std::vector<TrackedTask> find_tasks(const Note& note, const std::vector<RawBlock>& raw_blocks,
                                    const Tracker& tracker) {
  std::map<size_t, std::string> given_ids;  // by offset
  for (const RawBlock& raw : raw_blocks) {
    if (!raw.task_id.empty()) given_ids.emplace(raw.runs.front().span.begin, raw.task_id);
  }
  std::vector<TrackedTask> tasks;
  for (size_t index = 0; index < note.blocks.size(); ++index) {
    const Block& block = note.blocks[index];
    const Sentence* const sentence = note.first_sentence(index);
    const bool is_row = block.type == Block::Type::row;
    if (sentence == nullptr || (block.box == Box::none && !(is_row && sentence->stance.work != Work::none)))
      continue;
    std::string id;
    if (auto given = given_ids.upper_bound(sentence->span.begin); given != given_ids.begin()) {
      id = std::move((--given)->second);
      given_ids.erase(given);
    } else if (!tracker.has_file_per_task) {
      id = tracker.id_in(note.text_of({sentence->span.begin, block.span.end}));
    }
    if (!is_row || !id.empty())
      tasks.push_back(
          {index, std::move(id), is_row ? sentence->stance.work == Work::done : block.box == Box::ticked});
  }
  return tasks;
}

void keep_to_tasks(Note& note) {
  std::vector<bool> is_task(note.blocks.size());
  for (const TrackedTask& task : note.tasks) is_task[task.block] = true;
  for (Sentence& sentence : note.sentences) {
    if (is_task[sentence.block]) continue;
    sentence.stance.example = true;
    for (Token& token : sentence.tokens) token.stance.example = true;
  }
}

}  // namespace carry::read
