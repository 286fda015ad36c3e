#include "carry/project/word_filter.hpp"

#include <array>
#include <bit>

#include "carry/base/text.hpp"

namespace carry::project {
namespace {

/// All ones for an identifier character, so that the pass over a file has no branch.
constexpr std::array<uint64_t, 256> identifier_masks = [] {
  std::array<uint64_t, 256> masks{};
  for (size_t byte = 0; byte < masks.size(); ++byte) {
    masks[byte] = is_identifier_char(static_cast<char>(byte)) ? ~uint64_t{0} : 0;
  }
  return masks;
}();

constexpr uint64_t extended(uint64_t hash, char c) {
  const auto byte = static_cast<unsigned char>(c);
  return (hash * 33 + byte) & identifier_masks[byte];
}

constexpr uint64_t mixed(uint64_t hash) {
  return hash * 0x9E3779B97F4A7C15U;
}

constexpr uint64_t bit_of(uint64_t mix) {
  return uint64_t{1} << (mix >> 58U);
}

}  // namespace

void WordFilter::fill() const {
  slots_.resize(std::bit_ceil(text_.size() / 32 + 1));
  const uint64_t slot_mask = slots_.size() - 1;
  uint64_t* const slots = slots_.data();
  uint64_t hash = 0;
  const auto step = [&](char c) {
    const uint64_t mix = mixed(hash);
    slots[(mix >> 32U) & slot_mask] |= bit_of(mix) & ~identifier_masks[static_cast<unsigned char>(c)];
    hash = extended(hash, c);
  };
  for (const char c : text_) step(c);
  step(' ');
}

WordFilter::Key WordFilter::key_of(std::string_view word) {
  uint64_t best = 0;
  uint64_t hash = 0;
  size_t best_length = 0;
  size_t length = 0;
  for (const char c : word) {
    hash = extended(hash, c);
    length = is_identifier_char(c) ? length + 1 : 0;
    if (length > best_length) {
      best = hash;
      best_length = length;
    }
  }
  return Key{mixed(best)};
}

bool WordFilter::may_hold(Key key) const {
  constexpr size_t plain_searches = 8;
  if (++questions_ <= plain_searches) return true;
  if (slots_.empty()) fill();
  const auto mix = static_cast<uint64_t>(key);
  return (slots_[(mix >> 32U) & (slots_.size() - 1)] & bit_of(mix)) != 0;
}

}  // namespace carry::project
