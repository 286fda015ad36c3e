// "`vendor/parser` is pinned at a1b2c3d".
#include <fmt/format.h>

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "carry/git/submodules.hpp"
#include "carry/read/git_words.hpp"

namespace carry::check::submodule_kind {
namespace {

struct PinClaim : Claim {
  std::string name;      // the submodule's path or its last part; empty for "the submodule"
  std::string revision;  // a hash, or a tag of the submodule
  bool is_hash = false;
  bool is_event = false;  // "bumped `x` to a1b2c3d", which stays true after the next bump
};

bool is_pin_word(const read::Sentence& sentence, size_t token) {
  if (sentence.tokens[token].type == read::Token::Type::mark)
    return is_one_of(sentence.tokens[token].text, ": ： = ( → @ — – -");
  return sentence.covers("submodule_pin"_cue, token) || sentence.covers("submodule_filler"_cue, token) ||
         sentence.covers("submodule_noun"_cue, token) || sentence.covers("submodule_moved"_cue, token);
}

// The words between a submodule's name and the revision must all be about pinning.
std::optional<PinClaim> claim_at(const read::Sentence& sentence, size_t index, size_t token,
                                 std::string revision, bool is_hash) {
  const auto& tokens = sentence.tokens;
  size_t start = token;
  while (start > 0 && is_pin_word(sentence, start - 1)) --start;
  const bool has_name = start > 0 && tokens[start - 1].type != read::Token::Type::mark;
  if (!read::is_asserted(tokens[token]) || tokens[token].negated ||
      tokens[token].stance.work == read::Work::pending || read::is_conditional(sentence, token) ||
      (!has_name && sentence.find("submodule_noun"_cue, start, token) == nullptr))
    return std::nullopt;
  PinClaim claim{{tokens[token].span, index, token},
                 has_name ? tokens[start - 1].text : "",
                 std::move(revision),
                 is_hash};
  if (claim.name.ends_with('/')) claim.name.pop_back();
  claim.is_event = sentence.find("submodule_moved"_cue, 0, token) != nullptr ||
                   sentence.starting_at("submodule_pin"_cue, 0) != nullptr;
  return claim;
}

class PinChecker : public CheckerOf<PinClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  void recognise(size_t index, std::vector<PinClaim>& claims) override {
    const read::Sentence& sentence = context().note.sentences[index];
    const bool speaks_of_pins = sentence.has("submodule_noun"_cue) || sentence.has("submodule_pin"_cue);
    if ((!speaks_of_pins && !read::may_hold_hash(sentence)) || !context().now.exists(".gitmodules")) return;
    for (const read::GitName& name : read::git_names(context().note, sentence)) {
      auto claim = name.type == read::GitName::Type::hash
                       ? claim_at(sentence, index, name.token, name.text, true)
                       : std::nullopt;
      if (claim) claims.push_back(std::move(*claim));
    }
    for (size_t i = 0; speaks_of_pins && i < sentence.tokens.size(); ++i) {
      const std::string& text = sentence.tokens[i].text;
      auto claim = text.size() > 1 && text[0] == 'v' && is_digit(text[1])
                       ? claim_at(sentence, index, i, text, false)
                       : std::nullopt;
      if (claim) claims.push_back(std::move(*claim));
    }
  }

  std::optional<std::string> path_for(const PinClaim& claim) {
    if (!paths_) paths_ = git::submodule_paths(context().repository, context().now.commit());
    std::vector<std::string> meant;
    std::ranges::copy_if(*paths_, std::back_inserter(meant), [&](const std::string& path) {
      return claim.name.empty() || path == claim.name || folded(file_name(path)) == folded(claim.name);
    });
    return meant.size() == 1 ? std::optional(meant.front()) : std::nullopt;
  }

  std::optional<Finding> check(const PinClaim& claim, const Then& then) override {
    git::Repository& repository = context().repository;
    const auto path = path_for(claim);
    // One of this repository's own commits is where the pin was moved, not what to.
    if (!path || (claim.is_hash && repository.resolve(claim.revision))) return std::nullopt;
    const git::Oid pin = git::submodule_pin(repository, context().now.commit(), *path);
    if (!pin) return std::nullopt;
    git::Repository* const inner = git::checked_out_submodule(repository, *path);
    const auto tagged = !claim.is_hash && inner != nullptr ? inner->resolve(claim.revision) : std::nullopt;
    if (!claim.is_hash && !tagged)
      return finding(
          Verdict::unknown, "no-such-tag",
          fmt::format("{} is pinned at {}, and its tag {} is not here", *path, pin.brief(), claim.revision));
    const auto is_said = [&](const git::Oid& id) {
      return id && (tagged ? id == *tagged : id.hex().starts_with(claim.revision));
    };
    if (is_said(pin))
      return finding(Verdict::holds, "pinned",
                     fmt::format("submodule {} is pinned at {}", *path, claim.revision));
    if (inner != nullptr && context().now.is_working_tree() && is_said(inner->head()))
      return finding(
          Verdict::unknown, "checked-out",
          fmt::format("{} is checked out at {}, but HEAD pins it at {}", *path, claim.revision, pin.brief()));
    const bool was_so = then.commit && is_said(git::submodule_pin(repository, then.commit, *path));
    if (was_so && claim.is_event)
      return finding(
          Verdict::holds, "pinned",
          fmt::format("submodule {} was moved to {}, and is now at {}", *path, claim.revision, pin.brief()));
    // What never was the pin may be the author's checkout, or the submodule's own tip.
    const bool is_called_pin = context().sentence(claim).has("submodule_pinned"_cue) && !claim.is_event;
    Finding found = finding(was_so          ? Verdict::stale
                            : is_called_pin ? Verdict::wrong
                                            : Verdict::suspect,
                            "repinned", fmt::format("submodule {} is pinned at {}", *path, pin.brief()));
    found.was = claim.revision;
    found.now = pin.brief();
    found.verify = {"git", "ls-tree", "HEAD", "--", *path};
    const auto moves = was_so ? git::commits_touching(repository, then.commit, context().now.commit(), *path)
                              : std::vector<const git::Commit*>();
    if (moves.empty()) {
      found.evidence.push_back({.path = *path, .summary = "pinned at " + pin.brief()});
    } else {
      cite(found, moves.front(), *path);
    }
    return found;
  }

  std::optional<std::vector<std::string>> paths_;
};

}  // namespace

Kind describe() {
  return {.name = "submodule", .start = with_checker<PinChecker>};
}

}  // namespace carry::check::submodule_kind
