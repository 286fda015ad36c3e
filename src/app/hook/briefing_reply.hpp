#pragma once

#include <string>
#include <string_view>

#include "app/hook/handlers.hpp"
#include "carry/brief/gather.hpp"

namespace carry::hook {

/// How a briefing is sent.
struct Envelope {
  std::string_view reply;  ///< One of the client's replies.
  std::string preface;

  /// The hook's whole output, within the limit that all clients pass on.
  std::string around(const brief::Briefing& gathered) const;
};

/// Gathers the briefing that the call asks for, and offers each stage of it in case time runs out.
brief::Briefing gather_in_stages(const workspace::Workspace& workspace, const Occasion& occasion,
                                 const Envelope& envelope,
                                 const std::optional<std::string>& config_fault = {});

}  // namespace carry::hook
