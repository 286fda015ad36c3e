#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/hook/init/editor.hpp"
#include "carry/app/hook/client.hpp"

// Carry's entries in a client's settings file.
namespace carry::hook {

Splice settings_splice(const Client& client);

/// The command that the settings run for one of carry's events, whoever wrote it; nothing if none does.
Result<std::optional<std::string>> installed_command(const Client& client, std::string_view settings,
                                                     std::string_view event);

}  // namespace carry::hook
