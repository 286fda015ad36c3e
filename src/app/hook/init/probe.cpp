#include <algorithm>

#include "app/hook/init/hook_site.hpp"
#include "app/hook/init/json_text.hpp"
#include "app/hook/init/lefthook.hpp"
#include "app/hook/init/marked_block.hpp"
#include "app/hook/init/obstacles.hpp"
#include "app/hook/init/scripts.hpp"
#include "app/hook/init/settings.hpp"
#include "carry/app/hook/events.hpp"
#include "carry/app/hook/init.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"

namespace carry::hook {
namespace {

// Runs a hook through sh, and fails unless carry answers that it has done its job.
Result<std::string> run_probe(const Editor& editor, std::string_view event,
                              std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"sh", "-c"});
  const auto done = os::run({.arguments = std::move(arguments),
                             .folder = editor.root(),
                             .environment = {{std::string(probe_variable), "1"},
                                             {"CLAUDE_PROJECT_DIR", editor.root()},
                                             {"CARRY_BRIEFED", std::nullopt},
                                             {"COPILOT_CLI", std::nullopt}},
                             .input = R"({"source": "startup"})",
                             .deadline = Deadline(std::chrono::minutes(1))});
  if (!done) return fail(done.error());
  if (done->status == 0 && contains(done->err + done->out, probe_answer(event))) return done->out;
  if (!trim(done->err).empty()) return fail("{}", shortened(trim(done->err), 300));
  if (done->status != 0) return fail("it ended with status {}", done->status);
  return fail("carry was not called; it may not be on the PATH, or hooks may be switched off");
}

void record_probe(Editor& editor, const std::string& path, std::string_view event,
                  const Result<std::string>& result) {
  editor.record(result ? Step::Type::works : Step::Type::failed, path,
                fmt::format("{}: {}", event, result ? *result : result.error().message));
}

Result<std::string> probe_client_hook(const Editor& editor, const Client& client, const InstalledHook& hook) {
  auto output = run_probe(editor, hook.event, {hook.command});
  if (!output) return output;
  if (hook.event != "session-start")
    return output->empty() ? Result<std::string>("silent, as it should be") : fail("it prints other text");
  const auto briefing = reply_text(client.replies.start, *output);
  if (!briefing) return fail("its output is not what {} reads", client.title);
  return fmt::format("a briefing of {} bytes for {}", briefing->size(), client.title);
}

void probe_client(Editor& editor, const Client& client, const git::Repository& repository, bool is_named) {
  const std::string path = join_path(editor.root(), client.settings);
  const std::string settings = text_of_file(path);
  if (const auto root = json_root(settings, client.allows_comments); !root && !trim(settings).empty()) {
    editor.record(Step::Type::failed, path,
                  fmt::format("{}, so {} runs none of its hooks", root.error().message, client.title));
    return;
  }
  if (!is_named && !has_hook_call(settings)) return;
  const auto hooks = installed_hooks(client, settings);
  const auto obstacles = hooks.empty() ? std::vector<Obstacle>() : obstacles_to_hooks(client, repository);
  for (const Obstacle& obstacle : obstacles) editor.record(Step::Type::failed, obstacle.path, obstacle.text);
  for (const std::string& event : events_for(client)) {
    const auto hook = std::ranges::find(hooks, event, &InstalledHook::event);
    if (hook == hooks.end() && !hooks.empty() && !is_one_of(event, "session-start stop")) {
      editor.leave_to_user(fmt::format("Run `carry init` to give {} the {} hook too.", client.title, event));
      continue;
    }
    const auto result =
        hook == hooks.end() ? fail("it is not installed") : probe_client_hook(editor, client, *hook);
    // A hook that the client does not run does not work, however well it answers here.
    if (!result || obstacles.empty()) record_probe(editor, path, event, result);
  }
  if (const auto advice = obstacle_to_saving(client, repository)) editor.leave_to_user(*advice);
}

// The program that a script's first line names, if it is not there.
std::optional<std::string> missing_interpreter(std::string_view script) {
  if (!script.starts_with("#!")) return std::nullopt;
  const std::string_view line = script.substr(2, script.find('\n') - 2);
  if (line.ends_with('\r')) return "followed by a carriage return";
  std::string program(split(trim(line), ' ').front());
  return os::inspect_target(program).executable ? std::nullopt
                                                : std::optional(program + ", which is missing");
}

Result<std::string> probe_git_hook(const Editor& editor, const HookSite& site, std::string_view event) {
  const std::string entry = join_path(site.git_folder, event);
  const auto ran = [](const std::string&) { return std::string("carry answered"); };
  if (site.manager == HookSite::Manager::lefthook) {
    const auto command = lefthook_command(site.place, text_of_file(site.place), event);
    if (!command) return fail("it is not installed");
    if (!contains(text_of_file(entry), "lefthook"))
      return fail("git does not run it yet; run `lefthook install`");
    if (const auto off = lefthook_switch(editor.root(), event)) return fail("it is switched off by {}", *off);
    if (!os::inspect_target(entry).executable)
      return fail("git skips lefthook's script, because it is not executable");
    return run_probe(editor, event, {replace_all(*command, "{0}", "")}).map(ran);
  }
  const bool is_husky = site.manager == HookSite::Manager::husky;
  const std::string script = script_for(site.place, event);
  const std::string text = text_of_file(script);
  if (!calls_carry(text, event)) return fail("it is not installed");
  if (is_husky && os::inspect(join_path(site.git_folder, "h")).type == os::FileType::none) {
    return fail("git does not run it yet; run `npx husky`");
  }
  for (const std::string& run : {entry, is_husky ? entry : script}) {
    if (!os::inspect_target(run).executable) return fail("git skips it, because it is not executable");
    if (const auto missing = missing_interpreter(text_of_file(run)))
      return fail("it cannot run: its interpreter is {}", *missing);
  }
  // A hook of the user's may push or deploy. Only carry's own block knows to stop before that.
  if (!contains(text, probe_variable)) return "it has a call of your own, which was not run";
  return run_probe(editor, event, {R"(exec "$0")", is_husky ? entry : script}).map(ran);
}

}  // namespace

InitReport try_hooks(git::Repository& repository, const InitRequest& request) {
  InitReport report;
  Editor editor(repository, true, report);
  for (const Client& client : clients()) {
    const bool is_named = std::ranges::count(request.clients, &client) > 0;
    if (!client.settings.empty() && (is_named || request.clients.empty()))
      probe_client(editor, client, repository, is_named);
  }
  const auto site = find_hook_site(repository);
  if (!site) {
    editor.record(Step::Type::failed, "git hooks", site.error().message);
    return report;
  }
  for (const std::string_view event : git_events) {
    const std::string path =
        site->manager == HookSite::Manager::lefthook ? site->place : script_for(site->place, event);
    record_probe(editor, path, event, probe_git_hook(editor, *site, event));
  }
  return report;
}

}  // namespace carry::hook
