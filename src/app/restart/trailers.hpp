#pragma once

#include <string>
#include <string_view>

#include "carry/base/text.hpp"
#include "carry/git/private_note.hpp"

// The trailers by which a commit says that it is a `carry save`.
namespace carry::restart {

/// A path as one line of a commit's message.
inline std::string one_line(std::string_view path) {
  return std::string(trim(printable(path)));
}

inline std::string save_trailers(std::string_view path, bool is_checkpoint) {
  return fmt::format("Carry: {}\nCarry-Save: {}\n", one_line(path), is_checkpoint ? "checkpoint" : "restart");
}

inline bool is_save_of(const git::Commit& commit, std::string_view path) {
  return git::trailer(commit, "Carry") == one_line(path) && git::trailer(commit, "Carry-Save");
}

inline bool asks_for_restart(const git::Commit& commit, std::string_view path) {
  return is_save_of(commit, path) && git::trailer(commit, "Carry-Save") == "restart";
}

}  // namespace carry::restart
