#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/text/encoding.hpp"
#include "carry/upkeep/fix.hpp"
#include "carry/upkeep/prune.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

size_t below(size_t limit) {
  return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, limit));
}

// A way in which editors save text. The only character above ASCII in these notes is "é".
struct Saving {
  enum class Encoding { utf8, utf8_marked, latin1, utf16 };
  Encoding encoding = static_cast<Encoding>(below(4));
  size_t line_ends = below(3);  // LF, CRLF, or both
  bool ends_last_line = below(4) > 0;

  std::string encoded(std::string text) const {
    if (encoding == Encoding::utf8 || encoding == Encoding::utf8_marked) return text;
    text = replace_all(text, "é", "\xE9");
    if (encoding == Encoding::latin1) return text;
    std::string wide;
    for (const char c : text) wide.append({c, '\0'});
    return wide;
  }

  // The byte order mark, and then each line with its end.
  std::vector<std::string> pieces(const std::vector<std::string>& lines) const {
    std::vector<std::string> all = {encoding == Encoding::utf16 ? "\xFF\xFE" : ""};
    if (encoding == Encoding::utf8_marked) all.front() = "\xEF\xBB\xBF";
    for (size_t i = 0; i < lines.size(); ++i) {
      const char* const end = line_ends == 1 || (line_ends == 2 && i % 3 == 0) ? "\r\n" : "\n";
      all.push_back(encoded(lines[i] + (ends_last_line || i + 1 < lines.size() ? end : "")));
    }
    return all;
  }

  std::string bytes(const std::vector<std::string>& lines) const { return join(pieces(lines), ""); }
};

workspace::Workspace workspace_of(const Sandbox& sandbox) {
  return workspace::open_workspace({.folder = sandbox.repo()}).value();
}

// Each shape's "@" becomes a word that no other line has.
std::vector<std::string> random_diary() {
  const std::vector<std::string> shapes = {"- [x] Settle @",
                                           "- [x] Settle @\n  and its café",
                                           "- [ ] Owed @",
                                           "- [x] Settle @\n  - [ ] Owed @",
                                           "- [ ] Owed @\n  - [x] Settle @",
                                           "- ~~Settle @~~",
                                           "- Lesson: the lasting @ bites",
                                           "- Never feed the lasting @",
                                           "",
                                           "\nA remark on @ at the café.  \n",
                                           "\n```\noutput @\n```\n",
                                           "\n## Completed\n- Wrote @",
                                           "\n## Next steps\n",
                                           "\n| Task | State |\n|---|---|\n| ~~Settle @~~ | |\n",
                                           "\n## 2025-05-%\n"};
  std::vector<std::string> lines = {"# Carry", ""};
  for (size_t count = 2 + below(20); count > 0; --count) {
    const std::string& shape = below(5) == 0 ? shapes.back() : shapes[below(shapes.size())];
    for (const auto line : split(shape, '\n')) {
      lines.push_back(replace_all(replace_all(line, "@", fmt::format("thing{}x", lines.size())), "%",
                                  fmt::format("{:02}", 1 + below(28))));
    }
  }
  return lines;
}

// Whether the bytes are some of the pieces, whole and in order, the first among them.
bool is_made_of(std::string_view bytes, const std::vector<std::string>& pieces) {
  if (!bytes.starts_with(pieces.front())) return false;
  for (const std::string& piece : pieces) {
    if (bytes.starts_with(piece)) bytes.remove_prefix(piece.size());
  }
  return bytes.empty();
}

TEST_CASE("prune removes only whole saved lines, keeps what is owed or lasting, and is idempotent") {
  const Sandbox sandbox;
  size_t pruned = 0;
  CHECK(rc::check([&] {
    const Saving saving;
    const std::vector<std::string> saved = random_diary();
    sandbox.write("HANDOFF.md", saving.bytes(saved));
    sandbox.sh("git add HANDOFF.md; git commit -q --allow-empty -m Save");
    std::vector<std::string> lines = saved;
    for (size_t edits = below(3); edits > 0; --edits) {
      std::string& line = lines[below(lines.size())];
      line = replace_all(replace_all(line, "[ ] Owed", "[x] Unsaved"), "thing", "unsaved");
    }
    sandbox.write("HANDOFF.md", saving.bytes(lines));

    const workspace::Workspace workspace = workspace_of(sandbox);
    const upkeep::Rewrite rewrite = upkeep::prune(workspace, "HANDOFF.md").value().rewrite;
    RC_ASSERT(upkeep::write_rewrites(workspace, {rewrite}).has_value());
    const std::string after = sandbox.read("HANDOFF.md");
    RC_LOG() << decode(rewrite.before) << "\n=== became ===\n" << decode(after);
    RC_ASSERT(is_made_of(after, saving.pieces(lines)));
    const std::string text = decode(after);
    for (const std::string& line : lines) {
      const bool is_saved = std::ranges::find(saved, line) != saved.end();
      if (!is_saved || contains(line, "Owed") || contains(line, "lasting"))
        RC_ASSERT(contains(after, saving.encoded(line)));
    }
    RC_ASSERT(std::ranges::count(split_lines(text), "```") % 2 == 0);
    RC_ASSERT(!upkeep::prune(workspace_of(sandbox), "HANDOFF.md").value().rewrite.changes());
    pruned += rewrite.changes() ? 1U : 0U;
  }));
  CHECK(pruned > 50);
}

