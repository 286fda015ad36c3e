#pragma once

#include <cstdint>
#include <string_view>

#include "carry/base/text.hpp"

namespace carry {

/// A meaning that several phrases share, such as "merged"_cue. The phrases are in src/text/cues/.
enum class Cue : uint64_t {};

constexpr Cue cue_named(std::string_view name) {
  return Cue{stable_hash(name)};
}

constexpr Cue operator""_cue(const char* name, size_t size) {
  return cue_named({name, size});
}

}  // namespace carry
