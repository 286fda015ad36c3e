#pragma once

#include <span>

#include "carry/observe/forge.hpp"
#include "carry/observe/json.hpp"
#include "carry/os/process.hpp"

namespace carry::observe {

/// Subjects of one repository, few enough for one query.
using ForgeBatch = std::span<const ForgeSubject>;

/// Each adds what it learns to `replies`, and fails with the cause if some of the batch stays unanswered.
Result<> ask_github(ForgeBatch batch, ForgeReplies& replies);
Result<> ask_gitlab(ForgeBatch batch, ForgeReplies& replies);

/// The same for a reply that has been received. GitLab's gives the cursors of the lists that go on.
Result<> read_github_reply(const Json& reply, ForgeBatch batch, ForgeReplies& replies);
using Cursors = std::map<std::string, std::string>;
Result<Cursors> read_gitlab_reply(const Json& reply, ForgeBatch batch, ForgeReplies& replies);

/// Runs `gh` or `glab`, with no prompt, no colour, and no call to any host but the one asked for.
Result<os::Completed> run_forge_program(std::vector<std::string> arguments, std::string input = {});
/// The GraphQL reply that the program prints. Fails with the cause if it holds no data.
Result<Json> query_forge(std::vector<std::string> arguments, const std::string& host, std::string input = {});

/// The message of the reply's first error whose path has `part`, or for an empty `part` of any; else empty.
std::string error_at(const Json& reply, std::string_view part);
/// The `nodes` of a GraphQL connection; an empty list if it has none.
const Json& nodes_of(const Json& connection);

}  // namespace carry::observe
