#include "carry/base/text.hpp"

#include <doctest/doctest.h>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/span.hpp"
#include "carry/text/encoding.hpp"

namespace carry {
using namespace std::string_literals;

TEST_CASE("columns count code points, also far into a long line") {
  const std::string text = "a\r\n" + replace_all(std::string(1000, 'x'), "x", "é") + "z";
  const LineTable lines(text);
  CHECK(lines.line(1).of(text) == "a");
  CHECK(lines.position(text, text.size() - 1).line == 2);
  CHECK(lines.position(text, text.size() - 1).column == 1001);
}

TEST_CASE("printable text has no escapes, controls or bad bytes") {
  CHECK(printable("\x1b[31mred\x1b[0m\ta\x1b]0;title\a\r\nb\xff") == "red a b\uFFFD");
}

TEST_CASE("text is cut between code points") {
  CHECK(shortened("ééééé", 8) == "éé…");
  CHECK(shortened("short", 5) == "short");
}

TEST_CASE("the encodings that people save in all decode alike") {
  CHECK(decode("\xEF\xBB\xBFé") == "é");
  CHECK(decode("\xE9 \x96") == "é –");
  CHECK(decode("\xFF\xFE\xE9\0\x3D\xD8\x00\xDE"s) == "é😀");
  CHECK(decode("\0a\0b"s) == "ab");
  CHECK(decode("a\rb\r") == "a\nb\n");
  CHECK(is_binary("\x89PNG\0\0\0\r"s));
  CHECK_FALSE(is_binary("a\0b\0"s));
}

TEST_CASE("an edit keeps the encoding and every other byte") {
  CHECK(apply_edits("\xE9 3\r\n", {{{3, 4}, "4–5"}}) == "\xE9 4\x96"s + "5\r\n");
  CHECK(apply_edits("\xFF\xFE\xE9\0x\0"s, {{{2, 3}, "yz"}}) == "\xFF\xFE\xE9\0y\0z\0"s);
}

TEST_CASE("a path cannot leave the root") {
  CHECK(normal_path("./a//b/../c/").value() == "a/c");
  CHECK_FALSE(normal_path("a/../../b").has_value());
  CHECK_FALSE(normal_path("/etc").has_value());
}

TEST_CASE("globs") {
  CHECK(Glob("src/**/*.{c,h}").matches("src/a.h"));
  CHECK(Glob("src/**/*.{c,h}").matches("src/x/y/a.c"));
  CHECK_FALSE(Glob("src/*.c").matches("src/x/a.c"));
  CHECK(Glob("docs/**").matches("docs"));
  CHECK(Glob("**/a+b (1).md").matches("a+b (1).md"));
  CHECK(Glob("{a,b{1,2}}/{x").matches("b2/{x"));
  CHECK(Glob("*.md").matches("caf\xE9.md"));
  CHECK(Glob("*/{role}-notes/*.md", "{role}").captured("team/web-ui-notes/a.md") == "web-ui");
  CHECK_FALSE(Glob("roles/*.md", "{role}").captured("roles/a.md").has_value());
  CHECK_FALSE(Glob("*a*a*a*a*a*a*a*a*b").matches(std::string(500, 'a')));
}

}  // namespace carry
