#pragma once

#include "carry/brief/gather.hpp"

namespace carry::brief {

/// Adds what has passed between this session's role and others since its carry: new messages, what they wait
/// for, and the answers to its own waits. It needs the briefing's report.
void gather_exchanges(const workspace::Workspace& workspace, Briefing& briefing);

}  // namespace carry::brief
