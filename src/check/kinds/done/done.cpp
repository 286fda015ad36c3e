#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/terms.hpp"
#include "carry/text/words.hpp"
#include "check/path_roles.hpp"

namespace carry::check::done_kind {
namespace {

struct DoneClaim : Claim {
  std::string path;      // empty for a report in words alone
  bool is_sure = false;  // its shape shows it to be a path
};

void recognise(const read::Note& note, size_t index, std::vector<DoneClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (note.block_of(sentence).type == read::Block::Type::code_line) return;
  const size_t claims_before = claims.size();
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    const auto mention = read::read_path(token);
    if (!mention || mention->is_glob || token.in_link || token.negated || token.stance.example) continue;
    if (!is_delivered(note, sentence, i) || is_former_name(sentence, i)) continue;
    claims.push_back({{token.span, index, i}, mention->path, mention->sure});
  }
  const read::Block& block = note.block_of(sentence);
  const bool is_report =
      sentence.stance.work == read::Work::done &&
      (index == block.first_sentence || sentence.starting_at("done_verb"_cue, 0) != nullptr) &&
      block.type != read::Block::Type::heading && block.type != read::Block::Type::table_header &&
      !sentence.has("undoing"_cue) && !sentence.has("removing"_cue);
  if (is_report && claims.size() == claims_before) claims.push_back({{sentence.span, index}});
}

/// A commit that says it takes something out, and the words for what.
struct Undoing {
  const git::Commit* commit = nullptr;
  Terms term_set;
  bool is_revert = false;
};

class Undoings {
 public:
  explicit Undoings(Context& context) : context_(&context), vocabulary_(context.note.language) {}

  /// The commit since `then` that takes out what the text tells of; null if none does.
  const git::Commit* find(std::string_view text, const Then& then) {
    const auto& undoings = since(then);
    const Terms words = undoings.empty() ? Terms{} : sorted_set(vocabulary_.terms_of(text));
    for (const Undoing& undoing : undoings) {
      Terms shared;
      std::ranges::set_intersection(words, undoing.term_set, std::back_inserter(shared));
      const auto rare =
          std::ranges::count_if(shared, [&](Term term) { return !vocabulary_.is_common(term); });
      const bool names_it = undoing.is_revert ? shared.size() * 4 >= undoing.term_set.size() * 3
                                              : shared.size() == undoing.term_set.size();
      if (rare < 2 || !names_it || shared.size() * (undoing.is_revert ? 5 : 3) < words.size()) continue;
      if (git::revert_of(context_->repository, *undoing.commit, context_->now.commit()) == nullptr)
        return undoing.commit;
    }
    return nullptr;
  }

 private:
  const std::vector<Undoing>& since(const Then& then) {
    const auto [slot, is_new] = by_then_.try_emplace(then.commit);
    if (!is_new) return slot->second;
    for (const git::Commit* commit : context_->since(then)) {
      std::string_view subject = commit->subject;
      const bool is_revert = git::is_revert(*commit);
      if (const size_t colon = subject.find(": "); colon < 30 && !is_revert) subject.remove_prefix(colon + 2);
      const auto verb = subject.substr(0, subject.find(' '));
      if (!word_has("undoing"_cue, folded(verb), vocabulary_.language()) ||
          (verb == "Revert" && !is_revert && contains(subject, "\"")))
        continue;
      const auto object = subject.substr(verb.size());
      slot->second.push_back(
          {commit,
           sorted_set(vocabulary_.terms_of(object.substr(0, object.find_first_of(is_revert ? "#" : ",;(")))),
           is_revert});
    }
    return slot->second;
  }

  Context* context_;
  Vocabulary vocabulary_;
  std::map<git::Oid, std::vector<Undoing>> by_then_;
};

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

class DoneChecker : public CheckerOf<DoneClaim> {
 public:
  explicit DoneChecker(Context& context) : CheckerOf(context), undoings_(context) {}

 private:
  void recognise(size_t sentence, std::vector<DoneClaim>& claims) override {
    done_kind::recognise(context().note, sentence, claims);
  }

  bool is_note_about_here() {
    if (!is_about_here_) is_about_here_ = is_about_here(context());
    return *is_about_here_;
  }

  std::optional<Finding> check_report(const DoneClaim& claim, const Then& then) {
    if (const git::Commit* undoing = undoings_.find(context().note.text_of(claim.span), then)) {
      Finding found =
          finding(Verdict::suspect, "undone", fmt::format("looks undone by {}", check::describe(undoing)));
      cite(found, undoing);
      return found;
    }
    if (context().note.block_of(context().sentence(claim)).box != read::Box::ticked) return std::nullopt;
    return finding(Verdict::unknown, "no-evidence",
                   "it names nothing to look for, and no later commit says that it undoes it");
  }

  // A file is missed with confidence only if it has no namesake, and its folder or the note's other paths are
  // here.
  std::optional<Finding> check_never_there(std::string_view path, const Then& then) {
    const auto place = normal_path(path);
    const bool has_folder = place && contains(*place, "/");
    const bool has_home =
        (has_folder && context().now.exists(folder_of(*place))) ||
        ((is_source(path) || (has_folder && extension(path) == "md")) && is_note_about_here());
    if (!place || !has_home || !then.commit ||
        locate(file_name(path), context().now, context()).status != Located::Status::missing) {
      return finding(Verdict::unknown, "not-found",
                     fmt::format("{} is not in this repository, nor was it when this was written", path));
    }
    if (const git::Commit* deletion = git::deletion_of(context().repository, then.commit, *place)) {
      Finding found = finding(Verdict::stale, "deleted", fmt::format("{} has been deleted", path));
      cite(found, deletion, *place);
      return found;
    }
    Finding found =
        finding(Verdict::suspect, "never-there",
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
    if (now && !has_left) return finding(Verdict::holds, "exists", fmt::format("{} exists", now.path));
    const Located earlier = before != nullptr ? locate(path, *before, context()) : Located{};
    if (!earlier && !claim.is_sure) return std::nullopt;
    if (auto excuse = excuse_for_absence(earlier ? earlier.path : path, now, then, context())) return excuse;
    return earlier ? path_is_gone(claim, earlier.path, then, context()) : check_never_there(path, then);
  }

  Undoings undoings_;
  std::optional<bool> is_about_here_;
};

}  // namespace

Kind describe() {
  return {.name = "done", .traits = {.is_finished_work = true}, .start = with_checker<DoneChecker>};
}

}  // namespace carry::check::done_kind
