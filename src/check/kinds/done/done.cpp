#include "check/kinds/done/done.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "carry/text/file_types.hpp"
#include "check/git_facts.hpp"
#include "check/path_roles.hpp"

namespace carry::check::done_kind {
namespace {

// Whether a note's paths are mostly this repository's, rather than another project's.
bool is_about_here(Context& context) {
  constexpr size_t most_missing = 3;
  std::set<std::string> missing;
  for (const read::Sentence& sentence : context.note.sentences) {
    for (const read::Token& token : sentence.tokens) {
      const auto mention = token.stance.work == read::Work::pending ? std::nullopt : read::read_path(token);
      if (mention && mention->sure && !mention->is_glob &&
          locate(mention->path, context.now, context).status == Located::Status::missing)
        missing.insert(mention->path);
      if (missing.size() > most_missing) return false;
    }
  }
  return true;
}

// Whether a branch or the stash has the file, though HEAD's history does not.
bool is_on_another_branch(const std::string& path, git::Repository& repository) {
  const auto has_it = [&](const git::Oid& commit) { return repository.at(commit).exists(path); };
  const auto stashes_it = [&](const git::Move& entry) {
    const auto paths = git::stashed_paths(repository, entry.to);
    return std::ranges::find(paths, path) != paths.end();
  };
  return std::ranges::any_of(git::branches(repository), has_it, &git::Ref::target) ||
         std::ranges::any_of(git::reflog(repository, "refs/stash"), stashes_it);
}

class DoneChecker : public CheckerOf<DoneClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  void recognise(size_t sentence, std::vector<DoneClaim>& claims) override {
    done_kind::recognise(context().note, sentence, claims);
  }

  bool is_note_about_here() {
    if (!is_about_here_) is_about_here_ = is_about_here(context());
    return *is_about_here_;
  }

  std::optional<Finding> check_report(const DoneClaim& claim, const Then& then) {
    if (const git::Commit* undoing = undoing_of(context().note.text_of(claim.span), then, context())) {
      Finding found =
          finding(Verdict::suspect, "undone", fmt::format("looks undone by {}", check::describe(undoing)));
      cite(found, undoing);
      return found;
    }
    if (context().note.block_of(context().sentence(claim)).box != read::Box::ticked) return std::nullopt;
    return finding(Verdict::unknown, "no-evidence",
                   "the step is ticked, but names no file or other result to check");
  }

  // A file is missed with confidence only if it has no namesake, and its folder or the note's other paths are
  // here.
  std::optional<Finding> check_never_there(const DoneClaim& claim, const Then& then) {
    const std::string& path = claim.path;
    const auto place = normal_path(path);
    const bool has_folder = place && contains(*place, "/");
    const bool has_home =
        (has_folder && context().now.exists(folder_of(*place))) ||
        ((claim.says == Says::added || is_source(path) || (has_folder && extension(path) == "md")) &&
         is_note_about_here());
    if (!place || !has_home || !then.commit ||
        locate(file_name(path), context().now, context()).status != Located::Status::missing) {
      return finding(Verdict::unknown, "not-found",
                     fmt::format("{} is not in this repository, nor was it when this was written", path));
    }
    if (const git::Commit* deletion = git::deletion_of(context().repository, then.commit, *place)) {
      // It was gone before the line was written, so the line may tell of an earlier time.
      Finding found = finding(Verdict::suspect, "deleted", fmt::format("{} has been deleted", path));
      cite(found, deletion, *place);
      return found;
    }
    if (is_on_another_branch(*place, context().repository))
      return finding(Verdict::unknown, "other-branch",
                     fmt::format("{} is not here, but on another branch or in the stash", path));
    // Git does not see a file that was made and deleted between two commits. Only a line that was just
    // written, and is the note's one word on the file, says that it is there now.
    const std::string& text = context().note.text;
    const bool is_disproved = claim.says == Says::added && is_just_written(then, context()) &&
                              is_note_about_here() && text.find(path) == text.rfind(path) &&
                              !context().sentence(claim).has("about_removal"_cue) &&
                              !git::has_linked_worktrees(context().repository);
    Finding found =
        finding(is_disproved ? Verdict::wrong : Verdict::suspect, "never-there",
                fmt::format("{} is not there, and no commit on this branch was found to hold it", path));
    found.evidence.push_back({.path = *place, .summary = "absent then and now"});
    found.verify = {"git", "log", "--all", "--oneline", "--", *place};
    return found;
  }

  std::optional<Finding> check(const DoneClaim& claim, const Then& then) override {
    const std::string_view path = claim.path;
    if (path.empty()) return check_report(claim, then);
    const Located now = locate(path, context().now, context());
    git::Snapshot* const before = context().files(then);
    // A path from the root does not hold by becoming the tail of a longer one.
    const bool has_left = now && now.path != path && contains(path, "/") && before != nullptr &&
                          before->exists(path) && !context().now.exists(path);
    if (now && claim.says == Says::changed) return check_ticked(claim, now.path, context());
    if (now && !has_left) return finding(Verdict::holds, "exists", fmt::format("{} exists", now.path));
    const Located earlier = before != nullptr ? locate(path, *before, context()) : Located{};
    if (!earlier && !claim.is_sure) return std::nullopt;
    if (auto excuse = excuse_for_absence(earlier ? earlier.path : path, now, then, context())) return excuse;
    if (!earlier) return check_never_there(claim, then);
    // The `path` kind follows a file that a task only names.
    if (claim.says == Says::changed) return std::nullopt;
    Finding found = path_is_gone(claim, earlier.path, then, context());
    // The file was written, whatever became of it. Only a revert takes the work itself back.
    if (std::ranges::none_of(found.evidence, [&](const Evidence& each) { return is_revert(each); }))
      demote(found);
    return found;
  }

  bool is_revert(const Evidence& evidence) const {
    const git::Commit* const commit =
        evidence.commit ? context().repository.commit(evidence.commit) : nullptr;
    return commit != nullptr && git::is_revert(*commit);
  }

  std::optional<bool> is_about_here_;
};

}  // namespace

Kind describe() {
  return {.name = "done", .traits = {.is_finished_work = true}, .start = with_checker<DoneChecker>};
}

}  // namespace carry::check::done_kind
