#include "carry/text/reference.hpp"

#include <algorithm>
#include <vector>

#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr size_t longest_reference_number = 9;

// Azure and Bitbucket Server spell one repository differently for the web and for cloning.
std::string plain_path(std::string_view path) {
  std::vector<std::string> parts;
  for (const auto part : split(path, '/')) {
    if (!part.empty() && part != "_git" && part != "-") parts.emplace_back(part);
  }
  if (parts.size() == 4 && parts[0] == "projects" && parts[2] == "repos") parts = {parts[1], parts[3]};
  if (parts.size() > 2 && is_one_of(parts[0], "v3 scm")) parts.erase(parts.begin());
  std::string plain = join(parts, "/");
  if (plain.ends_with(".git")) plain.resize(plain.rfind('.'));
  return plain;
}

bool is_reference_number(std::string_view text) {
  return !text.empty() && text.size() <= longest_reference_number && all_digits(text) && text.front() != '0';
}

std::optional<Reference> reference_in_link(std::string_view link) {
  for (const std::string_view part :
       {"/pull/", "/pulls/", "/merge_requests/", "/pull-requests/", "/pullrequest/", "/issues/"}) {
    const size_t at = link.rfind(part);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = link.substr(at + part.size());
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (!is_reference_number(number)) continue;
    return Reference{part == "/issues/" ? Reference::To::issue : Reference::To::request, std::string(number),
                     address_in(link.substr(0, at))};
  }
  return std::nullopt;
}

}  // namespace

Address address_in(std::string_view text) {
  const std::string lower = ascii_lower(text);
  std::string_view rest = lower;
  if (rest.starts_with('/') || rest.starts_with('.') || rest.starts_with('~') || rest.starts_with("file:"))
    return {};
  const size_t scheme = rest.find("://");
  const bool is_url = scheme != std::string_view::npos;
  if (is_url) rest.remove_prefix(scheme + 3);
  const size_t host_end = rest.find(is_url ? '/' : ':');
  if (host_end == std::string_view::npos) return is_url ? Address{} : Address{"", plain_path(rest)};
  std::string_view host = rest.substr(0, host_end);
  host.remove_prefix(host.rfind('@') + 1);
  if (host.starts_with("www.")) host.remove_prefix(host.find('.') + 1);
  return {std::string(host.substr(0, host.find(':'))), plain_path(rest.substr(host_end + 1))};
}

bool is_same_repository(const Address& left, const Address& right) {
  // "ssh.github.com" and the SSH aliases "github.com-work" and "work" may all be github.com.
  const bool may_be_one_host = !contains(left.host, ".") || !contains(right.host, ".") ||
                               contains(left.host, right.host) || contains(right.host, left.host);
  return left.path == right.path && may_be_one_host;
}

std::optional<Reference> reference_in(std::string_view word) {
  if (contains(word, "://")) return reference_in_link(word);
  const size_t sign = ascii_lower(word.substr(0, 3)) == "gh-" ? 2 : word.find_first_of("#!");
  if (sign == std::string_view::npos || !is_reference_number(word.substr(sign + 1))) return std::nullopt;
  const std::string_view repository = word[sign] == '-' ? "" : word.substr(0, sign);
  return Reference{word[sign] == '!' ? Reference::To::request : Reference::To::either,
                   std::string(word.substr(sign + 1)), address_in(repository)};
}

}  // namespace carry
