#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "brief/screen.hpp"
#include "carry/brief/board.hpp"
#include "carry/brief/starts.hpp"

namespace carry::brief {
namespace {

/// One role's starts, added up.
struct StartTotals {
  size_t resumed = 0;
  size_t full = 0;
  std::vector<int64_t> gaps;
  size_t claims = 0;
  size_t untrue = 0;
  size_t suspect = 0;
  size_t questions = 0;
  size_t answered = 0;

  std::optional<int64_t> median_gap() const {
    if (gaps.empty()) return std::nullopt;
    return (gaps[(gaps.size() - 1) / 2] + gaps[gaps.size() / 2]) / 2;
  }
};

std::map<std::optional<std::string>, StartTotals> take_census(const workspace::Workspace& workspace) {
  std::map<std::optional<std::string>, StartTotals> census;
  for (const Start& start : read_starts(*workspace.repository)) {
    StartTotals& totals = census[start.role];
    ++(start.resumed ? totals.resumed : totals.full);
    if (start.gap) totals.gaps.push_back(*start.gap);
    totals.claims += start.claims;
    totals.untrue += start.untrue;
    totals.suspect += start.suspect;
    totals.questions += start.questions;
  }
  for (const auto& [role, count] : read_answer_counts(*workspace.repository)) census[role].answered = count;
  for (auto& each : census) std::ranges::sort(each.second.gaps);
  return census;
}

}  // namespace

std::string census_text(const workspace::Workspace& workspace, const report::Style& style) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [role, totals] : take_census(workspace)) {
    const auto gap = totals.median_gap();
    const size_t flagged = totals.untrue + totals.suspect;
    rows.push_back({fitted(role.value_or("(no role)"), role_columns), std::to_string(totals.resumed),
                    std::to_string(totals.full), gap ? short_duration(*gap) : "-",
                    totals.claims > 0 ? fmt::format("{}/{}", flagged, totals.claims) : "-",
                    fmt::format("{}/{}", totals.answered, totals.questions)});
  }
  if (rows.empty()) return "No start is logged yet. The hook that 'carry init' installs logs each one.\n";
  return report::table(
      {{"role"}, {"resumed", true}, {"full", true}, {"gap", true}, {"flagged", true}, {"answered", true}},
      rows, style);
}

std::string census_json(const workspace::Workspace& workspace) {
  using Json = nlohmann::ordered_json;
  Json roles = Json::array();
  for (const auto& [role, totals] : take_census(workspace)) {
    const auto gap = totals.median_gap();
    roles.push_back({{"role", role ? Json(*role) : Json()},
                     {"starts", totals.resumed + totals.full},
                     {"resumed", totals.resumed},
                     {"full", totals.full},
                     {"median_gap", gap ? Json(*gap) : Json()},
                     {"claims", totals.claims},
                     {"untrue", totals.untrue},
                     {"suspect", totals.suspect},
                     {"questions", totals.questions},
                     {"answered", totals.answered}});
  }
  return Json{{"schema", 1}, {"roles", roles}}.dump(2) + '\n';
}

}  // namespace carry::brief
