#include "carry/base/path.hpp"

#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/path/heading.hpp"
#include "check/path_roles.hpp"

namespace carry::check::path_kind {
namespace {

using read::Token;

enum class Says { exists, committed, removed, absent, negated };

struct PathClaim : Claim {
  read::PathMention mention;
  Says says = Says::exists;
};

// `out` is a folder only after "to", "in" and the like.
std::optional<read::PathMention> read_bare_folder(const read::Sentence& sentence, size_t i) {
  const Token& token = sentence.tokens[i];
  if (token.type != Token::Type::code || sentence.ending_before("location"_cue, i) == nullptr)
    return std::nullopt;
  if (token.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos) return std::nullopt;
  return read::PathMention{.path = token.text};
}

// Of a fence, only a drawn tree or a list of files is read. A command's arguments may be its outputs.
bool is_listed_in_fence(const read::Sentence& line, size_t i) {
  for (size_t before = 0; before < i; ++before) {
    if (line.tokens[before].type != Token::Type::mark || is_one_of(line.tokens[before].text, "? $ >"))
      return false;
  }
  return true;
}

// "There is no `a`.", but not "There is no `a` test".
bool is_said_absent(const read::Sentence& sentence, size_t i) {
  return sentence.ending_before("no_such"_cue, i) != nullptr &&
         (i + 1 == sentence.tokens.size() || sentence.tokens[i + 1].type == Token::Type::mark ||
          sentence.starting_at("no_such_tail"_cue, i + 1) != nullptr);
}

// "Deleted `a`." with no word that could mean less, such as "from the build".
bool is_deleted_outright(const read::Note& note, const read::Sentence& sentence, size_t token) {
  const read::Block& block = note.block_of(sentence);
  if (block.level > 1 || block.type == read::Block::Type::row || !sentence.has("deleted_outright"_cue))
    return false;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    if (i != token && sentence.tokens[i].text != "." && !sentence.covers("deleted_outright"_cue, i) &&
        !sentence.covers("linking_verb"_cue, i) && !sentence.covers("name_prefix"_cue, i) &&
        !sentence.covers("author"_cue, i))
      return false;
  }
  return true;
}

void recognise(const read::Note& note, size_t index, std::vector<PathClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  const bool in_fence = note.block_of(sentence).type == read::Block::Type::code_line;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const Token& token = sentence.tokens[i];
    auto mention = read::read_path(token);
    if (!mention) mention = read_bare_folder(sentence, i);
    if (!mention || token.in_link || token.stance.example || (in_fence && !is_listed_in_fence(sentence, i)))
      continue;
    PathClaim claim{{token.span, index, i}, *mention};
    const bool is_pending = token.stance.work == read::Work::pending;
    if (is_object_of(sentence, i, "removing"_cue) || is_subject_of(sentence, i, "removed"_cue)) {
      if (is_pending || token.stance.hedged || mention->is_glob) continue;
      claim.says = Says::removed;
    } else if (is_said_absent(sentence, i) && !is_pending && !token.stance.past && !token.stance.hedged) {
      if (mention->is_glob) continue;
      claim.says = Says::absent;
    } else if (token.stance.past || is_former_name(sentence, i) || is_delivered(note, sentence, i)) {
      continue;
    } else if (token.negated) {
      if (!mention->sure || mention->is_glob || token.stance.work == read::Work::done) continue;
      claim.says = Says::negated;
    } else if (is_object_of(sentence, i, "committing"_cue) && !is_pending) {
      claim.says = Says::committed;
    }
    claims.push_back(std::move(claim));
  }
}

Finding has_arrived(const std::string& path, bool is_back, const Then& then, Context& context) {
  Finding found = is_back ? finding(Verdict::stale, "restored", fmt::format("{} exists again", path))
                          : finding(Verdict::stale, "created", fmt::format("{} exists now", path));
  found.refutes_event = is_back;
  cite(found, arrival_of(path, then, context), path);
  return found;
}

std::optional<Finding> check_removal(const PathClaim& claim, const Then& then, Context& context) {
  const std::string_view path = claim.mention.path;
  const Located now = locate(path, context.now, context);
  if (now.status == Located::Status::missing) {
    if (!claim.mention.sure) return std::nullopt;
    return finding(Verdict::holds, "absent", fmt::format("{} is not there", path));
  }
  git::Snapshot* const before = context.files(then);
  if (!now || before == nullptr || context.repository.is_ignored(now.path)) return std::nullopt;
  if (!before->exists(now.path)) return has_arrived(now.path, claim.says == Says::removed, then, context);
  if (now.path != path || !contains(path, "/") || context.now.type(now.path) != git::EntryType::file ||
      !is_deleted_outright(context.note, context.sentence(claim), claim.token) ||
      git::deletion_of(context.repository, context.now.commit(), now.path) != nullptr) {
    // Something may have been removed from the file, or a namesake elsewhere, or not yet committed.
    return finding(Verdict::unknown, "present",
                   fmt::format("{} exists, as it did when this was written", now.path));
  }
  Finding found = finding(Verdict::wrong, "not-deleted", fmt::format("{} is still there", now.path));
  found.refutes_event = true;
  found.evidence.push_back({.path = now.path, .summary = "present then and now"});
  found.verify = {"git", "log", "--oneline", "--name-status", "--", now.path};
  return found;
}

