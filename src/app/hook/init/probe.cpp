#include <algorithm>

#include "app/hook/init/hook_site.hpp"
#include "app/hook/init/lefthook.hpp"
#include "app/hook/init/marked_block.hpp"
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
  const auto done =
      os::run({.arguments = std::move(arguments),
               .folder = editor.root(),
               .environment = {{std::string(probe_variable), "1"}, {"CLAUDE_PROJECT_DIR", editor.root()}},
               .input = R"({"session_id": "carry-init-check", "source": "startup"})",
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

Result<std::string> probe_client(const Editor& editor, const Client& client, std::string_view event) {
  const std::string settings = text_of_file(join_path(editor.root(), client.settings));
  if (settings.empty()) return fail("it is not installed");
  const auto command = installed_command(client, settings, event);
  if (!command) return fail(command.error());
  if (!*command) return fail("it is not installed");
  auto output = run_probe(editor, event, {**command});
  if (!output) return output;
  if (event == "stop")
    return output->empty() ? Result<std::string>("silent, as it should be") : fail("it prints other text");
  const auto briefing = reply_text(client.briefing_reply, *output);
  if (!briefing) return fail("its output is not what {} reads", client.title);
  return fmt::format("a briefing of {} bytes for {}", briefing->size(), client.title);
}

Result<std::string> probe_git_hook(const Editor& editor, const HookSite& site, std::string_view event) {
  const std::string entry = join_path(site.git_folder, event);
  const auto ran = [](const std::string&) { return std::string("carry answered"); };
  if (site.manager == HookSite::Manager::lefthook) {
    const auto command = lefthook_command(text_of_file(site.place), event);
    if (!command) return fail("it is not installed");
    if (!contains(text_of_file(entry), "lefthook"))
      return fail("git does not run it yet; run `lefthook install`");
    return run_probe(editor, event, {replace_all(*command, "{0}", "")}).map(ran);
  }
  const bool is_husky = site.manager == HookSite::Manager::husky;
  const std::string script = script_for(site.place, event);
  const std::string text = text_of_file(script);
  if (!calls_carry(text, event)) return fail("it is not installed");
  // A hook of the user's may push or deploy. Only carry's own block knows to stop before that.
  if (!contains(text, probe_variable)) return "it has a call of your own, which was not run";
  if (is_husky && os::inspect(join_path(site.git_folder, "h")).type == os::FileType::none) {
    return fail("git does not run it yet; run `npx husky`");
  }
  if (!os::inspect_target(entry).executable) return fail("git skips it, because it is not executable");
  return run_probe(editor, event, {R"(exec "$0")", is_husky ? entry : script}).map(ran);
}

}  // namespace

InitReport try_hooks(git::Repository& repository, const InitRequest& request) {
  InitReport report;
  Editor editor(repository, true, report);
  for (const Client& client : clients()) {
    if (client.settings.empty()) continue;
    const std::string settings = join_path(editor.root(), client.settings);
    const bool is_wanted = request.clients.empty() ? contains(text_of_file(settings), "carry hook ")
                                                   : std::ranges::count(request.clients, &client) > 0;
    if (!is_wanted) continue;
    for (const std::string_view event : client_events) {
      record_probe(editor, settings, event, probe_client(editor, client, event));
    }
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
