#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/check/paths.hpp"
#include "carry/project/mentions.hpp"
#include "carry/project/outline.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/pending/evidence.hpp"

namespace carry::check::pending_kind {
namespace {

bool came_with_note(const std::string& path, const Inquiry& inquiry) {
  const Entry* const own = inquiry.window.own;
  return own != nullptr && (own->commit->parents.empty() ||
                            !inquiry.context.repository.at(own->commit->parents.front()).exists(path));
}

void weigh_path_that_was_there(const Name& name, const std::string& path, Inquiry& inquiry) {
  Signals& signals = inquiry.signals;
  if (name.wish == Name::Wish::create && !is_placeholder_file(path, inquiry.context.now) &&
      inquiry.context.now.type(path) == git::EntryType::file) {
    const bool is_own = came_with_note(path, inquiry);
    signals.offer({fmt::format("{} exists", path), nullptr, path}, 0.1);
    signals.raise(is_own ? Signal::wanted_path_came_with_note : Signal::wanted_path_was_there);
    if (is_own) signals.offer({fmt::format("{} exists", path), inquiry.window.own->commit, path}, 2);
  }
  if (name.wish == Name::Wish::remove) signals.raise(Signal::wish_unmet);
  const auto& changes =
      inquiry.context.repository.changes(*inquiry.context.files(inquiry.then), inquiry.context.now);
  const bool is_edited = std::ranges::binary_search(changes, path, {}, &git::Change::path);
  if (inquiry.context.now.type(path) != git::EntryType::file || inquiry.context.is_note(path)) return;
  if (is_document(path) && inquiry.item.action != Action::document && !name.in_head) return;
  signals.raise(is_edited ? Signal::named_file_edited : Signal::named_file_untouched, name.in_head ? 1 : 0.6);
  if (!is_edited) return;
  signals.offer({fmt::format("{} has changed", path), nullptr, path}, 0.5);
  if (is_placeholder_file(path, *inquiry.context.files(inquiry.then)) &&
      !is_placeholder_file(path, inquiry.context.now)) {
    signals.raise(Signal::placeholder_filled, name.in_head ? 1 : 0.6);
    signals.offer({fmt::format("{} is no longer a placeholder", path), nullptr, path}, 3);
  }
}

// Whether the item's wish for the path is met.
bool weigh_path(const Name& name, Inquiry& inquiry) {
  Context& context = inquiry.context;
  Signals& signals = inquiry.signals;
  const Located before = locate(name.text, *context.files(inquiry.then), context);
  const Located now = locate(name.text, context.now, context);
  if (before.status == Located::Status::ambiguous || now.status == Located::Status::ambiguous) return false;
  if (before && now) {
    weigh_path_that_was_there(name, now.path, inquiry);
  } else if (before && name.wish == Name::Wish::remove) {
    signals.raise(Signal::unwanted_name_went);
    signals.offer({fmt::format("{} is gone", before.path), nullptr, before.path}, 4);
    return true;
  } else if (before) {
    signals.raise(Signal::named_file_went, name.in_head ? 1 : 0.6);
    signals.offer({fmt::format("{} is gone", before.path), nullptr, before.path}, 1.5);
  } else if (now && !context.repository.is_ignored(now.path) && !is_placeholder_file(now.path, context.now)) {
    const bool is_wanted = name.wish == Name::Wish::create || inquiry.item.asks_for_new;
    signals.raise(is_wanted ? Signal::wanted_name_appeared : Signal::path_appeared, name.in_head ? 1 : 0.8);
    signals.offer({fmt::format("{} exists", now.path), nullptr, now.path}, name.in_head ? 4 : 3);
    return name.wish == Name::Wish::create && now.path == name.text;
  } else if (name.is_sure && name.wish == Name::Wish::create) {
    signals.raise(Signal::wish_unmet, name.in_head ? 1 : 0.5);
    if (!now && now.status == Located::Status::missing) inquiry.missing_path = name.text;
  }
  return false;
}

void weigh_glob(const Name& name, Inquiry& inquiry) {
  Context& context = inquiry.context;
  const auto now = expand_glob(name.text, context.now, context);
  if (now.empty() || !expand_glob(name.text, *context.files(inquiry.then), context).empty()) return;
  inquiry.signals.raise(Signal::path_appeared, name.in_head ? 1 : 0.8);
  inquiry.signals.offer({fmt::format("{} exists", now.front()), nullptr, now.front()}, 3);
}

void weigh_identifier(const Name& name, Inquiry& inquiry) {
  const FileGrowth* gained = nullptr;
  const FileGrowth* lost = nullptr;
  Presence before = Presence::none;
  Presence now = Presence::none;
  for (const FileGrowth* file : inquiry.growth.files) {
    if (!file->closures.empty() || is_document(file->path)) continue;
    const Presence was = presence_in(file->path, file->before, name.text);
    const Presence is = presence_in(file->path, file->after, name.text);
    if (is > was && is > now && is != Presence::placeholder) gained = file;
    if (is < was) lost = file;
    before = std::max(before, was);
    now = std::max(now, is);
  }
  Signals& signals = inquiry.signals;
  if (name.wish == Name::Wish::remove && lost != nullptr && now == Presence::none) {
    signals.raise(Signal::unwanted_name_went);
    signals.offer({fmt::format("{} is gone from {}", name.text, lost->path), nullptr, lost->path, name.text},
                  3.5);
  } else if (name.wish == Name::Wish::none && lost != nullptr && now == Presence::none) {
    signals.raise(Signal::identifier_went);
    signals.offer({fmt::format("{} is gone from {}", name.text, lost->path), nullptr, lost->path, name.text},
                  1.5);
  } else if (name.wish != Name::Wish::remove && gained != nullptr && now > before) {
    const bool is_defined = now == Presence::defined;
    signals.raise(!is_defined                       ? Signal::identifier_appeared
                  : name.wish == Name::Wish::create ? Signal::wanted_name_appeared
                                                    : Signal::identifier_defined,
                  name.in_head ? 1 : 0.7);
    signals.offer({fmt::format("{} is {} in {}", name.text, is_defined ? "defined" : "used", gained->path),
                   nullptr, gained->path, name.text},
                  is_defined ? 3.5 : 1);
  } else if (name.wish != Name::Wish::none && name.is_sure &&
             (now == before || now == Presence::placeholder)) {
    signals.raise(Signal::wish_unmet, name.in_head ? 0.7 : 0.3);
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
  if (source == nullptr || !contains_word(*source, name)) return Presence::none;
  const auto places = project::mentions(path, *source, name);
  if (places.empty()) return Presence::none;
  const project::Outline* const outline = source->size() < 4000 ? project::outline(path, *source) : nullptr;
  if (outline == nullptr) {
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
  for (const Name& name : inquiry.item.names) {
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
  if (inquiry.signals[Signal::wish_unmet] > 0) inquiry.signals.withdraw(Signal::placeholder_filled);
  constexpr size_t few_words = 3;
  const Item& item = inquiry.item;
  inquiry.is_proven = met > 0 && met == wishes && item.detail.empty() && item.head.size() <= few_words &&
                      !item.is_hedged && !item.asks_for_more;
}

}  // namespace carry::check::pending_kind
