#include "app/hook/briefing_reply.hpp"

#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"

namespace carry::hook {

// The limit holds for the whole output, in which JSON's escapes take room too.
std::string Envelope::around(const brief::Briefing& gathered) const {
  constexpr size_t longest_preface = 1000;
  const std::string opening = shortened(preface, longest_preface);
  size_t limit = brief::briefing_limit - reply.size() - opening.size();
  while (true) {
    const std::string text = brief::briefing(gathered, limit);
    std::string output = fill_reply(reply, opening + text);
    if (output.size() < brief::briefing_limit) return output;
    limit = text.size() * (brief::briefing_limit - 1) / output.size();
  }
}

brief::Briefing gather_in_stages(const workspace::Workspace& workspace, const Occasion& occasion,
                                 const Envelope& envelope, const std::optional<std::string>& config_fault) {
  brief::BriefingRequest request{
      .config_fault = config_fault, .on_progress = [&](const brief::Briefing& so_far) {
        occasion.offer({.out = envelope.around(so_far), .remark = "the briefing was cut short"});
      }};
  if (!occasion.call.argument.empty()) {
    const auto carry = workspace::repository_path(workspace, occasion.call.argument);
    if (!carry) return {.problems = {carry.error().message}};
    request.carry = *carry;
  }
  return brief::gather_briefing(workspace, request);
}

}  // namespace carry::hook
