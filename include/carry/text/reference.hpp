#pragma once

#include <optional>
#include <string>
#include <string_view>

// How notes, commits and remotes name a hosted repository, and its pull requests and issues.
namespace carry {

/// A hosted repository, in lower case.
struct Address {
  std::string host;  ///< Empty if only "owner/name" was given.
  std::string path;  ///< "owner/name", or longer where the host has subgroups. Empty for no address.

  explicit operator bool() const { return !path.empty(); }
  bool operator==(const Address&) const = default;
};

/// From a web or clone address, "git@host:owner/name.git" or "owner/name". A folder has no address.
Address address_in(std::string_view text);
/// Whether both have one path, on hosts that are not known to differ.
bool is_same_repository(const Address& left, const Address& right);

/// The number of a pull request or an issue.
struct Reference {
  enum class To {
    either,   ///< "#41", which on GitLab is always an issue.
    request,  ///< "!41", or a request's link.
    issue,    ///< An issue's link.
  };
  To to = To::either;
  std::string number;
  Address repository;  ///< No address if the reference gives none.
};

/// Reads "#41", "GH-41", "!41", "owner/name#41", or a link to a request or an issue.
std::optional<Reference> reference_in(std::string_view word);

}  // namespace carry
