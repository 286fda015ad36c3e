#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "carry/read/figure.hpp"
#include "carry/read/interval.hpp"

// Which figures of a note follow from which. Candidates come from words and layout alone; the arithmetic only
// picks among them, since a few small numbers reproduce almost any figure by chance.
namespace carry::read::derivations {

enum class Formula {
  share,         ///< a of b
  share_of_sum,  ///< a of a + b + ...
  interval,      ///< Around a of b.
  low_bound,
  high_bound,
  change,  ///< From a to b, as a share of a.
  difference,
  sum,
  mean,
  quotient,
  product,
  largest,  ///< The first input, among all.
  smallest,
};

/// One number of one figure.
struct Input {
  size_t figure = 0;
  size_t part = 0;
};

/// What speaks for an edge, beside the arithmetic.
enum class Tie { cue, words, sentence, adjacent };

/// A way in which a conclusion may follow from other figures.
struct Derivation {
  Formula formula = Formula::share;
  std::vector<Input> inputs;
  Tie tie = Tie::cue;
  bool of_rest = false;  ///< It is about the others: 14 of 17, from "3 of 17".
  Method method = Method::wilson;
  double level = usual_level;
  bool is_asserted = false;  ///< The note's form states this very edge, so a mismatch is an error.
};

/// A place in a note that may be a conclusion: a figure, or a sentence that ranks.
struct Site {
  Span span;
  size_t sentence = 0;
  size_t token = 0;
  const Figure* figure = nullptr;
  size_t part = 0;  ///< Each number of a ratio is a site of its own.
};

/// For a figure's first and second number. A ranking gives 1 if it is true, else 0.
using Values = std::array<double, 2>;

/// Nothing where the formula has no value, as for a share of nothing.
std::optional<Values> compute(const Derivation& derivation, const std::vector<double>& inputs,
                              const Site& site);
std::vector<double> written_inputs(const Derivation& derivation, const Sheet& sheet);

/// Whether the values read as the site does. Unless `is_strict`, digits may have been cut off or rounded
/// outwards.
bool reproduces(const Values& values, const Site& site, bool is_strict = false);

/// "3 of 17", "2 + 3".
std::string inputs_in_words(const Derivation& derivation, const std::vector<double>& inputs);
/// The figure's own text with the values put in.
std::string rewritten(const Figure& figure, const Values& values, const Note& note);

/// In the order of the text.
std::vector<Site> sites_of(const Sheet& sheet);

std::vector<Derivation> candidates_for(const Site& site, const Sheet& sheet);

/// The most closely tied candidate that reproduces the site; nothing if none does, or two unlike ones do.
std::optional<Derivation> derive(const Site& site, const std::vector<Derivation>& candidates,
                                 const Sheet& sheet);

}  // namespace carry::read::derivations
