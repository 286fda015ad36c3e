#pragma once

#include <array>
#include <string_view>

// What a file's name says about its use.
namespace carry::upkeep {

/// What the clients load from each folder between the root and the session's.
inline constexpr std::array<std::string_view, 10> instruction_files = {
    "CLAUDE.md",       ".claude/CLAUDE.md",
    "CLAUDE.local.md", "AGENTS.override.md",
    "AGENTS.md",       "GEMINI.md",
    ".cursorrules",    ".clinerules",
    ".windsurfrules",  ".github/copilot-instructions.md"};

/// JSON or YAML, which removing lines would break.
bool is_data_file(std::string_view path);
/// In a folder of archives, templates, test data or other people's code.
bool is_set_aside(std::string_view path);
/// A changelog, journal or history.
bool is_named_as_log(std::string_view path);
/// Instructions, rules, conventions or lessons.
bool is_named_as_curated(std::string_view path);
/// Curated, or in a folder where agents keep memories.
bool is_named_as_memory(std::string_view path);

}  // namespace carry::upkeep
