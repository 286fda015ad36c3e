#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "limits/capped.hpp"

namespace carry::test {
namespace {

constexpr size_t megabyte = size_t{1} << 20U;
constexpr std::string_view last_claim = "\n\n# End\n\n- See `src/legacy.py`.\n";

/// Checks a saved note, after a commit that deletes src/legacy.py, and expects its last claim to be flagged.
void check_is_read_to_the_end(const std::string& text, std::string_view also_said = {}) {
  const Sandbox sandbox;
  sandbox.write("HANDOFF.md", text + std::string(last_claim));
  sandbox.sh(R"(file src/legacy.py "OLD = 1"; file src/a.py "LIMIT_N = 3" "def load(): return 1"
    file package.json '{"version": "1.0.1", "scripts": {"build": "x"}}'; record "Start"
    git rm -q src/legacy.py; file src/a.py "import os" "LIMIT_N = 5"; record "Drop legacy")");
  const os::Completed run = run_capped(sandbox, {"check"});
  CHECK(run.status == 1);
  CHECK(contains(run.out, "stale [path] src/legacy.py"));
  CHECK(contains(run.out + run.err, also_said));
}

TEST_CASE("a note above 8 MB is refused, from a file and from standard input") {
  const Sandbox sandbox;
  const std::string text(8 * megabyte + 1, 'a');
  sandbox.write("HANDOFF.md", text);
  for (const os::Completed& run :
       {run_capped(sandbox, {"check"}), run_capped(sandbox, {"check", "-"}, text)}) {
    CHECK(run.status == 2);
    CHECK(contains(run.err, "8 MB"));
  }
}

TEST_CASE("a task file above 8 MB is passed over with a warning") {
  const Sandbox sandbox;
  sandbox.write("HANDOFF.md", "- See `README.md`.\n");
  sandbox.write("specs/001-cart/tasks.md", "- [ ] T001 Add the cart\n" + std::string(8 * megabyte, 'a'));
  const os::Completed run = run_capped(sandbox, {"check"});
  CHECK(run.status == 0);
  CHECK(contains(run.out, "specs/001-cart/tasks.md: warning:"));
  CHECK(contains(run.out, "8 MB"));
}

TEST_CASE("a note of gigabytes is refused without being read") {
  const Sandbox sandbox;
  sandbox.sh("dd if=/dev/zero of=HANDOFF.md bs=1 count=0 seek=4000000000 2>/dev/null");
  const os::Completed run = run_capped(sandbox, {"check", "HANDOFF.md"});
  CHECK(run.status == 2);
  CHECK(contains(run.err, "8 MB"));
}

TEST_CASE("a note with too many words or claims is refused") {
  const Sandbox sandbox;
  for (const auto& [text, cause] : {std::pair(repeated_fully(7 * megabyte, "- `a@.py`\n"), "400000 words"),
                                    std::pair(repeated_fully(megabyte / 2, "a.py "), "70000 sentences")}) {
    sandbox.write("HANDOFF.md", text);
    const os::Completed run = run_capped(sandbox, {"check", "--format", "json"});
    CHECK(run.status == 2);
    CHECK(contains(run.err, cause));
  }
}

TEST_CASE("a line of a megabyte is read") {
  for (const std::string_view piece : {"a", "one word, 3 ", "設計は第一"}) {
    CAPTURE(piece);
    check_is_read_to_the_end(repeated_to(megabyte, piece));
  }
}

TEST_CASE("thousands of claims on one line are checked") {
  check_is_read_to_the_end(repeated_to(megabyte / 5,
                                       "`src/b@.py`, `load()` at src/a.py:2, `LIMIT_N` is 3, `npm run x@`, "
                                       "PR #@, abc@def, 3 of @ tests (6%),  "));
}

TEST_CASE("thousands of claims in one note are checked") {
  check_is_read_to_the_end(
      repeated_to(megabyte / 5,
                  "- [ ] T-@ Add `name_@` to src/a.py\n- [x] Added `src/b@.py` on branch `f/@`\n"
                  "- @ of 17 failed (6%), so `load()` waits for PR #@.\n"));
}

TEST_CASE("Markdown nested without end is read") {
  for (const std::string_view piece : {"> ", "- ", "[", "*a **b ", "![[]()", "`` ` ", "|"}) {
    CAPTURE(piece);
    check_is_read_to_the_end(repeated_to(megabyte / 10, piece) + "x");
  }
  std::string list;
  for (size_t depth = 0; depth < 500; ++depth) list += std::string(2 * depth, ' ') + "- Next:\n";
  check_is_read_to_the_end(list);
}

std::string yaml_bomb() {
  std::string yaml = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 30; ++level) {
    yaml += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
  }
  return yaml;
}

std::string deep_yaml() {
  return std::string(100'000, '[') + std::string(100'000, ']') + "\n";
}

TEST_CASE("front matter past the limits on YAML is a diagnostic, and the body is checked") {
  check_is_read_to_the_end("---\n" + yaml_bomb() + "carry: {load: *a29}\n---", "expand");
  check_is_read_to_the_end("---\ncarry: &loop {load: *loop}\n---", "HANDOFF.md:2");
  check_is_read_to_the_end("---\ncarry: " + deep_yaml() + "---", "64");
}

TEST_CASE("a configuration past the limits on YAML is refused") {
  const Sandbox sandbox;
  sandbox.write("HANDOFF.md", "- See `README.md`.\n");
  for (const auto& [yaml, cause] :
       {std::pair(yaml_bomb() + "standing: *a29\n", "expand"), std::pair("standing: " + deep_yaml(), "64")}) {
    sandbox.write(".carry.yml", yaml);
    const os::Completed run = run_capped(sandbox, {"check"});
    CHECK(run.status == 2);
    CHECK(contains(run.err, cause));
  }
}

TEST_CASE("a condition nested without end is a diagnostic") {
  check_is_read_to_the_end(
      "---\ncarry:\n  conclusions:\n    - {says: x, while: \"" + std::string(50'000, '(') + "\"}\n---",
      "HANDOFF.md:4");
}

TEST_CASE("files that a note names may be huge, minified or nested without end") {
  const Sandbox sandbox;
  sandbox.write("HANDOFF.md",
                "- `deep_one` is at `deep.js:1`; `LIMIT_N` is 3; `flat.js` has 2 tests.\n"
                "- `rows.json` has 3 rows. Run `npm run build`. Current version: 1.2.3\n");
  sandbox.write("deep.js", "const deep_one = " + repeated_to(megabyte / 10, "(\n"));
  sandbox.write("flat.js", repeated_to(2 * megabyte, "var LIMIT_N=@;"));
  sandbox.write("rows.json", repeated_to(megabyte, "["));
  sandbox.write("package.json", repeated_to(megabyte, R"({"a":)"));
  sandbox.sh("record Start; echo changed | tee deep.js >flat.js; record Change");
  const os::Completed run = run_capped(sandbox, {"check"});
  CHECK(run.status == 1);
  CHECK(contains(run.out, "[line]"));
}

}  // namespace
}  // namespace carry::test
