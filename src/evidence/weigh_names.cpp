#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/evidence/inquiry.hpp"
#include "carry/project/mentions.hpp"
#include "carry/project/outline.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

// A name counts for less outside the task's head.
double strength_of(const Name& name) {
  constexpr double strength_in_detail = 0.75;
  return name.in_head ? 1 : strength_in_detail;
}

bool came_with_note(const std::string& path, const Inquiry& inquiry) {
  const IndexedCommit* const own = inquiry.window.own;
  return own != nullptr && (own->commit->parents.empty() ||
                            !inquiry.sources.repository.at(own->commit->parents.front()).exists(path));
}

void weigh_path_that_was_there(const Name& name, const std::string& path, Inquiry& inquiry) {
  Clues& clues = inquiry.clues;
  if (name.wish == Name::Wish::create && !is_placeholder_file(path, inquiry.sources.now) &&
      inquiry.sources.now.type(path) == git::EntryType::file) {
    const bool is_own = came_with_note(path, inquiry);
    clues.raise(is_own ? Feature::wanted_path_came_with_note : Feature::wanted_path_was_there, 1,
                {fmt::format("{} exists", path), is_own ? inquiry.window.own->commit : nullptr, path});
  }
  if (name.wish == Name::Wish::remove) clues.raise(Feature::wish_unmet);
  const auto& changes =
      inquiry.sources.repository.changes(*inquiry.sources.files(inquiry.then), inquiry.sources.now);
  const bool is_edited = std::ranges::binary_search(changes, path, {}, &git::Change::path);
  if (inquiry.sources.now.type(path) != git::EntryType::file || inquiry.sources.is_note(path)) return;
  if (is_paperwork(path) && inquiry.task.action != Action::document && !name.in_head) return;
  if (!is_edited) return;
  clues.raise(Feature::named_file_edited, strength_of(name),
              {fmt::format("{} has changed", path), nullptr, path});
  if (is_placeholder_file(path, *inquiry.sources.files(inquiry.then)) &&
      !is_placeholder_file(path, inquiry.sources.now))
    clues.raise(Feature::placeholder_filled, strength_of(name),
                {fmt::format("{} is no longer a placeholder", path), nullptr, path});
}

// Whether the item's wish for the path is met.
bool weigh_path(const Name& name, Inquiry& inquiry) {
  const Sources& sources = inquiry.sources;
  Clues& clues = inquiry.clues;
  if (name.is_ambiguous) return false;
  const bool before = !name.path_then.empty();
  const bool now = !name.path_now.empty();
  if (before && now) {
    weigh_path_that_was_there(name, name.path_now, inquiry);
  } else if (before) {
    if (name.wish != Name::Wish::remove) return false;
    clues.raise(Feature::unwanted_name_went, 1,
                {fmt::format("{} is gone", name.path_then), nullptr, name.path_then});
    return true;
  } else if (now && !sources.repository.is_ignored(name.path_now) &&
             !is_placeholder_file(name.path_now, sources.now)) {
    const bool is_wanted = name.wish == Name::Wish::create || inquiry.task.asks_for_new;
    clues.raise(is_wanted ? Feature::wanted_name_appeared : Feature::path_appeared, strength_of(name),
                {fmt::format("{} exists", name.path_now), nullptr, name.path_now});
    return name.wish == Name::Wish::create && name.path_now == name.text;
  } else if (name.is_sure && name.wish == Name::Wish::create) {
    clues.raise(Feature::wish_unmet, strength_of(name));
    if (name.is_missing) inquiry.missing_path = name.text;
  }
  return false;
}

void weigh_glob(const Name& name, Inquiry& inquiry) {
  if (name.path_now.empty() || !name.path_then.empty()) return;
  inquiry.clues.raise(Feature::path_appeared, strength_of(name),
                      {fmt::format("{} exists", name.path_now), nullptr, name.path_now});
}

