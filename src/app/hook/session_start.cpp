#include "app/hook/handlers.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"

namespace carry::hook {
namespace {

// The limit holds for the whole output, in which JSON's escapes take room too.
std::string briefing_output(const Client& client, const brief::Briefing& gathered) {
  size_t limit = brief::briefing_limit - client.briefing_reply.size();
  while (true) {
    const std::string text = brief::briefing(gathered, limit);
    std::string output = fill_reply(client.briefing_reply, text);
    if (output.size() < brief::briefing_limit) return output;
    limit = text.size() * (brief::briefing_limit - 1) / output.size();
  }
}

}  // namespace

Reply failed_start(const Client& client, const std::string& why) {
  return {.out = briefing_output(client, {.problems = {why}}), .remark = why};
}

Reply start_session(const Occasion& occasion, const std::function<void(const Reply&)>& offer) {
  const auto workspace = workspace::open_workspace(occasion.call.place, occasion.deadline);
  if (!workspace) return failed_start(occasion.client, workspace.error().message);
  const auto carry = named_carry(*workspace, occasion.call);
  if (!carry) return failed_start(occasion.client, carry.error().message);
  if (is_one_of(occasion.input.source, "compact clear"))
    forget_reminder(*workspace->repository, occasion.input);

  const auto offer_so_far = [&](const brief::Briefing& so_far) {
    offer({.out = briefing_output(occasion.client, so_far), .remark = "the briefing was cut short"});
  };
  const auto gathered = brief::gather_briefing(*workspace, {.carry = *carry, .on_progress = offer_so_far});
  return {.out = briefing_output(occasion.client, gathered)};
}

}  // namespace carry::hook
