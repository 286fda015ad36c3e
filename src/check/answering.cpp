// Checks a reader's replies before they are recorded.
#include "carry/check/answering.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <functional>
#include <map>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/git/history.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/file.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/workspace/discovery.hpp"
#include "check/answers.hpp"

namespace carry::check {
namespace {

using observe::Reply;

struct NoteLine {
  std::string note;
  size_t line = 0;
};

std::optional<NoteLine> as_note_line(std::string_view id) {
  const size_t colon = id.rfind(':');
  if (colon == std::string_view::npos || !all_digits(id.substr(colon + 1))) return std::nullopt;
  NoteLine place{std::string(id.substr(0, colon))};
  std::from_chars(id.data() + colon + 1, id.data() + id.size(), place.line);
  return place;
}

std::string unspaced(std::string text) {
  std::erase_if(text, is_space);
  return text;
}

bool has_verdict_in(const NoteReport& note, const Question& question, bool (*is_wanted)(Verdict)) {
  return std::ranges::any_of(note.claims, [&](const Checked& checked) {
    return question.span.contains(checked.claim.span.begin) && is_wanted(checked.finding.verdict);
  });
}

struct Asked {
  const NoteReport* note = nullptr;
  const Question* question = nullptr;
};

/// Finds the questions that replies are about. `ask` writes nothing down, so they are worked out again.
class QuestionFinder {
 public:
  QuestionFinder(const workspace::Workspace& workspace, const std::vector<Reply>& replies)
      : workspace_(workspace) {
    std::set<std::string> ids;
    for (const Reply& reply : replies) {
      if (!as_note_line(reply.id)) ids.insert(reply.id);
    }
    // A note that cannot be checked has no ids, and `find` says so for each.
    if (!ids.empty()) static_cast<void>(check({}));
    std::erase_if(ids, [&](const std::string& id) { return by_id_.contains(id); });
    if (!ids.empty()) check_documents_with(ids);
  }

  Result<Asked> find(const std::string& id) {
    const auto place = as_note_line(id);
    if (place) return on_line(*place);
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return fail("no statement has this id; if its words have changed, ask again");
    return found->second;
  }

 private:
  Result<> check(std::vector<NoteSource> sources) {
    auto report = check_without_answers(workspace_, std::move(sources));
    if (!report) return fail(report.error());
    for (const NoteReport& note : reports_.emplace_back(std::move(*report)).notes) {
      by_path_.emplace(note.path, &note);
      for (const Question& question : note.questions) by_id_.emplace(question.id, Asked{&note, &question});
    }
    return {};
  }

  // `ask` may have been given any document, or another role's note.
  void check_documents_with(std::set<std::string> ids) {
    constexpr size_t most_bytes_searched = size_t{16} << 20U;
    std::vector<std::string> paths = workspace_.now->files("");
    for (const auto& entry : os::list_folder(workspace_.repository->root()))
      paths.push_back(entry.name);  // ignored too
    std::erase_if(paths, [&](const std::string& path) {
      return is_vendored(path) || (!is_document(path) && !workspace::is_note(workspace_.config, path));
    });
    std::ranges::stable_sort(paths, {},
                             [](const std::string& path) { return std::ranges::count(path, '/'); });
    size_t searched = 0;
    for (auto path = paths.begin(); path != paths.end() && !ids.empty() && searched < most_bytes_searched;
         ++path) {
      const std::string* const bytes = by_path_.contains(*path) ? nullptr : workspace_.now->read(*path);
      if (bytes == nullptr) continue;
      searched += bytes->size();
      const auto note = read::parse(*bytes, *path);
      size_t matched = 0;
      for (const std::string& id : note ? possible_question_ids(*path, *note) : std::vector<std::string>{})
        matched += ids.erase(id);
      if (matched > 0) static_cast<void>(check({{*path}}));
    }
  }

  Result<Asked> on_line(const NoteLine& place) {
    auto path = workspace::repository_path(workspace_, place.note);
    // Reports give paths from the root, wherever they are run.
    if (!path || !workspace_.now->exists(*path)) path = normal_path(place.note).value_or(place.note);
    if (!by_path_.contains(*path)) {
      if (auto checked = check({{*path}}); !checked) return fail(checked.error());
    }
    const NoteReport& note = *by_path_.at(*path);
    std::vector<const Question*> found;
    for (const Question& question : note.questions) {
      if (question.line <= place.line && place.line <= question.end_line) found.push_back(&question);
    }
    if (found.empty()) return fail("there is no statement on that line");
    const auto prefer = [&](const auto& is_wanted) {
      if (std::ranges::any_of(found, is_wanted)) std::erase_if(found, std::not_fn(is_wanted));
    };
    prefer([](const Question* each) { return each->standing != Question::Standing::settled; });
    prefer([&](const Question* each) { return has_verdict_in(note, *each, is_flagged); });
    prefer([&](const Question* each) { return each->line == place.line; });
    if (found.size() == 1) return Asked{&note, found.front()};
    return fail("that line has {} statements; give the id of one (`carry ask {} --line {}` lists them)",
                found.size(), shell_word(place.note), place.line);
  }

  const workspace::Workspace& workspace_;
  std::deque<Report> reports_;
  std::map<std::string, Asked> by_id_;
  std::map<std::string, const NoteReport*> by_path_;
};

class ReplyChecker {
 public:
  explicit ReplyChecker(const workspace::Workspace& workspace)
      : workspace_(workspace),
        repository_(*workspace.repository),
        head_(repository_.at(repository_.head())) {}

