#pragma once

#include <optional>
#include <vector>

#include "check/kinds/count/measuring.hpp"
#include "check/kinds/count/subject.hpp"

namespace carry::check::count_kind {

enum SuiteRank { named_by_words, whole_suite, any_part };

/// The sets of tests that a tally may stand for.
struct Suites {
  std::vector<Measure> exact;      ///< Those that an equal count would identify.
  std::optional<Measure> nearest;  ///< The one that a runner's tally of this size most likely ran.
};

/// Looks within `folder` if it is not null, else at the repository, its languages and its top folders.
Suites suites_for(const read::Figure& figure, What what, const Subject* folder, git::Snapshot& files,
                  Context& context);

bool have_tests_changed(git::Snapshot& before, Context& context);

/// Cites the newest commit to the file whose tests changed most. Only changed files are read.
void cite_suite(Finding& finding, const Measure& suite, const Then& then, Context& context);

}  // namespace carry::check::count_kind
