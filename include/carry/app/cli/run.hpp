#pragma once

namespace carry::cli {

/// The whole program. Returns its exit status.
int run(int argc, const char* const* argv);

}  // namespace carry::cli
