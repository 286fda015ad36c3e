#pragma once

#include <optional>

#include "carry/check/context.hpp"

// Whether what a command needs is there. A claim's operands are the members of Invocation.
namespace carry::check::command_kind {

std::optional<Finding> check_task(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_script(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_module(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_crate(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_subcommand(const Claim& claim, const Then& then, Context& context);

/// Whether a target that never existed is a mistake, rather than a plan or something outside the repository.
bool must_exist(const Claim& claim, const Context& context);

}  // namespace carry::check::command_kind
