#include "carry/project/version.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "carry/project/manifest.hpp"

namespace carry::project::version_test {

TEST_CASE("a range allows what its package manager does") {
  struct Example {
    const char* range;
    const char* allowed;
    const char* refused;
  };
  for (const Example& example :
       std::initializer_list<Example>{{"^19.0.0 || ^17.0.0", "17 17.4 19.1.2", "16 18 20"},
                                      {"^0.3.1", "0.3 0.3.9", "0.4 0.3.0 1"},
                                      {"~1.2.3", "1 1.2.9", "1.3"},
                                      {"~> 7.1", "7.4", "7.0 8"},
                                      {"~=1.4.2", "1.4.7", "1.5"},
                                      {">=3.11, <4, !=3.12.1", "3.11 3.13", "3.10 4"},
                                      {">= 2 <= 4", "4.9", "5"},
                                      {"1.2 - 2.3", "1.9 2.3.5", "2.4"},
                                      {"[1.0,2.0)", "1.7", "2.0"},
                                      {"18.x", "18.3", "19"},
                                      {"==2.1.3", "2.1", "2.1.4"}}) {
    CAPTURE(example.range);
    const VersionRange range = VersionRange::read(example.range).value();
    for (const auto version : split(example.allowed, ' ')) CHECK(range.allows(read_version(version).value()));
    for (const auto version : split(example.refused, ' '))
      CHECK_FALSE(range.allows(read_version(version).value()));
  }
  for (const char* text : {"", "*", "latest", "workspace:*", "^1 || next", "${spring.version}"})
    CHECK_FALSE(VersionRange::read(text));
}

TEST_CASE("a manifest past a limit is unreadable, at once") {
  std::string key;
  for (int part = 0; part < 100'000; ++part) key += "a.";
  CHECK_FALSE(read_manifest("Cargo.toml", key + "b = 1").is_readable);
  CHECK_FALSE(read_manifest("Taskfile.yml", std::string(100'000, '[')).is_readable);
  CHECK_FALSE(read_manifest("pom.xml", "<project><version>1").is_readable);
}

}  // namespace carry::project::version_test
