#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {

/// A number of the note as things now stand.
struct Standing {
  size_t claim = 0;             ///< Its index among the note's claims.
  std::optional<double> value;  ///< If it is known to differ.
  bool is_rested_on = false;
};

/// What the checks so far say of each number in a note.
class Standings {
 public:
  Standings(std::vector<Checked>& checked, Context& context);

  /// Null for a number that has no claim.
  Standing* at(size_t offset);
  /// An input that nothing has checked becomes a claim, so that a conclusion has something to rest on.
  Standing use(const Input& input);
  /// Notes the claim that was added last.
  void add_last(size_t offset, std::optional<double> value);

  Checked& claim_of(const Standing& standing) const { return (*checked_)[standing.claim]; }
  /// The ids of their claims, without repeats in a row.
  std::vector<std::string> ids_of(const std::vector<Standing>& standings) const;
  /// Weakens a finding that holds to the weakest of its inputs, which `from` words.
  Finding as_good_as(const std::vector<Standing>& inputs, Finding found, std::string_view from) const;

 private:
  void note_claim(const Figure& figure, size_t index);

  std::vector<Checked>* checked_;
  Context* context_;
  std::map<size_t, Standing> by_offset_;
};

/// Judges each comparison with a limit by its inputs' present values.
void conclude_thresholds(Standings& standings, std::vector<Checked>& checked, Context& context);

}  // namespace carry::check::derived_kind
