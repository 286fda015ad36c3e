#include "app/hook/init/obstacles.hpp"

#include <algorithm>
#include <map>

#include "app/hook/init/settings.hpp"
#include "app/hook/init/settings_file.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"

namespace carry::hook {
namespace {

struct SettingsLayer {
  std::string path;
  Json values;
};

/// Looks through one client's settings.
class Survey {
 public:
  Survey(const Client& client, const git::Repository& repository)
      : client_(&client),
        root_(repository.root()),
        main_root_(folder_of(repository.common_dir())),
        home_(home_folder(client).value_or("/nonexistent")) {}

  std::vector<Obstacle> obstacles() && {
    if (client_->name == "claude") survey_claude();
    if (client_->name == "codex") survey_codex();
    if (client_->name == "gemini") survey_gemini();
    if (client_->name == "copilot") survey_copilot();
    return std::move(found_);
  }

  bool codex_can_save() {
    const auto layers = codex_layers();
    const auto is_open = [](const SettingsLayer& layer) {
      return !value_at(layer.values, {"mcp_servers", "carry"}).is_null() ||
             text_at(layer.values, {"sandbox_mode"}) == "danger-full-access";
    };
    return std::ranges::any_of(layers, is_open) || has_rule_for_save(join_path(root_, ".codex/rules")) ||
           has_rule_for_save(join_path(home_, "rules"));
  }

 private:
  SettingsLayer layer(const std::string& folder, std::string_view name) {
    const std::string path = name.starts_with('/') ? std::string(name) : join_path(folder, name);
    auto values = read_settings(path);
    if (!values) found_.push_back({path, values.error().message});
    return {path, values.value_or(Json())};
  }

  // The first layer that has the setting decides.
  static const SettingsLayer* layer_that_sets(const std::vector<SettingsLayer>& layers, Keys keys,
                                              bool value) {
    const auto deciding = std::ranges::find_if(
        layers, [&](const auto& layer) { return value_at(layer.values, keys).is_boolean(); });
    return deciding != layers.end() && value_at(deciding->values, keys) == value ? &*deciding : nullptr;
  }

  void look_for_switch(const std::vector<SettingsLayer>& layers, Keys keys, bool off) {
    if (const auto* layer = layer_that_sets(layers, keys, off)) {
      found_.push_back(
          {layer->path, fmt::format("{} is {}, so {} runs none of carry's hooks",
                                    join({keys.begin(), keys.end()}, "."), off, client_->title)});
    }
  }

  std::string hooks_file() const { return join_path(root_, client_->settings); }
  std::vector<InstalledHook> hooks() const { return installed_hooks(*client_, text_of_file(hooks_file())); }

  bool covers_root(const std::string& folder) const {
    const std::string real = os::real_path(folder).value_or(folder);
    return real == "/" || (!real.empty() && is_within(root_, real));
  }

  void survey_claude() {
    look_for_switch({layer(root_, ".claude/settings.local.json"), layer(root_, client_->settings),
                     layer(home_, "settings.json")},
                    {"disableAllHooks"}, true);
  }

  std::vector<SettingsLayer> codex_layers() {
    return {layer(root_, ".codex/config.toml"), layer(home_, "config.toml")};
  }

  void survey_codex() {
    const auto layers = codex_layers();
    look_for_switch(layers, {"features", "hooks"}, false);
    // What the user trusts is never read from the project. A linked worktree shares the main one's trust.
    const Json& user = layers.back().values;
    const auto is_trusted = [&](const std::string& root) {
      return text_at(user, {"projects", root.c_str(), "trust_level"}) == "trusted";
    };
    if (!is_trusted(root_) && !is_trusted(main_root_)) {
      found_.push_back(
          {hooks_file(),
           "Codex does not trust this folder, and skips its hooks. Start `codex` here, say that you "
           "trust the folder, and then trust carry's hooks in /hooks"});
      return;
    }
    std::vector<std::string> skipped;
    for (const InstalledHook& hook : hooks()) {
      if (!codex_runs(user, hook, root_) && !codex_runs(user, hook, main_root_))
        skipped.push_back(hook.trigger);
    }
    if (skipped.empty()) return;
    found_.push_back({hooks_file(), fmt::format("Codex skips {} until you trust and enable {} in /hooks",
                                                join(skipped, ", "), skipped.size() == 1 ? "it" : "them")});
  }

