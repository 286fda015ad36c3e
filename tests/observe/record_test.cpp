#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <random>

#include "carry/base/text.hpp"
#include "carry/observe/answers.hpp"
#include "carry/observe/observations.hpp"
#include "carry/os/signals.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test {
namespace {

using observe::Judgement;
using Part = observe::Record::Part;

constexpr observe::Topic gauges{"gauges", 3};

/// The record of a repository as a new process would see it.
class Opened {
 public:
  explicit Opened(const std::string& folder) : repository_(git::Repository::open(folder).value()) {}
  observe::Record& record() { return record_; }

 private:
  std::unique_ptr<git::Repository> repository_;
  observe::Record record_{*repository_};
};

std::string key_of(std::string_view words) {
  return observe::statement_key("HANDOFF.md", words);
}

bool store(const std::string& folder, std::string_view words, std::string why, Part part = Part::shared,
           int64_t time = 1000) {
  const observe::Answer answer{
      .statement = key_of(words), .judgement = Judgement::holds, .why = std::move(why), .time = time};
  return observe::store_answers(Opened(folder).record(), part, {answer}).has_value();
}

std::string reasons(const std::string& folder, std::string_view words) {
  std::vector<std::string> all;
  for (const auto& answer : observe::answers_about(Opened(folder).record(), key_of(words)))
    all.push_back(answer.why);
  return join(all, " ");
}

pid_t in_own_group(const std::function<bool()>& work) {
  const pid_t child = ::fork();
  REQUIRE(child >= 0);
  ::setpgid(child, 0);
  if (child == 0) ::_exit(work() ? 0 : 1);
  return child;
}

bool succeeded(pid_t child) {
  int status = 0;
  return ::waitpid(child, &status, 0) == child && status == 0;
}

TEST_CASE("the record keeps answers newest first, and touches neither branch nor files") {
  const Sandbox box;
  CHECK(Opened(box.repo()).record().is_empty());
  const std::string head = box.sh("git rev-parse HEAD");
  REQUIRE(store(box.repo(), "Add auth", "first"));
  REQUIRE(store(box.repo(), "Add\n  auth", "second", Part::shared, 5));  // the clock was set back
  CHECK(reasons(box.repo(), "Add auth") == "second first");
  CHECK(reasons(box.repo(), "Add OAuth").empty());
  CHECK(box.sh("git fsck --strict 2>&1; git status --porcelain --ignored; git rev-parse HEAD") == head);

  box.sh("git gc -q --prune=now; rm -rf .git/refs/carry-record; git worktree add -q ../second");
  CHECK(reasons(box.top() + "/second", "Add auth") == "second first");
  REQUIRE(store(box.top() + "/second", "Add auth", "third"));
  CHECK(box.sh("git for-each-ref refs/carry-record | wc -l") == "1");
  CHECK(json_faults("record", box.sh("ref=$(git for-each-ref --format='%(refname)' refs/carry-record)\n"
                                     "git show $ref:$(git ls-tree -r --name-only $ref)"))
            .empty());
}

TEST_CASE("the record works in the repository formats that libgit2 cannot read") {
  const Sandbox box;
  for (const std::string option : {"--object-format=sha256", "--ref-format=reftable"}) {
    if (box.sh("rm -rf ../other; git init -q " + option + " ../other 2>/dev/null || echo unknown") ==
        "unknown")
      continue;  // git is older than the format
    const std::string other = box.top() + "/other";
    CHECK(store(other, "Add auth", "first"));
    CHECK(store(other, "Add auth", "second"));
    CHECK(reasons(other, "Add auth") == "second first");
  }
}

TEST_CASE("fourteen writers at once lose nothing") {
  const Sandbox box;
  constexpr int writers = 14;
  std::vector<pid_t> children;
  children.reserve(writers);
  for (int i = 0; i < writers; ++i) {
    children.push_back(in_own_group([&] {
      const std::string name = std::to_string(i);
      return store(box.repo(), name, name) &&
             observe::store_observations(Opened(box.repo()).record(), {"crowd", writers}, {{name, i, i}});
    }));
  }
  for (const pid_t child : children) CHECK(succeeded(child));
  for (int i = 0; i < writers; ++i) CHECK(reasons(box.repo(), std::to_string(i)) == std::to_string(i));
  CHECK(observe::read_observations(Opened(box.repo()).record(), {"crowd", writers}).size() == writers);
}

TEST_CASE("a kill at any moment loses no earlier answer and stops no later one") {
  const Sandbox box;
  constexpr int rounds = 12;
  std::minstd_rand random(7);  // NOLINT(cert-msc51-cpp): the same moments in every run
  for (int round = 0; round < rounds; ++round) {
    const pid_t writer = in_own_group([&] {
      while (store(box.repo(), "busy", "again")) {
      }
      return false;
    });
    os::pause_for(std::chrono::milliseconds(std::uniform_int_distribution(1, 40)(random)));
    ::kill(round % 2 == 0 ? -writer : writer, SIGKILL);  // with its git, or leaving that at work
    CHECK_FALSE(succeeded(writer));
    CHECK(store(box.repo(), std::to_string(round), "kept"));
  }
  for (int round = 0; round < rounds; ++round) CHECK(reasons(box.repo(), std::to_string(round)) == "kept");
}

TEST_CASE("a lock that a killed git left on the record is neither deleted nor in the way") {
  const Sandbox box;
  const auto gauge = [&](int value) {
    return observe::store_observations(Opened(box.repo()).record(), gauges, {{"depth", 1, value}});
  };
  REQUIRE(store(box.repo(), "Add auth", "first"));
  REQUIRE(gauge(1));
  box.sh("for ref in .git/refs/carry-record/*/*; do touch $ref.lock; done");
  CHECK(store(box.repo(), "Add auth", "second"));
  CHECK(gauge(2));
  CHECK(reasons(box.repo(), "Add auth") == "second first");
  CHECK(observe::read_observations(Opened(box.repo()).record(), gauges).at(0).value == 2);
  CHECK(box.sh("ls .git/refs/carry-record/*/*.lock | wc -l") == "2");
}

TEST_CASE("a topic keeps its newest observations, one for each key") {
  const Sandbox box;
  Opened opened(box.repo());
  for (const char* key : {"a", "b", "c", "b", "d"})
    REQUIRE(observe::store_observations(opened.record(), gauges, {{key, 1, key}}));
  std::string keys;
  for (const auto& seen : observe::read_observations(opened.record(), gauges)) keys += seen.key;
  CHECK(keys == "dbc");
}

TEST_CASE("damaged files and refs in the record hide no sound answer") {
  const Sandbox box;
  REQUIRE(store(box.repo(), "Add auth", "sound"));
  Opened opened(box.repo());
  const std::string path =
      box.sh("git ls-tree -r --name-only $(git for-each-ref --format='%(refname)' refs/carry-record)");
  int number = 0;
  for (const std::string& text :
       {std::string("{"), std::string(100000, '['), std::string(R"({"answers": 3})"),
        std::string(R"({"answers": [null, {"verdict": 1, "time": "x"}]})")}) {
    const git::Ref ref{fmt::format("refs/carry-record/fetched/{}", ++number)};
    REQUIRE(git::append_data(opened.record().repository(), ref, {{path, text}}, "Damage"));
  }
  box.sh("git update-ref refs/carry-record/fetched/blob HEAD:README.md");
  CHECK(reasons(box.repo(), "Add auth") == "sound");
}

}  // namespace
}  // namespace carry::test
