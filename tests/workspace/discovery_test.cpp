#include "carry/workspace/discovery.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "carry/workspace/roles.hpp"
#include "support/sandbox.hpp"

namespace carry::workspace::discovery_test {
namespace {

void add_files(const test::Sandbox& sandbox, std::string_view paths) {
  for (const auto path : split(paths, ' ')) sandbox.write(std::string(path), "text\n");
}

// "CARRIES | STANDING"
std::string found(const test::Sandbox& sandbox, Place place = {}) {
  place.folder = sandbox.repo();
  const Notes notes = find_notes(open_workspace(place).value());
  return std::string(trim(join(notes.carries, " ") + " | " + join(notes.standing, " ")));
}

std::string found_among(std::string_view paths, Place place = {}) {
  const test::Sandbox sandbox;
  add_files(sandbox, paths);
  return found(sandbox, std::move(place));
}

std::string the_carry(const test::Sandbox& sandbox, std::optional<std::string> role = {}) {
  const auto carry = find_carry(open_workspace({sandbox.repo(), std::move(role)}).value());
  return carry ? carry->value_or("none") : carry.error().message;
}

TEST_CASE("notes are known by their usual names, in any letter case") {
  for (const auto path : split(
           "HANDOFF.md docs/Hand-Off.md a/b/c/handover.txt CARRY.md SESSION_HANDOFF.md docs/NextSession.md "
           "handoff-billing.md .planning/STATE.md .planning/phases/01-a/.continue-here.md "
           "claude-progress.txt "
           "memory-bank/activeContext.md progress.txt Todo.md TODO docs/status.md inbox/from-api.md prd.json "
           "feature_list.json .beads/issues.jsonl .ralph/fix_plan.md @fix_plan.md specs/001-a/tasks.md "
           "thoughts/shared/handoffs/general/2026-05-01_10-00-00_retry.md .agents/explorer/handoff.md",
           ' ')) {
    CHECK_MESSAGE(is_note({}, path), std::string(path));
  }
}

TEST_CASE("code, manuals, templates and prompts with such names are no notes") {
  for (const auto path :
       split("README.md src/handoff.py bin/status package.json docs/state.md docs/tasks.md docs/handoffs.md "
             "docs/components/progress.md HANDOFF_TEMPLATE.md templates/HANDOFF.md docs/handoff-guide.md "
             ".claude/commands/handoff.md node_modules/a/TODO.md vendor/b/STATUS.md docs/http-status.md "
             "handoffs/README.md resume.md tests/fixtures/HANDOFF.md",
             ' ')) {
    CHECK_MESSAGE(!is_note({}, path), std::string(path));
  }
}

TEST_CASE("a progress file is the carry only where there is no handoff") {
  CHECK(found_among("PROGRESS.md TODO.md") == "PROGRESS.md | TODO.md");
  CHECK(found_among("PROGRESS.md docs/HANDOFF.md TODO.md") == "docs/HANDOFF.md | PROGRESS.md TODO.md");
}

TEST_CASE("a handoff about one topic, or left over in a phase, gives way to the main note") {
  CHECK(found_among("HANDOFF.md docs/billing-handoff.md") == "HANDOFF.md | docs/billing-handoff.md");
  CHECK(found_among("HANDOFF-api.md HANDOFF-web.md") == "HANDOFF-api.md HANDOFF-web.md |");
  CHECK(found_among(".planning/STATE.md .planning/phases/9-a/.continue-here.md "
                    ".planning/phases/10-b/.continue-here.md") ==
        ".planning/STATE.md | .planning/phases/10-b/.continue-here.md");
}

TEST_CASE("archives are left out, and all but the newest of a series") {
  CHECK(found_among("HANDOFF.md HANDOFF.old.md docs/archive/HANDOFF.md inbox/done/a.md") == "HANDOFF.md |");
  CHECK(found_among("handoffs/2026-05-02-api.md handoffs/2026-05-10-docs.md handoffs/2025-12-30-x.md") ==
        "handoffs/2026-05-10-docs.md |");
  CHECK(found_among("HANDOFF_NOV21_2025.md HANDOFF_DEC04_2025_STABLE.md") ==
        "HANDOFF_DEC04_2025_STABLE.md |");
  CHECK(found_among("session-9-handoff.md session-10-handoff.md") == "session-10-handoff.md |");
  CHECK(found_among("log/20260501/HANDOFF.md log/20260430/HANDOFF.md") == "log/20260501/HANDOFF.md |");
  CHECK(found_among("HANDOFF.md HANDOFF-2026-01-01.md HANDOFF-2026-02-01.md") ==
        "HANDOFF.md | HANDOFF-2026-02-01.md");
  CHECK(found_among("inbox/2026-01-01.md inbox/2026-01-02.md") ==
        "| inbox/2026-01-01.md inbox/2026-01-02.md");
}

TEST_CASE("ignored notes are found in the usual places, but not in build output or another repository") {
  const test::Sandbox sandbox;
  add_files(sandbox, ".claude/HANDOFF.md TODO.md out/STATUS.md other/TODO.md");
  sandbox.sh("file .gitignore .claude TODO.md out; git init -q other; ln -s .claude/HANDOFF.md HANDOFF.md");
  CHECK(found(sandbox) == ".claude/HANDOFF.md | TODO.md");
}

TEST_CASE("as of a commit, its notes and its configuration count") {
  const test::Sandbox sandbox;
  sandbox.sh(
      "file a.md x; file .carry.yml 'carry: a.md'; record One; git rm -q a.md .carry.yml; file HANDOFF.md x");
  CHECK(found(sandbox, {.at = "HEAD"}) == "a.md |");
  CHECK(found(sandbox) == "HANDOFF.md |");
}

TEST_CASE("a role gets its own notes and the shared ones") {
  const Place api{.role = "api"};
  CHECK(found_among("roles/api/CARRY.md roles/api/STATUS.md roles/web/CARRY.md roles/web/STATUS.md TODO.md",
                    api) == "roles/api/CARRY.md | TODO.md roles/api/STATUS.md");
  CHECK(found_among("team/api/HANDOFF.md team/web/HANDOFF.md team/web/TODO.md", api) ==
        "team/api/HANDOFF.md |");
  CHECK(found_among("HANDOFF.md HANDOFF-api.md HANDOFF-web.md", api) == "HANDOFF-api.md |");
  CHECK(found_among("HANDOFF.md HANDOFF-web.md", api) == "HANDOFF.md |");
  CHECK(found_among("roles/web/CARRY.md", api) == "|");
}

TEST_CASE("a role has its notes whatever it is called") {
  const test::Sandbox sandbox;
  const auto names = split("archive content examples inbox rules session-1 session-2 status vendor", ' ');
  for (const auto role : names)
    add_files(sandbox,
              replace_all("roles/@/CARRY.md roles/@/STATUS.md roles/@/inbox/old-handoff.md", "@", role));
  for (const auto role : names) {
    CHECK(found(sandbox, {.role = std::string(role)}) ==
          replace_all("roles/@/CARRY.md | roles/@/STATUS.md roles/@/inbox/old-handoff.md", "@", role));
  }
  CHECK(found_among("team/vendor/HANDOFF.md team/web/HANDOFF.md", {.role = "vendor"}) ==
        "team/vendor/HANDOFF.md |");
  CHECK(found_among("HANDOFF-format.md HANDOFF-web.md", {.role = "format"}) == "HANDOFF-format.md |");
  CHECK(found_among("roles/archive/api/CARRY.md roles/_template/CARRY.md .agents/skills/handoff.md") == "|");
}

TEST_CASE("a role gets the messages that were sent to it, and none that it sent") {
  const test::Sandbox sandbox;
  add_files(sandbox,
            "roles/api/CARRY.md roles/web/CARRY.md roles/web/inbox/from-api.md inbox/api-to-web.md "
            "inbox/for-api.md inbox/web/a.md inbox/all.md");
  sandbox.write("inbox/question.md", "From: api\n\nWho has the key?\n");
  const auto roles = notes_by_role(open_workspace({sandbox.repo()}).value());
  REQUIRE(roles.size() == 2);
  CHECK(roles[0].carry == "roles/api/CARRY.md");
  CHECK(join(roles[0].messages, " ") == "inbox/all.md inbox/for-api.md");
  CHECK(join(roles[1].messages, " ") ==
        "inbox/all.md inbox/api-to-web.md inbox/question.md inbox/web/a.md roles/web/inbox/from-api.md");
}

TEST_CASE("a mistyped role is pointed out, and does not get the shared carry") {
  const test::Sandbox sandbox;
  const auto warning = [&](const std::string& role) {
    return role_warning(open_workspace({sandbox.repo(), role}).value()).value_or("");
  };
  add_files(sandbox, "HANDOFF.md");
  CHECK(warning("billing").empty());
  add_files(sandbox, "HANDOFF-billing.md HANDOFF-search.md");
  CHECK(warning("billing").empty());
  CHECK(contains(warning("biling"), "did you mean `billing`?"));
  CHECK(contains(the_carry(sandbox, "biling"), "did you mean `billing`?"));
  CHECK(contains(warning("legal"), "billing, search"));
  CHECK(the_carry(sandbox, "legal") == "HANDOFF.md");
}

TEST_CASE("history decides a series where its names do not, and otherwise all candidates are named") {
  const auto newest = [](const std::string& first, const std::string& second, bool at_once = false) {
    const test::Sandbox sandbox;
    sandbox.sh(fmt::format("file {} a; {} file {} b; record B", first, at_once ? "" : "record A;", second));
    return found(sandbox);
  };
  CHECK(newest("handoffs/2026-03-02-web.md", "handoffs/2026-03-02-api.md") == "handoffs/2026-03-02-api.md |");
  CHECK(newest("handoffs/2026-03-02-web.md", "handoffs/2026-03-02-api.md", true) ==
        "handoffs/2026-03-02-api.md handoffs/2026-03-02-web.md |");
  CHECK(newest("HANDOFF_27-01-2026.md", "HANDOFF_02-02-2026.md", true) == "HANDOFF_02-02-2026.md |");
  CHECK(newest("HANDOFF_05-01-2026.md", "HANDOFF_02-04-2026.md") == "HANDOFF_02-04-2026.md |");
  CHECK(newest("HANDOFF-2026-03-02-9am.md", "HANDOFF-2026-03-02-2pm.md", true) ==
        "HANDOFF-2026-03-02-2pm.md |");
  CHECK(newest("HANDOFF-2025-12-30.md", "HANDOFF-2025-01-02.md") ==
        "HANDOFF-2025-01-02.md HANDOFF-2025-12-30.md |");
}

TEST_CASE("the configuration chooses, and several carries are named") {
  const test::Sandbox sandbox;
  CHECK(the_carry(sandbox) == "none");
  add_files(sandbox, "notes/api.md notes/web.md mail/api/1.md mail/web/1.md HANDOFF.md TODO.md");
  sandbox.write(".carry.yml", "carry: notes/{role}.md\n");
  CHECK(found(sandbox) == "notes/api.md notes/web.md | TODO.md");
  CHECK(the_carry(sandbox, "api") == "notes/api.md");
  CHECK(the_carry(sandbox, "new") == "notes/new.md");
  CHECK(contains(the_carry(sandbox), "(notes/api.md, notes/web.md); give --role"));
  sandbox.write(".carry.yml", "carry: notes/{role}.md\nstanding: ['mail/{role}/*.md', absent.md]\n");
  CHECK(found(sandbox, {.role = "web"}) == "notes/web.md | mail/web/1.md");
  CHECK(is_note(open_workspace({sandbox.repo(), "web"})->config, "mail/api/2.md"));
}

TEST_CASE("paths from the command line stay inside the repository") {
  const test::Sandbox sandbox;
  sandbox.sh(
      "mkdir docs; ln -s ../home away; file ../home/a.md x; ln -s ../home/a.md out.md; mkfifo pipe.md");
  const auto workspace = open_workspace({sandbox.repo() + "/docs"}).value();
  CHECK(repository_path(workspace, "new/a.md").value() == "docs/new/a.md");
  CHECK(repository_path(workspace, "../../repo/a.md").value() == "a.md");
  CHECK(repository_path(workspace, sandbox.repo() + "/a.md").value() == "a.md");
  CHECK(repository_path(workspace, "..").value() == "");
  for (const char* outside : {"../../a.md", "/etc/passwd", "../away/a.md"}) {
    CHECK_FALSE(repository_path(workspace, outside).has_value());
  }
  CHECK(contains(read_note(workspace, "out.md").error().message, "leaves the repository"));
  CHECK(read_note(workspace, "pipe.md").error().message == "cannot read pipe.md: it is not a regular file");
  CHECK(read_note(workspace, "absent.md").error().message == "absent.md does not exist");
  CHECK_FALSE(open_workspace({sandbox.repo(), "../x"}).has_value());
}

}  // namespace
}  // namespace carry::workspace::discovery_test
