#include <doctest/doctest.h>

#include <algorithm>

#include "carry/read/note.hpp"

namespace carry::read {
namespace {

TEST_CASE("a subtask is numbered within its parent, in any order of the keys") {
  const std::string subtasks = R"("subtasks": [{"id": 1, "title": "Write the header", "status": "pending"}])";
  const std::string own = R"("id": 3, "title": "Export the ledger", "status": "pending")";
  for (const std::string& task : {own + ", " + subtasks, subtasks + ", " + own}) {
    const Note note = parse(R"({"tasks": [{)" + task + "}]}", ".taskmaster/tasks/tasks.json").value();
    REQUIRE(note.tasks.size() == 2);
    const auto ids = std::minmax(note.tasks[0].id, note.tasks[1].id);
    CHECK(ids.first == "3");
    CHECK(ids.second == "3.1");
  }
}

}  // namespace
}  // namespace carry::read
