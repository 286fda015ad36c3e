#pragma once

#include <map>
#include <vector>

#include "carry/text/terms.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {

/// Finds a setting that the note tells in its own words, "uploads time out after 30 seconds", among the
/// settings that have changed.
class DescribedSettings {
 public:
  explicit DescribedSettings(Context& context);

  std::optional<Finding> check(const Claim& claim, const Then& then);

 private:
  struct Changed {
    std::string path;
    project::NumberAssigned before;
    project::NumberAssigned now;
    Terms telling;  ///< The words of its name, less those such as "max" that any setting may have.
  };

  const std::vector<Changed>& since(const Then& then);
  void add_changes(const project::ChangedFile& file, std::vector<Changed>& settings);

  Context* context_;
  Vocabulary vocabulary_;
  Terms general_;
  std::map<git::Oid, std::vector<Changed>> by_then_;
};

}  // namespace carry::check::value_kind
