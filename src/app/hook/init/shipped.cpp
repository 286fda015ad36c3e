#include "app/hook/init/shipped.hpp"

namespace carry::hook {

std::string_view shipped(std::string_view path) {
#define CARRY_FILE(name, text) \
  if (path == (name)) return (text);
#include "embedded.def"
#undef CARRY_FILE
  return {};
}

}  // namespace carry::hook
