// A tag that is here shows what was tagged. One that is not may only not have been fetched.
#include "check/kinds/tag/tag.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carry/git/refs.hpp"
#include "check/git_facts.hpp"

namespace carry::check::tag_kind {
namespace {

struct Tag {
  std::string text;
  TagName name;
  git::Oid commit;
};

void cite_tag(Finding& found, const Tag& tag, Context& context) {
  found.verify = {"git", "tag", "--list", "--sort=-version:refname"};
  cite(found, context.repository.commit(tag.commit));
}

class TagChecker : public CheckerOf<TagClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  void recognise(size_t sentence, std::vector<TagClaim>& claims) override {
    tag_kind::recognise(context().note, sentence, claims);
  }

  std::optional<Finding> check(const TagClaim& claim, const Then& then) override {
    if (!is_of_present(context())) return unknown_in_the_past();
    if (claim.is_indirect && tags().empty()) return std::nullopt;
    const auto named = std::ranges::find(tags(), claim.name, &Tag::name);
    const Tag* const tag = named != tags().end() ? &*named : nullptr;
    auto found = claim.says == Says::latest ? check_latest(claim, tag)
                 : claim.says == Says::made ? check_made(claim, tag, then)
                                            : check_absent(claim, tag, then);
    if (found && claim.is_indirect) {
      demote(*found);
      if (found->verdict == Verdict::holds) found->verdict = Verdict::unknown;
    }
    return found;
  }

  const std::vector<Tag>& tags() {
    if (tags_) return *tags_;
    tags_.emplace();
    for (const git::Ref& ref : git::tags(context().repository)) {
      const std::string text(git::short_name(ref.name));
      if (auto name = tag_name_in(text)) tags_->push_back({text, std::move(*name), ref.target});
    }
    return *tags_;
  }

  static Finding not_here(const TagClaim& claim) {
    return finding(Verdict::unknown, "no-such-tag",
                   fmt::format("this clone has no tag {} (git fetch --tags would tell)", claim.text));
  }

  std::optional<Finding> check_made(const TagClaim& claim, const Tag* tag, const Then& then) {
    if (tag != nullptr) {
      Finding found = finding(Verdict::holds, "tagged",
                              fmt::format("the tag {} exists, at {}", tag->text, tag->commit.brief()));
      cite_tag(found, *tag, context());
      return found;
    }
    if (claim.is_indirect) return std::nullopt;
    Finding found = not_here(claim);
    // Whoever has just made a tag here has it, unless the forge made it.
    if (is_just_written(then, context()) && context().token(claim).stance.work != read::Work::pending &&
        !git::has_remote_branches(context().repository)) {
      found.verdict = Verdict::suspect;
      found.evidence.push_back(
          {.summary = fmt::format("the repository has {}", counted(tags().size(), "version tag"))});
      found.verify = {"git", "tag", "--list"};
    }
    return found;
  }

  std::optional<Finding> check_absent(const TagClaim& claim, const Tag* tag, const Then& then) {
    if (tag == nullptr) return claim.says == Says::owed ? std::nullopt : std::optional(not_here(claim));
    // A version that was tagged well before the line is not the one that it waits for: "release 2.0 of the
    // plug-in".
    const bool is_old =
        then.commit && tag->commit != then.commit &&
        context().repository.is_ancestor(tag->commit, then.commit) == true &&
        work_among(context().repository.commits_between(tag->commit, then.commit), context()).size() > 1;
    if (is_old && claim.is_indirect) return std::nullopt;
    Finding found =
        finding(Verdict::stale, "tagged", fmt::format("{} is tagged, at {}", tag->text, tag->commit.brief()));
    cite_tag(found, *tag, context());
    return found;
  }

  std::optional<Finding> check_latest(const TagClaim& claim, const Tag* tag) {
    const Tag* newest = nullptr;
    for (const Tag& other : tags()) {
      // A pre-release is not what people call the latest, and it comes before its release.
      const bool is_later = other.name.series == claim.name.series && other.name.suffix.empty() &&
                            (other.name.numbers > claim.name.numbers ||
                             (other.name.numbers == claim.name.numbers && !claim.name.suffix.empty()));
      if (is_later && (newest == nullptr || other.name.numbers > newest->name.numbers)) newest = &other;
    }
    if (tag == nullptr && claim.is_indirect) return std::nullopt;
    if (newest == nullptr && tag == nullptr) return not_here(claim);
    if (newest == nullptr) {
      const auto follows = [&](const Tag& other) {
        return other.name.series == tag->name.series && other.commit != tag->commit &&
               context().repository.is_ancestor(tag->commit, other.commit) == true;
      };
      const auto later = std::ranges::find_if(tags(), follows);
      if (later != tags().end())
        return finding(Verdict::unknown, "pre-release",
                       fmt::format("{} has the highest version, but {} follows it", tag->text, later->text));
      return finding(Verdict::holds, "latest",
                     fmt::format("{} is the latest tag, as of the last fetch", tag->text));
    }
    // A higher version on another line of history may be another branch's, and the note this branch's.
    git::Repository& repository = context().repository;
    const bool is_on_this_line = tag != nullptr &&
                                 repository.is_ancestor(tag->commit, newest->commit) == true &&
                                 repository.is_ancestor(newest->commit, context().now.commit()) == true;
    Finding found = finding(is_on_this_line ? Verdict::stale : Verdict::suspect, "newer-tag",
                            fmt::format("the latest tag is {}", newest->text));
    found.was = claim.text;
    found.now = newest->text;
    cite_tag(found, *newest, context());
    return found;
  }

  std::optional<std::vector<Tag>> tags_;
};

}  // namespace

Kind describe() {
  return {.name = "tag", .traits = {.is_git_state = true}, .start = with_checker<TagChecker>};
}

}  // namespace carry::check::tag_kind
