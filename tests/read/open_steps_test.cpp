#include "carry/read/open_steps.hpp"

#include <doctest/doctest.h>

namespace carry::read {
namespace {

std::string steps_in(std::string_view text) {
  std::vector<std::string> steps;
  for (const OpenStep& step : open_steps(parse(text, "HANDOFF.md").value())) steps.push_back(step.text);
  return join(steps, " | ");
}

TEST_CASE("open boxes, and items under a title for next steps, are open steps") {
  CHECK(steps_in("# The ideas board\n\n- [x] Parse dates\n- [ ] Print totals\n") == "Print totals");
  CHECK(steps_in("## Next steps\n\n1. Print totals\n   - in yen\n2. Mail them\n") ==
        "Print totals | Mail them");
  CHECK(steps_in("Remaining:\n- Print totals\n") == "Print totals");
}

TEST_CASE("what is put off, struck through or no work is no open step") {
  for (const std::string text :
       {"## Ideas for later\n\n### Next\n\n- [ ] A dark theme\n", "Out of scope:\n- [ ] A dark theme\n",
        "- [ ] A dark theme (optional)\n", "- [ ] ~~A dark theme~~\n", "## Next steps\n\n- None.\n",
        "## Known limitations\n\n- Dates need a year.\n", "## Next steps\n\n- ✅ Print totals\n",
        "## Example\n\n- [ ] A box to copy\n"}) {
    CHECK_MESSAGE(steps_in(text).empty(), text);
  }
}

}  // namespace
}  // namespace carry::read
