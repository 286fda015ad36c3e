#pragma once

#include <string>
#include <string_view>

#include "carry/base/result.hpp"

// For the program's own bookkeeping, which a crash may damage at no loss. Unlike `write_file`, these do not
// wait for the disk, and a reader may see half a write. They create the file, but not its folder.
namespace carry::os {

Result<> append_to_file(const std::string& path, std::string_view bytes);
Result<> overwrite_file(const std::string& path, std::string_view bytes);

}  // namespace carry::os
