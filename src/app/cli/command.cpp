#include "carry/app/cli/command.hpp"

namespace carry::cli {

#define CARRY_ENTRY(name)    \
  namespace name##_command { \
    Command describe();      \
  }
#include "commands.def"
#undef CARRY_ENTRY

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
#define CARRY_ENTRY(name) name##_command::describe(),
#include "commands.def"
#undef CARRY_ENTRY
  };
  return all;
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> all = {
      {.name = "-C", .takes = Option::Takes::one, .value_name = "DIR", .help = "Work as if started in DIR"},
      {.name = "--role",
       .takes = Option::Takes::one,
       .value_name = "ROLE",
       .help = "Whose notes to work on (default: $CARRY_ROLE)"},
  };
  return all;
}

std::optional<std::string> Arguments::one(std::string_view name) const {
  const auto found = values.find(name);
  if (found == values.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

std::vector<std::string> Arguments::many(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>{} : found->second;
}

}  // namespace carry::cli
