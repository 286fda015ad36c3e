#include "carry/check/ask.hpp"

#include <charconv>

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/check/note_sources.hpp"
#include "carry/report/questions.hpp"

namespace carry::cli::ask_command {
namespace {

Result<std::optional<size_t>> positive_number(const Arguments& arguments, std::string_view name) {
  const auto given = arguments.one(name);
  if (!given) return std::nullopt;
  size_t number = 0;
  const bool is_read =
      all_digits(*given) &&
      std::from_chars(given->data(), given->data() + given->size(), number).ec == std::errc{};
  if (!is_read || number == 0) return fail("{} takes a whole number from 1 up, not '{}'", name, *given);
  return number;
}

Result<int> run(const Arguments& arguments) {
  const auto line = positive_number(arguments, "--line");
  const auto limit = positive_number(arguments, "--limit");
  const auto most_bytes = positive_number(arguments, "--max-bytes");
  for (const auto* number : {&line, &limit, &most_bytes}) {
    if (!*number) return fail(number->error());
  }
  const bool is_json = arguments.one("--format") == "json";
  if (arguments.has("--features") && !is_json) return fail("--features needs --format json");
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  auto sources = check::named_sources(*workspace, arguments.many("NOTE"));
  if (!sources) return fail(sources.error());
  const auto asking =
      check::ask(*workspace, std::move(*sources), {*line, *limit, arguments.has("--features")});
  if (!asking) return fail(asking.error());
  for (const Diagnostic& diagnostic : asking->report.diagnostics)
    print_error(fmt::format("{}: {}", diagnostic.path, diagnostic.message));

  const Result<std::string> text =
      is_json ? report::as_json(*asking, *most_bytes, arguments.has("--features"))
              : report::as_prompt(*asking, most_bytes->value_or(report::usual_prompt_bytes));
  if (!text) return fail(text.error());
  print(*text);
  return exit_clear;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {.name = "ask",
          .summary = "Write a prompt with the statements that are left to judge, and their evidence",
          .options = {{.name = "NOTE",
                       .takes = Takes::many,
                       .help = "Notes or folders of notes (default: the carry and the standing notes)"},
                      {.name = "--line",
                       .takes = Takes::one,
                       .value_name = "N",
                       .help = "Only the statements on this line"},
                      {.name = "--limit",
                       .takes = Takes::one,
                       .value_name = "N",
                       .help = "Only the first N questions"},
                      {.name = "--max-bytes",
                       .takes = Takes::one,
                       .value_name = "N",
                       .help = "Cut the evidence to fit this size (default for a prompt: 24000)"},
                      {.name = "--format",
                       .takes = Takes::one,
                       .value_name = "FORMAT",
                       .help = "A prompt, or JSON",
                       .choices = {"text", "json"},
                       .fallback = "text"},
                      {.name = "--features",
                       .help = "In JSON, add what each score comes from, and the settled statements"}},
          .run = run};
}

}  // namespace carry::cli::ask_command
