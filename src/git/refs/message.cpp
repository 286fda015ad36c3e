#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/git/landing.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

// The word after the first `marker`, without quotes.
std::string word_after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + marker.size());
  text.remove_prefix(std::min(text.find_first_not_of("'\"`"), text.size()));
  return std::string(text.substr(0, text.find_first_of(" '\"`:,)\n")));
}

std::string number_after(std::string_view text, std::string_view marker) {
  const std::string word = word_after(text, marker);
  const std::string number = word.substr(word.find_last_of("#!") + 1);
  return all_digits(number) ? number : "";
}

// Of "Title (#12) (#34)", only the last is the request that was merged.
std::string squashed_number(std::string_view subject) {
  const size_t open = subject.rfind('(');
  if (open == std::string_view::npos || !subject.ends_with(')')) return {};
  const std::string_view inside = subject.substr(open + 1, subject.size() - open - 2);
  const bool is_number =
      inside.size() > 1 && (inside[0] == '#' || inside[0] == '!') && all_digits(inside.substr(1));
  return is_number ? std::string(inside.substr(1)) : "";
}

std::string request_in(const Commit& commit) {
  const std::string subject = ascii_lower(commit.subject);
  if (subject.starts_with("merge pull request '")) return number_after(subject, "' (#");  // Gitea
  for (const std::string_view opening :
       {"merge pull request ", "merged pr ", "merge pr ", "pull request ", "auto merge of "}) {
    if (subject.starts_with(opening)) return number_after(subject, opening);
  }
  if (subject.starts_with("merge #") || subject.starts_with("merged #")) return number_after(subject, " ");
  if (subject.starts_with("merged in ")) return number_after(subject, "(pull request ");
  for (const std::string_view line :
       {"See merge request ", "Part-of: ", "PR-URL: ", "Pull Request resolved: "}) {
    const size_t at = commit.body.rfind(line);
    if (at == std::string::npos || (at > 0 && commit.body[at - 1] != '\n')) continue;
    const std::string_view value = trim(split(std::string_view(commit.body).substr(at), '\n').front());
    const std::string_view last = value.substr(value.find_last_of("/!#") + 1);
    if (const auto number = last.substr(0, last.find('>')); !number.empty() && all_digits(number))
      return std::string(number);
  }
  return squashed_number(subject);
}

std::string branch_in(const Commit& commit) {
  const std::string_view subject = commit.subject;
  if (subject.starts_with("Pull request ")) return word_after(commit.body, " from ");
  if (subject.starts_with("Merge pull request "))
    return word_after(subject.substr(std::min(subject.rfind(" from "), subject.size())), " from ");
  for (const std::string_view opening :
       {"Merge branch ", "Merge remote-tracking branch ", "Merged in ", "Squash merge ", "Squash-merge "}) {
    if (subject.starts_with(opening)) return word_after(subject, opening);
  }
  const bool is_worded_freely = commit.parents.size() > 1 && ascii_lower(subject.substr(0, 5)) == "merge";
  return is_worded_freely ? word_after(subject, " ") : "";
}

}  // namespace

std::optional<MergeRecord> merge_record(const Commit& commit) {
  MergeRecord record{.commit = &commit, .request = request_in(commit), .branch = branch_in(commit)};
  if (record.request.empty() && record.branch.empty()) return std::nullopt;
  if (!record.branch.empty()) record.into = word_after(commit.subject, " into ");
  return record;
}

const std::vector<MergeRecord>& merges_between(Repository& repository, const Oid& base, const Oid& tip) {
  return repository.state().gaps->remember(repository.state().merges, std::pair(base, tip), [&] {
    std::vector<MergeRecord> merges;
    for (const Commit* commit : repository.commits_between(base, tip)) {
      if (auto record = merge_record(*commit)) merges.push_back(std::move(*record));
    }
    return merges;
  });
}

}  // namespace carry::git
