#include "check/path_roles.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/text/file_types.hpp"

namespace carry::check {
namespace {

// The note's spelling of a path, moved the way the file was.
std::string respelled(std::string_view spelling, std::string_view from, std::string_view to) {
  if (!from.ends_with(spelling)) return std::string(to);
  const auto unspoken = from.substr(0, from.size() - spelling.size());
  return std::string(to.starts_with(unspoken) ? to.substr(unspoken.size()) : to);
}

}  // namespace

Finding path_is_gone(const Claim& claim, const std::string& was_at, const Then& then, Context& context) {
  git::Fate fate = git::fate_of(context.repository, *context.files(then), context.now, was_at);
  if (fate.renamed_to && is_leftover(*fate.renamed_to)) fate.renamed_to.reset();  // Put aside as a backup.
  Finding found =
      fate.renamed_to
          ? finding(Verdict::stale, "renamed", fmt::format("{} is now {}", was_at, *fate.renamed_to))
          : finding(Verdict::stale, "deleted", fmt::format("{} has been deleted", was_at));
  found.was = was_at;
  found.now = fate.renamed_to;
  cite(found, fate.commit, was_at);
  if (!fate.renamed_to) return found;
  found.verify.push_back(*fate.renamed_to);
  const std::string spelling =
      read::read_path(context.token(claim)).value_or(read::PathMention{context.token(claim).text}).path;
  const bool is_link = context.token(claim).type == read::Token::Type::link;
  const size_t at = context.note.text_of(claim.span).find(spelling);
  const auto note_folder = folder_of(context.note_path);
  const bool is_from_note =
      (is_link || spelling.starts_with("../")) && normal_path(join_path(note_folder, spelling)) == was_at;
  const std::string replacement = is_from_note ? relative_path(*fate.renamed_to, note_folder)
                                               : respelled(spelling, was_at, *fate.renamed_to);
  const bool link_still_resolves = !is_link || (is_from_note && !contains(replacement, " "));
  if (at != std::string_view::npos && link_still_resolves && !is_glob(spelling)) {
    found.correction = Edit{{claim.span.begin + at, claim.span.begin + at + spelling.size()}, replacement};
  }
  return found;
}

std::optional<Finding> excuse_for_absence(std::string_view path, const Located& now, const Then& then,
                                          Context& context) {
  const auto unknown = [&](std::string reason, std::string_view why) {
    return finding(Verdict::unknown, std::move(reason), fmt::format("{} {}", path, why));
  };
  if (now.status == Located::Status::outside) return unknown("outside", "lies outside this repository");
  if (now.status == Located::Status::ambiguous) return unknown("ambiguous", "could be any of several files");
  for (const auto folder : {std::string_view{}, folder_of(context.note_path)}) {
    const auto place = normal_path(join_path(folder, path));
    if (place && context.repository.is_ignored(*place))
      return unknown("ignored", "is ignored by git and not present here");
  }
  if (!then.commit && context.repository.is_shallow()) {
    return unknown("shallow",
                   "is not here, and this shallow clone cannot show whether it was (git fetch --unshallow)");
  }
  return std::nullopt;
}

const git::Commit* arrival_of(const std::string& path, const Then& then, Context& context) {
  if (!context.repository.at(context.now.commit()).exists(path)) return nullptr;
  const auto commits = git::commits_touching(context.repository, then.commit, context.now.commit(), path);
  const auto brought = std::ranges::find_if(commits, [&](const git::Commit* commit) {
    return commit->parents.empty() || !context.repository.at(commit->parents.front()).exists(path);
  });
  return brought != commits.end() ? *brought : commits.empty() ? nullptr : commits.back();
}

}  // namespace carry::check
