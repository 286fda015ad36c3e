#include "restart/shop.hpp"

namespace carry::test {
namespace {

TEST_CASE_FIXTURE(Shop, "a short soak of three loops loses nothing and leaves nothing running") {
  const auto done = attempt(
      fmt::format("CARRY=$(command -v carry) TIMEOUT=4s '{}' 3 5 49", project_path("tests/soak/run")));
  CHECK_EXIT(done, 0);
  for (const std::string act : {" fail\n", " crash\n", " kill-save\n", " kill-loop\n", " hang\n"})
    CHECK_HAS(done.out, act);
}

}  // namespace
}  // namespace carry::test
