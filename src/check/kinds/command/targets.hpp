#pragma once

#include <optional>

#include "carry/check/context.hpp"
#include "carry/read/command_line.hpp"

// Whether what a command needs is there.
namespace carry::check::command_kind {

struct CommandClaim : Claim {
  read::Invocation call;
};

std::optional<Finding> check_task(const CommandClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_script(const CommandClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_module(const CommandClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_crate(const CommandClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_subcommand(const CommandClaim& claim, const Then& then, Context& context);

/// Whether a target that never existed is a mistake, rather than a plan or something outside the repository.
bool must_exist(const CommandClaim& claim, const Context& context);

}  // namespace carry::check::command_kind
