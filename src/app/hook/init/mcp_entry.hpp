#pragma once

#include "app/hook/init/editor.hpp"
#include "carry/app/hook/client.hpp"

namespace carry::hook {

/// The entry for `carry mcp` in the client's `mcp_settings`. It approves no tool.
Splice mcp_splice(const Client& client);

}  // namespace carry::hook
