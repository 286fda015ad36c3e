#include "carry/brief/briefing.hpp"

#include <algorithm>

#include "brief/briefing_lists.hpp"
#include "brief/selection.hpp"
#include "carry/base/text.hpp"
#include "carry/report/text.hpp"

namespace carry::brief {
namespace {

constexpr size_t opening_line_limit = 420;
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

bool is_resumed(const read::Note* carry) {
  return carry != nullptr && !trim(carry->text).empty() && carry->front_matter.status != read::Status::done;
}

std::string kind_of_start(const Briefing& gathered) {
  const read::Note* carry = carry_text(gathered);
  if (is_resumed(carry)) {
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
        "with --role NAME or a note's path gives one, corrected.",
        names_within(gathered.candidates, 240));
  }
  if (!gathered.searched)
    return "It is not known whether an earlier session left a handoff note. Nothing was checked.";
  return fmt::format("This is a full start: no earlier session left a handoff note (a carry){}.",
                     gathered.expected ? " in " + *gathered.expected : "");
}

std::string briefing_opening(const Briefing& gathered) {
  const report::Style style{.now = gathered.time};
  std::vector<std::string> lines{
      "Briefing from `carry`, which checks notes against git. It replaces any earlier one.",
      kind_of_start(gathered)};
  if (is_resumed(carry_text(gathered))) {
    if (gathered.recovered)
      lines.emplace_back("The carry was recovered after its session crashed, and may be incomplete.");
    if (carry_text(gathered)->front_matter.status == read::Status::blocked)
      lines.emplace_back("The carry says that its work is blocked.");
    if (const auto* carry = gathered.checked_carry()) {
      lines.push_back(headline(*carry, style));
      if (carry->tally().total() > 0) lines.push_back(tally_text(carry->tally(), style) + ".");
    }
  }
  if (gathered.report) std::ranges::copy(remarks(*gathered.report, style), std::back_inserter(lines));
  if (!gathered.problems.empty())
    lines.push_back(fmt::format("This briefing is incomplete: {}.", names_within(gathered.problems, 360)));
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

std::string carry_title(const Briefing& gathered) {
  const std::string path = shortened(*gathered.carry, 200);
  const auto* checked = gathered.checked_carry();
  if (checked == nullptr) return section_title(path + ", as written and NOT checked");
  const check::Tally tally = checked->tally();
  std::string legend;
  if (tally.stale + tally.wrong > 0) {
    legend =
        "Words that git disproves are replaced here, at [now: …] or before [corrected: …]; the file still "
        "has the old ones. ";
  }
  if (tally.suspect > 0) legend += "[suspect: …] marks what probably no longer holds. ";
  if (!checked->unchecked_lines.empty())
    legend += "After a line's number, ? means that nothing in it could be tested. ";
  legend += "The check covers names, figures and git's state, not how code behaves.\n";
  return section_title(path + (tally.flagged() == 0 ? ", as written" : ", corrected")) + legend;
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
  return is_resumed(carry_text(gathered));
}

std::string briefing(const Briefing& gathered, size_t limit) {
  const read::Note* carry = carry_text(gathered);
  const check::NoteReport* checked = is_resumed(carry) ? gathered.checked_carry() : nullptr;
  std::vector<Passage> passages;
  if (is_resumed(carry))
    passages = checked != nullptr ? passages_of(*carry, checked->claims, checked->unchecked_lines)
                                  : passages_of(*carry, {}, {});
  const std::string title = passages.empty() ? "" : carry_title(gathered);
  const std::vector<BriefingList> lists = briefing_lists(gathered, checked);

  // Room goes to the opening, the carry's pressing lines, the pinned rules, the lists and the carry's rest.
  std::string text = briefing_opening(gathered);
  size_t room = less(limit, 1 + text.size() + title.size());
  const size_t whole = room_for(passages, Passage::Rank::settled);
  const size_t pressing = std::min(whole, room_for(passages, Passage::Rank::ahead) + least_list_room * 3);
  const size_t least_lists = size_of_lists(lists, least_list_room);
  const std::string pinned =
      pinned_sections(gathered.pinned, less(room, std::min(pressing, room * 3 / 10) + least_lists));
  room = less(room, pinned.size());
  const size_t lists_room = std::max(least_lists, less(room, std::min(pressing, room * 3 / 4)));
  // With the whole carry shown, the lists may be longer.
  const bool is_roomy = whole + 2 * size_of_lists(lists, SIZE_MAX) < room;
  const std::string ending =
      is_roomy ? lists_within(lists, room - whole, 2) : lists_within(lists, lists_room, 1);
  text += pinned + title + (passages.empty() ? "" : fitted_passages(passages, less(room, ending.size()))) +
          ending;
  // Only a limit too small for the opening comes to this.
  return shortened(text, less(limit, 1));
}

}  // namespace carry::brief
