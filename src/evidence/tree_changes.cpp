#include "carry/evidence/tree_changes.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/evidence/commit_index.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

// Past these, a file counts by its name alone.
constexpr size_t most_bytes_read = size_t{3} << 20U;
constexpr size_t largest_file = size_t{256} << 10U;
constexpr size_t most_files_per_term = 60;

// The name after a word such as "def" or "class". Words are enough here, so nothing is parsed.
std::string_view declared_name(std::string_view line) {
  bool declares = false;
  for (size_t at = 0, words = 0; at < line.size() && words < 6; ++words) {
    size_t end = at;
    while (end < line.size() && is_identifier_char(line[end])) ++end;
    const auto word = line.substr(at, end - at);
    const bool is_keyword = is_one_of(
        word, "def fn func function fun class struct enum interface trait type const TABLE table model void");
    if (declares && !is_keyword && !word.empty()) return word;
    declares = declares || is_keyword;
    if (end < line.size() && line[end] == '(' && !declares) return words >= 2 ? word : std::string_view{};
    if (end < line.size() && line[end] != ' ') break;
    at = end + 1;
  }
  return {};
}

std::vector<std::string_view> newly_declared(const FileChange& file) {
  constexpr size_t deepest_indent = 4;
  const auto declared_in = [](const std::string* source) {
    std::vector<std::string_view> names;
    for (const auto line : split_lines(source != nullptr ? std::string_view(*source) : "")) {
      const size_t indent = line.find_first_not_of(" \t");
      const auto name = indent <= deepest_indent ? declared_name(line.substr(indent)) : "";
      if (name.size() > 3 && (indent == 0 || contains(line, "("))) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
  };
  const auto old_names = declared_in(file.before);
  auto names = declared_in(file.after);
  std::erase_if(names, [&](std::string_view name) { return std::ranges::binary_search(old_names, name); });
  return names;
}

void index_files(TreeChanges& tree) {
  const auto list = [](auto& listed, const auto* entry) {
    if (listed.size() < most_files_per_term && (listed.empty() || listed.back() != entry))
      listed.push_back(entry);
  };
  for (const FileChange* file : tree.files) {
    for (const Term term : file->name_set) list(tree.by_name[term], file);
    for (const auto& [name, name_set] : file->declared) {
      for (const Term term : name_set) list(tree.by_declared[term], file);
    }
    tree.new_names += file->declared.size() + (file->name_set.empty() ? 0 : 1);
    for (const WorkReport& report : file->reports) {
      for (const Term term : report.term_set) list(tree.reports_by_term[term], &report);
      for (const WorkId& id : report.ids) tree.reports_by_family[id.family].push_back(&report);
    }
  }
}

}  // namespace

const FileChange& TreeChangeReader::open(const git::Change& change, git::Snapshot& before,
                                         std::vector<Reading>& unread) {
  const auto [slot, is_new] = files_.try_emplace({change.path, change.before});
  FileChange& file = slot->second;
  if (!is_new) return file;
  file.path = change.path;
  file.is_new = change.type == git::Change::Type::added;
  const bool is_note = sources_->is_note(file.path);
  const bool is_text = is_paperwork(file.path);
  if (file.is_new && !is_note) file.name_set = name_terms(file.path, *vocabulary_);
  file.may_close_work = sources_->reads_other_notes &&
                        (is_note || (is_text && (!file.is_new || is_record_of_decisions(file.path)))) &&
                        !contains(ascii_lower(file.path), "archive") &&
                        !sources_->is_mail_for_another(file.path);
  if ((!file.may_close_work && !is_source(file.path)) || bytes_read_ > most_bytes_read ||
      sources_->repository.deadline().passed())
    return file;
  file.after = sources_->now.read(file.path);
  if (file.after != nullptr && file.after->size() > largest_file) file.after = nullptr;
  if (file.after == nullptr) return file;
  file.before = file.is_new ? nullptr : before.read(file.path);
  bytes_read_ += file.after->size();
  Reading& reading = unread.emplace_back(Reading{&file});
  if (file.may_close_work) reading.reports = &(*known_reports_)[slot->first];
  return file;
}

const std::unordered_map<std::string_view, LineFate>& TreeChanges::line_fates() {
  if (!fates.empty()) return fates;
  for (const FileChange* file : files) {
    if (file->after == nullptr || is_paperwork(file->path)) continue;
    for (const auto line : split_lines(*file->after)) fates[trim(line)].after = file;
    if (file->before == nullptr) continue;
    for (const auto line : split_lines(*file->before)) fates[trim(line)].before = file;
  }
  return fates;
}

TreeChanges& TreeChangeReader::since(const Then& then) {
  const auto [slot, is_new] = changes_.try_emplace(then.commit);
  TreeChanges& tree = slot->second;
  git::Snapshot* const before = sources_->files(then);
  if (!is_new || before == nullptr) return tree;
  const auto& changes = sources_->repository.changes(*before, sources_->now);
  std::vector<std::string_view> deleted_names;
  for (const git::Change& change : changes) {
    if (change.type == git::Change::Type::deleted) deleted_names.push_back(file_name(change.path));
  }
  std::ranges::sort(deleted_names);
  std::vector<Reading>& unread = readings_.emplace_back();
  for (const git::Change& change : changes) {
    const bool was_moved = change.type == git::Change::Type::added &&
                           std::ranges::binary_search(deleted_names, file_name(change.path));
    if (change.type == git::Change::Type::deleted || was_moved || is_vendored(change.path) ||
        change.path == sources_->note_path || sources_->is_fellow_message(change.path))
      continue;
    tree.files.push_back(&open(change, *before, unread));
  }
  jobs_.emplace_back(unread.size(), [&unread](size_t number, Jobs::Thread) {
    Reading& reading = unread[number];
    const FileChange& file = *reading.file;
    if (reading.reports == nullptr) {
      reading.declared = newly_declared(file);
    } else if (!*reading.reports) {
      *reading.reports = read_changed_reports(
          file.path, file.before != nullptr ? std::string_view(*file.before) : "", *file.after);
    }
  });
  return tree;
}

void TreeChangeReader::finish() {
  for (Jobs& jobs : jobs_) jobs.finish();
  for (std::vector<Reading>& some : readings_) {
    for (Reading& reading : some) {
      if (reading.reports != nullptr)
        reading.file->reports = new_reports(reading.reports->value_or(ChangedReports{}), *vocabulary_);
      for (const std::string_view name : reading.declared)
        reading.file->declared.emplace_back(name, sorted_set(vocabulary_->terms_of(name)));
    }
  }
  for (auto& [then, tree] : changes_) index_files(tree);
}

}  // namespace carry::evidence
