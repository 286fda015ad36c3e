#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test::status_test {
namespace {

constexpr std::string_view four_roles = R"sh(
  file .carry.yml 'carry: roles/{role}/CARRY.md' 'standing:' '  - roles/{role}/inbox/*.md'
  file src/cart.py 'x = 1'
  file roles/api/CARRY.md 'The cart is in `src/cart.py`.' '' '## Next' '' '- [ ] Paginate the orders' '' \
    'Waiting on web to name the fields.'
  file roles/api/inbox/old.md 'Hello.'
  file roles/web/CARRY.md 'Blocked on api to publish the schema.' '' "Next: $(printf '很长%.0s' {1..60})"
  file roles/zoo/CARRY.md '---' 'carry:' '  status: blocked' '---' 'Waiting for you to approve the new key.'
  mkdir roles/old && printf '\211PNG\0\0\0\r' >roles/old/CARRY.md
  record "Save the roles"
  git rm -q src/cart.py
  file roles/api/inbox/new.md 'The fields are coming.'
  record "Drop the cart"
)sh";

nlohmann::json status_of(const Sandbox& sandbox, std::string_view schema,
                         std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"status", "--format", "json"});
  const auto done = sandbox.carry(std::move(more));
  CHECK(done.status == 0);
  CHECK(json_faults(schema, done.out) == "");
  return nlohmann::json::parse(done.out);
}

TEST_CASE("status puts what needs the person first, and fits the screen") {
  const Sandbox sandbox;
  sandbox.sh(four_roles);
  const auto done = sandbox.carry({"status"});
  CHECK(done.status == 0);
  CHECK(done.out.starts_with("Needs you\n  zoo waits on you: approve the new key\n  old: "));
  CHECK(contains(done.out, "  api and web wait on each other\n"));
  CHECK(contains(done.out, "  next      Paginate the orders\n  waits on  web: name the fields\n"));
  for (const auto line : split_lines(done.out)) CHECK(display_width(line) <= 80);
}

TEST_CASE("status gives each role's figures, also beside a carry that cannot be read") {
  const Sandbox sandbox;
  sandbox.sh(four_roles);
  const auto roles = status_of(sandbox, "status")["roles"];
  REQUIRE(roles.size() == 4);
  CHECK(roles[0]["status"].dump() == R"("blocked")");
  CHECK(roles[1]["problem"].is_string());
  const auto& api = roles[2];
  CHECK(api["flagged"].dump() == "1");
  CHECK(api["inbox_new"].dump() == "1");
  CHECK(api["loop"].is_null());
  CHECK(api["owes"].dump() == R"([{"what":"publish the schema","who":"web"}])");
}

TEST_CASE("status has one row without roles, even with no note") {
  const Sandbox sandbox;
  CHECK(status_of(sandbox, "status")["roles"].at(0)["carry"].is_null());
  sandbox.sh("file HANDOFF.md 'PR #7 is waiting for review from Sam.'; record Save");
  const auto before = status_of(sandbox, "status")["roles"].at(0);
  CHECK(before["role"].is_null());
  CHECK(before["waits_on"].size() == 1);
  sandbox.sh("file a.txt a; record 'Add a (#7)'");
  CHECK(status_of(sandbox, "status")["roles"].at(0)["waits_on"].empty());
}

TEST_CASE("status sees a running loop") {
  const Sandbox sandbox;
  sandbox.sh(four_roles);
  sandbox.sh("carry loop --role web -- sh -c 'carry status >\"$SANDBOX/repo/seen\"' >/dev/null 2>&1 || true");
  CHECK(contains(sandbox.read("seen"), "session 1"));
}

TEST_CASE("status puts first a role whose loop has stopped while it has steps left or new mail") {
  const Sandbox sandbox;
  sandbox.sh(R"sh(
    file .carry.yml 'carry: roles/{role}/CARRY.md'
    for role in api zoo; do file roles/$role/CARRY.md '- [ ] Paginate the orders'; done
    file roles/web/CARRY.md '---' 'carry:' '  status: done' '---' 'Nothing is left.'
    record "Save the roles"
    for role in web zoo; do carry loop --role $role -- true 2>/dev/null || true; done)sh");
  CHECK(sandbox.carry({"status"})
            .out.starts_with("Needs you\n  zoo has steps left, but its loop has stopped\n\n"));
  const auto roles = status_of(sandbox, "status")["roles"];
  CHECK(roles[0]["role"].dump() == R"("zoo")");
  CHECK(roles[0]["stalled"].dump() == "true");
  CHECK(roles[1]["stalled"].dump() == "false");
  sandbox.sh("file roles/web/inbox/from-api.md 'Please add a field.'; record Deliver");
  CHECK(contains(sandbox.carry({"status"}).out, "  web has 1 new message, but its loop has stopped\n"));
}

TEST_CASE("a command that needs a role does not advise a setting that is already made") {
  const Sandbox sandbox;
  sandbox.sh(four_roles);
  CHECK(sandbox.carry({"save"}).err.ends_with("; give --role or name a path\n"));
  sandbox.sh("git rm -q .carry.yml; record 'Drop the settings'");
  CHECK(contains(sandbox.carry({"save"}).err, "set `carry` in .carry.yml"));
}

TEST_CASE("the census counts each role's starts") {
  const Sandbox sandbox;
  sandbox.sh(four_roles);
  CHECK(status_of(sandbox, "starts", {"--starts"})["roles"].empty());
  sandbox.sh(R"(for n in 1 2; do
    echo "{\"session_id\": \"s$n\", \"source\": \"startup\"}" | CARRY_ROLE=api carry hook session-start
  done)");
  const auto api = status_of(sandbox, "starts", {"--starts"})["roles"].at(0);
  CHECK(api["resumed"].dump() == "2");
  CHECK(api["untrue"].dump() == "2");
  CHECK(contains(sandbox.carry({"status", "--starts"}).out, "api"));
  sandbox.sh(R"(echo '{"session_id": "s3", "source": "startup"}' | carry hook session-start)");
  CHECK(contains(sandbox.carry({"status", "--starts"}).out, "(no role)"));
}

}  // namespace
}  // namespace carry::test::status_test
