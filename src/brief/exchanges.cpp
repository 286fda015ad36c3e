#include "brief/exchanges.hpp"

#include <algorithm>
#include <map>

#include "brief/corrections.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/read/agenda.hpp"
#include "carry/workspace/roles.hpp"

namespace carry::brief {
namespace {

/// The message's path and its first words that are no "From:" line or the like.
std::string message_in_brief(const check::NoteReport& message) {
  constexpr size_t most_sentences = 2;
  const read::Note& note = message.note;
  std::vector<std::string> said;
  for (const read::Sentence& sentence : note.sentences) {
    if (said.size() == most_sentences) break;
    if (sentence.starting_at("briefing_envelope"_cue, 0) == nullptr)
      said.push_back(words_in_brief(note, sentence.span));
  }
  return said.empty() ? message.path : fmt::format("{}: \"{}\"", message.path, join(said, " / "));
}

bool is_from(const check::NoteReport& message, const std::string& sender) {
  constexpr size_t envelope_bytes = 400;
  const std::string name = ascii_lower(sender);
  const std::string start = ascii_lower(std::string_view(message.note.text).substr(0, envelope_bytes));
  return contains_word(replace_all(ascii_lower(file_stem(message.path)), "_", "-"), name) ||
         contains_word(start, "from: " + name);
}

/// A new message from whom it waits for. What a check found stands beside the wait's own line.
std::optional<std::string> answer_to(const read::Wait& wait,
                                     const std::vector<const check::NoteReport*>& mail) {
  for (const check::NoteReport* message : mail) {
    if (!wait.who.empty() && is_from(*message, wait.who))
      return fmt::format("{} has written since, in {}", wait.who, message_in_brief(*message));
  }
  return std::nullopt;
}

}  // namespace

void gather_exchanges(const workspace::Workspace& workspace, Briefing& briefing) {
  constexpr size_t most_waits = 20;
  if (!briefing.role.empty()) briefing.debts = debts_of(workspace, briefing.role);
  if (!briefing.report || !briefing.candidates.empty()) return;
  std::map<std::string, const check::NoteReport*> by_path;
  std::vector<std::string> paths;
  for (const check::NoteReport& note : briefing.report->notes) {
    if (!workspace::is_message(note.path)) continue;
    const std::string addressee = workspace::role_of(workspace.config, note.path);
    if (!addressee.empty() && addressee != briefing.role) continue;
    by_path[note.path] = &note;
    paths.push_back(note.path);
  }
  const check::NoteReport* carry = briefing.checked_carry();
  std::vector<const check::NoteReport*> mail;
  for (const std::string& path : new_messages(workspace, paths, carry)) mail.push_back(by_path.at(path));
  std::ranges::stable_sort(mail, std::greater{}, [](const check::NoteReport* message) {
    return message->written_time.value_or(0);
  });
  for (const check::NoteReport* message : mail) briefing.new_messages.push_back(message_in_brief(*message));
  if (carry == nullptr || mail.empty()) return;
  auto waits = read::waits_in(
      carry->note, briefing.role.empty() ? std::vector<std::string>() : workspace::all_roles(workspace));
  waits.resize(std::min(waits.size(), most_waits));
  for (const read::Wait& wait : waits) {
    const auto answer = wait.is_owed ? std::nullopt : answer_to(wait, mail);
    const size_t line = carry->note.lines.line_of(carry->note.sentences[wait.sentence].span.begin);
    if (answer) briefing.ended_waits.push_back(fmt::format("line {}: {}", line, *answer));
  }
}

}  // namespace carry::brief
