#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/observe/command_meaning.hpp"
#include "carry/observe/runs.hpp"
#include "check/kinds/run/words.hpp"

namespace carry::check::run_kind {

/// What the record holds about one claim's subject.
struct Sighting {
  std::vector<const observe::Run*> all;      ///< Newest first.
  std::vector<const observe::Run*> current;  ///< Each command's newest run on the present code.
  /// The probes that it is about and that have not run on the present code.
  std::vector<std::string> probes_to_run;
};

/// The recorded runs, as one note sees them.
class RunLog {
 public:
  explicit RunLog(Context& context);

  Sighting about(const RunClaim& claim);
  /// The paths that differ from when it ran; nothing if git cannot tell.
  const std::optional<std::vector<std::string>>& changes_since(const observe::Run& run);

 private:
  struct Entry {
    observe::Run run;
    observe::CommandMeaning meaning;
    std::optional<std::optional<std::vector<std::string>>> changes;  // once asked for
  };

  bool ran_where_note_looks(const observe::Run& run) const;

  Context* context_;
  std::vector<Entry> entries_;
};

}  // namespace carry::check::run_kind
