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
  using Table = std::map<std::string, std::string, std::less<>>;
  std::string name;
  std::string version;
  Table dependencies;                            ///< Name in lower case, to its requirement as written.
  Table toolchains;                              ///< "node", "python", "go", "rust", ...
  std::multimap<std::string, Package> packages;  ///< By `package_key`.
  std::vector<std::string> programs;
  std::string runner;  ///< What runs its tasks: "npm", "make", "just", ...; empty if it can have none.
  Table tasks;         ///< Name to what it does.
  bool has_more_tasks = false;  ///< By includes or patterns, so that an absent name proves nothing.
};

bool is_manifest(std::string_view file_name);
Manifest read_manifest(std::string_view path, std::string_view text);

}  // namespace carry::project
