#include <array>

#include "app/packaging/generate.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/path.hpp"
#include "carry/os/file.hpp"

// Run by the build: writes the man page and the completions into the folder given.
int main(int argc, char** argv) {
  using namespace carry;
  if (argc != 2) return 2;
  const std::array<std::pair<std::string_view, std::string>, 4> files = {{
      {"carry.1", packaging::man_page()},
      {"carry.bash", packaging::bash_completion()},
      {"_carry", packaging::zsh_completion()},
      {"carry.fish", packaging::fish_completion()},
  }};
  for (const auto& [name, text] : files) {
    if (const auto written = os::write_file(join_path(argv[1], name), text); !written) {
      cli::print_error(written.error().message);
      return 1;
    }
  }
}
