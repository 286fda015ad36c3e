#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/private_note.hpp"
#include "carry/os/file.hpp"
#include "carry/read/note.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/upkeep/draft.hpp"
#include "carry/upkeep/rewrite.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

constexpr std::string_view kept_heading = "## Kept from the unsaved note";

// Beside a peer's carry, so that all roles keep to one layout.
std::string first_carry_of(const workspace::Workspace& workspace, const std::string& role) {
  for (const workspace::RoleNotes& peer : workspace::notes_by_role(workspace)) {
    const size_t at = peer.carry ? peer.carry->rfind(peer.role) : std::string::npos;
    if (at != std::string::npos) return std::string(*peer.carry).replace(at, peer.role.size(), role);
  }
  return fmt::format("roles/{}/CARRY.md", role);
}

Result<std::string> place_of_draft(const workspace::Workspace& workspace,
                                   const std::optional<std::string>& argument) {
  const bool is_told = argument || workspace.loop_note || workspace.config.carry;
  if (!is_told && workspace.role && workspace::role_warning(workspace))
    return first_carry_of(workspace, *workspace.role);
  const auto carry = workspace::find_carry(workspace, argument);
  if (!carry) return fail(carry.error());
  if (*carry) return **carry;
  if (workspace.config.carry) return fail("no carry matches '{}' yet; name one", *workspace.config.carry);
  return workspace.role ? first_carry_of(workspace, *workspace.role) : "HANDOFF.md";
}

// A note of any name shows by its front matter, or by its last save.
bool has_served_as_carry(const read::Note& old, Past& past) {
  const auto version = past.at(0);
  const auto saved = version && version->commit == nullptr ? past.at(1) : version;
  return old.front_matter.status || (saved && git::trailer(*saved->commit, "Carry"));
}

// The old front matter stays where it is, since a note can have only one.
std::string above_old_text(const std::string& draft, const std::string& bytes, const read::Note& old) {
  const size_t top = old.front_matter.span.end;
  std::string added = draft.substr(top > 0 ? read::read_front_matter(draft).span.end : 0);
  added += fmt::format("\n{}\n\n", kept_heading);
  if (top > 0 && old.text[top - 1] != '\n') added.insert(0, "\n");
  if (contains(old.text, "\r\n")) added = replace_all(added, "\n", "\r\n");
  return apply_edits(bytes, {{{top, top}, added}});
}

}  // namespace

Result<WrittenDraft> write_draft(const workspace::Workspace& workspace,
                                 const std::optional<std::string>& argument) {
  const auto path = place_of_draft(workspace, argument);
  if (!path) return fail(path.error());
  if (is_data_file(*path)) return fail("cannot write a draft to {}: it is data, not prose", *path);
  if (contains("/" + *path + "/", "/.git/")) return fail("{} is a file of git's own, not a note", *path);
  const bool is_named_note = workspace::is_note(workspace.config, *path) || *path == workspace.loop_note;
  const auto no_note =
      fail("{} is not a note, so no draft is written to it; name a carry or a new .md file", *path);
  if (is_source(*path) || (!is_named_note && !is_document(*path))) return no_note;
  const std::string draft = draft_carry(workspace, *path);
  const std::string file = join_path(workspace.repository->root(), *path);
  WrittenDraft written{.path = *path};
  if (os::inspect(file).type == os::FileType::none)
    return os::write_file(file, draft).map([&] { return written; });

  const auto bytes = workspace::read_note(workspace, *path);
  if (!bytes) return fail(bytes.error());
  const auto old = read::parse(*bytes, *path);
  if (!old) return fail(old.error());
  Past past(workspace, *path);
  if (!is_named_note && !trim(old->text).empty() && !has_served_as_carry(*old, past)) return no_note;
  const auto newest = past.at(0);
  Rewrite rewrite{*path, *bytes, draft};
  if (const auto saved = past.saved(); saved && newest && newest->commit != nullptr) {
    written.replaced = saved->revision;
  } else if (!trim(old->text).empty() && old->text != draft) {
    if (contains(old->text, kept_heading))
      return fail("{} already holds a draft above unsaved text; edit it, and then run `carry save`", *path);
    rewrite.after = above_old_text(draft_carry(workspace, std::nullopt), *bytes, *old);
    written.keeps_unsaved_text = true;
  }
  return write_rewrites(workspace, {rewrite}).map([&] { return written; });
}

}  // namespace carry::upkeep
