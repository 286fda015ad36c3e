#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "carry/app/hook/client.hpp"
#include "carry/workspace/workspace.hpp"

// What `carry hook` does.
namespace carry::hook {

inline constexpr std::array<std::string_view, 4> client_events{"session-start", "post-tool", "pre-compact",
                                                               "stop"};
inline constexpr std::array<std::string_view, 3> git_events{"post-commit", "post-merge", "post-rewrite"};

/// Set by `init --check`: a hook that has done its job then says so, in the words of `probe_answer`.
inline constexpr std::string_view probe_variable = "CARRY_PROBE";
std::string probe_answer(std::string_view event);

struct Call {
  std::string event;
  std::string client = "plain";
  std::string argument;  ///< Git's first argument; for a client's event, the carry's path.
  workspace::Place place;
};

struct Reply {
  std::string out;
  std::string remark;  ///< One line for standard error: why the hook could not do its job.
};

/// Reads standard input as the event needs, and answers by the deadline whatever happens.
Reply respond(const Call& call);

}  // namespace carry::hook
