#include "carry/git/message.hpp"

#include <algorithm>
#include <span>

#include "carry/base/text.hpp"
#include "carry/git/remotes.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

using Wording = MergedRequest::Wording;
using MessageWords = std::vector<std::string_view>;

// Without the punctuation around each.
MessageWords message_words(std::string_view line) {
  MessageWords words;
  for (std::string_view word : split(line, ' ')) {
    word.remove_prefix(std::min(word.find_first_not_of("\t([<*"), word.size()));
    word = word.substr(0, word.find_last_not_of("\t\r)]>*.,:;") + 1);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

// "#41 #42", "#41, #42 and #43".
std::vector<Reference> leading_references(std::span<const std::string_view> words) {
  std::vector<Reference> references;
  for (const auto word : words) {
    auto reference = reference_in(word);
    if (!reference && (references.empty() || !is_one_of(word, "and &"))) break;
    if (reference) references.push_back(std::move(*reference));
  }
  return references;
}

// The word after the first `marker`, without quotes.
std::string word_after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + marker.size());
  text.remove_prefix(std::min(text.find_first_not_of("'\"`"), text.size()));
  return std::string(text.substr(0, text.find_first_of(" '\"`:,)\n")));
}

// The requests that `text` starts with. Where the words before call it a request, its sign may be left out.
std::vector<MergedRequest> requests_at(std::string_view text, Wording wording, bool is_called_request) {
  const MessageWords words = message_words(text);
  if (is_called_request && !words.empty() && all_digits(words.front()))
    return {{{Reference::To::request, std::string(words.front())}, wording}};
  std::vector<MergedRequest> requests;
  for (Reference& reference : leading_references(words)) {
    if (reference.to == Reference::To::issue) continue;
    if (is_called_request) reference.to = Reference::To::request;
    requests.push_back({std::move(reference), wording});
  }
  return requests;
}

std::vector<MergedRequest> requests_in_subject(const Commit& commit) {
  const std::string lower = ascii_lower(commit.subject);
  const std::string_view subject = lower;
  const auto after_last = [&](std::string_view marker) {
    const size_t at = subject.rfind(marker);
    return at == std::string_view::npos ? "" : subject.substr(at + marker.size());
  };
  if (subject.starts_with("merge pull request '"))
    return requests_at(after_last("' ("), Wording::forge, true);  // Gitea
  if (subject.starts_with("merged in "))
    return requests_at(after_last("(pull request "), Wording::forge, true);  // Bitbucket

  struct Opening {
    std::string_view words;
    Wording wording;
    bool is_called_request = true;
  };
  const bool is_of_bitbucket_server = commit.body.starts_with("Merge in ");
  for (const Opening& opening : {
           Opening{"merge pull request ", Wording::forge},  // GitHub, Bitbucket Server, Azure
           Opening{"merged pr ", Wording::forge},           // Azure
           Opening{"pull request ", Wording::forge, is_of_bitbucket_server},
           Opening{"auto merge of ", Wording::tool},    // homu
           Opening{"rollup merge of ", Wording::tool},  // likewise
           Opening{"merge pr ", Wording::tool},
           Opening{"merge prs ", Wording::tool},
           Opening{"merge mr ", Wording::tool},
           Opening{"merge ", Wording::tool, false},  // bors
           Opening{"merged ", Wording::tool, false},
       }) {
    if (!subject.starts_with(opening.words)) continue;
    auto requests =
        requests_at(subject.substr(opening.words.size()), opening.wording, opening.is_called_request);
    if (!requests.empty()) return requests;
  }
  // Of "Title (#12) (#34)", only the last is the request that was merged.
  const std::string_view suffix = after_last("(");
  const bool is_amendment =
      subject.starts_with("fixup!") || subject.starts_with("squash!") || subject.starts_with("amend!");
  if (!suffix.ends_with(')') || contains(suffix, " ") || is_amendment) return {};
  return requests_at(suffix, Wording::suffix, false);
}

