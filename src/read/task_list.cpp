#include <algorithm>

#include "carry/base/text.hpp"
#include "read/markdown.hpp"

// JSON parsers give no positions, and only strings and their keys matter here, so this scans for them.
namespace carry::read {
namespace {

struct TaskObject {
  std::vector<Run> words;
  std::optional<Box> box;
  std::string id;
  std::string_view key;          // the key whose value comes next
  std::string_view list;         // the key under which this object lies
  std::vector<size_t> subtasks;  // their blocks
};

Box box_of_list(std::string_view key) {
  if (is_one_of(key, "remaining_tasks next_action next_steps blockers todo pending")) return Box::open;
  return is_one_of(key, "completed_tasks completed done") ? Box::ticked : Box::none;
}

void read_task_value(TaskObject& object, std::string_view value, Span span, const Tracker* tracker,
                     std::vector<RawBlock>& blocks) {
  if (tracker != nullptr && object.key == "id") {
    object.id = value;
  } else if (tracker != nullptr && object.key == "status") {
    object.box = tracker->box_of(value);
  } else if (is_one_of(object.key, "passes done completed") && is_one_of(value, "true false")) {
    object.box = value == "true" ? Box::ticked : Box::open;
  } else if (is_one_of(object.key, "status state")) {
    const std::string status = ascii_lower(value);
    if (is_one_of(status, "done closed complete completed passed passing")) object.box = Box::ticked;
    if (is_one_of(status, "open todo pending in_progress in-progress not_started blocked failing"))
      object.box = Box::open;
  } else if (is_one_of(object.key, "id title name") ||
             (object.key == "description" && object.words.size() < 2)) {
    if (span.size() > 0) object.words.push_back({.span = span});
  } else if (box_of_list(object.key) != Box::none && span.size() > 0) {
    blocks.push_back(
        {.type = Block::Type::item, .level = 1, .box = box_of_list(object.key), .runs = {{.span = span}}});
  }
}

// A subtask is numbered within its parent, and is known to commits as "3.2". The parent's id may come last.
void number_subtasks(const TaskObject& parent, std::vector<RawBlock>& blocks) {
  for (const size_t subtask : parent.subtasks) {
    std::string& id = blocks[subtask].task_id;
    if (!parent.id.empty() && !id.empty() && !contains(id, ".")) id.insert(0, parent.id + ".");
  }
}

size_t string_end(std::string_view json, size_t begin) {
  while (begin < json.size() && json[begin] != '"') begin += json[begin] == '\\' ? 2U : 1U;
  return std::min(begin, json.size());
}

}  // namespace

std::vector<RawBlock> read_task_list(std::string_view json, const Tracker* tracker) {
  std::vector<RawBlock> blocks;
  std::vector<TaskObject> open(1);
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '{') {
      open.push_back({.list = open.back().key});
    } else if (json[i] == '}' && open.size() > 1) {
      const Box box = open.back().box.value_or(box_of_list(open.back().list));
      number_subtasks(open.back(), blocks);
      if (box != Box::none && !open.back().words.empty()) {
        open[open.size() - 2].subtasks.push_back(blocks.size());
        blocks.push_back({.type = Block::Type::item,
                          .level = 1,
                          .box = box,
                          .runs = std::move(open.back().words),
                          .task_id = open.back().id});
      }
      open.pop_back();
    } else if (json[i] == '"') {
      const Span span{i + 1, string_end(json, i + 1)};
      i = span.end;
      const size_t next = json.find_first_not_of(" \t\r\n", i + 1);
      if (next != std::string_view::npos && json[next] == ':') {
        open.back().key = span.of(json);
      } else {
        read_task_value(open.back(), span.of(json), span, tracker, blocks);
      }
    } else if (json.substr(i).starts_with("true") || json.substr(i).starts_with("false")) {
      read_task_value(open.back(), json[i] == 't' ? "true" : "false", {}, tracker, blocks);
    } else if (is_digit(json[i]) && open.back().key == "id") {
      open.back().id += json[i];
    }
  }
  std::ranges::stable_sort(blocks, {}, [](const RawBlock& block) { return block.runs.front().span.begin; });
  return blocks;
}

}  // namespace carry::read