// A line that speaks of removal, and a file that went as it was written: the line tells of that.
std::optional<Finding> check_loose_removal(const PathClaim& claim, const Then& then, Context& context) {
  const std::string& path = claim.mention.path;
  git::Snapshot* const before = context.files(then);
  if (before == nullptr || !may_tell_of_removal(context.note, context.sentence(claim), claim.token))
    return std::nullopt;
  if (before->exists(path) == context.now.exists(path)) return std::nullopt;
  if (context.now.exists(path)) {
    const bool is_reported = context.sentence(claim).has("removed"_cue) ||
                             context.note.is_under(context.sentence(claim), "removed"_cue);
    if (!is_reported || git::deletion_of(context.repository, then.commit, path) == nullptr)
      return std::nullopt;
    return has_arrived(path, true, then, context);
  }
  const git::Commit* const deletion = git::fate_of(context.repository, *before, context.now, path).commit;
  const bool went_at_once =
      !then.committed && (context.since(then).empty() || deletion == context.since(then).back());
  if (!went_at_once) return std::nullopt;
  return finding(Verdict::unknown, "going",
                 fmt::format("{} is gone, which may be what this line says", path));
}

std::optional<Finding> check_glob(const PathClaim& claim, const Then& then, Context& context) {
  const std::string_view glob = claim.mention.path;
  const auto matches = [&](git::Snapshot& files) {
    auto found = expand_glob(glob, files, context);
    return found.empty() && glob.ends_with("/*") ? expand_glob(fmt::format("{}*", glob), files, context)
                                                 : found;
  };
  git::Snapshot* const before = context.files(then);
  if (const size_t count = matches(context.now).size(); count > 0) {
    // "src/{a,b}.py" names each of its files.
    const bool is_list = before != nullptr && glob.find_first_of("*?") == std::string_view::npos;
    for (const std::string& path : is_list ? matches(*before) : std::vector<std::string>{}) {
      if (!context.now.exists(path)) return path_is_gone(claim, path, then, context);
    }
    return finding(Verdict::holds, "exists", fmt::format("{} matches {}", glob, counted(count, "file")));
  }
  const auto earlier = before != nullptr ? matches(*before) : std::vector<std::string>{};
  if (before == nullptr || earlier.empty()) return std::nullopt;
  Finding found = finding(Verdict::stale, "deleted", fmt::format("{} no longer matches any file", glob));
  cite(found, git::fate_of(context.repository, *before, context.now, earlier.front()).commit,
       earlier.front());
  return found;
}

Finding check_committed(const std::string& path, Context& context) {
  if (context.repository.at(context.now.commit()).exists(path) || !context.repository.is_ignored(path)) {
    return finding(Verdict::holds, "exists", fmt::format("{} exists", path));
  }
  Finding found = finding(Verdict::wrong, "ignored",
                          fmt::format("{} is on disk, but git ignores it and no commit holds it", path));
  found.refutes_event = true;
  found.evidence.push_back({.path = path, .summary = "ignored by git"});
  found.verify = {"git", "check-ignore", "-v", "--", path};
  return found;
}

// A line that points to a file which had already gone. Lines that tell of earlier work may well name one.
std::optional<Finding> check_gone_already(const PathClaim& claim, const Then& then, Context& context) {
  const read::Sentence& sentence = context.sentence(claim);
  const Token& token = context.token(claim);
  const auto path = normal_path(claim.mention.path);
  const bool points_to_it =
      token.type == Token::Type::link || is_object_of(sentence, claim.token, "pointing"_cue);
  const bool lists_it = claim.token == 0 &&
                        context.note.block_of(sentence).type != read::Block::Type::paragraph &&
                        !may_tell_of_removal(context.note, sentence, claim.token) &&
                        !context.note.is_under(sentence, "count_edited"_cue);
  if (!path || !then.commit || !(points_to_it || lists_it) || sentence.stance.work != read::Work::none ||
      token.stance.hedged || sentence.has("about_removal"_cue) || sentence.has("replacing"_cue))
    return std::nullopt;
  const git::Commit* const deletion = git::deletion_of(context.repository, then.commit, *path);
  if (deletion == nullptr || deletion->parents.empty()) return std::nullopt;
  Finding found = path_is_gone(claim, *path, {.commit = deletion->parents.front()}, context);
  found.verdict = points_to_it ? Verdict::wrong : Verdict::suspect;
  if (!points_to_it) found.correction.reset();
  return found;
}

