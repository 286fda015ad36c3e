#include "carry/brief/answered.hpp"

#include <map>

#include "carry/brief/starts.hpp"
#include "carry/workspace/roles.hpp"

namespace carry::brief {

Result<check::AnswerOutcome> record_and_count_answers(const workspace::Workspace& workspace,
                                                      const std::vector<observe::Reply>& replies) {
  auto outcome = check::record_answers(workspace, replies);
  if (!outcome) return outcome;
  std::map<std::string, size_t> by_role;
  for (const auto& answer : outcome->recorded)
    ++by_role[workspace.role.value_or(workspace::role_of(workspace.config, answer.path))];
  // The answers are safe by now, and a census that misses them is no reason to fail.
  for (const auto& [role, count] : by_role)
    static_cast<void>(
        log_answers(*workspace.repository, role.empty() ? std::nullopt : std::optional(role), count));
  return outcome;
}

}  // namespace carry::brief