void weigh_identifier(const Name& name, Inquiry& inquiry) {
  const FileChange* gained = nullptr;
  const FileChange* lost = nullptr;
  Presence before = Presence::none;
  Presence now = Presence::none;
  for (const FileChange* file : inquiry.tree.files) {
    if (file->may_close_work || is_paperwork(file->path)) continue;
    const Presence was = presence_in(file->path, file->before, name.text);
    const Presence is = presence_in(file->path, file->after, name.text);
    if (is > was && is > now && is != Presence::placeholder) gained = file;
    if (is < was) lost = file;
    before = std::max(before, was);
    now = std::max(now, is);
  }
  Clues& clues = inquiry.clues;
  if (name.wish == Name::Wish::remove && lost != nullptr && now == Presence::none) {
    clues.raise(Feature::unwanted_name_went, 1,
                {fmt::format("{} is gone from {}", name.text, lost->path), nullptr, lost->path, name.text});
  } else if (name.wish != Name::Wish::remove && gained != nullptr && now > before) {
    const bool is_defined = now == Presence::defined;
    clues.raise(!is_defined                       ? Feature::identifier_appeared
                : name.wish == Name::Wish::create ? Feature::wanted_name_appeared
                                                  : Feature::identifier_defined,
                strength_of(name),
                {fmt::format("{} is {} in {}", name.text, is_defined ? "defined" : "used", gained->path),
                 nullptr, gained->path, name.text});
  } else if (name.wish != Name::Wish::none && name.is_sure &&
             (now == before || now == Presence::placeholder)) {
    // The work may have taken another name, which a file seldom does.
    constexpr double strength_of_unmet_name = 0.65;
    clues.raise(Feature::wish_unmet, strength_of_unmet_name * strength_of(name));
  }
}

}  // namespace

bool is_placeholder_file(const std::string& path, git::Snapshot& files) {
  constexpr size_t largest_placeholder = 600;
  const std::string* const text = files.read(path);
  if (text == nullptr || text->size() > largest_placeholder || file_name(path) == "__init__.py") return false;
  const auto is_filler = [&](std::string_view line) {
    line = trim(line);
    const bool is_comment = is_source(path) && (line.starts_with('#') || line.starts_with("//") ||
                                                line.starts_with('*') || line.starts_with("/*"));
    return line.empty() || is_comment || contains(line, "TODO") || contains(line, "TBD");
  };
  const std::string lower = ascii_lower(*text);
  return std::ranges::all_of(split_lines(*text), is_filler) || contains(lower, "notimplemented") ||
         contains(lower, "not implemented") || contains(lower, "todo!(") ||
         contains(lower, "unimplemented!(");
}

Presence presence_in(const std::string& path, const std::string* source, const std::string& name) {
  constexpr size_t largest_parsed_source = 4000;
  if (source == nullptr || !contains_word(*source, name)) return Presence::none;
  const auto places = project::mentions(path, *source, name);
  if (places.empty()) return Presence::none;
  const auto outline =
      source->size() < largest_parsed_source ? project::outline(path, *source) : std::nullopt;
  if (!outline) {
    return std::ranges::count(places, project::Mention::Role::declares, &project::Mention::role) > 0
               ? Presence::defined
               : Presence::used;
  }
  const auto definition = std::ranges::find(outline->definitions, name, &project::Definition::name);
  return definition == outline->definitions.end() ? Presence::used
         : definition->is_placeholder             ? Presence::placeholder
                                                  : Presence::defined;
}

void weigh_names(Inquiry& inquiry) {
  if (!inquiry.then.commit) return;
  size_t wishes = 0;
  size_t met = 0;
  for (const Name& name : inquiry.task.names) {
    wishes += name.wish != Name::Wish::none ? 1U : 0U;
    if (!name.is_path) {
      weigh_identifier(name, inquiry);
    } else if (name.is_glob) {
      weigh_glob(name, inquiry);
    } else if (weigh_path(name, inquiry) && name.in_head) {
      ++met;
    }
  }
  // A file may have been filled with other work than the item's.
  if (inquiry.clues[Feature::wish_unmet] > 0) inquiry.clues.withdraw(Feature::placeholder_filled);
  constexpr size_t few_words = 3;
  const Task& task = inquiry.task;
  // That a file has left its place does not show that it went where it should.
  const bool has_arrived = std::ranges::any_of(
      task.names, [](const Name& name) { return name.path_then.empty() && name.path_now == name.text; });
  inquiry.is_proven = (!task.is_move || has_arrived) && met > 0 && met == wishes && task.detail.empty() &&
                      task.head.size() <= few_words && !task.is_hedged && !task.asks_for_more;
}

}  // namespace carry::evidence
