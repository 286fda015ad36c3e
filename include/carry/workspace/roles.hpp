#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/workspace/config.hpp"

namespace carry::workspace {

inline constexpr std::string_view role_placeholder = "{role}";

/// What `{role}` stands for when the pattern matches the path; nothing if it does not, or has no `{role}`.
std::optional<std::string> role_in(std::string_view pattern, std::string_view path);

/// The role that owns a file, by the configuration or else by a folder such as `roles/NAME/`; empty for none.
std::string role_of(const Config& config, std::string_view path);

}  // namespace carry::workspace
