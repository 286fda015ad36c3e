#include "carry/project/definitions.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/patch.hpp"
#include "carry/project/mentions.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

using Role = Mention::Role;

bool may_define(const Mention& mention) {
  return mention.role == Role::unsure || mention.role == Role::declares;
}

/// "check_token" and "verify_token", "buildGuide" and "buildWordGuide".
bool share_an_end(std::string_view left, std::string_view right) {
  constexpr size_t least_bytes = 5;
  return left.size() >= least_bytes && (right.starts_with(left.substr(0, least_bytes)) ||
                                        right.ends_with(left.substr(left.size() - least_bytes)));
}

/// An owner in lower case is a variable or module, which says little about where the name is defined.
bool belongs_to(const Definition& definition, const SourceFile& file, const std::string& owner) {
  if (owner.empty() || !is_upper(owner.front())) return true;
  return definition.owner == owner || (definition.owner.empty() && contains_word(file.text, owner)) ||
         file_stem(file.path) == owner;
}

}  // namespace

std::optional<Definition> definition_in(const SourceFile& file, const read::Name& name, Outlines& outlines) {
  const std::vector<Mention> mentions = project::mentions(file.path, file.text, name.name);
  if (std::ranges::none_of(mentions, may_define)) return std::nullopt;
  if (const Outline* outline = outlines.of(file.path, file.text)) {
    for (const Definition& definition : outline->definitions) {
      if (definition.name == name.name && belongs_to(definition, file, name.owner)) return definition;
    }
    if (!outline->has_errors) return std::nullopt;
  }
  for (const Mention& mention : mentions) {
    Definition definition{.name = name.name, .line = mention.line, .end_line = mention.line};
    if (mention.text.starts_with(name.name)) definition.type = Definition::Type::constant;
    if (mention.role == Role::declares && belongs_to(definition, file, name.owner)) return definition;
  }
  return std::nullopt;
}

bool declares(const SourceFile& file, std::string_view name) {
  return std::ranges::any_of(mentions(file.path, file.text, name),
                             [](const Mention& mention) { return mention.role == Role::declares; });
}

bool may_have_lost(const ChangedFile& file, std::string_view name) {
  std::string_view changed = file.before;
  std::string_view replacement = file.after;
  git::drop_shared_ends(changed, replacement);
  if (!contains_word(changed, name)) return false;
  std::vector<Mention> before = mentions(file.path, file.before, name);
  if (std::ranges::none_of(before, may_define)) return false;
  std::vector<Mention> after = mentions(file.path, file.after, name);
  for (const Mention& mention : before) {
    const auto same = std::ranges::find(after, mention.text, &Mention::text);
    if (same != after.end()) {
      after.erase(same);
    } else if (may_define(mention)) {
      return true;
    }
  }
  return false;
}

Presence presence_in(const SourceFile& file, const read::Name& name, Outlines& outlines) {
  Presence most = Presence::none;
  bool is_unsure = false;
  bool is_used = false;
  for (const Mention& mention : mentions(file.path, file.text, name.name)) {
    if (mention.role == Role::declares && name.owner.empty()) return Presence::defined;
    is_unsure = is_unsure || may_define(mention);
    is_used = is_used || mention.role != Role::declares;
    const bool is_text =
        mention.role == Role::text || (mention.role != Role::declares && !is_source(file.path));
    most = std::max(most, mention.role == Role::import ? Presence::imported
                          : is_text                    ? Presence::quoted
                                                       : Presence::used);
  }
  if (most != Presence::used) return most;
  if (!is_unsure) return Presence::used;
  if (definition_in(file, name, outlines)) return Presence::defined;
  if (!is_used) return Presence::none;  // Only other classes define a member of that name.
  const Outline* outline = outlines.of(file.path, file.text);
  return outline == nullptr || outline->has_errors ? Presence::unparsed : Presence::used;
}

std::optional<Successor> successor_of(const Definition& lost, const ChangedFile& file, Outlines& outlines) {
  const Outline* outline = outlines.of(file.path, file.after);
  if (outline == nullptr) return std::nullopt;
  const auto hunks = git::diff_lines(file.before, file.after);
  const auto hunk = std::ranges::find_if(hunks, [&](const git::Hunk& each) {
    return each.old_start <= lost.line && lost.line < each.old_start + each.old_count;
  });
  if (hunk == hunks.end()) return std::nullopt;

  std::vector<const Definition*> candidates;
  for (const Definition& added : outline->definitions) {
    if (added.line >= hunk->new_start && added.line < hunk->new_start + hunk->new_count &&
        added.type == lost.type && added.owner == lost.owner && !contains_word(file.before, added.name)) {
      candidates.push_back(&added);
    }
  }
  if (candidates.size() != 1) return std::nullopt;
  const Definition& added = *candidates.front();
  const auto body = [](std::string_view text, const Definition& definition) {
    const std::vector<std::string_view> lines = split_lines(text);
    std::string joined;
    for (size_t line = definition.line; line <= std::min(definition.end_line, lines.size()); ++line) {
      joined += replace_all(trim(lines[line - 1]), definition.name, "");
    }
    return joined;
  };
  if (body(file.before, lost) == body(file.after, added)) return Successor{added.name, true};
  return share_an_end(lost.name, added.name) ? std::optional(Successor{added.name}) : std::nullopt;
}

}  // namespace carry::project
