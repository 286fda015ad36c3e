#include <fmt/format.h>

#include <algorithm>

#include "carry/base/text.hpp"
#include "observe/forge/program.hpp"

namespace carry::observe {
namespace {

// An issue's `state` and a request's are of different types, so one needs another name.
constexpr std::string_view github_fields =
    "fragment F on IssueOrPullRequest{__typename ...on Issue{issueState:state} "
    "...on PullRequest{state isDraft reviewDecision latestOpinionatedReviews(first:50){nodes{state}} "
    "commits(last:1){nodes{commit{statusCheckRollup{state}}}}}}";

std::string github_query(ForgeBatch batch) {
  std::set<std::string> numbers;
  for (const ForgeSubject& subject : batch) numbers.insert(subject.number);
  std::string query = "query($o:String!,$r:String!){repository(owner:$o,name:$r){";
  for (const std::string& number : numbers)
    query += fmt::format("n{0}:issueOrPullRequest(number:{0}){{...F}} ", number);
  return fmt::format("{}}}}}\n{}", query, github_fields);
}

// There is a decision only where the branch requires reviews. Elsewhere the reviews themselves tell.
std::string review_decision(const Json& request) {
  std::string decision = text_field(request, "reviewDecision");
  if (!decision.empty()) return decision;
  for (const Json& review : nodes_of(field(request, "latestOpinionatedReviews"))) {
    if (decision != "CHANGES_REQUESTED") decision = text_field(review, "state");
  }
  return decision;
}

std::set<Mark> github_marks(const Json& node, const std::string& state) {
  std::set<Mark> marks;
  if (state == "OPEN") marks.insert(Mark::open);
  if (state == "MERGED") marks.insert(Mark::merged);
  if (field(node, "isDraft") == true) marks.insert(Mark::draft);
  const std::string decision = review_decision(node);
  if (decision == "APPROVED") marks.insert(Mark::approved);
  if (decision == "CHANGES_REQUESTED") marks.insert(Mark::changes_requested);
  for (const Json& last : nodes_of(field(node, "commits"))) {
    const std::string checks = text_field(field(field(last, "commit"), "statusCheckRollup"), "state");
    if (checks == "SUCCESS") marks.insert(Mark::checks_passing);
    if (is_one_of(checks, "FAILURE ERROR")) marks.insert(Mark::checks_failing);
    if (is_one_of(checks, "PENDING EXPECTED")) marks.insert(Mark::checks_running);
  }
  return marks;
}

// An error below `commits` leaves only the checks unknown, which is also how a request with none reads.
std::string error_beside_checks(const Json& reply, const std::string& alias) {
  for (const Json& error : field(reply, "errors")) {
    const Json alone = {{"errors", Json::array({error})}};
    std::string message = error_at(alone, alias);
    if (!message.empty() && error_at(alone, "commits").empty()) return message;
  }
  return {};
}

ForgeReply github_reply_about(const ForgeSubject& subject, const Json& repository, const Json& reply) {
  const std::string alias = "n" + subject.number;
  const Json& node = field(repository, alias);
  const std::string error = error_beside_checks(reply, alias);
  if (error.starts_with("Could not resolve"))
    return {.cause = fmt::format("{} has no number {}", subject.repository.path, subject.number),
            .is_absent = true};
  const bool is_issue = text_field(node, "__typename") == "Issue";
  const std::string state = text_field(node, is_issue ? "issueState" : "state");
  if (!error.empty() || !is_one_of(state, "OPEN CLOSED MERGED"))
    return {.cause = "the reply was partial" + (error.empty() ? "" : ": " + error)};
  if (is_issue != subject.is_issue)
    return {.cause = fmt::format("number {} of {} is {}", subject.number, subject.repository.path,
                                 is_issue ? "an issue" : "a pull request"),
            .is_absent = true};
  return {.marks = github_marks(node, state)};
}

}  // namespace

Result<> read_github_reply(const Json& reply, ForgeBatch batch, ForgeReplies& replies) {
  const Json& repository = field(field(reply, "data"), "repository");
  if (!repository.is_object()) {
    const std::string error = error_at(reply, "");
    return fail("{} is not there, or hidden from this login{}", batch.front().repository.path,
                error.empty() ? "" : ": " + error);
  }
  for (const ForgeSubject& subject : batch)
    replies[subject.key()] = github_reply_about(subject, repository, reply);
  return {};
}

Result<> ask_github(ForgeBatch batch, ForgeReplies& replies) {
  const auto& [host, path] = batch.front().repository;
  const auto parts = split(path, '/');
  if (parts.size() != 2) return fail("'{}' is not the name of a repository on GitHub", printable(path));
  return query_forge({"gh", "api", "graphql", "--hostname", host, "-f", fmt::format("o={}", parts[0]), "-f",
                      fmt::format("r={}", parts[1]), "-F", "query=@-"},
                     host, github_query(batch))
      .and_then([&](const Json& reply) { return read_github_reply(reply, batch, replies); });
}

}  // namespace carry::observe
