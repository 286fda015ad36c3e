#include "check/kinds/path/heading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carry/project/anchors.hpp"
#include "carry/project/sources.hpp"

namespace carry::check::path_kind {
namespace {

/// The heading that took a lost one's place, if it is the only one that changed.
std::optional<std::string> reworded(const project::Anchors& before, const project::Anchors& now,
                                    const std::string& lost) {
  const auto& [was, is] = std::ranges::mismatch(before.of_headings, now.of_headings);
  if (was == before.of_headings.end() || is == now.of_headings.end() || *was != lost) return std::nullopt;
  return std::equal(was + 1, before.of_headings.end(), is + 1, now.of_headings.end()) ? std::optional(*is)
                                                                                      : std::nullopt;
}

}  // namespace

std::optional<Finding> check_heading(const Claim& claim, const std::string& path, const std::string& anchor,
                                     const Then& then, Context& context) {
  const auto now = project::anchors_of(path, project::text_of(&context.now, path));
  if (!now) return std::nullopt;
  if (now->has(anchor))
    return finding(Verdict::holds, "exists", fmt::format("{} has the heading #{}", path, anchor));
  const auto before = project::anchors_of(path, project::text_of(context.files(then), path));
  if (!before || !before->has(anchor)) {
    // A site's generator may make anchors that the file does not show.
    Finding found =
        finding(Verdict::suspect, "no-heading", fmt::format("{} has no heading #{}", path, anchor));
    found.evidence.push_back({.path = path, .summary = "lacks it"});
    found.verify = {"git", "grep", "-n", "-e", "^#", "--", path};
    return found;
  }
  Finding found =
      finding(Verdict::stale, "heading-gone", fmt::format("{} no longer has the heading #{}", path, anchor));
  found.was = anchor;
  found.now = reworded(*before, *now, anchor);
  if (found.now) found.message += fmt::format("; #{} stands in its place", *found.now);
  const auto had_it = [&](std::string_view text) {
    const auto anchors = project::anchors_of(path, text);
    return anchors && anchors->has(anchor);
  };
  cite(found, context.sources.commit_that_ended(then.commit, path, had_it), path);
  if (found.now && context.note.text_of(claim.span).ends_with(anchor))
    found.correction = Edit{{claim.span.end - anchor.size(), claim.span.end}, *found.now};
  return found;
}

}  // namespace carry::check::path_kind
