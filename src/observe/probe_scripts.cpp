// Which of the repository's files a probe's command would run.
#include <algorithm>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/observe/json.hpp"
#include "carry/observe/trust.hpp"
#include "carry/os/file.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"

namespace carry::observe {
namespace {

constexpr size_t largest_script = size_t{8} << 20U;

bool is_interpreter(std::string_view word) {
  const std::string_view program = file_name(word);
  return program.starts_with("python") ||
         is_one_of(program,
                   "sh bash zsh dash ksh fish source .read \\i env exec node deno bun tsx ruby perl php lua "
                   "Rscript pwsh run");
}

/// A file that a command names, and whether its place in the command says that it is run.
struct Named {
  std::string word;
  bool is_run = false;
};

// An argument may be a line for a shell, or an option with a value, so its parts count as well.
std::vector<Named> words_named_by(const std::vector<std::string>& command) {
  constexpr std::string_view separators = " \t\n;&|<>()=,@\"'`";
  std::vector<Named> named;
  bool expects_program = true;
  for (const std::string& argument : command) {
    named.push_back({argument, expects_program});
    for (size_t at = argument.find_first_not_of(separators); at != std::string::npos;) {
      const size_t end = argument.find_first_of(separators, at);
      std::string word = argument.substr(at, end - at);
      if (word.starts_with("$PWD/")) word.erase(0, word.find('/') + 1);
      named.push_back({word, expects_program});
      if (word.starts_with('-') && word.size() > 2) named.push_back({word.substr(2), true});
      const bool is_sourcing = word == "." && argument != word;  // alone, it is a folder or a filter
      expects_program = is_interpreter(word) || is_sourcing || is_one_of(word, "-f --file -init") ||
                        (expects_program && word.starts_with('-'));
      at = argument.find_first_not_of(separators, end);
    }
  }
  return named;
}

// A program such as `make` or `python -m` finds a script that the command does not spell out.
std::vector<Named> with_implied(std::vector<Named> named) {
  for (size_t i = 0, given = named.size(); i < given; ++i) {
    const auto [word, is_run] = named[i];
    std::string_view implied;
    if (is_one_of(file_name(word), "make gmake")) implied = "GNUmakefile Makefile makefile";
    if (file_name(word) == "just") implied = "justfile Justfile .justfile";
    if (file_name(word) == "task") implied = "Taskfile.yml Taskfile.yaml";
    if (file_name(word) == "rake") implied = "Rakefile";
    if (is_one_of(file_name(word), "npm pnpm yarn bun")) implied = "package.json";
    for (const std::string_view file : split(implied, ' ')) named.push_back({std::string(file), true});
    if (!is_run) continue;
    const std::string module = replace_all(word, ".", "/");
    for (const std::string& file : {module + ".py", module + "/__main__.py", word + ".js"})
      named.push_back({file, true});
  }
  return named;
}

class ScriptFinder {
 public:
  explicit ScriptFinder(const workspace::Workspace& workspace) : repository_(*workspace.repository) {}

  Result<std::map<std::string, std::string>> find(const std::vector<std::string>& command) {
    const std::vector<Named> named = with_implied(words_named_by(command));
    // The command may change into any folder that it names.
    std::set<std::string> folders = {""};
    for (const Named& name : named) {
      const auto path = below_root(name.word, "");
      if (path && os::inspect_target(on_disk(*path)).type == os::FileType::folder) folders.insert(*path);
    }
    std::map<std::string, std::string> scripts;
    for (const Named& name : named) {
      for (const std::string& path : paths_for(name.word, folders)) {
        if (scripts.contains(path) || !is_script(path, name.is_run)) continue;
        auto hash = hash_of(path);
        if (!hash) return fail("cannot read {}: {}", path, hash.error().message);
        scripts.emplace(path, trim(*hash));
      }
    }
    return scripts;
  }

 private:
  std::string on_disk(std::string_view path) const { return join_path(repository_.root(), path); }

  std::optional<std::string> below_root(std::string_view word, const std::string& folder) const {
    if (!word.starts_with(repository_.root() + "/")) return normal_path(join_path(folder, word));
    return normal_path(word.substr(repository_.root().size() + 1));
  }

  std::vector<std::string> paths_for(const std::string& word, const std::set<std::string>& folders) const {
    std::vector<std::string> paths;
    for (const std::string& folder : folders) {
      const auto path = below_root(word, folder);
      if (!path) continue;
      paths.push_back(*path);
      if (!is_glob(file_name(*path)) || file_name(word) == "*") continue;  // SQL has many a lone star
      const Glob glob(*path);
      for (const auto& entry : os::list_folder(on_disk(folder_of(*path)))) {
        if (std::string found = join_path(folder_of(*path), entry.name); glob.matches(found))
          paths.push_back(std::move(found));
      }
    }
    return paths;
  }

  // Data that a probe reads, such as a database, may change without ending the trust. So may a program
  // that is built here, since no commit brings it.
  bool is_script(const std::string& path, bool is_run) const {
    const os::FileInfo info = os::inspect_target(on_disk(path));
    if (info.type != os::FileType::file) return false;
    const auto bytes = os::read_file(on_disk(path), largest_script);
    if (!bytes || is_binary(*bytes)) {
      const bool is_built = repository_.is_ignored(path) && !repository_.at(repository_.head()).exists(path);
      return (is_run || info.executable) && !is_built;
    }
    return is_run || info.executable || bytes->starts_with("#!") || is_source(path) ||
           is_one_of(extension(path), "sql awk jq sed mk cmake");
  }

  Result<std::string> hash_of(const std::string& path) const {
    if (file_name(path) != "package.json") return git::hash_of_file(repository_, path);
    // Its versions change far more often than its scripts.
    const std::string text = decode(os::read_file(on_disk(path), largest_script).value_or(""));
    const auto manifest = parse_json(text);
    return manifest ? field(*manifest, "scripts").dump() : text;
  }

  git::Repository& repository_;
};

}  // namespace

Result<ProbeTerms> terms_of(const workspace::Workspace& workspace, const workspace::Probe& probe) {
  return ScriptFinder(workspace).find(probe.run).map([&](std::map<std::string, std::string> scripts) {
    return ProbeTerms{probe, std::move(scripts)};
  });
}

}  // namespace carry::observe
