#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "carry/claims/context.hpp"
#include "carry/verify/versions.hpp"
#include "verify/line_match.hpp"

namespace carry::verify {

/// Dates a note's claims by following their lines back through its saved versions.
class Dating final : public claims::NoteHistory {
 public:
  /// `modified` is the file's time, where the text comes from the working tree.
  Dating(git::Repository& repository, const git::Oid& tip, const std::string& path, const read::Note& note,
         std::optional<int64_t> modified, const git::Oid& private_save = {});

  claims::Then date(const claims::Claim& claim) override;
  const std::vector<claims::Wording>& lineage(size_t line) override;
  const std::string* version(size_t index) override;

  /// The save that holds the text being checked; nothing if it has changed since.
  const std::optional<SavedVersion>& save() const { return versions_.front().save; }
  /// The code beside which the text being checked was written.
  git::Oid written() const { return versions_.front().beside; }

 private:
  struct Text {
    std::string decoded;
    std::vector<std::string_view> lines;
  };
  struct Version {
    std::shared_ptr<const Text> text;
    std::optional<SavedVersion> save;
    git::Oid beside;
    std::shared_ptr<const std::vector<LineSource>> sources;  // in the version before
  };

  static std::shared_ptr<const Text> text_of(std::string decoded);
  std::optional<Version> load(size_t saved_index);
  Version* at(size_t index);
  LineSource source(size_t index, size_t line);
  claims::Then then_at(size_t index, size_t reworded) const;

  git::Repository* repository_;
  const read::Note* note_;
  SavedVersions saved_;
  std::deque<Version> versions_;
  size_t next_saved_ = 0;
  bool exhausted_ = false;
  std::map<size_t, std::vector<claims::Wording>> lineages_;
};

}  // namespace carry::verify