std::vector<MergedRequest> requests_in_body(std::string_view body) {
  constexpr std::string_view gitlab = "See merge request ";
  std::vector<MergedRequest> requests;
  for (const auto line : split_lines(body)) {
    const size_t colon = line.find(": ");
    const std::string key =
        colon == std::string_view::npos ? "" : replace_all(ascii_lower(line.substr(0, colon)), " ", "-");
    std::vector<MergedRequest> found;
    if (line.starts_with(gitlab)) {
      found = requests_at(line.substr(gitlab.size()), Wording::forge, true);
    } else if (is_one_of(key,
                         "pr-url pull-request pull-request-resolved github-pull-request merge-request")) {
      found = requests_at(line.substr(colon + 2), Wording::tool, true);
    } else if (is_one_of(key, "part-of reviewed-on") && contains(line, "://")) {
      found = requests_at(line.substr(colon + 2), Wording::tool, false);
    }
    // Earlier such lines are quoted from the commits that were squashed or picked.
    if (!found.empty()) requests = std::move(found);
  }
  return requests;
}

// A copied commit keeps its subject, whose number may be that of the repository that it came from.
bool is_copied(const Commit& commit) {
  return std::ranges::any_of(split_lines(commit.body), [](std::string_view line) {
    const std::string lower = ascii_lower(line);
    return std::ranges::any_of(
        split("(cherry picked from|cherry-picked from|cherry picked from|upstream-commit:|upstream commit|[ "
              "upstream commit|backported from|imported from|original commit",
              '|'),
        [&](std::string_view opening) { return lower.starts_with(opening); });
  });
}

std::vector<MergedRequest> requests_in(const Commit& commit) {
  auto requests = requests_in_body(commit.body);
  for (MergedRequest& request : requests_in_subject(commit)) {
    const auto has_its_number = [&](const MergedRequest& other) {
      return other.reference.number == request.reference.number;
    };
    // A trailer says whose number it is, which the subject does not.
    if (std::ranges::none_of(requests, has_its_number)) requests.push_back(std::move(request));
  }
  if (!requests.empty() && is_copied(commit))
    std::erase_if(requests, [](const MergedRequest& request) { return !request.reference.repository; });
  return requests;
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

// GitHub wants a keyword before each issue. GitLab knows more keywords, and reads a list after one.
std::vector<Reference> closed_at(std::span<const std::string_view> words, Repository& repository) {
  const std::string verb = ascii_lower(words.front());
  const bool is_known_to_all =
      is_one_of(verb, "close closes closed fix fixes fixed resolve resolves resolved");
  if (!is_known_to_all &&
      !is_one_of(verb, "closing fixing resolving implement implements implemented implementing"))
    return {};
  const bool has_noun = words.size() > 1 && is_one_of(ascii_lower(words[1]), "issue issues");
  auto references = leading_references(words.subspan(has_noun ? 2 : 1));
  const size_t closed_anywhere = is_known_to_all ? 1 : 0;
  if (references.size() > closed_anywhere && forge_of(repository) != Forge::gitlab)
    references.resize(closed_anywhere);
  return references;
}

}  // namespace

std::optional<MergeRecord> merge_record(const Commit& commit) {
  MergeRecord record{.commit = &commit, .requests = requests_in(commit), .branch = branch_in(commit)};
  if (record.requests.empty() && record.branch.empty()) return std::nullopt;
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

std::vector<std::string> closed_issues(Repository& repository, const Commit& commit) {
  std::vector<std::string> numbers;
  const std::string message = commit.subject + "\n" + commit.body;
  if (commit.subject.starts_with("Revert \"")) return numbers;
  for (const auto line : split_lines(message)) {
    const MessageWords words = message_words(line);
    for (size_t i = 0; i + 1 < words.size(); ++i) {
      // A forge closes the issue even after "does not fix", but the work is no more done for that.
      const std::string before = i > 0 ? ascii_lower(words[i - 1]) : "";
      if (before.ends_with("n't") || is_one_of(before, "not partly partially partial")) continue;
      for (Reference& issue : closed_at(std::span(words).subspan(i), repository)) {
        const bool is_own =
            issue.repository ? remote_at(repository, issue.repository) != nullptr : !is_copied(commit);
        if (is_own && issue.to != Reference::To::request) numbers.push_back(std::move(issue.number));
      }
    }
  }
  return numbers;
}

}  // namespace carry::git
