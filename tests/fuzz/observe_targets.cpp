#include "fuzz/observe_targets.hpp"

#include <stdexcept>

#include "carry/app/mcp/server.hpp"
#include "carry/base/text.hpp"
#include "carry/observe/answers.hpp"
#include "carry/observe/command_meaning.hpp"
#include "carry/observe/json.hpp"
#include "carry/observe/replies.hpp"
#include "carry/observe/runs.hpp"

namespace carry::fuzz {

void feed_reply(std::string_view bytes) {
  for (const observe::Reply& reply : observe::read_replies(bytes).value_or(std::vector<observe::Reply>{})) {
    const std::string why = observe::cleaned_remark(reply.why);
    if (reply.id.empty() || printable(why) != why)
      throw std::logic_error("a reply has a name and a printable reason");
  }
  // No tool finds a repository there, so none can write.
  const auto response = mcp::Server({"/dev/null"}, "1").reply_to(bytes);
  if (response && (contains(*response, "\n") || !observe::parse_json(*response)))
    throw std::logic_error("a response is one line of JSON");
}

void feed_run(std::string_view bytes) {
  observe::SummaryReader whole;
  observe::SummaryReader halves;
  whole.feed(bytes);
  halves.feed(bytes.substr(0, bytes.size() / 2));
  halves.feed(bytes.substr(bytes.size() / 2));
  if (whole.finish() != halves.finish())
    throw std::logic_error("a tally does not depend on how output arrives");
  static_cast<void>(observe::read_junit(bytes));
  const auto words = split(bytes, ' ');
  observe::meaning_of(observe::arguments_without_credentials({words.begin(), words.end()}));
}

}  // namespace carry::fuzz
