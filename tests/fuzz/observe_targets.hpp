#pragma once

#include <string_view>

namespace carry::fuzz {

/// A model's reply, which is also tried as a message to the MCP server.
void feed_reply(std::string_view bytes);
/// What a test runner printed or reported, and a command line.
void feed_run(std::string_view bytes);

}  // namespace carry::fuzz
