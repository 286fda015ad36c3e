#include "carry/project/mentions.hpp"

#include <doctest/doctest.h>

#include "carry/project/outline.hpp"

namespace carry::project {
namespace {

TEST_CASE("a name in a comment or docstring is not used") {
  CHECK_FALSE(uses_name("a.ex", "# send_digest\nsend_digest_later()", "send_digest"));
  CHECK_FALSE(uses_name("a.kt", "/* one\n send */ x // send", "send"));
  CHECK_FALSE(uses_name("a.py", "def f():\n    \"\"\"Like send.\"\"\"\n", "send"));
  CHECK_FALSE(uses_name("a.lua", "--[[\nsend ]] -- send", "send"));
}

TEST_CASE("comment marks inside strings start no comment") {
  CHECK(uses_name("a.ts", "get('http://x/*', send)", "send"));
  CHECK(uses_name("a.sh", "echo $# send", "send"));
  CHECK(uses_name("a.rs", "fn f<'a>(x: &'a str) { send() }", "send"));
}

TEST_CASE("mentions have lines and roles") {
  const auto found = mentions("a.kt", "import a.send\n\n  fun send() = 1\nx = send()\nlog(\"send\")", "send");
  REQUIRE(found.size() == 4);
  CHECK(found[0].role == Mention::Role::import);
  CHECK(found[1].role == Mention::Role::declares);
  CHECK(found[1].line == 3);
  CHECK(found[1].text == "fun send() = 1");
  CHECK(found[2].role == Mention::Role::use);
  CHECK(found[3].role == Mention::Role::text);
}

}  // namespace
}  // namespace carry::project
