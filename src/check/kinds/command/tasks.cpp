#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/mentions.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/sources.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/command/targets.hpp"

namespace carry::check::command_kind {
namespace {

using project::PlacedManifest;

/// The runner's files in the command's folder; all of them where the note gives no folder that has one.
std::vector<PlacedManifest> task_files(const project::Manifests& manifests, const CommandClaim& claim,
                                       bool by_folder = true) {
  const std::string_view runner = claim.call.runner;
  // pixi also reads pyproject.toml, and deno package.json.
  const std::string_view also = runner == "pixi" ? "poe" : runner == "deno" ? "npm" : runner;
  const bool includes_others =
      claim.call.folder == "?" || std::ranges::any_of(manifests.all, [&](const PlacedManifest& each) {
        return each.manifest->runner == runner && !each.manifest->is_fragment &&
               each.manifest->has_more_tasks;
      });
  std::vector<PlacedManifest> all;
  std::vector<PlacedManifest> in_folder;
  for (const PlacedManifest& placed : manifests.all) {
    const project::Manifest& manifest = *placed.manifest;
    if ((manifest.runner != runner && manifest.runner != also) || (manifest.is_fragment && !includes_others))
      continue;
    all.push_back(placed);
    if (!claim.call.folder.empty() && (manifest.is_fragment || folder_of(placed.path) == claim.call.folder))
      in_folder.push_back(placed);
  }
  return in_folder.empty() || !by_folder ? all : in_folder;
}

const PlacedManifest* with_task(const std::vector<PlacedManifest>& files, std::string_view task) {
  const auto found =
      std::ranges::find_if(files, [&](const PlacedManifest& each) { return each.manifest->has_task(task); });
  return found == files.end() ? nullptr : &*found;
}

/// The new task that does exactly what a lost one did.
std::optional<std::string> renamed_task(const project::Manifest& before, const project::Manifest& now,
                                        const std::string& lost) {
  if (!before.tasks.contains(lost)) return std::nullopt;
  const std::string& recipe = before.tasks.at(lost);
  std::vector<std::string> same;
  for (const auto& [name, does] : now.tasks) {
    if (!recipe.empty() && does == recipe && !before.tasks.contains(name)) same.push_back(name);
  }
  return same.size() == 1 ? std::optional(same.front()) : std::nullopt;
}

/// make is content with a file that exists, and builds `x` from `x.c` unasked. npm has scripts of its own.
bool needs_no_rule(const CommandClaim& claim, const Context& context) {
  const read::Invocation& call = claim.call;
  if (call.program == "npm" && is_one_of(call.target, "env restart")) return true;
  if (call.runner == "npm")
    return call.target == "start" && context.now.exists(join_path(call.folder, "server.js"));
  const std::string stem =
      join_path(call.folder, extension(call.target) == "o" ? file_stem(call.target) : call.target);
  return call.runner == "make" &&
         std::ranges::any_of(std::array{"", ".c", ".cc", ".cpp", ".s", ".f", ".sh"},
                             [&](const char* ending) { return context.now.exists(stem + ending); });
}

Finding present(std::string message, const std::string& path) {
  Finding found = finding(Verdict::holds, "exists", std::move(message));
  found.evidence.push_back({.path = path, .summary = "declares it"});
  return found;
}

/// A line such as `.command("sync")` or `add_parser("sync")`.
bool registers_command(std::string_view path, std::string_view text, std::string_view name) {
  return is_source(path) && !is_test_file(path) &&
         std::ranges::any_of(project::mentions(path, text, name), [&](const project::Mention& mention) {
           const std::string line = ascii_lower(mention.text);
           return contains(line, "command(") || contains(line, "add_parser(") || line.starts_with("use:");
         });
}

bool is_command_file(std::string_view path, std::string_view name) {
  const std::vector<std::string_view> parts = split(path, '/');
  for (size_t at = 1; at < parts.size(); ++at) {
    if (is_one_of(parts[at - 1], "commands cmd cmds") && file_stem(parts[at]) == name) return true;
  }
  return false;
}

}  // namespace

std::optional<Finding> check_task(const CommandClaim& claim, const Then& then, Context& context) {
  const std::string& task = claim.call.target;
  const std::string_view noun = claim.call.runner == "npm"    ? "script"
                                : claim.call.runner == "make" ? "target"
                                                              : "task";
  const project::Manifests& manifests = context.sources.manifests.now();
  const std::vector<PlacedManifest> now = task_files(manifests, claim);
  const auto declared_in = [&](const PlacedManifest& file) {
    return present(fmt::format("{} has the {} `{}`", file.path, noun, task), file.path);
  };
  if (const PlacedManifest* file = with_task(now, task)) return declared_in(*file);
  const std::vector<PlacedManifest> before = task_files(context.sources.manifests.at(then.commit), claim);
  const bool is_open =
      std::ranges::any_of(now, [](const PlacedManifest& each) { return each.manifest->has_more_tasks; });
  if (const PlacedManifest* file = with_task(before, task)) {
    if (!manifests.complete && !context.now.exists(file->path)) return past_the_bound(task);
    const auto same = std::ranges::find(now, file->path, &PlacedManifest::path);
    if (same != now.end() && !same->manifest->is_readable)
      return finding(Verdict::unknown, "unreadable", fmt::format("{} does not parse", file->path));
    if (needs_no_rule(claim, context)) return std::nullopt;
    Finding found = finding(is_open ? Verdict::suspect : Verdict::stale, "removed",
                            fmt::format("{} no longer has the {} `{}`", file->path, noun, task));
    if (!context.now.exists(file->path))
      found.message = fmt::format("{}, which had the {} `{}`, is gone", file->path, noun, task);
    found.was = task;
    if (same != now.end() && (found.now = renamed_task(*file->manifest, *same->manifest, task))) {
      found.verdict = Verdict::stale;
      found.reason = "renamed";
      found.message = fmt::format("the {} `{}` is now called `{}` in {}", noun, task, *found.now, file->path);
      // `npm test` has no short form under another name.
      const bool needs_run =
          claim.call.program == "npm" && !contains(context.note.text_of(claim.span), " run");
      found.correction =
          Edit{{claim.span.end - task.size(), claim.span.end}, (needs_run ? "run " : "") + *found.now};
    }
    const auto had = [&](std::string_view text) {
      return project::read_manifest(file->path, text).has_task(task);
    };
    cite(found, context.sources.commit_that_ended(then.commit, file->path, had), file->path);
    return found;
  }
  // The lines of a fence are often typed in separate terminals, so a `cd` above may not apply.
  if (const std::vector<PlacedManifest> all = task_files(manifests, claim, false);
      with_task(all, task) != nullptr) {
    return declared_in(*with_task(all, task));
  }
  if (!must_exist(claim, context)) return std::nullopt;
  const std::string_view folder = claim.call.folder;
  const bool is_here = !now.empty() && !before.empty() && folder_of(now.front().path) == folder;
  if (!is_here || is_open || !manifests.complete || needs_no_rule(claim, context)) {
    return finding(Verdict::unknown, "not-found",
                   fmt::format("no file here declares the {} `{}`", noun, task));
  }
  Finding found =
      finding(Verdict::wrong, "missing", fmt::format("{} has no {} `{}`", now.front().path, noun, task));
  found.evidence.push_back({.path = now.front().path, .summary = "lacks it"});
  found.verify = {"git", "grep", "-n", "-F", "-e", task, "--", now.front().path};
  return found;
}

std::optional<Finding> check_crate(const CommandClaim& claim, const Then& then, Context& context) {
  const std::string& name = claim.call.target;
  const auto declares = [&](const project::Manifest& manifest) {
    return manifest.name == name || std::ranges::find(manifest.programs, name) != manifest.programs.end();
  };
  const auto place_in = [&](const project::Manifests& manifests,
                            git::Snapshot& files) -> std::optional<std::string> {
    for (const PlacedManifest& placed : manifests.all) {
      if (file_name(placed.path) != "Cargo.toml") continue;
      if (declares(*placed.manifest)) return placed.path;
      for (const std::string_view pattern :
           {"src/bin/@.rs", "src/bin/@/main.rs", "examples/@.rs", "examples/@/main.rs"}) {
        const std::string path = join_path(folder_of(placed.path), replace_all(pattern, "@", name));
        if (files.exists(path)) return path;
      }
    }
    return std::nullopt;
  };
  const project::Manifests& now = context.sources.manifests.now();
  if (const auto path = place_in(now, context.now))
    return present(fmt::format("{} gives `{}`", *path, name), *path);
  const auto path = then.commit && now.complete
                        ? place_in(context.sources.manifests.at(then.commit), *context.files(then))
                        : std::nullopt;
  if (!path) return std::nullopt;
  Finding found = finding(Verdict::stale, "removed",
                          fmt::format("there is no longer a crate or binary `{}`; {} gave it", name, *path));
  const auto had = [&](std::string_view text) {
    return path->ends_with(".rs") ? !text.empty() : declares(project::read_manifest(*path, text));
  };
  cite(found, context.sources.commit_that_ended(then.commit, *path, had), *path);
  return found;
}

std::optional<Finding> check_subcommand(const CommandClaim& claim, const Then& then, Context& context) {
  const auto is_ours = [&](const PlacedManifest& each) {
    return std::ranges::find(each.manifest->programs, claim.call.program) != each.manifest->programs.end();
  };
  if (!then.commit || std::ranges::none_of(context.sources.manifests.now().all, is_ours)) return std::nullopt;
  const std::string& name = claim.call.target;
  std::string lost_in;
  for (const git::Change& change : context.repository.changes(*context.files(then), context.now)) {
    if (!is_command_file(change.path, name) || !is_source(change.path)) continue;
    if (change.type != git::Change::Type::deleted) return std::nullopt;
    lost_in = change.path;
  }
  if (!lost_in.empty() && file_name(folder_of(lost_in)) == name && context.now.exists(folder_of(lost_in)))
    return std::nullopt;
  for (const project::ChangedFile& file : context.sources.changed_since(then.commit, name).files) {
    if (lost_in.empty() && registers_command(file.path, file.before, name)) lost_in = file.path;
  }
  const auto registers = [&](const project::SourceFile& file) {
    return registers_command(file.path, file.text, name);
  };
  if (lost_in.empty() ||
      context.sources.search(name, project::Effort::thorough, registers) != project::SearchEnd::exhausted) {
    return std::nullopt;
  }
  Finding found = finding(Verdict::suspect, "removed",
                          fmt::format("`{}` seems to have no command `{}` any more; it was in {}",
                                      claim.call.program, name, lost_in));
  const auto had = [&](std::string_view text) {
    return is_command_file(lost_in, name) ? !text.empty() : registers_command(lost_in, text, name);
  };
  cite(found, context.sources.commit_that_ended(then.commit, lost_in, had), lost_in);
  return found;
}

}  // namespace carry::check::command_kind
