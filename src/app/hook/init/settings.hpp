#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/hook/init/editor.hpp"
#include "carry/app/hook/client.hpp"

// Carry's entries in a client's settings file.
namespace carry::hook {

Splice settings_splice(const Client& client);

/// Those of carry's events for which `init` gives the client a hook.
std::vector<std::string> events_for(const Client& client);

/// A call of `carry hook` in a client's settings, whoever wrote it.
struct InstalledHook {
  std::string event;
  std::string trigger;  ///< The client's name for the event.
  std::string command;
  std::string position;  ///< In the trigger's list, as "1:0" for the second group's first handler.
};

/// At most one for each event; none if the settings do not parse.
std::vector<InstalledHook> installed_hooks(const Client& client, std::string_view settings);

}  // namespace carry::hook