  bool codex_runs(const Json& user, const InstalledHook& hook, const std::string& root) const {
    std::string event;
    for (const char c : hook.trigger) event += std::string(is_upper(c) && !event.empty() ? "_" : "") + c;
    const std::string key =
        fmt::format("{}/{}:{}:{}", root, client_->settings, ascii_lower(event), hook.position);
    const Json& state = value_at(user, {"hooks", "state", key.c_str()});
    return !text_at(state, {"trusted_hash"}).empty() && value_at(state, {"enabled"}) != false;
  }

  static bool has_rule_for_save(const std::string& folder) {
    return std::ranges::any_of(os::list_folder(folder), [&](const os::FolderEntry& entry) {
      const std::string rules = text_of_file(join_path(folder, entry.name));
      return contains(rules, "\"carry\"") && contains(rules, "\"save\"");
    });
  }

  void survey_gemini() {
    const std::vector layers{layer(root_, client_->settings), layer(home_, "settings.json")};
    look_for_switch(layers, {"hooksConfig", "enabled"}, false);
    for (const InstalledHook& hook : hooks()) {
      for (const SettingsLayer& layer : layers) {
        const Json& disabled = value_at(layer.values, {"hooksConfig", "disabled"});
        if (std::count(disabled.begin(), disabled.end(), Json(hook.command)) > 0)
          found_.push_back(
              {layer.path, fmt::format("hooksConfig.disabled names carry's {} hook", hook.trigger)});
      }
    }
    if (gemini_trusts_root(layers.back().values)) return;
    found_.push_back(
        {hooks_file(),
         "Gemini CLI does not trust this folder: `gemini -p` refuses to run, and --skip-trust runs "
         "without the hooks. Start `gemini` here and trust the folder, or set "
         "GEMINI_CLI_TRUST_WORKSPACE=true for one run"});
  }

  bool gemini_trusts_root(const Json& user) {
    const std::string forced = os::environment("GEMINI_CLI_TRUST_WORKSPACE").value_or("");
    if (is_one_of(forced, "true false")) return forced == "true";
    if (value_at(user, {"security", "folderTrust", "enabled"}) == false) return true;
    const Json rules =
        layer(home_, os::environment("GEMINI_CLI_TRUSTED_FOLDERS_PATH").value_or("trustedFolders.json"))
            .values;
    std::map<size_t, bool> by_length;  // the longest rule that applies decides
    for (const auto& [folder, level] : rules.items()) {
      if (covers_root(level == "TRUST_PARENT" ? std::string(folder_of(folder)) : folder))
        by_length[folder.size()] = level != "DO_NOT_TRUST";
    }
    return !by_length.empty() && by_length.rbegin()->second;
  }

  void survey_copilot() {
    const SettingsLayer state = layer(home_, "config.json");
    look_for_switch({layer(root_, ".github/copilot/settings.local.json"),
                     layer(root_, ".github/copilot/settings.json"), layer(home_, "settings.json"), state},
                    {"disableAllHooks"}, true);
    look_for_switch({layer(root_, client_->settings)}, {"disableAllHooks"}, true);
    const Json& folders = value_at(state.values, {"trustedFolders"});
    const auto covers = [&](const Json& folder) { return covers_root(text_at(folder, {})); };
    if (std::any_of(folders.begin(), folders.end(), covers) || os::environment("COPILOT_ALLOW_ALL") == "true")
      return;
    found_.push_back(
        {hooks_file(),
         "Copilot CLI does not trust this folder, so `copilot -p` skips its hooks without a word. "
         "Start `copilot` here and have it remember the folder, or pass --trust-folder for one run"});
  }

  const Client* client_;
  std::string root_;
  std::string main_root_;
  std::string home_;
  std::vector<Obstacle> found_;
};

}  // namespace

std::vector<Obstacle> obstacles_to_hooks(const Client& client, const git::Repository& repository) {
  return Survey(client, repository).obstacles();
}

std::optional<std::string> obstacle_to_saving(const Client& client, const git::Repository& repository) {
  if (client.name != "codex" || Survey(client, repository).codex_can_save()) return std::nullopt;
  return "Codex's sandbox keeps .git read-only, so `carry save` and `carry answer` fail in it. To let a "
         "session "
         "do just those, run `carry init --mcp`.";
}

}  // namespace carry::hook
