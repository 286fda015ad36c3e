#pragma once

#include <vector>

#include "check/kinds/count/measuring.hpp"
#include "check/kinds/count/subject.hpp"

namespace carry::check::count_kind {

/// Where no word ties a count to its measure, a smaller one agrees with too much by chance.
inline constexpr double least_telling_count = 3;

/// The ways in which a figure's author may have counted its subject, the likeliest first.
struct Candidates {
  std::vector<Measure> all;   ///< For "17 rows", and the whole of "3 of 17".
  std::vector<Measure> some;  ///< For "3 failed rows", and the part of "3 of 17".
  bool is_certain = false;    ///< The first of them is what the words mean.
};

Candidates candidates(const read::Figure& figure, const Subject& subject, git::Snapshot* before,
                      Context& context);

/// The same for a table: its rows, and those with a value that the figure's words suggest.
Candidates row_candidates(const read::Figure& figure, const Subject& subject, git::Snapshot* before,
                          Context& context);

/// What a figure's words say of the things that it counts.
enum class State { any, good, bad, open };
State state_of(const read::Figure& figure, const read::Note& note);

}  // namespace carry::check::count_kind
