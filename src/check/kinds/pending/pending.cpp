#include <algorithm>
#include <set>

#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "carry/evidence/inquiry.hpp"
#include "carry/evidence/related_items.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/pending/pending.hpp"

namespace carry::check::pending_kind {
namespace {

using evidence::Clues;
using evidence::IndexedCommit;
using evidence::Inquiry;
using evidence::Lead;
using evidence::WeighedTask;
using rank::Feature;

void locate_names(Task& task, const Then& then, Context& context) {
  const auto first_match = [&](const Name& glob, git::Snapshot& files) {
    const auto matches = expand_glob(glob.text, files, context);
    return matches.empty() ? "" : matches.front();
  };
  for (Name& name : task.names) {
    if (name.is_glob) {
      name.path_now = first_match(name, context.now);
      if (!name.path_now.empty()) name.path_then = first_match(name, *context.files(then));
    } else if (name.is_path) {
      const Located before = locate(name.text, *context.files(then), context);
      const Located now = locate(name.text, context.now, context);
      name.path_then = before ? before.path : "";
      name.path_now = now ? now.path : "";
      name.is_ambiguous =
          before.status == Located::Status::ambiguous || now.status == Located::Status::ambiguous;
      name.is_missing = now.status == Located::Status::missing;
    }
  }
}

void weigh_circumstances(const Claim& claim, Inquiry& inquiry) {
  const Task& task = inquiry.task;
  const read::Note& note = inquiry.sources.note;
  const read::Block& block = note.blocks[task.block];
  const read::Sentence& sentence = note.sentences.at(claim.sentence.value_or(0));
  const bool is_headed =
      note.is_under(sentence, "pending_section"_cue) || sentence.find("pending_section"_cue, 0, 2) != nullptr;
  Clues& clues = inquiry.clues;
  clues.raise(Feature::always);
  const std::initializer_list<std::pair<bool, Feature>> traits = {
      {task.is_distant, Feature::is_distant},
      {task.is_hedged, Feature::is_hedged},
      {task.is_order, Feature::is_order},
      {task.states_lack, Feature::states_lack},
      {task.is_done_elsewhere, Feature::is_done_elsewhere},
      {task.is_habit, Feature::is_habit},
      {task.action == Action::observe || task.action == Action::publish, Feature::is_observation},
      {block.box != read::Box::none, Feature::has_box},
      {block.type == read::Block::Type::heading, Feature::is_heading},
      {!is_headed && block.box == read::Box::none && !task.is_position, Feature::is_passing_remark},
  };
  for (const auto& [applies, feature] : traits) clues.raise(feature, applies ? 1 : 0);
  if (task.action != Action::commit || task.is_habit) return;
  const auto& entries = inquiry.window.entries;
  const auto first = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const IndexedCommit* entry) { return inquiry.could_finish(*entry); });
  if (first == entries.rend()) return;
  clues.raise(Feature::is_to_commit);
  clues.offer({"work has been committed", (*first)->commit}, 1);
}

// The commit behind a lead: the one that brought the path or the word, or else the last to change it.
const git::Commit* commit_behind(const Lead& lead, const Then& then, Context& context) {
  constexpr size_t most_versions = 30;
  if (lead.commit != nullptr) return lead.commit;
  git::Snapshot& tip = context.repository.at(context.now.commit());
  const auto shows = [&](git::Snapshot& files) {
    const std::string* const text = lead.word.empty() ? nullptr : files.read(lead.path);
    if (lead.word.empty()) return files.exists(lead.path);
    return text != nullptr &&
           (contains(lead.word, " ") ? contains(*text, lead.word) : contains_word(*text, lead.word));
  };
  const bool shows_now = shows(context.now);
  const auto commits = git::commits_touching(context.repository, then.commit, tip.commit(), lead.path);
  if (commits.empty() || shows(tip) != shows_now) return nullptr;
  if (shows(*context.files(then)) == shows_now) return commits.front();
  for (size_t i = 0; i < std::min(commits.size(), most_versions); ++i) {
    const git::Commit* const commit = commits[commits.size() - 1 - i];
    if (shows(context.repository.at(commit->id)) == shows_now) return commit;
  }
  return commits.front();
}

Finding looks_done(Verdict verdict, const Lead& lead, const Then& then, Context& context) {
  const git::Commit* const commit = commit_behind(lead, then, context);
  const bool is_done = verdict == Verdict::stale && commit != nullptr;
  Finding found = finding(is_done ? Verdict::stale : Verdict::suspect, "looks-done",
                          fmt::format("{} in {}{}{}", is_done ? "done" : "looks done",
                                      check::describe(commit), lead.sign.empty() ? "" : ": ", lead.sign));
  cite(found, commit, lead.path);
  return found;
}

// An author who saved the note after the evidence, and kept the item, had the chance to know better.
void weigh_later_saves(Inquiry& inquiry, Context& context) {
  const auto& lead = inquiry.clues.lead();
  const git::Oid last_save = context.history.lineage(1).front().commit;
  if (!lead || !last_save || last_save == inquiry.then.commit || inquiry.then.dismissed) return;
  const bool was_seen = lead->commit != nullptr
                            ? context.repository.is_ancestor(lead->commit->id, last_save).value_or(false)
                            : context.repository.at(last_save).blob(lead->path) !=
                                  context.files(inquiry.then)->blob(lead->path);
  // But task lists are copied forward unread, so a save does not outweigh plain evidence for a task.
  const bool is_task =
      inquiry.task.is_order || context.note.blocks[inquiry.task.block].box == read::Box::open;
  if (!was_seen || (is_task && inquiry.clues.is_plain())) return;
  inquiry.clues.raise(inquiry.task.is_position ? Feature::position_outlived_evidence
                                               : Feature::outlived_evidence);
}

