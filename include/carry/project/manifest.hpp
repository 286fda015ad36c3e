#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace carry::project {

/// A dependency, or a toolchain such as "node" or "python".
struct Package {
  std::string name;
  std::string requirement;  ///< As written.
  bool is_toolchain = false;
};

/// What a package manifest, version file or task file declares.
struct Manifest {
  bool is_readable = true;  ///< If not, what it lacks proves nothing.
  std::string name;
  std::string version;
  /// By `package_key`. One package may be asked for several times: for development, by peers, for each
  /// Python.
  std::multimap<std::string, Package> packages;
  std::vector<std::string> programs;
  std::string runner;  ///< What runs its tasks: "npm", "make", "just", ...; empty if it can have none.
  std::map<std::string, std::string, std::less<>> tasks;  ///< Name to what it does.
  std::vector<std::string> task_patterns;                 ///< Of make, in which "%" stands for anything.
  bool has_more_tasks = false;  ///< By includes or variables, so that an absent name proves nothing.
  bool is_fragment = false;  ///< Its tasks count only where another file includes it, or a command names it.

  void depend(std::string_view package, std::string_view requirement, bool is_toolchain = false);
  bool has_task(std::string_view task) const;
};

bool is_manifest(std::string_view file_name);
Manifest read_manifest(std::string_view path, std::string_view text);

}  // namespace carry::project