  Result<observe::Answer> answer_from(const Reply& reply, const Asked& asked) {
    const auto judgement = observe::judgement_named(reply.verdict);
    if (!judgement) return fail("the verdict must be holds, stale or unknown, not '{}'", reply.verdict);
    const Question& question = *asked.question;
    const bool is_stale = judgement == observe::Judgement::stale;
    if (question.standing == Question::Standing::settled && judgement != observe::Judgement::unknown &&
        is_stale != has_verdict_in(*asked.note, question, is_proven)) {
      return fail("an exact check shows that it {}, and no answer overrules that",
                  is_stale ? "holds" : "is untrue");
    }
    if (is_stale && reply.citations.empty())
      return fail("`stale` needs a citation: a commit or a path that shows it");
    if (reply.citations.size() > observe::most_citations)
      return fail("it has more than the limit of {} citations", observe::most_citations);
    observe::Answer answer{.statement = record_key(question),
                           .judgement = *judgement,
                           .why = observe::cleaned_remark(reply.why),
                           .head = repository_.head(),
                           .written = is_committed(asked) ? question.then : git::Oid{},
                           .time = os::now()};
    for (const std::string& citation : reply.citations) {
      if (auto added = add_citation(citation, answer); !added) return fail(added.error());
    }
    for (EvidenceMark& mark : evidence_marks(question, *asked.note, repository_, *workspace_.now))
      answer.evidence_seen.push_back(std::move(mark.digest));
    return answer;
  }

  /// An answer may repeat what its reader was shown, so all of that must be committed before it can be
  /// shared.
  bool may_share(const Asked& asked, const observe::Answer& answer) {
    const auto is_private = [&](const std::string& path) {
      return !path.empty() && workspace_.now->exists(path) && !head_.exists(path);
    };
    return is_committed(asked) && std::ranges::none_of(answer.cited_paths, is_private) &&
           std::ranges::none_of(asked.question->evidence, is_private, &QuestionEvidence::path);
  }

 private:
  bool is_committed(const Asked& asked) {
    const auto [known, is_new] = committed_texts_.try_emplace(asked.note->path);
    if (const std::string* const bytes = is_new ? head_.read(asked.note->path) : nullptr)
      known->second = unspaced(with_credentials_masked(decode(*bytes)));
    return contains(known->second, unspaced(std::string(asked.note->note.text_of(asked.question->span))));
  }

  bool is_or_was_in_tree(const std::string& path) {
    if (path.empty()) return false;
    return head_.exists(path) || (workspace_.now->exists(path) && !repository_.is_ignored(path)) ||
           git::deletion_of(repository_, repository_.head(), path) != nullptr;
  }

  std::optional<std::string> path_cited(std::string_view words) {
    const size_t place = words.find_last_of(":#");  // "src/a.py:12", "docs/a.md#usage"
    for (const std::string_view name : {words, words.substr(0, place)}) {
      for (const auto& path :
           {normal_path(name), std::optional(workspace::repository_path(workspace_, name).value_or(""))}) {
        if (path && is_or_was_in_tree(*path)) return path;
      }
    }
    return std::nullopt;
  }

  Result<> add_citation(const std::string& given, observe::Answer& answer) {
    constexpr size_t longest_citation = 1024;
    const std::string words = replace_all(trim(given), "`", "");
    const std::string shown = observe::cleaned_remark(words);
    if (words.empty() || words.size() > longest_citation || printable(words) != words)
      return fail("'{}' is neither a commit nor a path", shown);
    const auto commit =
        head_.exists(normal_path(words).value_or("")) ? std::nullopt : repository_.resolve(words);
    if (commit) {
      if (repository_.is_ancestor(*commit, repository_.head()) != true)
        return fail("it cites {}, a commit that HEAD does not reach", shown);
      if (std::ranges::count(answer.cited_commits, *commit) == 0) answer.cited_commits.push_back(*commit);
      return {};
    }
    const auto path = path_cited(words);
    if (!path)
      return fail("it cites '{}', which is neither a commit nor a path that is or was in the tree", shown);
    if (std::ranges::count(answer.cited_paths, *path) == 0) answer.cited_paths.push_back(*path);
    return {};
  }

  const workspace::Workspace& workspace_;
  git::Repository& repository_;
  git::Snapshot& head_;
  std::map<std::string, std::string> committed_texts_;  // by note, without spaces
};

}  // namespace

Result<AnswerOutcome> record_answers(const workspace::Workspace& workspace,
                                     const std::vector<Reply>& replies) {
  QuestionFinder finder(workspace, replies);
  ReplyChecker checker(workspace);
  AnswerOutcome outcome;
  std::map<observe::Record::Part, std::vector<observe::Answer>> sound;
  for (const Reply& reply : replies) {
    const auto asked = reply.fault.empty() ? finder.find(reply.id) : fail("{}", reply.fault);
    const auto answer = asked.and_then([&](const Asked& found) { return checker.answer_from(reply, found); });
    if (!answer) {
      outcome.refused.push_back(
          {observe::cleaned_remark(reply.id), observe::cleaned_remark(answer.error().message)});
      continue;
    }
    const bool is_shared = checker.may_share(*asked, *answer);
    sound[is_shared ? observe::Record::Part::shared : observe::Record::Part::local].push_back(*answer);
    const Question& question = *asked->question;
    outcome.recorded.push_back(
        {question.id, question.path, question.line, question.text, answer->judgement, is_shared});
  }
  observe::Record record(*workspace.repository);
  for (const auto& [part, answers] : sound) {
    if (auto stored = observe::store_answers(record, part, answers); !stored) return fail(stored.error());
  }
  return outcome;
}

}  // namespace carry::check
