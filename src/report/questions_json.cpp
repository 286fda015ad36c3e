#include <algorithm>
#include <cmath>

#include "carry/report/questions.hpp"
#include "report/fitting.hpp"
#include "report/json_values.hpp"

namespace carry::report {
namespace {

double rounded(double value) {
  constexpr double steps = 10000;
  return std::round(value * steps) / steps;
}

Json evidence_json(const check::QuestionEvidence& found, bool with_excerpt) {
  std::vector<check::QuotedLine> lines = with_excerpt ? found.lines : std::vector<check::QuotedLine>{};
  std::ranges::sort(lines, {},
                    [](const check::QuotedLine& line) { return std::pair(!line.is_message, line.order); });
  std::string excerpt;
  for (const check::QuotedLine& line : lines) excerpt.append(excerpt.empty() ? "" : "\n").append(line.text);
  Json json;
  json["commit"] = json_of::hash(found.commit);
  json["summary"] = found.summary;
  json["path"] = found.path.empty() ? Json() : Json(found.path);
  json["excerpt"] = std::move(excerpt);
  return json;
}

/// How many of the first questions are given at all, with their evidence, and with its excerpts.
struct Extent {
  size_t questions = 0;
  size_t evidence = 0;
  size_t excerpts = 0;
};

std::string questions_text(const check::Asking& asking, Extent extent, bool with_features) {
  Json list = Json::array();
  for (size_t i = 0; i < extent.questions; ++i) {
    const check::Question& question = asking.questions[i];
    Json& json = list.emplace_back();
    json["id"] = question.id;
    json["path"] = question.path;
    json["line"] = question.line;
    json["end_line"] = question.end_line;
    json["text"] = question.text;
    json["headings"] = question.headings;
    json["then"] = json_of::hash(question.then);
    json["score"] = rounded(question.score);
    if (with_features) {
      json["settled"] = question.standing == check::Question::Standing::settled;
      for (const auto& [name, value] : question.features)
        json["features"][std::string(name)] = rounded(value);
    }
    Json& evidence = json["evidence"] = Json::array();
    for (size_t at = 0; i < extent.evidence && at < question.evidence.size(); ++at)
      evidence.push_back(evidence_json(question.evidence[at], i < extent.excerpts));
  }
  Json json = {{"schema", 1},
               {"head", json_of::hash(asking.report.repository.head)},
               {"complete", asking.report.complete && extent.questions == asking.questions.size()}};
  json["questions"] = std::move(list);
  return json_text(json);
}

}  // namespace

std::string as_json(const check::Asking& asking, std::optional<size_t> most_bytes, bool with_features) {
  const size_t all = asking.questions.size();
  Extent extent{all, all, all};
  if (most_bytes) {
    extent = {};
    size_t most = all;
    for (const auto part : {&Extent::questions, &Extent::evidence, &Extent::excerpts}) {
      most = most_that_fit(most, [&](size_t count) {
        extent.*part = count;
        return questions_text(asking, extent, with_features).size() <= *most_bytes;
      });
      extent.*part = most;
    }
  }
  return questions_text(asking, extent, with_features);
}

}  // namespace carry::report
