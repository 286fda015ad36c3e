#include "carry/app/hook/init.hpp"

#include <algorithm>

#include "app/hook/init/hook_site.hpp"
#include "app/hook/init/lefthook.hpp"
#include "app/hook/init/mcp_entry.hpp"
#include "app/hook/init/obstacles.hpp"
#include "app/hook/init/scripts.hpp"
#include "app/hook/init/settings.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/app/hook/events.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"
#include "carry/workspace/config.hpp"

namespace carry::hook {
namespace {

constexpr const char* lefthook_part = "the post-commit, post-merge and post-rewrite hooks, for lefthook";

bool lies_in(const std::string& folder, std::string_view path) {
  return os::inspect(join_path(folder, path)).type != os::FileType::none;
}

std::string settings_part(const Client& client) {
  auto events = events_for(client);
  const std::string last = std::move(events.back());
  events.pop_back();
  return fmt::format("the {} and {} hooks, for {}", join(events, ", "), last, client.title);
}

std::string server_part(const Client& client) {
  return fmt::format("the MCP server, for {}", client.title);
}

// Those of which the project shows signs; failing that, those that the user has run.
std::vector<const Client*> clients_in_use(const std::string& root) {
  std::vector<const Client*> in_project;
  std::vector<const Client*> at_home;
  for (const Client& client : clients()) {
    if (client.settings.empty()) continue;
    const auto is_sign = [&](std::string_view path) { return lies_in(root, path); };
    if (std::ranges::any_of(split(client.signs, ' '), is_sign)) in_project.push_back(&client);
    if (os::inspect(home_folder(client).value_or("")).type != os::FileType::none) at_home.push_back(&client);
  }
  return in_project.empty() ? at_home : in_project;
}

void install_for_client(Editor& editor, const Client& client, const git::Repository& repository,
                        bool with_mcp) {
  const auto path_of = [&](std::string_view file) { return join_path(editor.root(), file); };
  const Step::Type done =
      editor.add(path_of(client.settings), settings_splice(client), settings_part(client));
  if (with_mcp) editor.add(path_of(client.mcp_settings), mcp_splice(client), server_part(client));
  if (done == Step::Type::failed) return;
  for (const Obstacle& obstacle : obstacles_to_hooks(client, repository))
    editor.leave_to_user(fmt::format("{}: {}.", editor.shown(obstacle.path), obstacle.text));
  if (const auto advice = obstacle_to_saving(client, repository); advice && !with_mcp)
    editor.leave_to_user(*advice);
}

// Claude Code and Copilot CLI read one file of servers.
bool shares_server_with_another(const Editor& editor, const Client& client, const InitRequest& request) {
  return !request.clients.empty() && std::ranges::any_of(clients(), [&](const Client& other) {
    return other.mcp_settings == client.mcp_settings && std::ranges::count(request.clients, &other) == 0 &&
           has_hook_call(text_of_file(join_path(editor.root(), other.settings)));
  });
}

void strip_lefthook_files(Editor& editor, std::string_view spared = {}) {
  for (const std::string& file : lefthook_files(editor.root())) {
    if (file != spared) editor.strip(file, lefthook_splice(file), lefthook_part);
  }
}

void install_git_hooks(Editor& editor, const HookSite& site, const git::Repository& repository) {
  const auto git_runs = [&](std::string_view manager) {
    return std::ranges::all_of(git_events, [&](std::string_view event) {
      return contains(text_of_file(join_path(site.git_folder, event)), manager);
    });
  };
  switch (site.manager) {
    case HookSite::Manager::husky:
      add_to_husky_scripts(editor, site.place);
      if (!lies_in(site.git_folder, "h"))
        editor.leave_to_user("Run `npx husky`, so that git runs husky's scripts.");
      break;
    case HookSite::Manager::lefthook:
      editor.add(site.place, lefthook_splice(site.place), lefthook_part);
      strip_lefthook_files(editor, site.place);
      if (!git_runs("lefthook"))
        editor.leave_to_user("Run `lefthook install`, so that git runs the new hooks.");
      break;
    case HookSite::Manager::none:
      add_to_git_scripts(editor, site.place);
      if (!is_within(site.place, repository.root()) && !is_within(site.place, repository.common_dir())) {
        editor.leave_to_user(
            fmt::format("Mind that every repository whose core.hooksPath is {} now runs carry.", site.place));
      }
      break;
  }
}

bool is_on_path(std::string_view program) {
  const std::string folders = os::environment("PATH").value_or("");
  return std::ranges::any_of(split(folders, ':'), [&](std::string_view folder) {
    const os::FileInfo info = os::inspect_target(join_path(folder, program));
    return info.type == os::FileType::file && info.executable;
  });
}

void advise(Editor& editor, bool has_clients) {
  if (!is_on_path("carry")) editor.leave_to_user("Put carry on your PATH. The hooks call it by name.");
  if (!has_clients) return;
  const auto configuration =
      workspace::parse_config(text_of_file(join_path(editor.root(), workspace::config_file)));
  if (!configuration)
    editor.leave_to_user(fmt::format("Mend the configuration: {}", configuration.error().message));
}

}  // namespace

InitReport install(git::Repository& repository, const InitRequest& request) {
  InitReport report;
  Editor editor(repository, request.dry_run, report);
  const auto chosen = request.clients.empty() ? clients_in_use(editor.root()) : request.clients;
  if (chosen.empty())
    editor.leave_to_user("No agent client was found. Name yours: `carry init --client NAME`.");
  bool has_clients = false;
  for (const Client* client : chosen) {
    if (client->settings.empty()) continue;
    has_clients = true;
    install_for_client(editor, *client, repository, request.mcp);
  }
  if (const auto site = find_hook_site(repository)) {
    install_git_hooks(editor, *site, repository);
  } else {
    editor.record(Step::Type::failed, "git hooks", site.error().message);
  }
  advise(editor, has_clients);
  return report;
}

InitReport uninstall(git::Repository& repository, const InitRequest& request) {
  InitReport report;
  Editor editor(repository, request.dry_run, report);
  for (const Client& client : clients()) {
    if (client.settings.empty() ||
        (!request.clients.empty() && std::ranges::count(request.clients, &client) == 0))
      continue;
    // In the reverse order of installing, since both parts may stand in one file.
    if (!shares_server_with_another(editor, client, request))
      editor.strip(join_path(editor.root(), client.mcp_settings), mcp_splice(client), server_part(client));
    if (!request.mcp)
      editor.strip(join_path(editor.root(), client.settings), settings_splice(client), settings_part(client));
  }
  if (!request.clients.empty() || request.mcp) return report;

  // The project may have changed its hook manager since, so every place is looked at.
  std::vector<std::string> folders{join_path(repository.common_dir(), "hooks"),
                                   join_path(editor.root(), ".husky")};
  if (const auto site = find_hook_site(repository)) {
    folders.push_back(site->manager == HookSite::Manager::husky ? site->place : site->git_folder);
  }
  for (std::string& folder : folders) folder = os::real_path(folder).value_or(folder);
  std::ranges::sort(folders);
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  for (const std::string& folder : folders) strip_scripts(editor, folder);
  strip_lefthook_files(editor);
  return report;
}

std::string_view instructions() {
  const std::string_view skill = shipped("plugin/skills/carry/SKILL.md");
  return skill.substr(skill.find("## "));
}

}  // namespace carry::hook
