#include <algorithm>
#include <set>

#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/pending/evidence.hpp"
#include "check/kinds/pending/kin.hpp"

namespace carry::check::pending_kind {
namespace {

/// What a note's items share.
struct Casebook {
  explicit Casebook(Context& context) : ledger(context), growth(context, ledger.vocabulary()) {}

  Ledger ledger;
  GrowthReader growth;
  std::vector<Weighed> items;
};

void weigh_circumstances(const Claim& claim, Inquiry& inquiry) {
  const Item& item = inquiry.item;
  const read::Note& note = inquiry.context.note;
  const read::Block& block = note.blocks[item.block];
  const read::Sentence& sentence = inquiry.context.sentence(claim);
  const bool is_headed =
      note.is_under(sentence, "pending_section"_cue) || sentence.find("pending_section"_cue, 0, 2) != nullptr;
  Signals& signals = inquiry.signals;
  signals.raise(Signal::always);
  const std::initializer_list<std::pair<bool, Signal>> traits = {
      {item.is_distant, Signal::is_distant},
      {item.is_hedged, Signal::is_hedged},
      {item.is_order, Signal::is_order},
      {item.states_lack, Signal::states_lack},
      {item.is_done_elsewhere, Signal::is_done_elsewhere},
      {item.is_habit, Signal::is_habit},
      {item.action == Action::observe || item.action == Action::publish, Signal::is_observation},
      {block.box != read::Box::none, Signal::has_box},
      {block.type == read::Block::Type::heading, Signal::is_heading},
      {!is_headed && block.box == read::Box::none && !item.is_position, Signal::is_passing_remark},
  };
  for (const auto& [applies, signal] : traits) signals.raise(signal, applies ? 1 : 0);
  if (item.action != Action::commit || item.is_habit) return;
  const auto& entries = inquiry.window.entries;
  const auto first = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const Entry* entry) { return inquiry.could_finish(*entry); });
  if (first == entries.rend()) return;
  signals.raise(Signal::is_to_commit);
  signals.offer({"work has been committed", (*first)->commit}, 1);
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
void weigh_later_saves(Inquiry& inquiry) {
  const auto& lead = inquiry.signals.lead();
  const git::Oid last_save = inquiry.context.history.lineage(1).front().commit;
  if (!lead || !last_save || last_save == inquiry.then.commit || inquiry.then.dismissed) return;
  Context& context = inquiry.context;
  const bool was_seen = lead->commit != nullptr
                            ? context.repository.is_ancestor(lead->commit->id, last_save).value_or(false)
                            : context.repository.at(last_save).blob(lead->path) !=
                                  context.files(inquiry.then)->blob(lead->path);
  // But task lists are copied forward unread, so a save does not outweigh plain evidence for a task.
  const bool is_task =
      inquiry.item.is_order || context.note.blocks[inquiry.item.block].box == read::Box::open;
  if (!was_seen || (is_task && inquiry.signals.is_plain())) return;
  inquiry.signals.raise(inquiry.item.is_position ? Signal::position_outlived_evidence
                                                 : Signal::outlived_evidence);
}

// A line that only hints at work is a claim if a commit plainly is that work, and otherwise none.
std::optional<Finding> check_hint(Inquiry& inquiry) {
  weigh_ids(inquiry);
  weigh_commit_words(inquiry);
  if (!inquiry.signals.is_plain()) return std::nullopt;
  weigh_new_words(inquiry);
  weigh_later_saves(inquiry);
  const auto& lead = inquiry.signals.lead();
  if (!lead || !inquiry.signals.looks_done()) return std::nullopt;
  return looks_done(Verdict::suspect, *lead, inquiry.then, inquiry.context);
}

std::optional<Finding> check(const Claim& claim, const Then& then, Context& context) {
  auto& book = context.note_memo.get<Casebook>(context);
  const bool is_hinted = claim.operands.contains("hinted");
  if (is_hinted && (!then.commit || context.since(then).empty())) return std::nullopt;
  Item item = read_item(context.note, claim, book.ledger.vocabulary());
  if (!then.commit) {
    const bool is_shallow = context.repository.is_shallow();
    return finding(
        Verdict::unknown, is_shallow ? "shallow" : "undated",
        is_shallow ? "this shallow clone does not reach back to when it was written (git fetch --unshallow)"
                   : "no commit is as old as this line");
  }
  Inquiry inquiry{item, then, book.ledger.window(then), book.growth.since(then), book.ledger, context};
  weigh_circumstances(claim, inquiry);
  if (is_hinted) return check_hint(inquiry);
  weigh_ids(inquiry);
  if (!item.is_finished_position) {
    for (const auto weigh :
         {weigh_names, weigh_other_notes, weigh_commit_words, weigh_new_words, weigh_literals, weigh_snippet})
      weigh(inquiry);
  }
  weigh_later_saves(inquiry);
  book.items.push_back({claim.span, std::move(item), then, inquiry.signals, std::move(inquiry.match)});
  if (const auto& lead = inquiry.signals.lead(); lead && inquiry.is_proven)
    return looks_done(Verdict::stale, *lead, then, context);
  if (!inquiry.missing_path.empty())
    return finding(Verdict::holds, "still-open", fmt::format("{} does not exist yet", inquiry.missing_path));
  return finding(Verdict::unknown, "no-evidence", "nothing since it was written shows it done");
}

// "Merge PR #41" is the business of the kind that can tell for certain.
void yield_to_git_claims(std::vector<Checked>& checked, const std::vector<Weighed>& items) {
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
                                                  [](const Weighed& each) { return each.span.begin; });
    if (weighed == items.end() || weighed->span != own.claim.span) return false;
    const Item& item = weighed->item;
    return item.action == Action::publish || item.head.size() + item.detail.size() <= few_words;
  });
}

void revise(std::vector<Checked>& checked, Context& context) {
  auto& book = context.note_memo.get<Casebook>(context);
  weigh_kin(book.items, context.note, book.ledger);
  auto weighed = book.items.begin();
  for (Checked& each : checked) {
    if (each.kind != "pending" || weighed == book.items.end() || weighed->span != each.claim.span) continue;
    const Weighed& own = *weighed++;
    const auto& lead = own.signals.lead();
    if (lead && own.signals.looks_done() && !is_flagged(each.finding.verdict))
      each.finding = looks_done(Verdict::suspect, *lead, own.then, context);
  }
  yield_to_git_claims(checked, book.items);
}

}  // namespace

bool Inquiry::could_finish(const Entry& entry) const {
  const Deed& deed = ledger.deed(*entry.commit);
  const bool is_desk_work = item.action == Action::plan || item.action == Action::decide;
  if (deed.is_undone || (entry.says_planned && !is_desk_work)) return false;
  if (&entry == window.own && !deed.changes_code) return false;
  if (is_desk_work || item.action == Action::document) return deed.changes_documents || deed.changes_code;
  return deed.changes_code || (deed.changes_documents && entry.says_finished);
}

Kind describe() {
  return {.name = "pending",
          .traits = {.is_task = true},
          .recognise = recognise,
          .check = check,
          .revise = revise};
}

}  // namespace carry::check::pending_kind