// A line that only hints at work is a claim if a commit plainly is that work, and otherwise none.
std::optional<Finding> check_hint(Inquiry& inquiry, Context& context) {
  weigh_ids(inquiry);
  weigh_commit_words(inquiry);
  if (!inquiry.clues.is_plain()) return std::nullopt;
  weigh_new_words(inquiry);
  weigh_later_saves(inquiry, context);
  const auto& lead = inquiry.clues.lead();
  if (!lead || !inquiry.clues.looks_done()) return std::nullopt;
  return looks_done(Verdict::suspect, *lead, inquiry.then, context);
}

class PendingChecker : public CheckerOf<PendingClaim> {
 public:
  explicit PendingChecker(Context& context)
      : CheckerOf(context),
        sources_{context.repository, context.now, context.note, context.note_path, context.is_note},
        commits_(sources_),
        trees_(sources_, commits_.vocabulary()) {}

  void revise(std::vector<Checked>& checked) override;

 private:
  void recognise(size_t sentence, std::vector<PendingClaim>& claims) override {
    recognise_tasks(context().note, sentence, claims);
  }
  std::optional<Finding> check(const PendingClaim& claim, const Then& then) override;

  evidence::Sources sources_;
  evidence::CommitIndex commits_;
  evidence::TreeChangeReader trees_;
  std::vector<WeighedTask> tasks_;
};

std::optional<Finding> PendingChecker::check(const PendingClaim& claim, const Then& then) {
  Context& context = this->context();
  const bool is_hinted = claim.is_hinted;
  if (is_hinted && (!then.commit || context.since(then).empty())) return std::nullopt;
  Task task = read_task(context.note, claim, commits_.vocabulary());
  if (!then.commit) {
    const bool is_shallow = context.repository.is_shallow();
    return finding(
        Verdict::unknown, is_shallow ? "shallow" : "undated",
        is_shallow ? "this shallow clone does not reach back to when it was written (git fetch --unshallow)"
                   : "no commit is as old as this line");
  }
  Inquiry inquiry{task, then, commits_.window(then), trees_.since(then), commits_, sources_};
  weigh_circumstances(claim, inquiry);
  if (is_hinted) return check_hint(inquiry, context);
  weigh_ids(inquiry);
  if (!task.is_finished_position) {
    locate_names(task, then, context);
    for (const auto weigh : {evidence::weigh_names, evidence::weigh_other_notes, evidence::weigh_commit_words,
                             evidence::weigh_new_words, evidence::weigh_literals, evidence::weigh_snippet})
      weigh(inquiry);
  }
  weigh_later_saves(inquiry, context);
  tasks_.push_back({claim.span, std::move(task), then, inquiry.clues, std::move(inquiry.match)});
  if (const auto& lead = inquiry.clues.lead(); lead && inquiry.is_proven)
    return looks_done(Verdict::stale, *lead, then, context);
  if (!inquiry.missing_path.empty())
    return finding(Verdict::holds, "still-open", fmt::format("{} does not exist yet", inquiry.missing_path));
  return finding(Verdict::unknown, "no-evidence", "nothing since it was written shows it done");
}

// "Merge PR #41" is the business of the kind that can tell for certain.
void yield_to_git_claims(std::vector<Checked>& checked, const std::vector<WeighedTask>& items) {
  constexpr size_t few_words = 3;
  std::set<size_t> taken;
  std::set<std::pair<size_t, git::Oid>> cited;
  for (const Checked& other : checked) {
    if (!is_one_of(other.kind, "review branch worktree commit") || !other.claim.sentence) continue;
    taken.insert(*other.claim.sentence);
    if (is_proven(other.finding.verdict) && !other.finding.evidence.empty())
      cited.emplace(*other.claim.sentence, other.finding.evidence.front().commit);
  }
  std::erase_if(checked, [&](const Checked& own) {
    const size_t sentence = own.claim.sentence.value_or(0);
    if (own.kind != "pending" || !taken.contains(sentence)) return false;
    if (!own.finding.evidence.empty() && cited.contains({sentence, own.finding.evidence.front().commit}))
      return true;
    const auto weighed = std::ranges::lower_bound(items, own.claim.span.begin, {},
                                                  [](const WeighedTask& each) { return each.span.begin; });
    if (weighed == items.end() || weighed->span != own.claim.span) return false;
    const Task& task = weighed->task;
    return task.action == Action::publish || task.head.size() + task.detail.size() <= few_words;
  });
}

void PendingChecker::revise(std::vector<Checked>& checked) {
  Context& context = this->context();
  weigh_related_items(tasks_, context.note, commits_);
  auto weighed = tasks_.begin();
  for (Checked& each : checked) {
    if (each.kind != "pending" || weighed == tasks_.end() || weighed->span != each.claim.span) continue;
    const WeighedTask& own = *weighed++;
    const auto& lead = own.clues.lead();
    if (lead && own.clues.looks_done() && !is_flagged(each.finding.verdict))
      each.finding = looks_done(Verdict::suspect, *lead, own.then, context);
  }
  yield_to_git_claims(checked, tasks_);
}

}  // namespace

Kind describe() {
  return {.name = "pending", .traits = {.is_task = true}, .start = with_checker<PendingChecker>};
}

}  // namespace carry::check::pending_kind
