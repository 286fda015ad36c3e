#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "carry/observe/record.hpp"
#include "carry/text/reference.hpp"

// The state of pull requests and issues, as GitHub and GitLab give it through the user's `gh` and `glab`.
namespace carry::observe {

enum class Mark {
  open,
  merged,
  draft,
  approved,
  changes_requested,
  checks_failing,
  checks_passing,
  checks_running
};

/// A pull request or an issue to ask about.
struct ForgeSubject {
  Address repository;
  bool is_issue = false;
  std::string number;

  /// "github.com/acme/shop!41" for a request, and with "#" for an issue.
  std::string key() const;
};

struct ForgeReply {
  std::optional<std::set<Mark>> marks;  ///< Nothing if the forge did not say.
  std::string cause;                    ///< Why it did not.
  bool is_absent = false;               ///< It said that there is no such request or issue.
  int64_t time = 0;
};

/// By `ForgeSubject::key`.
using ForgeReplies = std::map<std::string, ForgeReply>;

/// "open, a draft, checks failing".
std::string describe(const std::set<Mark>& marks);

/// Runs `gh` or `glab`, in as few calls as the forges' limits allow. Every subject gets a reply.
ForgeReplies ask_forges(const std::vector<ForgeSubject>& subjects);

ForgeReplies read_forge_replies(Record& record);
Result<> store_forge_replies(Record& record, const ForgeReplies& replies);

/// The most subjects that are asked about at once, and that the record keeps.
inline constexpr size_t most_forge_subjects = 1000;

}  // namespace carry::observe
