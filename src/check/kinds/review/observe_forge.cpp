// `carry observe forge`: from the notes to the record.
#include <fmt/format.h>

#include <algorithm>

#include "carry/check/forge.hpp"
#include "carry/workspace/discovery.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check {
namespace {

// Each request or issue that a note names, and where it is asked about.
using NamedSubjects = std::map<std::string, std::vector<observe::ForgeSubject>>;

NamedSubjects subjects_in_notes(const workspace::Workspace& workspace) {
  NamedSubjects named;
  const workspace::Notes notes = workspace::find_notes(workspace);
  for (const auto* paths : {&notes.carries, &notes.standing}) {
    for (const std::string& path : *paths) {
      // A note that cannot be read is for `carry check` to report.
      const auto note = workspace::read_note(workspace, path).and_then([&](const std::string& bytes) {
        return read::parse(bytes, path);
      });
      for (size_t i = 0; note && i < note->sentences.size(); ++i) {
        for (const auto& claim : review_kind::claims_in(*note, i).requests) {
          if (claim.number.empty()) continue;
          named.try_emplace(claim.repository.path + (claim.is_issue ? "#" : "!") + claim.number,
                            review_kind::subjects_of(claim, *workspace.repository));
        }
      }
    }
  }
  return named;
}

}  // namespace

Result<ForgeLook> observe_forge(const workspace::Workspace& workspace, observe::Record& record) {
  const NamedSubjects named = subjects_in_notes(workspace);
  if (named.empty()) return ForgeLook{{"the notes name no pull request or issue"}};
  if (git::remotes(*workspace.repository).empty())
    return ForgeLook{{"this repository has no remote on a forge to ask"}, false};
  std::map<std::string, observe::ForgeSubject> by_key;
  for (const auto& [name, subjects] : named) {
    for (const observe::ForgeSubject& subject : subjects) by_key.try_emplace(subject.key(), subject);
  }
  if (by_key.empty()) return ForgeLook{{"the notes name only other repositories' pull requests and issues"}};
  if (by_key.size() > observe::most_forge_subjects)
    return fail("the notes name {} pull requests and issues, and the limit is {}: prune them first",
                by_key.size(), observe::most_forge_subjects);
  std::vector<observe::ForgeSubject> subjects;
  subjects.reserve(by_key.size());
  for (const auto& [key, subject] : by_key) subjects.push_back(subject);
  // In the order of their numbers.
  std::ranges::stable_sort(subjects, {},
                           [](const observe::ForgeSubject& subject) { return subject.number.size(); });
  const observe::ForgeReplies replies = observe::ask_forges(subjects);
  if (const auto stored = observe::store_forge_replies(record, replies); !stored) return fail(stored.error());

  ForgeLook look;
  std::map<std::string, size_t> causes;
  for (const observe::ForgeSubject& subject : subjects) {
    const observe::ForgeReply& reply = replies.at(subject.key());
    const std::string name = fmt::format("{} {} of {}", subject.is_issue ? "issue" : "request",
                                         subject.number, printable(subject.repository.path));
    if (reply.marks) {
      look.lines.push_back(fmt::format("{}: {}", name, observe::describe(*reply.marks)));
    } else if (!reply.is_absent) {
      ++causes[reply.cause];
    }
  }
  // In a fork, it is enough that one remote has the number.
  for (const auto& [name, asked] : named) {
    const auto is_absent = [&](const observe::ForgeSubject& subject) {
      return replies.at(subject.key()).is_absent;
    };
    if (!asked.empty() && std::ranges::all_of(asked, is_absent))
      ++causes[replies.at(asked.front().key()).cause];
  }
  for (const auto& [cause, count] : causes)
    look.lines.push_back(fmt::format("{} not observed: {}", count, cause));
  look.complete = causes.empty();
  return look;
}

}  // namespace carry::check
