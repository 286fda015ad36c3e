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
  CHECK(decode("\xFE\xFF\0a\0b"s) == "ab");
  CHECK(decode("#\0\xE9\0"s) == "#é");
  CHECK(decode("\0#\0\xE9"s) == "#é");
  CHECK_FALSE(is_binary("#\0 \0x\0"s));
  CHECK(is_binary("#\0\0\0\0\0"s));
  CHECK(decode("\xCD\xE5 \xF2\xF0\xEE\xE3\xE0\xE9 \xE1\xE0\xE7\xF3") == "Не трогай базу");
  CHECK(decode("Ã©") == "Ã©");
  CHECK(decode_fully("é – ü \x96 x").damaged == 10U);
  CHECK(decode("a\rb\r") == "a\nb\n");
  CHECK(is_binary("\x89PNG\0\0\0\r"s));
  CHECK_FALSE(is_binary("\xFF\xFEx\0y\0"s));
}

TEST_CASE("an edit keeps the encoding and every other byte") {
  CHECK(apply_edits("\xE9 \x96 3\r\n", {{{7, 8}, "4–5"}}) == "\xE9 \x96 4\x96"s + "5\r\n");
  CHECK(apply_edits("\xE9 \x96 3\r\n", {{{7, 8}, "三"}}) == "\xE9 \x96 3\r\n");
  CHECK(apply_edits("\xEF\xBB\xBFx", {{{0, 1}, "y"}}) == "\xEF\xBB\xBFy");
  CHECK(apply_edits("\xFE\xFF\0x"s, {{{0, 1}, "y"}}) == "\xFE\xFF\0y"s);
  CHECK(apply_edits("#\0x\0"s, {{{1, 2}, "y"}}) == "#\0y\0"s);
  CHECK(apply_edits("é – ü \x96 x", {{{14, 15}, "y"}}) == "é – ü \x96 y");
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
