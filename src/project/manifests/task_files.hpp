#pragma once

#include <string_view>

#include "carry/project/manifest.hpp"

namespace carry::project {

void read_makefile(std::string_view text, Manifest& manifest);
void read_justfile(std::string_view text, Manifest& manifest);

}  // namespace carry::project
