#pragma once

#include <vector>

#include "carry/read/qualifiers.hpp"
#include "check/kinds/count/measuring.hpp"
#include "check/kinds/count/subject.hpp"

namespace carry::check::count_kind {

using read::State;

/// So large a number is unlikely to be the size of both a part and its whole.
inline constexpr double least_distinctive_count = 30;
/// Where no word ties a count to its measure, a smaller one agrees with too much by chance.
inline constexpr double least_telling_count = 3;

/// The ways in which a figure's author may have counted its subject, the likeliest first.
struct Candidates {
  std::vector<Measure> all;   ///< For "17 rows", and the whole of "3 of 17".
  std::vector<Measure> some;  ///< For "3 failed rows", and the part of "3 of 17".
  bool is_certain = false;    ///< The first of them is what the words mean, whatever it gives.
};

Candidates candidates(const read::Figure& figure, const Subject& subject, git::Snapshot* before,
                      Context& context);

}  // namespace carry::check::count_kind
