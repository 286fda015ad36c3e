#include "upkeep/audit/reach.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/os/pieces.hpp"
#include "carry/text/file_types.hpp"
#include "upkeep/file_names.hpp"

namespace carry::upkeep {
namespace {

struct Transcripts {
  std::map<std::string, std::vector<std::string>> sessions;  ///< Each with its subagents' files.
  std::vector<std::string> memories;
};

void find_transcripts(const std::string& folder, Transcripts& found) {
  for (const os::FolderEntry& entry : os::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (entry.type == os::FileType::folder) {
      if (entry.name != "tool-results") find_transcripts(path, found);
    } else if (file_name(folder) == "memory") {
      if (is_document(path) && entry.name != "MEMORY.md") found.memories.push_back(path);
    } else if (is_one_of(extension(path), "jsonl json txt log md") && entry.name != "sessions-index.json") {
      const size_t subagents = path.rfind("/subagents/");
      found.sessions[path.substr(0, std::min(subagents, path.rfind('.')))].push_back(path);
    }
  }
}

bool ends_with_path(std::string_view path, std::string_view end) {
  return path.ends_with(end) && (path.size() == end.size() || path[path.size() - end.size() - 1] == '/');
}

// Finds the files that a text names. It reads JSON as plain text, so that any client's format will do.
class NameFinder {
 public:
  explicit NameFinder(const std::vector<Reach::File>& files) : files_(&files) {
    for (size_t i = 0; i < files.size(); ++i) {
      const auto name = file_name(files[i].path);
      by_last_word_[std::string(name.substr(name.rfind(' ') + 1))].push_back(i);
    }
  }

  void read(std::string_view piece) {
    for (char c : piece) {
      if (std::exchange(escaped_, false)) {
        c = c == '\\' || c == '/' ? '/' : ' ';
      } else if (c == '\\') {
        escaped_ = true;
        continue;
      }
      if (!is_identifier_char(c) && is_ascii(c) && !contains("./-+", {&c, 1})) {
        end_word();
      } else if (word_.size() < longest_path) {
        word_ += c;
      }
    }
  }

  void end_word() {
    while (word_.ends_with('.')) word_.pop_back();
    const auto found = contains(word_, ".") ? by_last_word_.find(file_name(word_)) : by_last_word_.end();
    if (found != by_last_word_.end()) credit(found->second);
    word_.clear();
  }

  std::set<size_t> take_named() { return std::exchange(named_, {}); }

 private:
  static constexpr size_t longest_path = 4096;

  // The longest path that the word ends with; else the only one that ends with the word.
  void credit(const std::vector<size_t>& namesakes) {
    std::string_view word = word_;
    while (word.starts_with("./") || word.starts_with("../")) word.remove_prefix(word.find('/') + 1);
    std::optional<size_t> whole;
    std::vector<size_t> partly;
    for (const size_t i : namesakes) {
      const std::string& path = (*files_)[i].path;
      if (ends_with_path(word, path) && (!whole || path.size() > (*files_)[*whole].path.size())) whole = i;
      const bool in_memory_folder = contains(path, "/memory/") && ends_with_path(folder_of(word), "memory");
      if (ends_with_path(path, word) || contains(path, " ") || in_memory_folder) partly.push_back(i);
    }
    if (whole || partly.size() == 1) named_.insert(whole ? *whole : partly.front());
  }

  const std::vector<Reach::File>* files_;
  std::map<std::string, std::vector<size_t>, std::less<>> by_last_word_;
  std::string word_;
  bool escaped_ = false;
  std::set<size_t> named_;
};

}  // namespace

Result<Reach> measure_reach(const workspace::Workspace& workspace, const std::vector<AuditedFile>& files,
                            const std::string& folder, std::vector<Diagnostic>& diagnostics) {
  if (os::inspect_target(folder).type != os::FileType::folder)
    return fail("--transcripts: {} is not a folder", folder);
  Transcripts transcripts;
  find_transcripts(folder, transcripts);
  if (transcripts.sessions.empty())
    return fail("--transcripts: {} holds no .jsonl, .json or text file", folder);

  std::set<std::string> paths(transcripts.memories.begin(), transcripts.memories.end());
  for (const std::string& path : workspace.now->files("")) {
    if (is_document(path) && is_named_as_memory(path) && !is_vendored(path)) paths.insert(path);
  }
  for (const AuditedFile& file : files) {
    if (file.sort != Sort::instructions && !file.outside) paths.insert(file.path);
  }
  Reach reach;
  for (const std::string& path : paths) reach.files.push_back({path});

  NameFinder finder(reach.files);
  for (const auto& session : transcripts.sessions) {
    bool was_read = false;
    for (const std::string& path : session.second) {
      const auto read = os::read_in_pieces(path, [&](std::string_view piece) { finder.read(piece); });
      finder.end_word();
      if (!read) diagnostics.push_back({path, 0, read.error().message});
      was_read = was_read || read.has_value();
    }
    for (const size_t i : finder.take_named()) ++reach.files[i].sessions;
    if (was_read) ++reach.sessions;
  }
  std::ranges::stable_sort(reach.files, {}, &Reach::File::sessions);
  return reach;
}

}  // namespace carry::upkeep
