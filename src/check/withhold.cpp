#include "check/withhold.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"

namespace carry::check {
namespace {

// A message often has the value among its own words, so only whole words are replaced.
std::string with_value_withheld(std::string message, std::string_view value) {
  constexpr std::string_view mark = workspace::Disclosure::withheld;
  for (size_t at = find_word(message, value); at != std::string::npos;
       at = find_word(message, value, at + mark.size())) {
    message.replace(at, value.size(), mark);
  }
  return message;
}

void withhold_from(Finding& finding, std::string_view note, workspace::Disclosure& disclosure) {
  std::vector<std::string_view> paths;
  for (const Evidence& evidence : finding.evidence) paths.push_back(evidence.path);
  if (paths.empty()) paths.emplace_back();
  const auto may_copy = [&](std::string_view value) {
    return std::ranges::all_of(paths, [&](auto path) { return disclosure.may_copy(value, path, note); });
  };
  if (finding.now && !may_copy(*finding.now)) {
    finding.message = with_value_withheld(std::move(finding.message), *finding.now);
    finding.now.reset();
    finding.correction.reset();
  }
  if (finding.correction && !may_copy(finding.correction->replacement)) finding.correction.reset();
  if (finding.was) finding.was = without_credentials(*finding.was);
  for (std::string& argument : finding.verify) argument = without_credentials(argument);
  // What holds repeats the note, so its files need not be compared with their commits.
  const auto shown = [&](std::string_view text, std::string_view path) {
    return disclosure.shown(text, finding.verdict == Verdict::holds ? "" : path, note);
  };
  for (const std::string_view path : paths) finding.message = shown(finding.message, path);
  for (Evidence& evidence : finding.evidence) {
    if (!evidence.commit) evidence.summary = shown(evidence.summary, evidence.path);
  }
}

}  // namespace

void withhold_private_text(NoteReport& note, workspace::Disclosure& disclosure) {
  for (Checked& checked : note.claims) withhold_from(checked.finding, note.note.text, disclosure);
}

}  // namespace carry::check
