#include "carry/base/text.hpp"
#include "carry/report/upkeep.hpp"
#include "report/json_values.hpp"

namespace carry::report {
namespace {

Json audited_file_json(const upkeep::AuditedFile& file) {
  Json budget;
  if (file.budget)
    budget = {{"limit", file.budget->limit}, {"unit", file.budget->in_lines ? "lines" : "bytes"}};
  return {{"path", file.path},       {"sort", name_of(file.sort)}, {"loaded", file.loaded},
          {"outside", file.outside}, {"via", printable(file.via)}, {"roles", file.roles},
          {"bytes", file.bytes},     {"lines", file.lines},        {"tokens", file.tokens},
          {"budget", budget},        {"growth", file.growth}};
}

Json reach_json(const upkeep::Reach& reach) {
  Json files = Json::array();
  for (const upkeep::Reach::File& file : reach.files)
    files.push_back({{"path", file.path}, {"sessions", file.sessions}});
  return {{"sessions", reach.sessions}, {"files", files}};
}

Json version_json(const upkeep::GradedVersion& version) {
  const auto& tally = version.tally;
  Json vanished = Json::array();
  for (const read::OpenStep& step : version.vanished)
    vanished.push_back({{"line", step.line}, {"text", printable(step.text)}});
  Json judged = Json::array();
  for (const upkeep::JudgedStale& each : version.judged_stale)
    judged.push_back(
        {{"line", each.line}, {"text", printable(each.text)}, {"message", printable(each.message)}});
  return {{"commit", version.revision.commit.hex()},
          {"path", version.revision.path},
          {"subject", printable(version.subject)},
          {"saved_time", version.saved_time},
          {"bytes", version.bytes},
          {"replaced_by", json_of::hash(version.replaced_by)},
          {"stood_seconds", version.stood},
          {"commits", json_of::known(version.commits)},
          {"claims", tally ? Json(tally->total()) : Json()},
          {"untrue", tally ? Json(tally->flagged()) : Json()},
          {"summary", tally ? json_of::tally(*tally) : Json()},
          {"vanished_steps", vanished},
          {"judged_stale", judged},
          {"problem", tally ? Json() : Json(printable(version.problem))}};
}

}  // namespace

std::string audit_json(const upkeep::Audit& audit) {
  Json json = {{"schema", 1},
               {"diagnostics", json_of::diagnostics(audit.diagnostics)},
               {"files", Json::array()},
               {"roles", Json::array()},
               {"findings", Json::array()},
               {"reach", audit.reach ? reach_json(*audit.reach) : Json()}};
  for (const upkeep::AuditedFile& file : audit.files) json["files"].push_back(audited_file_json(file));
  for (const upkeep::RoleLoad& load : audit.roles) {
    json["roles"].push_back({{"role", json_of::known(load.role)},
                             {"files", load.files},
                             {"bytes", load.bytes},
                             {"tokens", load.tokens}});
  }
  for (const upkeep::Warning& warning : audit.warnings) {
    json["findings"].push_back({{"rule", warning.rule},
                                {"path", warning.path},
                                {"line", warning.line},
                                {"message", printable(warning.message)},
                                {"advice", warning.advice}});
  }
  return json_text(json);
}

std::string log_json(const upkeep::NoteLog& log) {
  const check::Tally tally = log.tally();
  Json versions = Json::array();
  for (const upkeep::GradedVersion& version : log.versions) versions.push_back(version_json(version));
  Json json = {{"schema", 1}, {"path", log.path}, {"private", log.is_private}, {"complete", log.complete}};
  json["versions"] = std::move(versions);
  json["totals"] = {{"versions", log.versions.size()},
                    {"versions_with_untrue", log.misleading()},
                    {"claims", tally.total()},
                    {"untrue", tally.flagged()},
                    {"summary", json_of::tally(tally)}};
  return json_text(json);
}

}  // namespace carry::report
