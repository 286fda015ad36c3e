#include <fcntl.h>
#include <poll.h>

#include <array>

#include "carry/os/signals.hpp"
#include "carry/os/watched_run.hpp"
#include "os/spawn.hpp"

namespace carry::os {

Result<Exit> run_bounded(const BoundedRun& plan) {
  constexpr auto grace = std::chrono::seconds(2);
  constexpr int wait_milliseconds = 10;
  auto out = open_output();
  if (!out) return fail(out.error());
  auto err = open_output();
  if (!err) return fail(err.error());
  const Descriptor no_input(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  const int signals_before = signals_caught();
  const auto session =
      Session::start({.arguments = plan.arguments,
                      .folder = plan.folder,
                      .grace = grace,
                      .streams = std::array{no_input.get(), out->theirs.get(), err->theirs.get()}});
  if (!session) return fail(session.error());

  // However this returns, the session's destructor ends whatever is left of it.
  const Deadline deadline(plan.timeout);
  size_t received = 0;
  while (true) {
    (*session)->wait({});
    const auto exit = (*session)->exit();
    std::array<pollfd, 2> waits{{{out->ours.get(), POLLIN, 0}, {err->ours.get(), POLLIN, 0}}};
    const int ready = ::poll(waits.data(), waits.size(), exit ? 0 : wait_milliseconds);
    if (signals_caught() != signals_before) return fail("it was interrupted");
    if (exit && ready == 0) return *exit;
    for (const Stream stream : {Stream::output, Stream::error}) {
      const bool is_output = stream == Stream::output;
      if (waits.at(is_output ? 0 : 1).revents == 0) continue;
      const std::string bytes = read_some((is_output ? out : err)->ours);
      received += bytes.size();
      plan.listen(stream, bytes);
    }
    if (received > plan.most_output)
      return fail("it printed more than the limit of {} MB, and was ended", plan.most_output >> 20U);
    if (deadline.passed()) {
      return fail("it ran past its timeout of {:g}s, and was ended",
                  std::chrono::duration<double>(plan.timeout).count());
    }
    if (plan.on_wait) plan.on_wait();
  }
}

}  // namespace carry::os
