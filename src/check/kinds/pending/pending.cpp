#include <algorithm>
#include <set>

#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "carry/evidence/inquiry.hpp"
#include "carry/evidence/related_items.hpp"
#include "check/kinds/pending/pending.hpp"
#include "check/ranking.hpp"
#include "check/services.hpp"

namespace carry::check::pending_kind {
namespace {

using evidence::Inquiry;
using evidence::Lead;
using rank::Feature;

constexpr std::string_view name = "pending";

void locate_names(Task& task, const Then& then, Context& context) {
  const auto first_match = [&](const Name& glob, git::Snapshot& files) {
    const auto matches = expand_glob(glob.text, files, context);
    return matches.empty() ? "" : matches.front();
  };
  for (Name& named : task.names) {
    if (named.is_glob) {
      named.path_now = first_match(named, context.now);
      if (!named.path_now.empty()) named.path_then = first_match(named, *context.files(then));
    } else if (named.is_path) {
      const Located before = locate(named.text, *context.files(then), context);
      const Located now = locate(named.text, context.now, context);
      named.path_then = before ? before.path : "";
      named.path_now = now ? now.path : "";
      named.is_ambiguous =
          before.status == Located::Status::ambiguous || now.status == Located::Status::ambiguous;
      named.is_missing = now.status == Located::Status::missing;
    }
  }
}

Finding looks_done(Verdict verdict, const Lead& lead, const git::Commit* commit) {
  const bool is_done = verdict == Verdict::stale && commit != nullptr;
  Finding found = finding(is_done ? Verdict::stale : Verdict::suspect, "looks-done",
                          fmt::format("{} in {}{}{}", is_done ? "done" : "looks done",
                                      check::describe(commit), lead.sign.empty() ? "" : ": ", lead.sign));
  found.is_from_score = verdict == Verdict::suspect;
  cite(found, commit, lead.path);
  return found;
}

class PendingChecker : public CheckerOf<PendingClaim> {
 public:
  explicit PendingChecker(Context& context)
      : CheckerOf(context),
        ranking_(&Ranking::of(context)),
        trees_(ranking_->sources(), ranking_->commits().vocabulary(),
               context.run.change_texts.get(context.repository).reports) {}

  void revise(std::vector<Checked>& checked) override {
    trees_.finish();
    const git::Oid last_save = context().history.written();
    for (Inquiry& inquiry : inquiries_) weigh_task(inquiry, ranking_->candidates(inquiry.span), last_save);
    weigh_related_items(inquiries_, context().note, ranking_->commits());
    for (Inquiry& inquiry : inquiries_) {
      weigh_lead(inquiry);
      if (!inquiry.task.is_hinted || inquiry.clues.is_plain())
        ranking_->add_task(inquiry.span, inquiry.clues);
    }
    ranking_->weigh(checked);
    for (Checked& each : checked) {
      const Inquiry* const own = inquiry_of(each);
      if (own == nullptr || is_flagged(each.finding.verdict) ||
          own->clues[Feature::has_change_to_cite] == 0 || !ranking_->is_suspect(own->span))
        continue;
      if (const auto& lead = own->clues.lead())
        each.finding = looks_done(Verdict::suspect, *lead, lead->commit);
    }
    drop_needless_claims(checked);
  }

 private:
  void recognise(size_t sentence, std::vector<PendingClaim>& claims) override {
    recognise_tasks(context().note, sentence, claims);
  }

  std::optional<Finding> check(const PendingClaim& claim, const Then& then) override {
    if (claim.is_hinted && (!then.commit || context().since(then).empty())) return std::nullopt;
    if (!then.commit && context().repository.is_shallow())
      return finding(Verdict::unknown, "shallow",
                     "this shallow clone does not reach back to when it was written (git fetch --unshallow)");
    if (!then.commit) return finding(Verdict::unknown, "undated", "no commit is as old as this line");
    evidence::CommitIndex& commits = ranking_->commits();
    inquiries_.push_back({claim.span, read_task(context().note, claim, commits.vocabulary()), then,
                          commits.window(then), trees_.since(then), commits, ranking_->sources()});
    Inquiry& inquiry = inquiries_.back();
    if (!claim.is_hinted && !inquiry.task.is_finished_position) {
      locate_names(inquiry.task, then, context());
      weigh_names(inquiry);
    }
    if (const auto& lead = inquiry.clues.lead(); lead && inquiry.is_proven)
      return looks_done(Verdict::stale, *lead, commit_behind(*lead, then, inquiry.sources));
    if (!inquiry.missing_path.empty())
      return finding(Verdict::holds, "still-open",
                     fmt::format("{} does not exist yet", inquiry.missing_path));
    return finding(Verdict::unknown, "no-evidence", "nothing since it was written shows it done");
  }

  const Inquiry* inquiry_of(const Checked& checked) const {
    const auto found = std::ranges::lower_bound(inquiries_, checked.claim.span.begin, {},
                                                [](const Inquiry& each) { return each.span.begin; });
    return checked.kind == name && found != inquiries_.end() && found->span == checked.claim.span ? &*found
                                                                                                  : nullptr;
  }

  // A mere hint at work is a claim only if it is flagged. "Merge PR #41" is left to the kind that can tell
  // for certain.
  void drop_needless_claims(std::vector<Checked>& checked) const {
    constexpr size_t few_words = 3;
    std::set<size_t> taken;
    std::set<std::pair<size_t, git::Oid>> cited;
    for (const Checked& other : checked) {
      if (!other.traits().is_git_state || !other.claim.sentence) continue;
      taken.insert(*other.claim.sentence);
      if (is_flagged(other.finding.verdict) && !other.finding.evidence.empty())
        cited.emplace(*other.claim.sentence, other.finding.evidence.front().commit);
    }
    std::erase_if(checked, [&](const Checked& each) {
      const Inquiry* const own = inquiry_of(each);
      const size_t sentence = each.claim.sentence.value_or(0);
      if (own == nullptr) return false;
      if (own->task.is_hinted && !is_flagged(each.finding.verdict)) return true;
      if (!taken.contains(sentence)) return false;
      if (!each.finding.evidence.empty() && cited.contains({sentence, each.finding.evidence.front().commit}))
        return true;
      return !own->task.is_hinted && (own->task.action == Action::publish ||
                                      own->task.head.size() + own->task.detail.size() <= few_words);
    });
  }

  Ranking* ranking_;
  evidence::TreeChangeReader trees_;
  std::vector<Inquiry> inquiries_;  // in the order of the text
};

}  // namespace

Kind describe() {
  return {.name = name, .traits = {.is_task = true}, .start = with_checker<PendingChecker>};
}

}  // namespace carry::check::pending_kind