TEST_CASE("fix changes the untrue words and no other byte, leaves nothing fixable, and is idempotent") {
  const Sandbox sandbox;
  sandbox.sh(R"(
    for name in moved stays; do file "src/$name.py" "def $name(): pass"; done
    file src/limits.py 'MAX_RETRIES = 3' 'def wait(seconds):' '    return seconds * 2'
    file audit.csv page,result p{1..3},fail p{4..17},pass
    record "Add the code"
    git tag before
    git mv src/moved.py src/renamed.py
    file src/limits.py 'import time' 'MAX_RETRIES = 12' 'def wait(seconds):' '    return seconds * 2'
    file audit.csv page,result p{1..4},fail p{5..17},pass
    record "Rework"
    git tag after)");
  // Each line as it was written, and as it should read afterwards.
  const std::vector<std::pair<std::string, std::string>> wordings = {
      {"- The café menu is in `src/moved.py`.", "- The café menu is in `src/renamed.py`."},
      {"- Compare `src/stays.py`\twith `src/moved.py`.  ",
       "- Compare `src/stays.py`\twith `src/renamed.py`.  "},
      {"- The delay doubles at `src/limits.py:3`.", "- The delay doubles at `src/limits.py:4`."},
      {"- `MAX_RETRIES` is 3.", "- `MAX_RETRIES` is 12."},
      {"- 3 of 17 rows in `audit.csv` are marked fail (18%).",
       "- 4 of 17 rows in `audit.csv` are marked fail (24%)."},
      {"- We met at the café.", "- We met at the café."},
      {"- `src/moved.py` <!-- carry: ignore -->", "- `src/moved.py` <!-- carry: ignore -->"},
      {"", ""}};
  CHECK(rc::check([&] {
    const Saving saving;
    std::vector<std::string> written = {"# Carry"};
    std::vector<std::string> corrected = written;
    for (size_t count = 1 + below(6); count > 0; --count) {
      const auto& wording = wordings[below(wordings.size())];
      written.push_back(wording.first);
      corrected.push_back(wording.second);
    }
    sandbox.write("../note", saving.bytes(written));
    sandbox.sh(R"(git reset -q --hard before; cp ../note HANDOFF.md; chmod 640 HANDOFF.md
                  git add HANDOFF.md; git commit -qm Save; git cherry-pick after)");

    const workspace::Workspace workspace = workspace_of(sandbox);
    RC_ASSERT(upkeep::write_rewrites(workspace, upkeep::fix(workspace).value().rewrites).has_value());
    RC_LOG() << decode(sandbox.read("HANDOFF.md"));
    RC_ASSERT(sandbox.read("HANDOFF.md") == saving.bytes(corrected));
    const workspace::Workspace again = workspace_of(sandbox);
    RC_ASSERT(check::check_notes(again).value().tally().flagged() == 0U);
    RC_ASSERT(!upkeep::fix(again).value().rewrites.at(0).changes());
  }));
  CHECK(sandbox.sh("ls -l HANDOFF.md").starts_with("-rw-r-----"));
}

TEST_CASE("no note is written if one of them has changed since it was read") {
  const Sandbox sandbox;
  sandbox.write("a.md", "old");
  sandbox.write("b.md", "a peer's edit");
  const auto written =
      upkeep::write_rewrites(workspace_of(sandbox), {{"a.md", "old", "new"}, {"b.md", "old", "new"}});
  REQUIRE_FALSE(written.has_value());
  CHECK(contains(written.error().message, "b.md has just changed"));
  CHECK(sandbox.read("a.md") == "old");
  CHECK(sandbox.read("b.md") == "a peer's edit");
}

}  // namespace
}  // namespace carry::test
