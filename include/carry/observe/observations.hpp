#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "carry/observe/json.hpp"
#include "carry/observe/record.hpp"

namespace carry::observe {

/// Something that was seen outside git.
struct Observation {
  std::string key;   ///< What was looked at. A later observation with the same key replaces this one.
  int64_t time = 0;  ///< Seconds since the epoch.
  Json value;
};

/// One sort of observation, kept in one file of the record's local part.
struct Topic {
  std::string_view name;
  size_t most_kept = 0;  ///< The oldest are dropped, so that reading does not slow down.
};

/// One for each key, newest first.
std::vector<Observation> read_observations(Record& record, const Topic& topic);
Result<> store_observations(Record& record, const Topic& topic, const std::vector<Observation>& fresh);

}  // namespace carry::observe
