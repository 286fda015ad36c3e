#include "workspace/note_names.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"
#include "carry/workspace/roles.hpp"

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
constexpr std::string_view prompt_folders =
    "template templates example examples commands skills prompts workflows rules";
constexpr std::string_view role_folders = "roles .roles agents .agents";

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

bool holds_no_notes(std::string_view folder_name) {
  return folder_name == ".git" || is_vendored(folder_name) ||
         is_one_of(bare_folder_name(folder_name), prompt_folders) ||
         is_one_of(bare_folder_name(folder_name), "samples fixtures testdata issue_template");
}

bool is_archive(std::string_view folder_name) {
  return has_any_word(name_words(folder_name), archive_words) ||
         is_one_of(bare_folder_name(folder_name), "done completed history milestones processed trash");
}

// "inbox/a.md", or "inbox/api/a.md" where roles share one.
bool lies_in_inbox(std::string_view path) {
  const auto folder = folder_of(path);
  return bare_folder_name(file_name(folder)) == "inbox" ||
         bare_folder_name(file_name(folder_of(folder))) == "inbox";
}

// As of a role that is called "inbox".
bool is_carry_of_role(std::string_view path) {
  return has_plain_name(path) && is_one_of(file_name(folder_of(folder_of(path))), role_folders);
}

// The path with a word that means nothing in place of its role's name.
std::string without_role(std::string_view path, std::string_view role) {
  constexpr std::string_view nameless = "role";
  std::string plain(path);
  if (const auto owner = role_folder_of(path); !owner.empty()) {
    const auto at = static_cast<size_t>(owner.data() - path.data());
    const auto inside = path.substr(at + owner.size() + 1);
    // `roles/archive/api/CARRY.md` is what it seems to be.
    if (!contains(inside, "/") || inside.starts_with("inbox/")) plain.replace(at, owner.size(), nameless);
  }
  if (role.empty() || !contains(plain, role)) return plain;
  std::string folders;
  for (const auto folder : split(folder_of(plain), '/'))
    folders = join_path(folders, folder == role && !is_usual_place(folder) ? nameless : folder);
  const bool is_topic = topic_of(path) == role;
  return join_path(folders, is_topic ? replace_all(file_name(path), role, nameless) : file_name(path));
}

NoteSort sort_of_prose(std::string_view path, std::string_view parent) {
  const auto words = name_words(file_stem(path));
  // A message may be about anything, a handoff or a template included.
  if (lies_in_inbox(path) && !is_carry_of_role(path))
    return is_one_of(run_together(words), "readme index template") ? NoteSort::none : NoteSort::standing;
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
  if (is_one_of(name, standing_names)) return NoteSort::standing;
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
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    const auto in_word = [](char next) { return is_alphanumeric(next) || !is_ascii(next); };
    if (in_word(c)) {
      const bool starts = !in_word(previous) || is_digit(c) != is_digit(previous) || starts_hump(name, at);
      if (starts) words.emplace_back();
      words.back() += c;
    }
    previous = c;
  }
  for (auto& word : words) word = ascii_lower(word);
  return words;
}

NoteSort sort_by_name(std::string_view path, std::string_view role) {
  const std::string type = ascii_lower(extension(path));
  // Without an extension, only capitals tell a note from a program.
  const bool is_prose = type.empty() ? std::ranges::none_of(file_name(path), is_lower)
                                     : type == "md" || type == "txt" || type == "markdown";
  if (!is_prose && !type.starts_with("json")) return NoteSort::none;
  const std::string plain = without_role(path, role);
  const std::string name = ascii_lower(file_name(path));
  const std::string parent = bare_folder_name(file_name(folder_of(plain)));
  NoteSort sort = NoteSort::none;
  if (!is_prose) {
    if (is_harness_data(path)) sort = NoteSort::standing;
  } else if (may_be_note_name(name) || may_be_note_name(parent) || contains(path, "handoffs/") ||
             lies_in_inbox(plain)) {
    // A folder of handoffs may hold a folder for each ticket.
    const bool by_ticket = file_name(folder_of(folder_of(path))) == "handoffs";
    sort = sort_of_prose(plain, by_ticket && is_digit(name.front()) ? "handoffs" : std::string_view(parent));
  }
  return sort != NoteSort::none && any_folder(plain, holds_no_notes) ? NoteSort::none : sort;
}

bool has_plain_name(std::string_view path) {
  const std::string name = run_together(name_words(file_stem(path)));
  return name == "state" || is_one_of(name, carry_names) || is_one_of(name, progress_names);
}

std::string topic_of(std::string_view path) {
  constexpr std::string_view separators = "-_. ";
  const auto stem = file_stem(path);
  const size_t first = stem.find_first_of(separators);
  if (first == std::string_view::npos || has_plain_name(path)) return {};
  const size_t last = stem.find_last_of(separators);
  if (is_one_of(ascii_lower(stem.substr(0, first)), carry_names)) return std::string(stem.substr(first + 1));
  return std::string(is_one_of(ascii_lower(stem.substr(last + 1)), carry_names) ? stem.substr(0, last) : "");
}

std::string_view role_folder_of(std::string_view path) {
  const auto folders = split(folder_of(path), '/');
  for (size_t i = 0; i + 1 < folders.size(); ++i) {
    if (!is_one_of(folders[i], role_folders)) continue;
    const auto name = folders[i + 1];
    // Clients keep their prompts in `.agents/skills/` and the like.
    const bool is_other = name.starts_with('_') || is_one_of(name, "template inbox node_modules .git") ||
                          (folders[i].ends_with("agents") && is_one_of(name, prompt_folders));
    if (!is_other) return name;
  }
  return {};
}

bool is_message(std::string_view path) {
  const auto is_mailbox = [](std::string_view name) {
    return is_one_of(bare_folder_name(name), "inbox inboxes mailbox mail messages");
  };
  return !is_carry_of_role(path) &&
         (is_mailbox(file_stem(path)) || any_folder(without_role(path, {}), is_mailbox));
}

bool may_hold_notes(std::string_view folder, std::string_view role) {
  const auto name = file_name(folder);
  if (!holds_no_notes(name) && !is_archive(name)) return true;
  return name == role || role_folder_of(join_path(folder, "CARRY.md")) == name;
}

bool is_archived(std::string_view path, std::string_view role) {
  const std::string plain = without_role(path, role);
  return (!lies_in_inbox(plain) && has_any_word(name_words(file_stem(plain)), archive_words)) ||
         any_folder(plain, is_archive);
}

bool is_usual_place(std::string_view folder_name) {
  return is_one_of(
      bare_folder_name(folder_name),
      "claude codex cursor gemini github ai agent agents planning ralph beads carry notes docs "
      "handoff handoffs handovers memory memory-bank thoughts tasks roles inbox session sessions "
      "context local private scratch backlog taskmaster openspec bmad-output");
}

}  // namespace carry::workspace
