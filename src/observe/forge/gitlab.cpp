#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "observe/forge/program.hpp"

namespace carry::observe {
namespace {

struct GitlabList {
  std::string_view name;
  bool has_issues = false;
  std::string_view fields;
};

constexpr std::array<GitlabList, 2> gitlab_lists = {{
    {"mergeRequests", false,
     "iid state draft approved approvedBy{nodes{id}} detailedMergeStatus headPipeline{status}"},
    {"issues", true, "iid state"},
}};

std::string as_graphql(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// With no cursors, the first page of each list; else the next page of those that go on.
std::string gitlab_query(ForgeBatch batch, const Cursors& cursors) {
  std::string lists;
  for (const GitlabList& list : gitlab_lists) {
    Json numbers = Json::array();
    for (const ForgeSubject& subject : batch) {
      if (subject.is_issue == list.has_issues) numbers.push_back(subject.number);
    }
    const auto cursor = cursors.find(std::string(list.name));
    if (numbers.empty() || (!cursors.empty() && cursor == cursors.end())) continue;
    lists += fmt::format("{}(iids:{}{}){{nodes{{{}}} pageInfo{{hasNextPage endCursor}}}} ", list.name,
                         as_graphql(numbers),
                         cursor != cursors.end() ? ",after:" + as_graphql(cursor->second) : "", list.fields);
  }
  return fmt::format("{{project(fullPath:{}){{{}}}}}", as_graphql(batch.front().repository.path), lists);
}

std::set<Mark> gitlab_marks(const Json& node) {
  std::set<Mark> marks;
  // A request is locked only while it is being merged.
  if (is_one_of(text_field(node, "state"), "opened locked")) marks.insert(Mark::open);
  if (text_field(node, "state") == "merged") marks.insert(Mark::merged);
  if (field(node, "draft") == true) marks.insert(Mark::draft);
  // `approved` is also true where no approval is required and none was given.
  const Json& approvers = field(node, "approvedBy");
  if (text_field(node, "detailedMergeStatus") == "REQUESTED_CHANGES") {
    marks.insert(Mark::changes_requested);
  } else if (field(node, "approved") == true && (approvers.is_null() || !nodes_of(approvers).empty())) {
    marks.insert(Mark::approved);
  }
  const std::string pipeline = text_field(field(node, "headPipeline"), "status");
  if (pipeline == "SUCCESS") marks.insert(Mark::checks_passing);
  if (pipeline == "FAILED") marks.insert(Mark::checks_failing);
  if (is_one_of(pipeline, "CREATED WAITING_FOR_RESOURCE PREPARING PENDING RUNNING SCHEDULED"))
    marks.insert(Mark::checks_running);
  return marks;
}

// Whether an error lies within one node, whose path is project, list, "nodes", index, field.
bool has_error_in_node(const Json& reply, const GitlabList& list, size_t index) {
  const Json& errors = field(reply, "errors");
  return std::any_of(errors.begin(), errors.end(), [&](const Json& error) {
    const Json& path = field(error, "path");
    return path.is_array() && path.size() > 3 && path[1] == list.name && path[3] == index;
  });
}

}  // namespace

Result<Cursors> read_gitlab_reply(const Json& reply, ForgeBatch batch, ForgeReplies& replies) {
  const Json& project = field(field(reply, "data"), "project");
  const Address& repository = batch.front().repository;
  if (!project.is_object()) return fail("{} is not there, or hidden from this login", repository.path);
  Cursors cursors;
  for (const GitlabList& list : gitlab_lists) {
    const Json& connection = field(project, list.name);
    const Json& nodes = nodes_of(connection);
    for (size_t i = 0; i < nodes.size(); ++i) {
      const std::string key = ForgeSubject{repository, list.has_issues, text_field(nodes[i], "iid")}.key();
      const bool is_whole = is_one_of(text_field(nodes[i], "state"), "opened locked closed merged") &&
                            !has_error_in_node(reply, list, i);
      if (is_whole && std::ranges::find(batch, key, &ForgeSubject::key) != batch.end())
        replies[key] = {.marks = gitlab_marks(nodes[i])};
    }
    const Json& page = field(connection, "pageInfo");
    if (field(page, "hasNextPage") == true) cursors.emplace(list.name, text_field(page, "endCursor"));
  }
  return cursors;
}

Result<> ask_gitlab(ForgeBatch batch, ForgeReplies& replies) {
  const std::string& host = batch.front().repository.host;
  Cursors cursors;
  std::string error;
  // A page holds at least one subject, which bounds a server that never stops.
  for (size_t page = 0; page < batch.size() && (page == 0 || !cursors.empty()); ++page) {
    const auto reply = query_forge(
        {"glab", "api", "graphql", "--hostname", host, "-f", "query=" + gitlab_query(batch, cursors)}, host);
    if (!reply) return fail(reply.error());
    auto next = read_gitlab_reply(*reply, batch, replies);
    if (!next) return fail(next.error());
    cursors = std::move(*next);
    if (error.empty()) error = error_at(*reply, "");
  }
  // A number that does not exist is left out with no error.
  const bool is_whole = error.empty() && cursors.empty();
  for (const ForgeSubject& subject : batch) {
    const std::string cause =
        is_whole ? fmt::format("{} has no number {}", subject.repository.path, subject.number)
                 : "the reply was partial" + (error.empty() ? "" : ": " + error);
    replies.try_emplace(subject.key(), ForgeReply{.cause = cause, .is_absent = is_whole});
  }
  return {};
}

}  // namespace carry::observe
