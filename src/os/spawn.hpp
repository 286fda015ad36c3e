#pragma once

#include <sys/types.h>

#include <array>

#include "carry/os/descriptor.hpp"
#include "carry/os/process.hpp"

namespace carry::os {

struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

/// A socket, because writing to one that the child has closed can be told not to raise SIGPIPE.
Result<Channel> open_input();
Result<Channel> open_output();

/// One read. The descriptor is closed at its end or on an error.
std::string read_some(Descriptor& from);

/// Starts the command with these descriptors as its standard input, output and error.
Result<pid_t> spawn(const Command& command, const std::array<int, 3>& streams);

}  // namespace carry::os
