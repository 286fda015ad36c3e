#include "restart/shop.hpp"

namespace carry::test {
namespace {

TEST_CASE_FIXTURE(Shop, "save and log name an open step that vanished, and no step that is accounted for") {
  SUBCASE("a tracked note") {}
  SUBCASE("a private note") {
    sh("echo HANDOFF.md >.git/info/exclude");
  }
  sh(R"(file HANDOFF.md '## Next' '- [ ] Add a CSV export' '- [ ] Add a PDF export' '- [ ] Rotate the signing keys' \
          '- [ ] Translate the help pages' '- [ ] Write tests for the uploader' '- [ ] Ask legal about the banner' \
          '- [ ] Speed up the nightly import' '- [ ] Renew the domain' '- [ ] Drop the old queue'
        carry save
        file src/keys.py 'KEY_AGE = 0'; record 'Rotate signing keys every month'
        file tests/uploader.py pass; record 'Cover more'
        file docs/plan.md '- Ask legal about the banner'
        file HANDOFF.md '## Next' '- [ ] Add a PDF export' '- [ ] The nightly import is still slow' \
          '- [x] Renew the domain' '' 'We will not translate the help pages: nobody asked.')");
  const std::string saved = sh("carry save --message 'Keep the old queue after all'");
  CHECK_HAS(saved, "accounts for it: \"Add a CSV export\"");
  CHECK_MESSAGE(split(saved, '"').size() == 3, saved);
  CHECK_LACKS(sh("carry save"), "open step");
  sh("rm docs/plan.md");
  const std::string logged = sh("carry log");
  CHECK_HAS(logged, "2 open steps vanished");
  CHECK_HAS(logged, "  Add a CSV export\n");
  CHECK_HAS(sh("carry log --format json"), "\"Ask legal about the banner\"");
}

TEST_CASE_FIXTURE(Shop,
                  "a flagged line that is carried forward is named, or refused if re-checks are required") {
  sh(R"(file HANDOFF.md '## Next steps' '' '- [ ] Add a retry budget to the uploader'; record Note
        file src/uploader.py 'RETRY_BUDGET = 3'; record 'Add a retry budget to the uploader')");
  CHECK_HAS(sh("carry save"), "note: it carries 1 flagged line forward unanswered (HANDOFF.md:3)");
  sh("file .carry.yml 'recheck: required'; record Require");
  const auto refused = carry({"save"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "carry answer HANDOFF.md:3");
  CHECK_EXIT(carry({"save", "--force"}), 0);
  sh("file .carry.yml 'recheck: always'");
  CHECK_HAS(carry({"save"}).err, "`recheck` is required or optional");
}

}  // namespace
}  // namespace carry::test
