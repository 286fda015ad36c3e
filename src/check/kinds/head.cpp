#include <algorithm>
#include <charconv>

#include "carry/check/kind.hpp"
#include "carry/git/refs.hpp"
#include "carry/read/path.hpp"
#include "carry/read/tip_words.hpp"
#include "check/git_facts.hpp"

namespace carry::check::head_kind {
namespace {

struct HeadClaim : Claim {
  std::string hash;             // empty where the tip is given in words
  std::string branch;           // empty for HEAD
  bool is_sure = false;         // the words leave no doubt that a commit is meant
  bool is_partial = false;      // "my last commit", or the last of some file
  std::optional<size_t> phase;  // of "Last activity: phase 3"
};

std::optional<size_t> leading_number(std::string_view text) {
  size_t number = 0;
  const bool is_read = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return is_read ? std::optional(number) : std::nullopt;
}

// "Last activity: finished phase 3" gives the tip in words.
void recognise_last_activity(const read::Sentence& sentence, size_t index, std::vector<HeadClaim>& claims) {
  const read::CueMatch* const label = sentence.starting_at("git_last_activity"_cue, 0);
  if (label == nullptr || label->last + 1 >= sentence.tokens.size() ||
      sentence.tokens[label->last].text != ":")
    return;
  HeadClaim claim{{sentence.span, index, 0}};
  for (size_t i = label->last; i < sentence.tokens.size() && !claim.phase; ++i) {
    const std::string_view text = sentence.tokens[i].text;
    const bool is_plan =
        text.size() >= 5 && all_digits(text.substr(0, 2)) && text[2] == '-' && all_digits(text.substr(3, 2));
    if (is_plan || sentence.ending_before("work_unit"_cue, i) != nullptr) claim.phase = leading_number(text);
  }
  if (claim.phase) claims.push_back(std::move(claim));
}

bool is_qualified(const read::Sentence& sentence, const read::GitName& hash) {
  for (size_t i = hash.token; i > 0 && sentence.tokens[i - 1].clause == sentence.tokens[hash.token].clause;
       --i) {
    const auto path = read::read_path(sentence.tokens[i - 1]);
    if ((path && path->sure) || sentence.covers("git_partial_tip"_cue, i - 1)) return true;
  }
  return false;
}

void recognise(const read::Note& note, size_t index, std::vector<HeadClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  // Harnesses repeat the line in their front matter, and one flag is enough.
  const bool is_in_body = sentence.span.begin >= note.front_matter.span.end;
  if (!read::may_hold_hash(sentence)) {
    if (is_in_body) recognise_last_activity(sentence, index, claims);
    return;
  }
  const auto names = read::git_names(note, sentence);
  for (size_t i = 0; i < names.size(); ++i) {
    const read::GitName& hash = names[i];
    const auto branch =
        hash.type == read::GitName::Type::hash ? read::tip_named(note, sentence, names, i) : std::nullopt;
    if (!branch) continue;
    const bool is_sure =
        hash.sure && (branch->empty() || names[i > 0 ? i - 1 : 0].sure || read::is_lasting_name(*branch));
    claims.push_back({{hash.span, index, hash.token},
                      hash.text,
                      *branch,
                      is_sure,
                      branch->empty() && is_qualified(sentence, hash)});
  }
}

struct Tip {
  std::string name;
  git::Oid id;
};

std::optional<Tip> tip_for(std::string_view branch, Context& context) {
  if (branch.empty()) return Tip{"HEAD", context.now.commit()};
  if (context.repository.branch() == branch) return Tip{std::string(branch), context.now.commit()};
  const auto refs = git::branches_named(context.repository, branch);
  // A trunk that has been renamed is still the trunk.
  const auto current = context.repository.branch();
  if (refs.empty() && read::is_trunk_name(branch) && !contains(branch, "/") && current &&
      read::is_trunk_name(*current))
    return Tip{*current, context.now.commit()};
  if (refs.empty()) return std::nullopt;
  return Tip{std::string(git::short_name(refs.front().name)), refs.front().target};
}

Finding moved(Verdict verdict, std::string reason, std::string message, const HeadClaim& claim,
              const Tip& tip, Context& context) {
  Finding found = finding(verdict, std::move(reason), std::move(message));
  found.was = claim.hash;
  found.now = tip.id.brief();
  found.verify = {"git", "log", "--oneline", "-10", tip.id.brief()};
  cite(found, context.repository.commit(tip.id));
  return found;
}

// The commit is not here, but the tip cannot be the same one if work has come since the line was written.
std::optional<Finding> check_absent(const HeadClaim& claim, const Tip& tip, const Then& then,
                                    Context& context) {
  if (!claim.is_sure) return std::nullopt;
  const std::string_view hash = claim.hash;
  CommitList later = tip.id == context.now.commit() ? context.since(then) : CommitList();
  if (const git::Commit* const own =
          then.committed && tip.id == context.now.commit() ? context.repository.commit(then.commit) : nullptr)
    later.push_back(own);
  const size_t count = work_among(later, context).size();
  const bool is_new =
      !then.committed && !then.dismissed && then.commit == tip.id && !context.repository.is_shallow();
  if (count == 0 && !is_new) {
    return finding(Verdict::unknown, context.repository.is_shallow() ? "shallow" : "no-such-commit",
                   fmt::format("{} is not in this clone", hash));
  }
  const std::string since =
      count > 0 ? fmt::format(", after {} since this was written", counted(count, "commit")) : "";
  return moved(Verdict::suspect, "no-such-commit",
               fmt::format("{} is {}{}; {} is not in this clone", tip.name, tip.id.brief(), since, hash),
               claim, tip, context);
}

Finding check_forward(const HeadClaim& claim, const git::Oid& said, const Tip& tip, Context& context) {
  const size_t count = work_among(context.repository.commits_between(said, tip.id), context).size();
  if (count == 0) {
    return finding(
        Verdict::holds, "current",
        fmt::format("{} is {}{}", tip.name, claim.hash, said == tip.id ? "" : ", but for commits of notes"));
  }
  Finding found = moved(
      Verdict::stale, "moved",
      fmt::format("{} is {}, {} after {}", tip.name, tip.id.brief(), counted(count, "commit"), said.brief()),
      claim, tip, context);
  found.verify = {"git", "log", "--oneline", fmt::format("{}..{}", said.brief(), tip.id.brief())};
  return found;
}

Finding check_elsewhere(const HeadClaim& claim, const git::Commit& said, const Tip& tip, Context& context) {
  git::Repository& repository = context.repository;
  if (repository.is_ancestor(tip.id, said.id) == true) {
    const size_t count = work_among(repository.commits_between(tip.id, said.id), context).size();
    if (count == 0)
      return finding(Verdict::holds, "current",
                     fmt::format("{} is {}, but for commits of notes", tip.name, said.id.brief()));
    return moved(Verdict::stale, "rolled-back",
                 fmt::format("{} is {}, {} before {}", tip.name, tip.id.brief(), counted(count, "commit"),
                             said.id.brief()),
                 claim, tip, context);
  }
  if (const git::Commit* const twin = git::twin_of(repository, said, tip.id)) {
    const size_t count = work_among(repository.commits_between(twin->id, tip.id), context).size();
    const std::string more = count > 0 ? fmt::format(", and {} followed", counted(count, "commit")) : "";
    return moved(Verdict::stale, "rewritten",
                 fmt::format("{} is {}: {} was rewritten as {}{}", tip.name, tip.id.brief(), said.id.brief(),
                             twin->id.brief(), more),
                 claim, tip, context);
  }
  return moved(
      Verdict::stale, "diverged",
      fmt::format("{} is {}, and {} is not in its history", tip.name, tip.id.brief(), said.id.brief()), claim,
      tip, context);
}

// Its branch has gone, but a merge of it may show where it ended.
std::optional<Finding> check_without_branch(const HeadClaim& claim, const std::optional<git::Oid>& said,
                                            const Then& then, Context& context) {
  const std::string_view branch = claim.branch;
  const git::Commit* const merge = said ? merge_of_branch(branch, then, context) : nullptr;
  if (merge != nullptr && merge->parents.size() > 1 &&
      context.repository.is_ancestor(*said, merge->parents[1]) == true) {
    return check_forward(claim, *said,
                         {fmt::format("{}, as merged in {},", branch, merge->id.brief()), merge->parents[1]},
                         context);
  }
  if (!said && !claim.is_sure) return std::nullopt;
  return finding(Verdict::unknown, "no-such-branch", fmt::format("this clone has no branch {}", branch));
}

// Subjects such as "feat(04-02): ..." name their phase. Fixes to an earlier one, and chores, are no new
// activity.
bool shows_activity(const CommitList& work, std::optional<size_t> phase) {
  return std::ranges::any_of(work, [&](const git::Commit* commit) {
    const std::string_view scope = std::string_view(commit->subject).substr(0, commit->subject.find("):"));
    return scope.size() < commit->subject.size() &&
           leading_number(scope.substr(scope.find('(') + 1)) >= phase;
  });
}

Finding check_last_activity(const HeadClaim& claim, const Then& then, Context& context) {
  if (!then.reworded) return finding(Verdict::unknown, "undated", "this line's age is not known here");
  const CommitList work =
      work_among(context.repository.commits_between(then.reworded, context.now.commit()), context);
  if (work.empty()) return finding(Verdict::holds, "current", "no work has been committed since");
  const bool is_outdated = shows_activity(work, claim.phase);
  Finding found = finding(is_outdated ? Verdict::suspect : Verdict::unknown, "moved",
                          fmt::format("{} followed, the latest {}", counted(work.size(), "commit"),
                                      check::describe(work.front())));
  found.verify = {"git", "log", "--oneline",
                  fmt::format("{}..{}", then.reworded.brief(), context.now.commit().brief())};
  cite(found, work.front());
  return found;
}

std::optional<Finding> check_tip(const HeadClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const auto said = repository.resolve(claim.hash);
  const auto tip = tip_for(claim.branch, context);
  if (!tip) return check_without_branch(claim, said, then, context);
  if (tip->id != context.now.commit() && !is_of_present(context)) return unknown_in_the_past();
  if (!tip->id) return finding(Verdict::unknown, "unborn", "this branch has no commit yet");
  if (!said) return check_absent(claim, *tip, then, context);
  const auto is_behind = repository.is_ancestor(*said, tip->id);
  if (!is_behind) return unknown_for_gap(context);
  if (*is_behind) return check_forward(claim, *said, *tip, context);
  // A local branch that lags its remote copy says nothing against the note.
  for (const git::Ref& copy : git::branches_named(repository, claim.branch)) {
    if (git::is_remote(copy) && repository.is_ancestor(*said, copy.target) == true) {
      return check_forward(claim, *said, {std::string(git::short_name(copy.name)), copy.target}, context);
    }
  }
  return check_elsewhere(claim, *repository.commit(*said), *tip, context);
}

// "HEAD" in a note about another branch than the one checked out is that branch's tip.
bool is_tip_of_named_branch(const HeadClaim& claim, Context& context) {
  const auto said = context.repository.resolve(claim.hash);
  return said && std::ranges::any_of(git::branches(context.repository), [&](const git::Ref& ref) {
           const std::string_view name = git::short_name(ref.name);
           return !is_lasting(ref, context.repository) && name != context.repository.branch() &&
                  contains_word(context.note.text, name) &&
                  context.repository.is_ancestor(*said, ref.target) == true &&
                  context.repository.is_ancestor(*said, context.now.commit()) == false &&
                  work_among(context.repository.commits_between(*said, ref.target), context).empty();
         });
}

std::optional<Finding> check(const HeadClaim& claim, const Then& then, Context& context) {
  if (claim.hash.empty()) return check_last_activity(claim, then, context);
  auto found = check_tip(claim, then, context);
  if (found && is_proven(found->verdict) &&
      (claim.is_partial || (claim.branch.empty() && is_tip_of_named_branch(claim, context))))
    demote(*found);
  return found;
}

}  // namespace

Kind describe() {
  return {.name = "head", .start = with_functions<HeadClaim, recognise, check>};
}

}  // namespace carry::check::head_kind
