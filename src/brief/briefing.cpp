#include "carry/brief/briefing.hpp"

#include <algorithm>

#include "brief/briefing_lists.hpp"
#include "brief/closing.hpp"
#include "brief/selection.hpp"
#include "carry/base/text.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/report/text.hpp"
#include "carry/text/credentials.hpp"

namespace carry::brief {
namespace {

constexpr size_t opening_line_limit = 420;
constexpr size_t remarks_room = 360;
/// The questions take at most this part of the briefing.
constexpr size_t recheck_share = 7;
constexpr size_t least_list_room = 110;  // a title, and how many items were left out

size_t less(size_t room, size_t used) {
  return room - std::min(room, used);
}

std::string names_within(const std::vector<std::string>& names, size_t room) {
  std::string text;
  for (size_t index = 0; index < names.size(); ++index) {
    if (index > 0 && text.size() + names[index].size() > room)
      return fmt::format("{} and {} more", text, names.size() - index);
    text += (index > 0 ? ", " : "") + shortened(printable(names[index]), room);
  }
  return text;
}

const read::Note* carry_text(const Briefing& gathered) {
  if (const auto* checked = gathered.checked_carry()) return &checked->note;
  return gathered.unchecked ? &*gathered.unchecked : nullptr;
}

std::string kind_of_start(const Briefing& gathered) {
  const read::Note* carry = carry_text(gathered);
  if (is_resumed_start(gathered)) {
    return fmt::format(
        "This is a resumed start. An earlier session left a handoff note, its carry, in {}. The carry is "
        "a premise, not ground truth.",
        *gathered.carry);
  }
  if (carry != nullptr) {
    return fmt::format("This is a full start: the last session's handoff note, {}, {}.", *gathered.carry,
                       trim(carry->text).empty() ? "is empty" : "says that its work is done");
  }
  if (gathered.carry)
    return fmt::format("An earlier session left a handoff note in {}, but it could not be read.",
                       *gathered.carry);
  if (!gathered.candidates.empty()) {
    return fmt::format(
        "Several handoff notes could be this session's carry: {}. None is shown. `carry hook session-start` "
        "with --role NAME or a note's path gives one, checked.",
        names_within(gathered.candidates, 240));
  }
  if (!gathered.searched)
    return "It is not known whether an earlier session left a handoff note. Nothing was checked.";
  return fmt::format("This is a full start: no earlier session left a handoff note (a carry){}.",
                     gathered.expected ? " in " + *gathered.expected : "");
}

std::optional<std::string> warning_of_age(const check::NoteReport& carry, int64_t now) {
  constexpr int64_t very_old_seconds = int64_t{30} * 24 * 60 * 60;
  constexpr size_t very_many_commits = 300;
  const bool is_old = carry.written_time && now - *carry.written_time > very_old_seconds;
  if (!is_old && carry.commits_since.value_or(0) < very_many_commits) return std::nullopt;
  return fmt::format(
      "Warning: this carry is {}. Its work may have been finished or dropped, so make sure that it is still "
      "wanted.",
      is_old ? "very old" : "far behind the code");
}

std::string briefing_opening(const Briefing& gathered) {
  const report::Style style{.now = gathered.time};
  std::vector<std::string> lines{
      "Briefing from `carry`, which checks notes against git. It replaces any earlier one.",
      kind_of_start(gathered)};
  if (is_resumed_start(gathered)) {
    if (gathered.recovered)
      lines.emplace_back("The carry was recovered after its session crashed, and may be incomplete.");
    if (carry_text(gathered)->front_matter.status == read::Status::blocked)
      lines.emplace_back("The carry says that its work is blocked.");
    if (carry_text(gathered)->front_matter.status == read::Status::done)
      lines.emplace_back("The carry says that its work is done, but some is left.");
    for (const std::string& line : gathered.work_left) lines.push_back("  " + line);
    if (const auto* carry = gathered.checked_carry()) {
      lines.push_back(headline(*carry, style));
      if (const check::Tally tally = carry->tally(); tally.total() > tally.statements)
        lines.push_back(tally_text(tally, style) + ".");
      if (const size_t statements = carry->tally().statements; statements > 0)
        lines.push_back(fmt::format("No check covers {}.", counted(statements, "statement")));
      if (auto warning = warning_of_age(*carry, gathered.time)) lines.push_back(std::move(*warning));
    }
  }
  if (gathered.report) std::ranges::copy(remarks(*gathered.report, style), std::back_inserter(lines));
  if (!gathered.remarks.empty())
    lines.push_back(fmt::format("Note: {}.", names_within(gathered.remarks, remarks_room)));
  if (!gathered.problems.empty()) {
    const std::string problems = names_within(gathered.problems, remarks_room);
    lines.push_back(
        fmt::format("This briefing is incomplete: {}{}", problems, problems.ends_with('?') ? "" : "."));
  }
  if (!gathered.root.empty()) lines.push_back(fmt::format("Paths start at {}.", gathered.root));
  std::string text;
  for (const std::string& line : lines) text += shortened(printable(line), opening_line_limit) + "\n";
  return text;
}

// A file is given whole or only named: half a rule can say the opposite.
std::string pinned_sections(const std::vector<PinnedRules>& pinned, size_t room) {
  constexpr size_t names_room = 240;
  constexpr size_t notice_room = names_room + 110;
  std::vector<std::string> sections;
  size_t total = 0;
  for (const PinnedRules& rules : pinned) {
    sections.push_back(section_title("Pinned rules, verbatim from " + rules.path) +
                       printable_lines(rules.text));
    total += sections.back().size();
  }
  if (total > room) room = less(room, notice_room);
  std::string text;
  std::vector<std::string> left_out;
  for (size_t index = 0; index < pinned.size(); ++index) {
    if (text.size() + sections[index].size() <= room) {
      text += sections[index];
    } else {
      left_out.push_back(pinned[index].path);
    }
  }
  if (left_out.empty()) return text;
  return text + section_title("Pinned rules that did not fit") +
         fmt::format("These apply too, and have yet to be read: {}\n", names_within(left_out, names_room));
}

std::string carry_title(const Briefing& gathered, const std::vector<Passage>& passages) {
  const std::string path = shortened(*gathered.carry, 200);
  if (gathered.checked_carry() == nullptr) {
    std::string title = section_title(path + ", as written and NOT checked");
    if (gathered.unread_bytes == 0) return title;
    return title + fmt::format("This is only its beginning: another {} KB follow in the file.\n",
                               gathered.unread_bytes >> 10U);
  }
  const auto has = [&](Passage::Rank rank) { return std::ranges::count(passages, rank, &Passage::rank) > 0; };
  std::string legend =
      fmt::format("After a line's number, {} means not checked, and {} that all it says was checked.",
                  unchecked_mark, verified_mark);
  if (has(Passage::Rank::proven))
    legend +=
        fmt::format(" On a line with {}, the ~~struck~~ words before [in fact: …] are untrue.", untrue_mark);
  if (has(Passage::Rank::suspect)) legend += fmt::format(" A line with {} may no longer hold.", suspect_mark);
  if (has(Passage::Rank::proven) || has(Passage::Rank::suspect))
    legend += " The file has none of these marks.";
  return section_title(path) + legend + "\n";
}

size_t size_of_lists(const std::vector<BriefingList>& lists, size_t most_each) {
  size_t size = 0;
  for (const BriefingList& list : lists) size += list.text(std::min(list.share, most_each)).size();
  return size;
}

// Each list gets its share, the earlier ones first, and always room to say that it is there.
std::string lists_within(std::vector<BriefingList> lists, size_t room, size_t scale) {
  std::string text;
  while (!lists.empty()) {
    const BriefingList list = std::move(lists.front());
    lists.erase(lists.begin());
    text += list.text(
        std::min(list.share * scale, less(room, text.size() + size_of_lists(lists, least_list_room))));
  }
  return text;
}

}  // namespace

bool is_resumed_start(const Briefing& gathered) {
  const read::Note* carry = carry_text(gathered);
  if (carry == nullptr || trim(carry->text).empty()) return false;
  return carry->front_matter.status != read::Status::done || !gathered.work_left.empty() ||
         !read::open_steps(*carry).empty();
}

std::string briefing(const Briefing& gathered, size_t limit) {
  const read::Note* carry = carry_text(gathered);
  const check::NoteReport* checked = is_resumed_start(gathered) ? gathered.checked_carry() : nullptr;
  const auto passages = is_resumed_start(gathered) ? passages_of(*carry, checked) : std::vector<Passage>();
  const std::string title = passages.empty() ? "" : carry_title(gathered, passages);
  const std::string closing =
      how_to_hand_over(gathered) + recheck_first(gathered, checked, limit / recheck_share);
  std::vector<BriefingList> lists = briefing_lists(gathered, checked);

  // Room goes to the opening and closing, the carry's pressing lines, the pinned rules, the lists and the
  // carry's rest.
  std::string text = briefing_opening(gathered);
  size_t room = less(limit, 1 + text.size() + title.size() + closing.size());
  const size_t whole = room_for(passages, Passage::Rank::settled);
  const size_t pressing = std::min(whole, room_for(passages, Passage::Rank::ahead) + least_list_room * 3);
  const size_t least_lists = size_of_lists(lists, least_list_room);
  const std::string pinned =
      pinned_sections(gathered.pinned, less(room, std::min(pressing, room * 3 / 10) + least_lists));
  room = less(room, pinned.size());
  if (whole + size_of_lists(lists, SIZE_MAX) > room) {
    for (BriefingList& list : lists) list.share = list.can_wait ? least_list_room : list.share;
  }
  const size_t lists_room = std::max(least_lists, less(room, std::min(pressing, room * 3 / 4)));
  // With the whole carry shown, the lists may be longer.
  const bool is_roomy = whole + 2 * size_of_lists(lists, SIZE_MAX) < room;
  const std::string ending =
      is_roomy ? lists_within(lists, room - whole, 2) : lists_within(lists, lists_room, 1);
  text += pinned + title + (passages.empty() ? "" : fitted_passages(passages, less(room, ending.size()))) +
          ending + closing;
  // Only a limit too small for the opening comes to this.
  return shortened(with_credentials_masked(text), less(limit, 1));
}

}  // namespace carry::brief
