#include "carry/report/json.hpp"

#include "carry/base/text.hpp"
#include "report/json_values.hpp"

namespace carry::report {
namespace {

Json words_or_null(const std::optional<std::string>& text) {
  return text ? Json(printable(*text)) : Json();
}

Json path_or_null(const std::string& path) {
  return path.empty() ? Json() : Json(path);
}

// Members are assigned one by one, because an initialiser list copies each of them twice.
Json claim_json(const read::Note& note, const check::Checked& checked) {
  const check::Finding& finding = checked.finding;
  const Position begin = note.position(checked.claim.span.begin);
  const Position end = note.position(checked.claim.span.end);
  Json claim;
  claim["id"] = checked.id;
  claim["kind"] = checked.kind;
  claim["verdict"] = name_of(finding.verdict);
  claim["by"] = finding.by == check::Basis::none ? Json() : Json(name_of(finding.by));
  claim["reason"] = finding.reason;
  claim["line"] = begin.line;
  claim["column"] = begin.column;
  claim["end_line"] = end.line;
  claim["end_column"] = end.column;
  claim["text"] = printable(note.text_of(checked.claim.span));
  claim["message"] = printable(finding.message);
  claim["was"] = words_or_null(finding.was);
  claim["now"] = words_or_null(finding.now);
  claim["then"] = json_of::hash(checked.then);
  Json& evidence = claim["evidence"] = Json::array();
  for (const auto& item : finding.evidence) {
    evidence.push_back({{"commit", json_of::hash(item.commit)},
                        {"path", path_or_null(item.path)},
                        {"summary", printable(item.summary)},
                        {"uncommitted", item.uncommitted}});
  }
  claim["verify"] = finding.verify;
  claim["observe"] = finding.observe;
  claim["depends_on"] = checked.depends_on;
  return claim;
}

Json note_json(const check::NoteReport& note) {
  Json json = {{"path", note.path},
               {"written", json_of::hash(note.written)},
               {"written_time", json_of::known(note.written_time)},
               {"saved", note.saved},
               {"commits_since", json_of::known(note.commits_since)},
               {"newer_upstream", note.newer_upstream},
               {"summary", json_of::tally(note.tally())},
               {"unchecked_lines", note.unchecked_lines}};
  Json& list = json["claims"] = Json::array();
  for (const auto& checked : note.claims) list.push_back(claim_json(note.note, checked));
  return json;
}

}  // namespace

std::string with_controls_escaped(std::string_view json) {
  std::string escaped;
  escaped.reserve(json.size());
  for (size_t offset = 0; offset < json.size();) {
    if (is_ascii(json[offset]) && json[offset] != '\x7f') {
      escaped += json[offset++];
      continue;
    }
    const size_t start = offset;
    const char32_t code_point = next_code_point(json, offset);
    const std::string_view character = json.substr(start, offset - start);
    const bool is_shown = printable(character) == character || code_point > 0xFFFF;
    escaped +=
        is_shown ? std::string(character) : fmt::format("\\u{:04x}", static_cast<uint32_t>(code_point));
  }
  return escaped;
}

std::string as_json(const check::Report& report) {
  const check::RepositoryState& state = report.repository;
  Json json = {{"schema", 1},
               {"complete", report.complete},
               {"diagnostics", json_of::diagnostics(report.diagnostics)},
               {"repository",
                {{"head", json_of::hash(state.head)},
                 {"branch", json_of::known(state.branch)},
                 {"upstream", json_of::known(state.upstream)},
                 {"behind", json_of::known(state.behind)},
                 {"fetched_time", json_of::known(state.fetched_time)},
                 {"shallow", state.shallow}}},
               {"notes", Json::array()},
               {"summary", json_of::tally(report.tally())}};
  for (const auto& note : report.notes) json["notes"].push_back(note_json(note));
  return json_text(json);
}

}  // namespace carry::report
