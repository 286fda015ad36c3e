#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "carry/read/derivation.hpp"

// Matches the figures of one text with those of another: an earlier version, or another note.
namespace carry::read::derivations {

/// How many figures on either side of one are tried as its match.
inline constexpr size_t most_matches_tried = 64;

/// A text read for its figures.
class Page {
 public:
  explicit Page(Note note);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() = default;

  const Sheet& sheet() const { return sheet_; }
  /// The figure that reads the same as another text's and has most words in common with it; null if none.
  const Figure* twin_of(const Figure& figure) const;
  /// The first sentence with this very text.
  std::optional<size_t> sentence_with(std::string_view text) const;

 private:
  Note note_;
  Sheet sheet_;
  std::multimap<double, const Figure*> by_value_;
  std::map<std::string_view, size_t> by_text_;
};

bool read_the_same(const Figure& left, const Figure& right);
/// How surely two figures count the same thing, whatever their values; 0 if they do not.
size_t likeness(const Figure& before, const Figure& after);

/// Whether equal figures are one fact told twice. The plainer the figure, the more words must agree.
bool is_repeat(const Figure& left, const Figure& right);

/// The figure that has taken an old one's place, with another value; null if the old one still stands.
const Figure* successor(const Figure& old, const Page& before, const Sheet& after, const Figure* repeat);

/// A derivation that held in an earlier version, carried over to the figures that now stand for its inputs.
struct Outdated {
  Derivation derivation;
  std::vector<double> old_inputs;
};
std::optional<Outdated> carry_over(const Site& site, const std::vector<Derivation>& candidates,
                                   const Sheet& sheet, const Page& before);

}  // namespace carry::read::derivations
