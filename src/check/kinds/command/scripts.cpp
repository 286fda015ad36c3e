#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/command/targets.hpp"
#include "check/path_roles.hpp"

namespace carry::check::command_kind {
namespace {

/// The first of the paths that is there: in the command's folder, else wherever a path in a note may be.
Located find_file(const std::vector<std::string>& paths, const CommandClaim& claim, git::Snapshot* files,
                  Context& context) {
  Located found;
  if (files == nullptr) return found;
  for (const std::string& path : paths) {
    const auto in_folder = normal_path(join_path(claim.call.folder, path));
    if (in_folder && files->exists(*in_folder)) return {Located::Status::found, *in_folder};
  }
  for (const std::string& path : paths) {
    Located there = locate(path, *files, context);
    if (there) return there;
    if (there.status != Located::Status::missing) found = std::move(there);
  }
  return found;
}

/// Nothing if none of the paths was there then or is now.
std::optional<Finding> check_file(const std::vector<std::string>& paths, const CommandClaim& claim,
                                  const Then& then, Context& context) {
  const Located now = find_file(paths, claim, &context.now, context);
  const Located before =
      now && now.path == paths.front() ? Located{} : find_file(paths, claim, context.files(then), context);
  // A script is run by its whole path, so one that moved into a subfolder is lost, unless the note is there
  // too.
  const bool is_beside_note =
      now && now.path.ends_with(paths.front()) &&
      context.note_path.starts_with(now.path.substr(0, now.path.size() - paths.front().size()));
  const bool has_left = before && !is_beside_note && !context.now.exists(before.path) &&
                        !context.repository.is_ignored(before.path) &&
                        (now.status == Located::Status::missing || before.path == paths.front());
  if (!has_left) {
    if (now) return finding(Verdict::holds, "exists", fmt::format("{} exists", now.path));
    if (now.status == Located::Status::missing && !before) return std::nullopt;
    return finding(Verdict::unknown, "ambiguous", fmt::format("cannot tell which file {} is", paths.front()));
  }
  const git::Fate fate = git::fate_of(context.repository, *context.files(then), context.now, before.path);
  // Found only by its tail, it may be a namesake of a script that is run somewhere else.
  const bool is_it = std::ranges::any_of(paths, [&](const std::string& path) {
    return before.path == path || before.path == normal_path(join_path(claim.call.folder, path)) ||
           before.path == join_path(folder_of(context.note_path), path) || before.path == "src/" + path;
  });
  Finding found = finding(is_it ? Verdict::stale : Verdict::suspect, fate.renamed_to ? "renamed" : "deleted",
                          fate.renamed_to ? fmt::format("{} is now {}", before.path, *fate.renamed_to)
                                          : fmt::format("{} has been deleted", before.path));
  found.was = before.path;
  found.now = fate.renamed_to;
  if (is_it && fate.renamed_to && claim.call.folder.empty() &&
      context.note.text_of(claim.span).ends_with(before.path)) {
    found.correction = Edit{{claim.span.end - before.path.size(), claim.span.end}, *fate.renamed_to};
  }
  cite(found, fate.commit, before.path);
  return found;
}

/// "your_tool.py" stands for any file.
bool is_stand_in(std::string_view path) {
  const std::string_view stem = file_stem(path);
  return is_one_of(ascii_lower(stem.substr(0, stem.find_first_of("_-"))),
                   "your my foo bar some example name file script x xxx");
}

Finding never_there(const std::string& path, const std::string& folder) {
  Finding found = finding(Verdict::suspect, "missing",
                          fmt::format("{} is not there, and was not when this was written", path));
  found.evidence.push_back({.path = folder, .summary = "lacks it"});
  found.verify = {"git", "ls-files", "--", folder};
  return found;
}

}  // namespace

std::optional<Finding> check_script(const CommandClaim& claim, const Then& then, Context& context) {
  const auto path = normal_path(replace_all(claim.call.target, "\\", "/"));
  if (!path || path->empty()) return std::nullopt;
  if (auto found = check_file({*path}, claim, then, context)) return found;
  if (!must_exist(claim, context) || extension(*path).empty() || is_stand_in(*path)) return std::nullopt;
  const std::string place = join_path(claim.call.folder, *path);
  if (auto excuse = excuse_for_absence(place, {}, then, context)) return excuse;
  const std::string folder(folder_of(place));
  if (folder.empty() || then.dismissed || !context.now.exists(folder)) {
    return finding(Verdict::unknown, "not-found", fmt::format("{} is not in this repository", place));
  }
  return never_there(place, folder);
}

std::optional<Finding> check_module(const CommandClaim& claim, const Then& then, Context& context) {
  const std::string stem = replace_all(claim.call.target, ".", "/");
  // A module without a package is most often an installed one, such as pytest.
  std::vector<std::string> paths = {stem + "/__main__.py"};
  if (contains(stem, "/")) paths = {stem + ".py", stem + "/__main__.py", stem + "/__init__.py"};
  if (auto found = check_file(paths, claim, then, context)) return found;
  if (!contains(stem, "/") || !must_exist(claim, context) || !then.commit || then.dismissed)
    return std::nullopt;
  const Located package = locate(std::string(folder_of(stem)) + "/__init__.py", context.now, context);
  if (!package) return std::nullopt;
  const std::string folder(folder_of(package.path));
  return never_there(join_path(folder, file_name(stem)) + ".py", folder);
}

}  // namespace carry::check::command_kind
