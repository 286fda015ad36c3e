#pragma once

#include <string_view>

#include "carry/os/terminal.hpp"
#include "carry/report/style.hpp"

namespace carry::cli {

/// Writes to standard output at once. If that fails, `run` ends with an error when the command returns.
void print(std::string_view text);
void print_line(std::string_view line);
/// Writes to standard error as it is, for progress and excerpts.
void print_aside(std::string_view text);
/// Writes "carry: MESSAGE" to standard error as one line, without control codes.
void print_error(std::string_view message);
/// The errno of the first write to standard output that failed; 0 if none has.
int output_failure();

/// The colour, width and time for a stream. `folder` is Workspace::folder.
report::Style style_for(std::string_view folder = {}, os::Stream stream = os::Stream::output);

}  // namespace carry::cli
