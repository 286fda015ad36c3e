#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carry::project {

/// A version as a note or a manifest writes it: "v1.4", "^18.2.0", ">=3.11,<4", "1.0.0-rc.1", "0.3.x".
struct Version {
  std::vector<long> parts;  ///< Of a range, its lower end. Stops before an "x".
  std::string label;        ///< "-rc.1"
  std::string text;         ///< The parts and label as written.
  size_t offset = 0;        ///< Of `text` in what was read.
  bool is_floor = false;    ///< Later versions satisfy it too.
  bool is_open = false;     ///< Even those of a later major version.
};

/// Nothing unless the whole text is a version or a range.
std::optional<Version> read_version(std::string_view text);

/// Whether the two agree as far as both go: 18 and 18.2.0.
bool agrees(const Version& claimed, const Version& declared);

/// The versions that a requirement allows, as npm, Cargo, pip, Bundler, Composer and Maven write them:
/// "^17 || ^18", ">=3.11,<4", "~> 7.1", "1.2 - 2.3", "[1.0,2.0)".
class VersionRange {
 public:
  /// Nothing if any part of it is not understood.
  static std::optional<VersionRange> read(std::string_view text);

  /// Whether some allowed version could be the claimed one.
  bool allows(const Version& claimed) const;
  /// Whether the claimed version is where an alternative starts.
  bool starts_at(const Version& claimed) const;
  const Version& lowest() const { return intervals_.front().low; }
  bool has_alternatives() const { return intervals_.size() > 1; }

 private:
  struct Interval {
    Version low;
    std::optional<std::vector<long>> end;  ///< The first version past it.
  };

  static std::optional<Interval> read_interval(std::string_view text);

  std::vector<Interval> intervals_;  ///< Lowest first; never empty.
};

/// `declared` with as many parts as `claimed` has.
std::string as_precise_as(const Version& declared, const Version& claimed);

}  // namespace carry::project