// "I want to add `a`" needs no cue of pending work: that the file came afterwards shows what was meant.
std::optional<Finding> check_wish(const PathClaim& claim, const Located& now, const Then& then,
                                  Context& context) {
  git::Snapshot* const before = context.files(then);
  if (!now || before == nullptr || context.sentence(claim).stance.work != read::Work::none ||
      !is_object_of(context.sentence(claim), claim.token, "wishing"_cue) ||
      context.repository.is_ignored(now.path) ||
      locate(claim.mention.path, *before, context).status != Located::Status::missing)
    return std::nullopt;
  if (context.note.is_under(context.sentence(claim), "neutral_section"_cue)) return std::nullopt;
  Finding found = has_arrived(now.path, false, then, context);
  found.verdict = Verdict::suspect;
  return found;
}

// "Do not touch `a`" does not say that it exists, but after a move it names the wrong file.
std::optional<Finding> check_negated(const PathClaim& claim, const Then& then, Context& context) {
  const std::string& path = claim.mention.path;
  git::Snapshot* const before = context.files(then);
  if (before == nullptr || context.now.exists(path) || !before->exists(path)) return std::nullopt;
  Finding found = path_is_gone(claim, path, then, context);
  if (found.reason != "renamed") return std::nullopt;
  found.verdict = Verdict::suspect;
  found.correction.reset();
  return found;
}

// "Remove the last imports of `a`" is still to do once `a` has gone, unlike "edit `a`" or "fix the loop in
// `a`".
bool may_mean_old_name(const read::Sentence& sentence, size_t token) {
  return sentence.tokens[token].stance.work == read::Work::pending && token > 0 &&
         !is_object_of(sentence, token, "pointing"_cue) && !is_object_of(sentence, token, "creating"_cue) &&
         !is_object_of(sentence, token, "place"_cue);
}

std::optional<Finding> check(const PathClaim& claim, const Then& then, Context& context) {
  if (claim.says == Says::removed || claim.says == Says::absent) return check_removal(claim, then, context);
  if (claim.says == Says::negated) return check_negated(claim, then, context);
  if (claim.mention.is_glob) return check_glob(claim, then, context);
  if (auto found = check_loose_removal(claim, then, context)) return found;
  const std::string_view path = claim.mention.path;
  const bool is_sure = claim.mention.sure;
  const Token& token = context.token(claim);
  git::Snapshot* const before = context.files(then);
  // "read/write" in prose is a path only if it is one from the root.
  const bool is_doubtful =
      !is_sure && (token.type != Token::Type::code || path.find_first_of("/.") == std::string_view::npos);
  const auto from_root = normal_path(path);
  if (is_doubtful &&
      !(from_root && (context.now.exists(*from_root) || (before != nullptr && before->exists(*from_root))))) {
    const bool is_ignored =
        token.type == Token::Type::code && from_root && context.repository.is_ignored(*from_root);
    return is_ignored ? excuse_for_absence(path, {}, then, context) : std::nullopt;
  }
  const Located now = locate(path, context.now, context);
  if (auto met = check_wish(claim, now, then, context)) return met;
  if (now && claim.says == Says::committed) return check_committed(now.path, context);
  if (now && !claim.mention.anchor.empty()) {
    if (auto found = check_heading(claim, now.path, claim.mention.anchor, then, context)) return found;
  }
  if (now && (now.path == path || !contains(path, "/")))
    return finding(Verdict::holds, "exists", fmt::format("{} exists", now.path));
  const Located earlier = before != nullptr ? locate(path, *before, context) : Located{};
  // "./out" starts from a working folder, so it is not the tail of some longer path.
  const bool is_namesake = earlier && token.text.starts_with("./") && earlier.path != path &&
                           earlier.path != join_path(folder_of(context.note_path), path);
  const bool has_left = earlier && !is_namesake && !context.now.exists(earlier.path);
  // A path from the root does not hold by becoming the tail of a longer one.
  if (has_left && (now.status == Located::Status::missing || earlier.path == path)) {
    if (context.repository.is_ignored(earlier.path))
      return excuse_for_absence(earlier.path, {}, then, context);
    Finding found = path_is_gone(claim, earlier.path, then, context);
    if (may_mean_old_name(context.sentence(claim), claim.token)) demote(found);
    return found;
  }
  if (now) return finding(Verdict::holds, "exists", fmt::format("{} exists", now.path));
  const bool has_folder = contains(path, "/") && from_root && context.now.exists(folder_of(*from_root));
  if (!(is_sure || has_folder) || token.stance.work == read::Work::pending) return std::nullopt;
  if (auto excuse = excuse_for_absence(path, now, then, context)) return excuse;
  if (auto gone = check_gone_already(claim, then, context)) return gone;
  if (!is_sure) return std::nullopt;
  return finding(Verdict::unknown, "not-found",
                 fmt::format("{} is not in this repository, nor was it when this was written", path));
}

}  // namespace

Kind describe() {
  return {.name = "path",
          .traits = {.is_name = true, .is_path = true},
          .start = with_functions<PathClaim, recognise, check>};
}

}  // namespace carry::check::path_kind
