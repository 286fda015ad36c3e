#pragma once

#include <string>
#include <string_view>

#include "carry/base/result.hpp"

// Carry's lines in a shell script or a YAML file stand between two comments.
namespace carry::hook {

/// The lines, with those comments, put in before `offset`: the start of a line or the end of the text.
std::string with_block(std::string_view text, size_t offset, std::string_view lines, size_t indentation = 0);
/// Fails if a block has lost its closing comment.
Result<std::string> without_blocks(std::string_view text);
/// Whether the text calls carry for the event outside a comment, in a block or not.
bool calls_carry(std::string_view text, std::string_view event);

}  // namespace carry::hook
