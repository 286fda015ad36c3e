#pragma once

#include <tree_sitter/api.h>

#include <string_view>

#include "project/code/language.hpp"

namespace carry::project {

/// Collects a parsed file's definitions and tests in one pass, without recursion.
Outline walk(const TSTree* tree, std::string_view source, const Language& language, bool in_test_file);

}  // namespace carry::project
