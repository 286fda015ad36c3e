#include "hook/hook_sandbox.hpp"

namespace carry::test {
namespace {

constexpr const char* all_clients =
    "--client claude --client codex --client gemini --client cursor --client copilot";

struct Installation : HookSandbox {
  Installation() { add_note_on_store(); }

  /// Installs twice, lets a commit outdate the note, and uninstalls. Returns what that commit printed.
  std::string round_trip(const std::string& options = "--client plain") const {
    sh("git rm -q src/store.py");
    const std::string before = fingerprint();
    CHECK_HAS(sh("carry init --dry-run " + options), "would ");
    CHECK(fingerprint() == before);
    sh("carry init " + options);
    const std::string installed = fingerprint();
    CHECK_LACKS(sh("carry init " + options), "changed");
    CHECK(sh("carry init --check 2>&1 | grep ^failed | grep -v 'does not trust' || true") == "");
    sh("carry init --uninstall --dry-run");
    CHECK(fingerprint() == installed);
    std::string said = sh("git commit -q -m 'Drop the store' 2>&1");
    CHECK_MESSAGE(occurrences(said, "carry: HANDOFF.md:1") == 1, said);
    sh("carry init --uninstall");
    CHECK(fingerprint() == before);
    return said;
  }
};

}  // namespace

TEST_CASE("init: settings come back byte for byte") {
  const Installation box;
  SUBCASE("when there were none") {
    box.sh("rmdir .git/hooks");
  }
  SUBCASE("in any layout") {
    box.write(".claude/settings.json",
              "\xEF\xBB\xBF{\r\n\t\"z\": \"\\u00e9\",\r\n\t\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": "
              "\"mine\"}]}]}\r\n}");
    box.write(".codex/hooks.json", "{ \"hooks\": { \"Stop\": [ ] } }\n\n");
    box.write(".gemini/settings.json", "// mine\n{\n    \"theme\": 1.50 /* } */ // last\n}\n");
    box.write(".cursor/hooks.json", "{}");
    box.write(".github/hooks/carry.json", "");
    box.write(".mcp.json", R"({"mcpServers": {"other": {"command": "x"}}})");
    box.write(".cursor/mcp.json", R"({"mcpServers": {}})");
    box.write(".codex/config.toml", "model = 'm'\n[mcp_servers.other]\ncommand = 'x'");
    box.sh("chmod 600 .claude/settings.json");
  }
  SUBCASE("through a link, and beside an empty folder") {
    box.sh(
        "mkdir .claude .codex; file ../home/settings.json '{}'; ln -s ../../home/settings.json "
        ".claude/settings.json");
  }
  box.round_trip(all_clients + std::string(" --mcp"));
}

TEST_CASE("init: existing hooks go on running, and come back byte for byte") {
  const Installation box;
  SUBCASE("a shell script that ends early and has no last line end") {
    box.write(".git/hooks/post-commit", "#!/usr/bin/env bash\nset -eu\necho mine\nexit 0");
  }
  SUBCASE("a script without an interpreter line") {
    box.write(".git/hooks/post-commit", "echo mine\n");
  }
  SUBCASE("another language, which looks beside itself and at its own name") {
    box.write(".git/hooks/post-commit", "#!/usr/bin/env perl\nexec 'cat', \"$0.words\";\n");
    box.write(".git/hooks/post-commit.words", "mine\n");
  }
  SUBCASE("a shell script that hands itself to another interpreter") {
    box.write(".git/hooks/post-commit",
              "#!/bin/sh\neval 'exec perl -e \"do shift\" \"$0\"'\n  if 0;\nprint \"mine\\n\";\n");
    box.sh("git config core.hooksPath \"$PWD/.git/hooks\"");
  }
  SUBCASE("links to a tracked script and to each other") {
    box.sh(R"(file tools/hook '#!/bin/sh' 'if [ "${0##*/}" = post-commit ]; then echo mine; fi'
              ln -s ../../tools/hook .git/hooks/post-merge; ln -s post-merge .git/hooks/post-commit)");
  }
  box.sh("chmod +x .git/hooks/post-commit");
  CHECK(occurrences(box.round_trip(), "mine") == 1);
}

TEST_CASE("init: a hook that was switched off stays off") {
  const Installation box;
  box.write(".git/hooks/post-commit", "#!/bin/sh\necho mine\n");
  CHECK_LACKS(box.round_trip(), "mine");
}

TEST_CASE("init: an earlier post-rewrite hook still gets its argument and its input") {
  const Installation box;
  SUBCASE("in sh") {
    box.write(".git/hooks/post-rewrite", "#!/bin/sh\necho \"$1\"; cat\n");
  }
  SUBCASE("in perl") {
    box.write(".git/hooks/post-rewrite", "#!/usr/bin/env perl\nprint \"$ARGV[0]\\n\", <STDIN>;\n");
  }
  const std::string old_tip =
      box.sh("chmod +x .git/hooks/post-rewrite; carry init >/dev/null; git rev-parse HEAD");
  CHECK_HAS(box.sh("git commit -q --amend -m Again 2>&1"), "amend\n" + old_tip);
}

TEST_CASE("init: it honours core.hooksPath and hook managers") {
  const Installation box;
  SUBCASE("a folder in the project") {
    box.sh("git config core.hooksPath 'git hooks/'");
  }
  SUBCASE("a folder outside it") {
    box.sh("mkdir ../home/hooks; git config core.hooksPath '~/hooks'");
    CHECK_HAS(box.sh("carry init --dry-run"), "every repository");
  }
  SUBCASE("a stand-in for husky") {
    box.sh(R"(git config core.hooksPath .husky/_; file .husky/post-commit 'true'
              file .husky/_/h 'script=${0%/_/*}/${0##*/}; if [ -f "$script" ]; then sh -e "$script" "$@"; fi'
              for hook in post-commit post-merge post-rewrite; do file .husky/_/$hook '#!/bin/sh' '. "${0%/*}/h"'; done; chmod +x .husky/_/*)");
    CHECK_HAS(box.sh("carry init --dry-run"), "would change  .husky/post-commit");
  }
  SUBCASE("a stand-in for pre-commit") {
    box.sh(
        R"(file .git/hooks/post-commit '#!/bin/sh' '# File generated by pre-commit' 'if [ -x "$0.legacy" ]; then "$0.legacy"; fi'
              chmod +x .git/hooks/post-commit)");
    CHECK_HAS(box.sh("carry init --dry-run"), ".git/hooks/post-commit.legacy");
  }
  box.round_trip();
}

TEST_CASE("init: with lefthook it edits the configuration, and says what is left to do") {
  const Installation box;
  std::string edited = "lefthook.yml";
  SUBCASE("YAML") {
    box.write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: lint");
  }
  SUBCASE("TOML") {
    box.write("lefthook.toml", "[pre-commit]\n"), edited = "lefthook-local.yml";
  }
  SUBCASE("TOML, with a local file that a new one would hide") {
    box.write("lefthook.toml", "[pre-commit]\n"), edited = ".lefthook-local.toml";
    box.write(edited, "[post-commit.commands.mine]\nrun = 'true'\n");
  }
  SUBCASE("JSON, with a local file in YAML") {
    box.write("lefthook.json", "{}"), edited = "lefthook-local.yaml";
    box.write(edited, "colors: false\n");
  }
  const std::string before = box.fingerprint();
  CHECK_HAS(box.sh("carry init"), "Run `lefthook install`");
  CHECK_HAS(box.read(edited), "carry hook post-merge");
  CHECK(box.sh("ls .git/hooks") == "");
  CHECK_HAS(box.carry({"init", "--check"}).out, "run `lefthook install`");
  box.sh("for hook in post-commit post-merge post-rewrite; do file .git/hooks/$hook 'lefthook run'; done");
  box.sh("chmod +x .git/hooks/*");
  CHECK(box.carry({"init", "--check"}).status == 0);
  CHECK_HAS(box.sh("LEFTHOOK=0 carry init --check || true"), "switched off by LEFTHOOK=0");
  box.sh("rm .git/hooks/*; carry init --uninstall");
  CHECK(box.fingerprint() == before);
}

TEST_CASE("init: it finds the clients in use, and never creates a CLAUDE.md") {
  const Installation box;
  CHECK_HAS(box.sh("carry init"), "No agent client was found");
  box.sh("mkdir ../home/.codex");
  CHECK_HAS(box.sh("carry init --dry-run"), ".codex/hooks.json");
  box.sh("mkdir .claude; file GEMINI.md rules");
  box.sh("cd src; carry init");
  CHECK(box.sh("git status --porcelain -uall") ==
        "?? .claude/settings.json\n?? .gemini/settings.json\n?? GEMINI.md");
  CHECK_HAS(box.sh("carry init --client codex"), "/hooks");
  box.sh("carry init --uninstall --client gemini");
  CHECK(box.sh("ls .git/hooks | grep -c post-; ls -d .codex .gemini 2>/dev/null || true") == "3\n.codex");
}

TEST_CASE("init: from a linked worktree, git's hooks go where all worktrees share them") {
  const Installation box;
  box.sh(
      "git worktree add -q ../linked; cd ../linked; carry init --client claude; carry init --check; test -f "
      ".claude/settings.json");
  CHECK_HAS(box.read(".git/hooks/post-commit"), "carry hook post-commit");
}

TEST_CASE("init: later edits of the user's survive an uninstall") {
  const Installation box;
  box.sh(R"(carry init --client claude; echo 'echo mine' >>.git/hooks/post-commit
            { echo '{ "model": "m",'; tail -n +2 .claude/settings.json; } >edited; mv edited .claude/settings.json
            rm -r .git/carry; carry init --uninstall)");
  CHECK(box.read(".git/hooks/post-commit") == "#!/bin/sh\necho mine\n");
  CHECK(box.read(".claude/settings.json") == "{ \"model\": \"m\"\n}\n");
}

TEST_CASE("init: settings that cannot be read are left alone, with an error") {
  const Installation box;
  for (const char* text :
       {"{\"a\": 1,}", "[]", "{\"hooks\": []}", "{\"hooks\": {\"Stop\": {}}}", "{} // comment"}) {
    box.write(".claude/settings.json", text);
    const auto done = box.carry({"init"});
    CHECK(done.status == 2);
    CHECK_HAS(done.err, ".claude/settings.json: it");
    CHECK(box.read(".claude/settings.json") == text);
  }
  CHECK_HAS(box.read(".git/hooks/post-merge"), "carry hook post-merge");
}

TEST_CASE("init --check: it names what does not work, and runs nothing of the user's") {
  const Installation box;
  CHECK(box.carry({"init", "--check"}).status == 1);
  box.sh(
      "file .git/hooks/post-commit '#!/bin/sh' 'touch deployed'; chmod +x .git/hooks/*; carry init --client "
      "claude");
  CHECK(occurrences(box.sh("carry init --check; test ! -e deployed"), "works") == 7);
  std::string fault;
  SUBCASE("a hook that git skips") {
    box.sh("chmod -x .git/hooks/post-merge"), fault = "not executable";
  }
  SUBCASE("a call of the user's own, whose interpreter is missing") {
    box.write(".git/hooks/post-merge", "#!/no/such/shell\ncarry hook post-merge\n"), fault = "/no/such/shell";
  }
  SUBCASE("settings that do not parse, of a client that has no hooks") {
    box.write(".gemini/settings.json", "{\"a\": }"), fault = ".gemini/settings.json: it is not valid JSON";
  }
  SUBCASE("a bad configuration") {
    box.write(".carry.yml", "carri: x\n"), fault = "carri";
  }
  SUBCASE("another client's shape") {
    box.write(".claude/settings.json", replace_all(box.read(".claude/settings.json"), "start --client claude",
                                                   "start --client cursor"));
    fault = "not what Claude Code reads";
  }
  SUBCASE("another program of that name") {
    box.sh("file ../bin/carry '#!/bin/sh'; chmod +x ../bin/carry");
    fault = "carry was not called";
  }
  const std::string said = box.sh(
      R"(real=$(command -v carry); PATH=$SANDBOX/bin:$PATH "$real" init --check 2>&1 || echo "exit $?")");
  CHECK_HAS(said, fault);
  CHECK_HAS(said, "exit 1");
}

TEST_CASE("init: it never hides lefthook's local file") {
  const Installation box;
  box.write("lefthook.toml", "[pre-commit]\n");
  box.sh("carry init");
  box.write("lefthook-local.json", R"({"post-merge": {"skip": true}})");
  const auto done = box.carry({"init"});
  CHECK(done.status == 2);
  CHECK_HAS(done.err, "lefthook-local.json: lefthook loads no other local file");
  CHECK(box.sh("ls lefthook*") == "lefthook-local.json\nlefthook.toml");
}

TEST_CASE("init: a script of its own that cannot run is mended, and one shared with the user is named") {
  const Installation box;
  box.sh("carry init; echo 'echo mine' >>.git/hooks/post-merge; chmod -x .git/hooks/*");
  CHECK_HAS(box.carry({"init"}).err, "post-merge: git skips it, because it is not executable");
  CHECK(box.sh("test -x .git/hooks/post-commit; test ! -x .git/hooks/post-merge; echo both") == "both");
}

TEST_CASE("init: no copy is more visible than its original") {
  const Installation box;
  box.sh(R"(umask 022; file .gitignore /private-hooks; record Ignore; git config core.hooksPath private-hooks
            file private-hooks/post-commit '#!/usr/bin/env perl' '# hush'; file private-hooks/words hush
            file .claude/settings.json '{"env": {"WORD": "hush"}, "hooks": {}}'
            chmod 700 .claude private-hooks; carry init)");
  CHECK(box.sh("git status --porcelain -uall") == "?? .claude/settings.json");
  CHECK(box.sh("ls -ld .git/carry/init .git/carry/init/* private-hooks.before-carry | cut -c1-10") ==
        "drwx------\n-rw-------\ndrwx------");
  CHECK(box.sh("carry init --uninstall >/dev/null; ls -d private-hooks*") == "private-hooks");
}

TEST_CASE("init: the hooks of an earlier release pass the check, and are added to") {
  const Installation box;
  box.write(".claude/settings.json", R"({"hooks": {
    "SessionStart": [{"hooks": [{"type": "command", "command": "carry hook session-start --client claude"}]}],
    "Stop": [{"hooks": [{"type": "command", "command": "carry hook stop --client claude || true"}]}]}})");
  CHECK_HAS(box.sh("carry init --client plain; carry init --check"), "the post-tool hook too");
  CHECK(box.sh("carry init >/dev/null; grep -c 'carry hook' .claude/settings.json") == "4");
}

TEST_CASE("init --mcp: it registers the server only when asked, and leaves the user's own entry") {
  const Installation box;
  const std::string own = R"({"mcpServers": {"carry": {"command": "/opt/carry", "args": ["mcp"]}}})";
  box.write(".cursor/mcp.json", own);
  box.sh(fmt::format("carry init {}; test ! -e .mcp.json; test ! -e .codex/config.toml", all_clients));
  const std::string hooks_only = box.fingerprint();
  box.sh("carry init --mcp");
  for (const char* path : {".mcp.json", ".gemini/settings.json", ".codex/config.toml"})
    CHECK_HAS(box.read(path), "\"mcp\"");
  CHECK_HAS(box.sh("carry init --uninstall --mcp"),
            ".cursor/mcp.json has a call of carry that was not written");
  CHECK(box.fingerprint() == hooks_only);

  box.sh("carry init --mcp; carry init --uninstall --client copilot; test -e .mcp.json");
  box.sh("echo 'tool_timeout_sec = 9' >>.codex/config.toml");
  CHECK_HAS(box.carry({"init", "--uninstall"}).err, "config.toml: carry's block in it has been added to");
  CHECK(box.read(".cursor/mcp.json") == own);
}

}  // namespace carry::test
