#include "carry/report/sarif.hpp"

#include "carry/check/kind.hpp"
#include "report/gravity.hpp"
#include "report/json_values.hpp"

namespace carry::report {
namespace {

// In SARIF's messages, square brackets make links and braces make placeholders.
Json sarif_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '[' || c == ']' || c == '\\') escaped += '\\';
    if (c == '{' || c == '}') escaped += c;
    escaped += c;
  }
  return {{"text", escaped}};
}

std::string as_uri(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain = is_alphanumeric(c) || contains("/-._~", {&c, 1});
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Json sarif_rule(const check::Kind& kind) {
  return {
      {"id", kind.name},
      {"shortDescription", sarif_text(fmt::format("A note's claim is untrue: {}", kind.name))},
      {"fullDescription", sarif_text(fmt::format("A claim of the kind '{}' does not agree with git or the "
                                                 "working tree, and the next session would trust it.",
                                                 kind.name))},
      {"help", sarif_text("Correct the line. 'carry fix' corrects what is proven, and 'carry answer' "
                          "dismisses a suspicion.")}};
}

Json sarif_result(const check::NoteReport& note, const check::Checked& checked) {
  const check::Finding& finding = checked.finding;
  const Position begin = note.note.position(checked.claim.span.begin);
  const Position end = note.note.position(checked.claim.span.end);
  const Json region = {{"startLine", begin.line},
                       {"startColumn", begin.column},
                       {"endLine", end.line},
                       {"endColumn", end.column}};
  const Json location = {{"artifactLocation", {{"uri", as_uri(note.path)}}}, {"region", region}};
  const char* const level = check::is_proven(finding.verdict)    ? "error"
                            : check::is_flagged(finding.verdict) ? "warning"
                                                                 : "note";
  return {{"ruleId", checked.kind},
          {"level", level},
          {"message", sarif_text(fmt::format("{}: {}", name_of(finding.verdict), finding.message))},
          {"locations", Json::array({{{"physicalLocation", location}}})},
          // A claim's id lasts while its words do, so an alert outlives a move of its line.
          {"partialFingerprints", {{"primaryLocationLineHash", checked.id}}}};
}

Json sarif_invocation(const check::Report& report) {
  Json notices = Json::array();
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const std::string place = diagnostic.path.empty() ? "" : diagnostic.path + ": ";
    notices.push_back({{"level", "warning"}, {"message", sarif_text(place + diagnostic.message)}});
  }
  return {{"executionSuccessful", report.complete}, {"toolExecutionNotifications", notices}};
}

}  // namespace

std::string as_sarif(const check::Report& report, std::string_view program_version, bool all) {
  Json rules = Json::array();
  for (const check::Kind& kind : check::kinds()) rules.push_back(sarif_rule(kind));
  Json results = Json::array();
  for (const auto& [note, checked] : gravest_first(report, all))
    results.push_back(sarif_result(*note, *checked));
  const Json run = {
      {"tool", {{"driver", {{"name", "carry"}, {"version", program_version}, {"rules", rules}}}}},
      {"invocations", Json::array({sarif_invocation(report)})},
      {"columnKind", "unicodeCodePoints"},
      {"results", results}};
  return json_text(
      {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"},
       {"version", "2.1.0"},
       {"runs", Json::array({run})}});
}

}  // namespace carry::report
