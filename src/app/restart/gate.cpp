#include "carry/app/restart/gate.hpp"

#include "app/restart/new_saves.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/git/private_note.hpp"
#include "carry/text/encoding.hpp"

namespace carry::restart {
namespace {

constexpr size_t shortest_hash = 40;
// To git this changes nothing. After a full hash it tells the gate that the note had no private save then.
constexpr std::string_view before_private_saves = "^0";

read::Status declared_status(const workspace::Workspace& workspace, const std::string& path) {
  const std::string text = decode(workspace::read_note(workspace, path).value_or(""));
  return read::read_front_matter(text).status.value_or(read::Status::active);
}

}  // namespace

Baseline baseline_now(git::Repository& repository) {
  Baseline now{.head = repository.head()};
  auto& private_tips = now.private_tips.emplace();
  for (const auto& ref : repository.refs()) {
    const bool is_branch = ref.name.starts_with("refs/heads/") || ref.name.starts_with("refs/remotes/");
    if (is_branch && ref.target != now.head) now.other_tips.push_back(ref.target);
    if (ref.name.starts_with("refs/carry/")) private_tips.push_back(ref.target);
  }
  return now;
}

Result<Baseline> baseline_at(git::Repository& repository, std::string_view revision,
                             const std::optional<std::string>& path) {
  if (git::Oid::parse(revision) && revision.find_first_not_of('0') == std::string_view::npos) {
    return Baseline{};
  }
  const auto id = repository.resolve(revision);
  const git::Commit* commit = id ? repository.commit(*id) : nullptr;
  if (commit == nullptr) return fail("`{}` is not a commit in this repository", revision);
  const auto tip = path ? git::private_tip(repository, *path) : std::nullopt;
  const auto beside = git::saved_at_head(*commit);
  if (tip && repository.is_ancestor(*id, *tip) == true) {
    return Baseline{.head = beside.value_or(git::Oid{}), .private_tips = std::vector{*id}};
  }
  if (revision == id->hex() + std::string(before_private_saves)) {
    return Baseline{.head = *id, .private_tips = std::vector<git::Oid>{}};
  }
  return Baseline{.head = beside.value_or(*id)};
}

std::string mark(git::Repository& repository, const std::optional<std::string>& path) {
  if (const auto tip = path ? git::private_tip(repository, *path) : std::nullopt) {
    if (is_private(repository, *path)) return tip->hex();
  }
  const git::Oid head = repository.head();
  if (!head) return std::string(shortest_hash, '0');
  const bool is_on_branch = path && repository.at(head).exists(*path) && !is_private(repository, *path);
  return head.hex() + std::string(is_on_branch ? "" : before_private_saves);
}

Gate judge_gate(const workspace::Workspace& workspace, const std::string& path, const Baseline& since) {
  git::Repository& repository = *workspace.repository;
  const NoteState state = state_of(workspace, path);
  if (state == NoteState::missing) return {.reason = fmt::format("{} does not exist", path)};
  if (state == NoteState::empty) return {.reason = fmt::format("{} is empty", path)};
  const bool privately = is_private(repository, path);
  const auto save =
      privately ? newest_private_save(repository, path, since) : newest_branch_save(repository, path, since);
  if (!save && state == NoteState::unsaved)
    return {.reason = fmt::format("{} has uncommitted changes", path)};
  if (!save) {
    const char* advice =
        privately && !since.private_tips
            ? " (a private save moves no branch, so give --since what `carry gate --mark` printed)"
            : "";
    return {.reason = fmt::format("{} has no new save{}", path, advice)};
  }
  Gate gate{.save = save->commit, .asks_for_restart = save->asks_for_restart};
  if (state == NoteState::unsaved) {
    gate.reason = fmt::format("{} was edited after its save in {}", path, gate.save.brief());
    return gate;
  }
  gate.is_open = true;
  gate.reason = fmt::format("{} was saved in {}", path, gate.save.brief());
  gate.status = declared_status(workspace, path);
  return gate;
}

}  // namespace carry::restart
