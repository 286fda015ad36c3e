#include "carry/report/answers.hpp"

#include "report/json_values.hpp"

namespace carry::report {

std::string recorded_text(const check::AnswerOutcome& outcome, const Style& style) {
  constexpr size_t longest_statement = 70;
  std::string text;
  for (const auto& answer : outcome.recorded) {
    text += fmt::format("{:<7} {}:{}  {}\n", name_of(answer.judgement), style.path(answer.path), answer.line,
                        shortened(printable(answer.text), longest_statement));
  }
  const std::string refused =
      outcome.refused.empty() ? "" : fmt::format("; refused {}", outcome.refused.size());
  return text + fmt::format("Recorded {}{}.\n", counted(outcome.recorded.size(), "answer"), refused);
}

std::string as_json(const check::AnswerOutcome& outcome) {
  Json json = {{"schema", 1}, {"recorded", Json::array()}, {"refused", Json::array()}};
  for (const auto& answer : outcome.recorded) {
    json["recorded"].push_back({{"id", answer.id},
                                {"path", answer.path},
                                {"line", answer.line},
                                {"verdict", name_of(answer.judgement)},
                                {"shared", answer.is_shared}});
  }
  for (const auto& answer : outcome.refused)
    json["refused"].push_back({{"id", answer.id}, {"why", answer.why}});
  return json_text(json);
}

}  // namespace carry::report
