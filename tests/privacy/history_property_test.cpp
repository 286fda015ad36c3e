#include <doctest/doctest.h>

#include <random>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// `type_line` appends a line with a word of its own, which a correction of its path leaves in place.
// `whole` runs a command that may be killed, and waits for what that leaves running.
constexpr std::string_view helpers = R"sh(
  type_line() { printf -- "$1\n" "$(ls src)" "$2" >>HANDOFF.md; echo "$2" >>"$SANDBOX/typed"; }
  hook() { printf '#!/bin/bash\nrm "$0"; %s\n%s\n' "$(declare -f type_line)" "$2" >".git/hooks/$1"; chmod +x ".git/hooks/$1"; }
  whole() { sh -c 'echo $$ >"$SANDBOX/id"; exec "$@" 9>&1' sh "$@" 2>&1 | cat >/dev/null || true; rm -f .git/hooks/*; }
  kill_it='kill -KILL $(cat "$SANDBOX/id")'
)sh";

// WORD becomes a new word at each step.
const std::vector<std::string> steps = {
    "type_line '- [ ] Look at `src/%s` for %s' WORD",
    "type_line '- [x] Added `src/%s` for %s' WORD",
    "type_line '- The parser is in `src/%s`, says %s' WORD",
    "git mv src/* src/fileSTEP.py; git commit -qm Rename -- src",
    "echo KEY=never-on-a-branch-STEP >.env; echo STEP >work.txt",
    "git add --all; git commit -q --allow-empty -m 'Take it all'",
    "whole carry save",
    "whole carry save --force --with .",
    "whole carry fix --write",
    "whole carry prune --write",
    "whole carry new --write",
    "whole carry loop --max-sessions 1 -- sh -c 'kill -KILL $$'",
    ("hook pre-commit \"type_line '- Typed beside %s: %s' WORD; exit 1\"; whole carry save --force --with "
     "work.txt"),
    ("hook pre-commit \"type_line '- Typed beside %s: %s' WORD; git add -u\"; whole carry save --force "
     "--with "
     "work.txt"),
    "hook pre-commit 'echo Rewritten. >HANDOFF.md; exit 1'; whole carry save --force --with work.txt",
    "hook pre-commit \"$kill_it\"; whole carry save --force --with .",
    "hook reference-transaction \"$kill_it\"; whole carry save --force",
    "whole sh -c 'ulimit -c 0; ulimit -f 1; exec carry fix --write'",
    "whole sh -c 'ulimit -c 0; ulimit -f 1; exec carry prune --write'",
};

void check_random_history(unsigned seed, bool is_private) {
  constexpr int length = 38;
  const Sandbox box;
  box.sh(fmt::format(
      "file src/first.py pass; file .env KEY=unset; file work.txt 0; record Start; git rm -q --cached .env;"
      "file .gitignore .env {}; file .env KEY=never-on-a-branch; seq -f 'Remark %g.' 120 >HANDOFF.md; : "
      ">../typed",
      is_private ? "HANDOFF.md" : ""));
  std::mt19937 random(seed);
  std::string script;
  for (int i = 0; i < length; ++i) {
    const std::string step = replace_all(steps[random() % steps.size()], "WORD", "wordSTEPend");
    script += replace_all(step, "STEP", std::to_string(i)) + "\n";
  }
  INFO("seed ", seed, std::string(is_private ? ", a private note:\n" : ":\n"), script);
  box.sh(std::string(helpers) + script + "git add --all; git commit -q --allow-empty -m End");

  const std::string kept = box.sh("cat HANDOFF.md; git log --all -p; cat .git/carry/set-aside/* || true");
  const std::string typed = box.read("../typed");
  CHECK_FALSE(typed.empty());
  for (const std::string_view word : split_lines(typed))
    CHECK_MESSAGE(contains(kept, word), std::string(word));
  const std::string on_branches = box.sh("git log --branches -p");
  CHECK_FALSE(contains(on_branches, "never-on-a-branch"));
  if (is_private) CHECK_FALSE(contains(on_branches, "Remark"));
}

TEST_CASE(
    "after any edits, saves, fixes, prunes and kills, every typed line is somewhere and nothing ignored is "
    "on a branch") {
  // HISTORY_SEEDS=100 tries more.
  const auto seeds = std::stoul(os::environment("HISTORY_SEEDS").value_or("2"));
  for (unsigned seed = 1; seed <= seeds; ++seed) check_random_history(seed, seed % 2 == 0);
}

}  // namespace
}  // namespace carry::test
