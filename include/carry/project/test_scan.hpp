#pragma once

#include <string_view>

// Counts test declarations by how their lines start. It serves languages without a grammar, and suites that
// are too large to parse at every session start.
namespace carry::project {

/// The language's extensions, as "js jsx ts ...", if the file may declare tests; else empty.
std::string_view test_language(std::string_view path);

size_t scan_tests(std::string_view path, std::string_view source);

/// Whether a runner may report more tests than are declared: parameters, subtests, tests made in a loop.
bool multiplies_tests(std::string_view source);

}  // namespace carry::project
