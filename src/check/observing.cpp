#include "carry/check/observing.hpp"

#include "carry/base/text.hpp"
#include "carry/check/forge.hpp"
#include "carry/observe/observer.hpp"
#include "carry/os/signals.hpp"

namespace carry::check {
namespace {

Result<Look> look_at_forge(const workspace::Workspace& workspace) {
  observe::Record record(*workspace.repository);
  return observe_forge(workspace, record).map([](ForgeLook seen) {
    return Look{seen.complete ? Look::Outcome::passed : Look::Outcome::not_observed, std::move(seen.lines)};
  });
}

Result<Look> look_at_probe(const workspace::Workspace& workspace, const std::string& name,
                           const std::function<void()>& on_wait) {
  return observe::probe_named(workspace.config, name)
      .and_then(
          [&](const workspace::Probe* probe) { return observe::observe_probe(workspace, *probe, on_wait); })
      .map([](const observe::Observed& seen) {
        return Look{
            seen.passed ? Look::Outcome::passed : Look::Outcome::failed, {seen.summary}, seen.last_output};
      });
}

}  // namespace

std::vector<std::string> observable_names(const workspace::Config& config) {
  std::vector<std::string> names;
  names.reserve(config.probes.size() + 1);
  for (const workspace::Probe& probe : config.probes) names.push_back(probe.name);
  names.emplace_back(workspace::forge_name);
  return names;
}

Look look_at(const workspace::Workspace& workspace, const std::string& name,
             const std::function<void()>& on_wait) {
  auto seen =
      name == workspace::forge_name ? look_at_forge(workspace) : look_at_probe(workspace, name, on_wait);
  Look look = seen ? std::move(*seen) : Look{.lines = {"not observed: " + seen.error().message}};
  for (std::string& line : look.lines) line = fmt::format("{}: {}", name, printable(line));
  return look;
}

std::vector<std::string> observe_all(const workspace::Workspace& workspace) {
  std::vector<std::string> lines;
  const int signals_before = os::signals_caught();
  for (const std::string& name : observable_names(workspace.config)) {
    if (os::signals_caught() != signals_before) break;
    for (std::string& line : look_at(workspace, name).lines) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace carry::check
