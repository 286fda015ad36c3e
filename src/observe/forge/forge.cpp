#include "carry/observe/forge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/git/remotes.hpp"
#include "carry/observe/observations.hpp"
#include "carry/os/clock.hpp"
#include "observe/forge/program.hpp"

namespace carry::observe {
namespace {

constexpr Topic forge_topic{"forge", most_forge_subjects};
// Within both forges' limits on a query's nodes, length and complexity.
constexpr size_t forge_batch_size = 50;

// The words are those of the record and of messages alike.
constexpr std::array<std::pair<Mark, std::string_view>, 8> mark_names = {{
    {Mark::open, "open"},
    {Mark::merged, "merged"},
    {Mark::draft, "a draft"},
    {Mark::approved, "approved"},
    {Mark::changes_requested, "changes requested"},
    {Mark::checks_failing, "checks failing"},
    {Mark::checks_passing, "checks passing"},
    {Mark::checks_running, "checks running"},
}};

std::vector<std::string> names_of(const std::set<Mark>& marks) {
  std::vector<std::string> names;
  for (const auto& [mark, name] : mark_names) {
    if (marks.contains(mark)) names.emplace_back(name);
  }
  return names;
}

// "ssh.github.com" and SSH aliases such as "github.com-work" are no hosts of the API.
std::string api_host(const std::string& host) {
  for (const std::string_view name : {"github", "gitlab"}) {
    std::string own = fmt::format("{}.com", name);
    if (host.ends_with("ssh." + own) || host.starts_with(own + "-") ||
        (contains(host, name) && !contains(host, ".")))
      return own;
  }
  return host;
}

// A host whose name tells nothing is asked only through a program that is set up for it.
git::Forge forge_serving(const Address& address) {
  if (const git::Forge named = git::forge_at(address); named != git::Forge::unknown) return named;
  for (const auto& [program, forge] :
       {std::pair("gh", git::Forge::github), std::pair("glab", git::Forge::gitlab)}) {
    const auto done = run_forge_program({program, "auth", "status", "--hostname", address.host});
    if (done && done->status == 0) return forge;
  }
  return git::Forge::unknown;
}

Result<> ask_repository(const std::vector<ForgeSubject>& subjects, ForgeReplies& replies) {
  const Address& address = subjects.front().repository;
  const auto is_of_host_name = [](char c) { return is_alphanumeric(c) || c == '.' || c == '-' || c == '_'; };
  if (address.host.empty() || address.host.starts_with('-') ||
      !std::ranges::all_of(address.host, is_of_host_name))
    return fail("'{}' is not the name of a host", printable(address.host));
  const git::Forge forge = forge_serving(address);
  if (forge == git::Forge::unknown) return fail("neither gh nor glab is logged in to {}", address.host);
  if (forge != git::Forge::github && forge != git::Forge::gitlab)
    return fail("{} is neither GitHub nor GitLab", address.host);
  for (size_t first = 0; first < subjects.size(); first += forge_batch_size) {
    const auto batch =
        ForgeBatch(subjects).subspan(first, std::min(forge_batch_size, subjects.size() - first));
    if (auto asked = forge == git::Forge::github ? ask_github(batch, replies) : ask_gitlab(batch, replies);
        !asked)
      return asked;
  }
  return {};
}

}  // namespace

std::string ForgeSubject::key() const {
  return printable(
      fmt::format("{}/{}{}{}", api_host(repository.host), repository.path, is_issue ? '#' : '!', number));
}

std::string describe(const std::set<Mark>& marks) {
  if (marks.contains(Mark::open)) return join(names_of(marks), ", ");
  return marks.contains(Mark::merged) ? "merged" : "closed";
}

ForgeReplies ask_forges(const std::vector<ForgeSubject>& subjects) {
  std::map<std::string, std::vector<ForgeSubject>> by_repository;
  for (ForgeSubject subject : subjects) {
    subject.repository.host = api_host(subject.repository.host);
    by_repository[subject.repository.host + "/" + subject.repository.path].push_back(subject);
  }
  ForgeReplies replies;
  for (const auto& [name, own] : by_repository) {
    const auto asked = ask_repository(own, replies);
    for (const ForgeSubject& subject : own) {
      if (!asked) replies.try_emplace(subject.key(), ForgeReply{.cause = printable(asked.error().message)});
      replies[subject.key()].time = os::now();
    }
  }
  return replies;
}

ForgeReplies read_forge_replies(Record& record) {
  ForgeReplies replies;
  for (const Observation& seen : read_observations(record, forge_topic)) {
    ForgeReply& reply = replies[seen.key];
    reply = {.cause = text_field(seen.value, "cause"),
             .is_absent = field(seen.value, "absent") == true,
             .time = seen.time};
    if (!field(seen.value, "marks").is_array()) continue;
    const std::vector<std::string> names = texts_field(seen.value, "marks");
    reply.marks.emplace();
    for (const auto& [mark, name] : mark_names) {
      if (std::ranges::find(names, name) != names.end()) reply.marks->insert(mark);
    }
  }
  return replies;
}

Result<> store_forge_replies(Record& record, const ForgeReplies& replies) {
  std::vector<Observation> seen;
  for (const auto& [key, reply] : replies) {
    seen.push_back({key, reply.time,
                    reply.marks ? Json{{"marks", names_of(*reply.marks)}}
                                : Json{{"cause", reply.cause}, {"absent", reply.is_absent}}});
  }
  return store_observations(record, forge_topic, seen);
}

}  // namespace carry::observe
