#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/brief/answered.hpp"
#include "carry/os/file.hpp"
#include "carry/report/answers.hpp"

namespace carry::cli::answer_command {
namespace {

Result<std::vector<observe::Reply>> replies_from(const Arguments& arguments) {
  const std::string id = arguments.one("ID").value_or("");
  if (id == "-") {
    if (arguments.has("VERDICT") || arguments.has("--cite") || arguments.has("--why"))
      return fail("with -, the verdicts, citations and reasons all come from standard input");
    return os::read_standard_input(observe::largest_reply_text).and_then(observe::read_replies);
  }
  if (!arguments.has("VERDICT")) return fail("say how {} stands: holds, stale or unknown", id);
  return std::vector<observe::Reply>{{id, arguments.one("VERDICT").value_or(""), arguments.many("--cite"),
                                      arguments.one("--why").value_or("")}};
}

Result<int> run(const Arguments& arguments) {
  // A model at the other end of a pipe takes its time, so the repository is opened once it has finished.
  const auto replies = replies_from(arguments);
  if (!replies) return fail(replies.error());
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const auto outcome = brief::record_and_count_answers(*workspace, *replies);
  if (!outcome) return fail(outcome.error());
  if (arguments.one("--format") == "json") {
    print(report::as_json(*outcome));
  } else {
    for (const auto& answer : outcome->refused)
      print_error(fmt::format("refused {}: {}", answer.id, answer.why));
    print(report::recorded_text(*outcome, style_for(workspace->folder)));
  }
  return outcome->refused.empty() ? exit_clear : exit_flagged;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {
      .name = "answer",
      .summary = "Record a reader's judgement of a statement",
      .options = {{.name = "ID",
                   .takes = Takes::one,
                   .help = "A question's id, or NOTE:LINE; - reads a model's reply from standard input",
                   .required = true},
                  {.name = "VERDICT",
                   .takes = Takes::one,
                   .help = "How the statement stands",
                   .choices = {"holds", "stale", "unknown"}},
                  {.name = "--cite",
                   .takes = Takes::one,
                   .value_name = "REV|PATH",
                   .help = "A commit or path that shows it; may be repeated, and stale needs one"},
                  {.name = "--why", .takes = Takes::one, .value_name = "TEXT", .help = "What is true now"},
                  {.name = "--format",
                   .takes = Takes::one,
                   .value_name = "FORMAT",
                   .help = "How to report",
                   .choices = {"text", "json"},
                   .fallback = "text"}},
      .run = run};
}

}  // namespace carry::cli::answer_command
