#include "app/mcp/tools.hpp"

#include <algorithm>

#include "carry/app/restart/save.hpp"
#include "carry/brief/answered.hpp"
#include "carry/brief/board.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/check/ask.hpp"
#include "carry/check/note_sources.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/signals.hpp"
#include "carry/os/watched_run.hpp"
#include "carry/report/answers.hpp"
#include "carry/report/json.hpp"
#include "carry/report/questions.hpp"
#include "carry/report/text.hpp"
#include "carry/workspace/faulty_config.hpp"

namespace carry::mcp {
namespace {

using observe::field;
using observe::text_field;
using observe::texts_field;
using workspace::Place;
using workspace::Workspace;

std::optional<std::string> given_text(const Json& arguments, std::string_view name) {
  return field(arguments, name).is_string() ? std::optional(text_field(arguments, name)) : std::nullopt;
}

std::optional<size_t> given_number(const Json& arguments, std::string_view name) {
  const auto number = observe::number_field(arguments, name);
  return number ? std::optional(static_cast<size_t>(*number)) : std::nullopt;
}

bool wants_text(const Json& arguments) {
  return field(arguments, "format") == "text";
}

report::Style plain_style(const std::string& folder) {
  return {.now = os::now(), .folder = folder};
}

Result<std::vector<check::NoteSource>> sources_from(const Workspace& workspace, const Json& arguments) {
  std::vector<std::string> names = texts_field(arguments, "notes");
  const auto draft = given_text(arguments, "draft");
  if (!draft && std::ranges::count(names, "-") > 0)
    return fail("standard input is the protocol's here; give the text to `check` as `draft`");
  if (draft) names.emplace_back("-");
  return check::named_sources(workspace, names, draft);
}

Result<ToolOutput> call_check(const Place& place, const Json& arguments) {
  const auto workspace = workspace::open_workspace({place.folder, place.role, given_text(arguments, "at")});
  if (!workspace) return fail(workspace.error());
  auto sources = sources_from(*workspace, arguments);
  if (!sources) return fail(sources.error());
  const auto found = check::check_notes(*workspace, std::move(*sources));
  if (!found) return fail(found.error());
  if (!wants_text(arguments)) return ToolOutput{report::as_json(*found)};
  return ToolOutput{report::as_text(*found, plain_style(workspace->folder), field(arguments, "all") == true)};
}

Result<ToolOutput> call_ask(const Place& place, const Json& arguments) {
  const auto workspace = workspace::open_workspace(place);
  if (!workspace) return fail(workspace.error());
  auto sources = sources_from(*workspace, arguments);
  if (!sources) return fail(sources.error());
  const auto asking = check::ask(*workspace, std::move(*sources),
                                 {given_number(arguments, "line"), given_number(arguments, "limit")});
  if (!asking) return fail(asking.error());
  const auto most_bytes = given_number(arguments, "max_bytes");
  if (!wants_text(arguments)) return ToolOutput{report::as_json(*asking, most_bytes)};
  return report::as_prompt(*asking, most_bytes.value_or(report::usual_prompt_bytes))
      .map([](std::string prompt) { return ToolOutput{std::move(prompt)}; });
}

Result<ToolOutput> call_answer(const Place& place, const Json& arguments) {
  const auto replies = observe::read_replies(arguments.dump());
  if (!replies) return fail(replies.error());
  const auto workspace = workspace::open_workspace(place);
  if (!workspace) return fail(workspace.error());
  return brief::record_and_count_answers(*workspace, *replies).map([](const check::AnswerOutcome& outcome) {
    return ToolOutput{report::as_json(outcome), !outcome.refused.empty()};
  });
}

Result<ToolOutput> call_save(const Place& place, const Json& arguments) {
  // A client that ends the server in the middle of a commit must not leave the index half changed.
  const os::SignalTrap trap;
  const auto outcome = restart::save(place, {.note = given_text(arguments, "note"),
                                             .with = texts_field(arguments, "with"),
                                             .is_checkpoint = field(arguments, "checkpoint") == true,
                                             .force = field(arguments, "force") == true,
                                             .message = given_text(arguments, "message")});
  if (const auto signal = os::caught_signal()) os::die_by_signal(*signal);
  if (!outcome) return fail(outcome.error());
  const report::Style style = plain_style(outcome->folder);
  return ToolOutput{restart::findings_text(*outcome, style) + restart::result_text(*outcome, style),
                    !outcome->saved};
}

Result<ToolOutput> call_status(const Place& place, const Json& arguments) {
  return workspace::open_workspace(place).map([&](const Workspace& workspace) {
    const bool as_text = wants_text(arguments);
    if (field(arguments, "starts") == true)
      return ToolOutput{as_text ? brief::census_text(workspace, plain_style(""))
                                : brief::census_json(workspace)};
    const brief::Board board = brief::gather_board(workspace);
    return ToolOutput{as_text ? brief::board_text(board, plain_style("")) : brief::board_json(board)};
  });
}

Result<ToolOutput> call_briefing(const Place& place, const Json& /*arguments*/) {
  auto opened = workspace::open_workspace(place);
  const auto fault = opened ? std::nullopt : std::optional(opened.error().message);
  if (fault) opened = workspace::open_despite_config(place);
  return opened.map([&](const Workspace& workspace) {
    const std::string text = brief::briefing(brief::gather_briefing(workspace, {.config_fault = fault}));
    return ToolOutput{text.empty() ? "There is no carry in this repository yet." : text};
  });
}

}  // namespace

const std::vector<Tool>& tools() {
  using Type = Parameter::Type;
  constexpr Parameter notes{"notes", Type::texts,
                            "Notes or folders of notes (default: the carry and the standing notes)"};
  constexpr Parameter format{"format", Type::format, "json (the default), or text, which is much shorter"};
  static const std::vector<Tool> all = {
      {.name = "briefing",
       .description =
           "The carry (the handoff note that the last session left), with what is no longer true marked "
           "and corrected. Read it at the start of a session.",
       .call = call_briefing},
      {.name = "check",
       .description = "Check what notes claim against git, the working tree and what was recorded.",
       .parameters = {notes,
                      {"draft", Type::text, "Text to check as the carry's next version"},
                      {"at", Type::text, "Check as of this commit"},
                      {"all", Type::flag, "In text, also list what holds and what could not be checked"},
                      format},
       .call = call_check},
      {.name = "ask",
       .description =
           "List the statements that no exact check settles, most doubtful first, each with the commits "
           "that bear on it. Judge them, and record your verdicts with `answer`.",
       .parameters = {notes,
                      {"line", Type::positive_number, "Only the statements on this line"},
                      {"limit", Type::positive_number, "Only the first so many questions"},
                      {"max_bytes", Type::positive_number, "Cut the evidence to fit this size"},
                      format},
       .call = call_ask},
      {.name = "answer",
       .description =
           "Record verdicts on statements. `id` is a question's id or NOTE:LINE. `stale` needs `cite`: a "
           "commit or path that shows it. A bad answer is refused by name, and the others are kept.",
       .parameters = {{"answers", Type::answers, "One for each statement"}},
       .writes = true,
       .call = call_answer},
      {.name = "save",
       .description =
           "Check the carry, then commit it and nothing else. Write the file first. Under `carry loop` "
           "a save ends this session, unless it is a checkpoint.",
       .parameters = {{"note", Type::text, "The note to save (default: the carry)"},
                      {"with", Type::texts, "Commit these files and folders too"},
                      {"checkpoint", Type::flag, "Save without asking for a restart"},
                      {"force", Type::flag, "Save even if a claim is untrue"},
                      {"message", Type::text, "The commit's message"}},
       .writes = true,
       .call = call_save},
      {.name = "status",
       .description = "Every role's carry, flagged claims, new messages, next step and waits.",
       .parameters = {{"starts", Type::flag, "Show how each role's sessions have started instead"}, format},
       .call = call_status},
  };
  return all;
}

}  // namespace carry::mcp
