#include "workspace/note_names.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::workspace {
namespace {

// Names are compared without their punctuation and digits.
constexpr std::string_view carry_names =
    "carry carryover handoff handover sessionhandoff sessionhandover agenthandoff aihandoff nextsession "
    "continuehere resumehere sessionresume ralphresume activecontext claudeprogress";
constexpr std::string_view progress_names =
    "progress currentstate sessionstate sessionnotes sessionstatus sessioncontext sessionsummary "
    "projectstate agentprogress codexprogress";
constexpr std::string_view standing_names =
    "todo todos todolist status projectstatus currentstatus inbox backlog nextsteps fixplan";
constexpr std::string_view harness_files = "feature_list.json prd.json HANDOFF.json handoff.json";
constexpr std::string_view archive_words =
    "archive archives archived old backup backups bak deprecated obsolete superseded attic";

bool has_any_word(const std::vector<std::string>& words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, list); });
}

template <typename Test>
bool any_folder(std::string_view path, Test test) {
  for (auto folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (test(file_name(folder))) return true;
  }
  return false;
}

std::string bare_folder_name(std::string_view name) {
  return ascii_lower(name.substr(std::min(name.find_first_not_of("._"), name.size())));
}

std::string run_together(const std::vector<std::string>& words) {
  std::string name;
  for (const auto& word : words) {
    if (!all_digits(word)) name += word;
  }
  return name;
}

// Spares the great majority of a tree's files any closer look.
bool may_be_note_name(std::string_view lower_name) {
  constexpr std::array<std::string_view, 15> parts = {"hand",    "carry",    "session", "here", "resume",
                                                      "context", "progress", "stat",    "to",   "inbox",
                                                      "backlog", "next",     "plan",    "task", "current"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(lower_name, part); });
}

// Programs read these, so their letter case is fixed.
bool is_harness_data(std::string_view path) {
  return is_one_of(file_name(path), harness_files) ||
         (file_name(path) == "issues.jsonl" && file_name(folder_of(path)) == ".beads");
}

// "state" and "tasks" are also topics of manuals, so they count only where a manual would not put them.
NoteSort sort_of_common_word(std::string_view path, std::string_view name) {
  const bool stands_out = std::ranges::none_of(file_stem(path), is_lower) || folder_of(path).empty() ||
                          any_folder(path, [](std::string_view folder) {
                            return folder.starts_with('.') || is_one_of(folder, "specs roles memory-bank");
                          });
  if (!stands_out) return NoteSort::none;
  return name == "state" ? NoteSort::progress : NoteSort::standing;
}

NoteSort sort_of_prose(std::string_view path, std::string_view parent) {
  const auto words = name_words(file_stem(path));
  if (has_any_word(words, "template templates example sample guide protocol format schema readme index")) {
    return NoteSort::none;
  }
  const std::string name = run_together(words);
  if (is_one_of(name, carry_names) || is_one_of(parent, "handoffs handovers")) return NoteSort::carry;
  const bool in_manual = any_folder(path, [](std::string_view folder) {
    return is_one_of(folder, "reference components content pages man locales i18n");
  });
  if (in_manual) return NoteSort::none;
  if (has_any_word(words, "handoff handover") || name.starts_with("nextsession") ||
      (words.size() == 2 && has_any_word(words, "carry"))) {
    return NoteSort::carry;
  }
  if (is_one_of(name, progress_names)) return NoteSort::progress;
  if (is_one_of(name, standing_names) || parent == "inbox") return NoteSort::standing;
  if (is_one_of(name, "state tasks")) return sort_of_common_word(path, name);
  const bool is_qualified = words.size() > 1 && has_any_word({words.front(), words.back()}, "todo") &&
                            std::ranges::none_of(file_stem(path), is_lower);
  return is_qualified || (words.size() == 2 && words.back() == "status" && folder_of(path).empty())
             ? NoteSort::standing
             : NoteSort::none;
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    const auto in_word = [](char next) { return is_alphanumeric(next) || !is_ascii(next); };
    if (in_word(c)) {
      const bool starts =
          !in_word(previous) || is_digit(c) != is_digit(previous) || (is_upper(c) && is_lower(previous));
      if (starts) words.emplace_back();
      words.back() += c;
    }
    previous = c;
  }
  for (auto& word : words) word = ascii_lower(word);
  return words;
}

NoteSort sort_by_name(std::string_view path) {
  const std::string type = ascii_lower(extension(path));
  // Without an extension, only capitals tell a note from a program.
  const bool is_prose = type.empty() ? std::ranges::none_of(file_name(path), is_lower)
                                     : type == "md" || type == "txt" || type == "markdown";
  if (!is_prose && !type.starts_with("json")) return NoteSort::none;
  const std::string name = ascii_lower(file_name(path));
  const std::string parent = bare_folder_name(file_name(folder_of(path)));
  NoteSort sort = NoteSort::none;
  if (!is_prose) {
    if (is_harness_data(path)) sort = NoteSort::standing;
  } else if (may_be_note_name(name) || may_be_note_name(parent) || contains(path, "handoffs/")) {
    // A folder of handoffs may hold a folder for each ticket.
    const bool by_ticket = file_name(folder_of(folder_of(path))) == "handoffs";
    sort = sort_of_prose(path, by_ticket && is_digit(name.front()) ? "handoffs" : std::string_view(parent));
  }
  return sort != NoteSort::none && any_folder(path, holds_no_notes) ? NoteSort::none : sort;
}

bool has_plain_name(std::string_view path) {
  const std::string name = run_together(name_words(file_stem(path)));
  return name == "state" || is_one_of(name, carry_names) || is_one_of(name, progress_names);
}

bool holds_no_notes(std::string_view folder_name) {
  return folder_name == ".git" || is_vendored(folder_name) ||
         is_one_of(bare_folder_name(folder_name),
                   "template templates example examples samples fixtures testdata commands skills prompts "
                   "workflows rules issue_template");
}

bool is_archive(std::string_view folder_name) {
  return has_any_word(name_words(folder_name), archive_words) ||
         is_one_of(bare_folder_name(folder_name), "done completed history milestones processed trash");
}

bool is_archived(std::string_view path) {
  return has_any_word(name_words(file_stem(path)), archive_words) || any_folder(path, is_archive);
}

bool is_usual_place(std::string_view folder_name) {
  return is_one_of(
      bare_folder_name(folder_name),
      "claude codex cursor gemini github ai agent agents planning ralph beads carry notes docs "
      "handoff handoffs handovers memory memory-bank thoughts tasks roles inbox session sessions "
      "context local private scratch");
}

}  // namespace carry::workspace
