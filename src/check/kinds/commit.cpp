#include <algorithm>

#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "carry/read/git_words.hpp"
#include "carry/read/tip_words.hpp"
#include "check/git_facts.hpp"

namespace carry::check::commit_kind {
namespace {

// What the words around a hash say of it, where no statement has it as its subject.
std::string_view said_in_passing(const read::Note& note, const read::Sentence& sentence,
                                 const read::GitName& hash) {
  const read::Token& token = sentence.tokens[hash.token];
  if (read::has_cue_near(sentence, hash.token, "git_undone"_cue, 12) ||
      note.is_under(sentence, "git_undone"_cue))
    return "history";
  if (!read::is_asserted(token) || read::is_fenced(note, sentence) ||
      read::has_cue_near(sentence, hash.token, "git_earlier_point"_cue, 4))
    return "history";
  const read::CueMatch* const landed =
      sentence.find("git_landed"_cue, hash.token - std::min<size_t>(hash.token, 8), hash.token + 4);
  if (landed != nullptr && !sentence.tokens[landed->first].negated) return "landed";
  return token.stance.work == read::Work::done ? "landed" : "";
}

// "a1b2c3d is on main", "on main as a1b2c3d".
std::string trunk_beside(const read::Sentence& sentence, const std::vector<read::GitName>& names,
                         size_t index) {
  for (const size_t other : {index + 1, index - 1}) {
    if (other >= names.size() || !read::is_trunk_name(names[other].text)) continue;
    const read::CueMatch* on = sentence.ending_before("git_on"_cue, names[other].token);
    if (on == nullptr && other < index && sentence.stance.work != read::Work::pending)
      on = sentence.ending_before("git_into"_cue, names[other].token);
    if (on == nullptr && other < index) on = sentence.ending_before("git_reached"_cue, names[other].token);
    if (on == nullptr || sentence.tokens[on->first].clause != sentence.tokens[names[index].token].clause)
      continue;
    const bool is_close =
        other > index ? read::words_between(sentence, names[index].token + 1, on->first) <= 3
                      : read::words_between(sentence, names[other].token + 1, names[index].token) <= 1;
    if (is_close) return (read::is_denied(sentence, on->first) ? "!" : "") + names[other].text;
  }
  return {};
}

// An item that opens with a hash, under "Merged to main" or "Not yet on main".
std::string trunk_above(const read::Note& note, const read::Sentence& sentence, const read::GitName& hash) {
  const read::Sentence* const title =
      read::words_between(sentence, 0, hash.token) == 0 ? read::introduction_of(note, sentence) : nullptr;
  if (title == nullptr || title->tokens.size() > 8) return {};
  const auto trunk = std::ranges::find_if(title->tokens, read::is_trunk_name, &read::Token::folded);
  if (trunk == title->tokens.end() || trunk == title->tokens.begin()) return {};
  const read::CueMatch* const merged = title->find("git_merged"_cue);
  if (title->has("git_unmerged"_cue) || (merged != nullptr && read::is_denied(*title, merged->first)))
    return "!" + trunk->folded;
  return merged != nullptr ? trunk->folded : "";
}

bool is_called_commit(const read::Note& note, const read::Sentence& sentence, const read::GitName& hash) {
  const read::Token& token = sentence.tokens[hash.token];
  const read::Sentence* const above = read::introduction_of(note, sentence);
  return read::has_cue_near(sentence, hash.token, "git_commit"_cue, 8) ||
         read::has_cue_near(sentence, hash.token, "git_landed"_cue, 8) ||
         note.column_has(sentence, token, "git_commit"_cue) ||
         (above != nullptr && above->has("git_commit"_cue));
}

void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (!read::may_hold_hash(sentence)) return;
  const auto names = read::git_names(note, sentence);
  const size_t first_claim = claims.size();
  std::vector<size_t> claim_of(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const read::GitName& hash = names[i];
    if (hash.type != read::GitName::Type::hash || sentence.tokens[hash.token].stance.example ||
        read::tip_named(note, sentence, names, i))
      continue;
    Claim claim{hash.span,
                index,
                hash.token,
                {{"hash", hash.text}, {"says", std::string(said_in_passing(note, sentence, hash))}}};
    std::string trunk = trunk_beside(sentence, names, i);
    if (trunk.empty()) trunk = trunk_above(note, sentence, hash);
    if (!trunk.empty() && claim.operand("says") != "history") {
      claim.operands["says"] = trunk.starts_with('!') ? "unmerged" : "merged";
      claim.operands["target"] = trunk.substr(trunk.starts_with('!') ? 1 : 0);
    }
    const bool is_digest =
        read::cue_before(sentence, hash.token, "git_digest"_cue) != nullptr ||
        (read::has_cue_near(sentence, hash.token, "git_other_history"_cue, 5) &&
         !is_one_of(sentence.tokens[std::max<size_t>(hash.token, 1) - 1].folded, "commit in")) ||
        note.column_has(sentence, sentence.tokens[hash.token], "git_digest"_cue);
    const bool has_usual_length = hash.text.size() <= 12 || hash.text.size() == 40;
    const bool is_called =
        is_called_commit(note, sentence, hash) || claim.operand("says").ends_with("merged");
    if (!is_digest && has_usual_length &&
        (hash.sure ? is_called : read::cue_before(sentence, hash.token, "git_commit"_cue) != nullptr)) {
      claim.operands["sure"] =
          read::has_cue_near(sentence, hash.token, "git_elsewhere"_cue, 12) ? "elsewhere" : "here";
    }
    claims.push_back(std::move(claim));
    claim_of[i] = claims.size() - first_claim;
  }
  for (const read::GitStatement& statement : read::git_statements(note, sentence, names)) {
    for (const read::GitName* subject : statement.subjects) {
      const size_t number = claim_of[static_cast<size_t>(subject - names.data())];
      if (number == 0 || statement.implied) continue;
      auto& operands = claims[first_claim + number - 1].operands;
      if (operands["says"] == "history" && !statement.denied) continue;
      operands["says"] =
          fmt::format("{}{}", statement.denied ? "un" : "",
                      statement.about == read::GitStatement::About::merging ? "merged" : "pushed");
      operands["target"] = statement.target;
    }
  }
}

std::optional<Finding> check_absent(const Claim& claim, const Then& then, Context& context) {
  if (claim.operand("sure").empty()) return std::nullopt;
  const std::string_view hash = claim.operand("hash");
  if (context.repository.is_shallow()) {
    return finding(Verdict::unknown, "shallow",
                   fmt::format("{} is not in this shallow clone (git fetch --unshallow may bring it)", hash));
  }
  const bool is_new = !then.committed && !then.dismissed && then.commit == context.now.commit();
  if (is_new && claim.operand("sure") == "here" && claim.operand("says") != "history") {
    Finding found =
        finding(Verdict::suspect, "no-such-commit", fmt::format("this repository has no commit {}", hash));
    found.verify = {"git", "log", "--oneline", "-5"};
    return found;
  }
  return finding(
      Verdict::unknown, "no-such-commit",
      fmt::format("{} is not in this clone; it may have been rewritten, or be another repository's", hash));
}

// A commit as some branch has it.
struct Arrival {
  const git::Commit* commit = nullptr;  // itself or its twin
  git::Ref in;
};

Arrival arrival_in(const std::vector<git::Ref>& targets, const git::Commit& commit,
                   git::Repository& repository) {
  const size_t gaps = repository.gaps();
  for (const git::Ref& target : targets) {
    if (repository.is_ancestor(commit.id, target.target) == true) return {&commit, target};
  }
  for (const git::Ref& target : targets) {
    if (repository.gaps() != gaps) break;
    if (const git::Commit* const twin = git::twin_of(repository, commit, target.target))
      return {twin, target};
  }
  return {};
}

std::string where_is(const git::Commit& commit, const Arrival& arrival) {
  const std::string place = fmt::format("{} is in {}", commit.id.brief(), git::short_name(arrival.in.name));
  return arrival.commit == &commit
             ? place
             : fmt::format("{}, rewritten as {}", place, check::describe(arrival.commit));
}

Finding check_arrived(const Claim& claim, const git::Commit& commit, const Arrival& arrival, const Then& then,
                      Context& context) {
  const std::string_view says = claim.operand("says");
  const git::Commit* const revert =
      says == "history" ? nullptr : git::revert_of(context.repository, *arrival.commit, arrival.in.target);
  const bool is_new = revert != nullptr && is_news(*revert, then, context);
  if (revert != nullptr && (is_new || (!says.empty() && !then.dismissed))) {
    const Verdict verdict = is_new ? Verdict::stale : Verdict::wrong;
    Finding found = finding(verdict, "reverted",
                            fmt::format("{} was reverted by {}", commit.id.brief(), check::describe(revert)));
    cite(found, revert);
    return found;
  }
  Finding found = finding(Verdict::holds, arrival.commit == &commit ? "reachable" : "rewritten",
                          where_is(commit, arrival));
  cite(found, arrival.commit);
  return found;
}

std::optional<std::string> ref_holding(const git::Commit& commit, git::Repository& repository) {
  for (const git::Ref& ref : repository.refs()) {
    const bool is_kept = !ref.name.starts_with("refs/original/") && !ref.name.starts_with("refs/notes/");
    if (is_kept && repository.is_ancestor(commit.id, ref.target) == true)
      return std::string(git::short_name(ref.name));
  }
  const auto& stash = git::reflog(repository, "refs/stash");
  if (std::ranges::find(stash, commit.id, &git::Move::to) != stash.end()) return "the stash";
  return std::nullopt;
}

// Whether a branch that holds the commit was squashed into a target, with this commit's lines changed again.
Arrival arrival_by_branch(const std::vector<git::Ref>& targets, const git::Commit& commit,
                          std::string_view branch, git::Repository& repository) {
  const auto tip = repository.resolve(branch);
  for (const git::Ref& target : targets) {
    const git::Landing landing = tip ? git::landing_of(repository, *tip, target.target) : git::Landing{};
    if (landing.by != nullptr && std::ranges::find(landing.remaining, &commit) == landing.remaining.end())
      return {landing.by, target};
  }
  return {};
}

Finding check_astray(const Claim& claim, const git::Commit& commit, const std::optional<std::string>& holder,
                     std::string_view target, Context& context) {
  const std::string_view says = claim.operand("says");
  Finding found;
  if (says == "unmerged") {
    found = finding(Verdict::holds, "unmerged", fmt::format("{} is not in {}", commit.id.brief(), target));
  } else if (says == "history") {
    found = finding(Verdict::holds, "exists", fmt::format("{} exists", check::describe(&commit)));
  } else if (!holder) {
    found = finding(says.empty() ? Verdict::suspect : Verdict::stale, "dropped",
                    fmt::format("{} is on no branch any more", check::describe(&commit)));
  } else if (says == "merged") {
    // The forge may know of a merge that has not been fetched.
    const bool is_certain = git::remote_holding(context.repository, commit.id) == nullptr;
    found = finding(is_certain ? Verdict::wrong : Verdict::suspect, "unmerged",
                    fmt::format("{} is on {} but not in {}{}", commit.id.brief(), *holder, target,
                                is_certain ? "" : ", as of the last fetch"));
  } else {
    found = finding(Verdict::holds, "on-branch",
                    fmt::format("{} is on {}, not in {}", commit.id.brief(), *holder, target));
  }
  found.verify = {"git", "branch", "--all", "--contains", commit.id.brief()};
  cite(found, &commit);
  return found;
}

Finding check_pushed(const Claim& claim, const git::Commit& commit, Context& context) {
  if (!is_of_present(context)) return unknown_in_the_past();
  if (!git::has_remote_branches(context.repository))
    return finding(Verdict::unknown, "no-remote", "this clone has no remote branches to compare with");
  const bool says_pushed = claim.operand("says") == "pushed";
  const git::Ref* const remote = git::remote_holding(context.repository, commit.id);
  Finding found =
      remote != nullptr
          ? finding(says_pushed ? Verdict::holds : Verdict::stale, "pushed",
                    fmt::format("{} is pushed to {}", commit.id.brief(), git::short_name(remote->name)))
          : finding(says_pushed ? Verdict::suspect : Verdict::holds, "unpushed",
                    fmt::format("{} is on no remote branch, as of the last fetch", commit.id.brief()));
  found.verify = {"git", "branch", "--remotes", "--contains", commit.id.brief()};
  cite(found, &commit);
  return found;
}

std::vector<git::Ref> targets_for(const Claim& claim, Context& context) {
  const std::string_view says = claim.operand("says");
  const std::string trunk =
      says.ends_with("merged") ? git::default_branch(context.repository).value_or("") : "";
  if (says == "unmerged" && claim.operand("target").empty()) return merge_targets(trunk, "", context);
  if (says.ends_with("merged")) return merge_targets(claim.operand("target"), "", context);
  return {{"refs/heads/" + context.repository.branch().value_or("HEAD"), context.now.commit()}};
}

std::optional<Finding> check(const Claim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const git::Commit* const commit =
      repository.commit(repository.resolve(claim.operand("hash")).value_or(git::Oid{}));
  if (commit == nullptr) return check_absent(claim, then, context);
  const std::string_view says = claim.operand("says");
  if (says == "unpushed" || (says == "pushed" && git::has_remote_branches(context.repository) &&
                             repository.is_ancestor(commit->id, context.now.commit()) == true)) {
    return check_pushed(claim, *commit, context);
  }
  const auto targets = targets_for(claim, context);
  if (targets.empty())
    return finding(Verdict::unknown, "no-such-branch",
                   "the branch that it is to be merged into is not in this clone");
  const size_t gaps = repository.gaps();
  Arrival arrival = arrival_in(targets, *commit, repository);
  if (arrival.commit == nullptr && repository.gaps() != gaps) return unknown_for_gap(context);
  const auto holder = arrival.commit == nullptr ? ref_holding(*commit, repository) : std::nullopt;
  if (holder && says.ends_with("merged")) arrival = arrival_by_branch(targets, *commit, *holder, repository);
  if (arrival.commit == nullptr) {
    if (repository.gaps() != gaps) return unknown_for_gap(context);
    return check_astray(claim, *commit, holder, git::short_name(targets.front().name), context);
  }
  if (says != "unmerged") return check_arrived(claim, *commit, arrival, then, context);
  Finding found = finding(Verdict::stale, "merged", where_is(*commit, arrival));
  cite(found, git::entry_of(repository, *arrival.commit, arrival.in.target));
  return found;
}

}  // namespace

Kind describe() {
  return {.name = "commit", .recognise = recognise, .check = check};
}

}  // namespace carry::check::commit_kind
