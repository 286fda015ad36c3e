#pragma once

#include <vector>

#include "carry/check/context.hpp"
#include "check/kinds/pending/item.hpp"
#include "check/kinds/pending/ledger.hpp"
#include "check/kinds/pending/signals.hpp"

namespace carry::check::pending_kind {

/// An item with the evidence found for it.
struct Weighed {
  Span span;
  Item item;
  Then then;
  Signals signals;
  CommitMatch match;
};

/// Adds to each item what the evidence for its parent, children, siblings and repeats says of it.
void weigh_kin(std::vector<Weighed>& items, const read::Note& note, Ledger& ledger);

}  // namespace carry::check::pending_kind
