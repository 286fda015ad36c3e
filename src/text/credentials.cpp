#include "carry/text/credentials.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "carry/base/text.hpp"

namespace carry {
namespace {

struct TokenFormat {
  std::string_view prefixes;  // separated by spaces
  size_t shortest_rest;       // after the prefix
  std::string_view kind;
  std::string_view marks = "_-";  // what the rest may hold beside letters and digits
  bool is_certain = true;
};

// Each issuer documents its prefix, so that a leaked token can be recognised.
constexpr std::array<TokenFormat, 20> token_formats = {{
    {"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 30, "a GitHub token"},
    {"glpat- gldt- glrt- glptt- gloas-", 20, "a GitLab token", "_-."},
    {"AKIA ASIA", 16, "an AWS access key", ""},
    {"AIza GOCSPX- ya29.", 28, "a Google key"},
    {"xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", 16, "a Slack token"},
    {"hooks.slack.com/services/", 24, "a Slack webhook", "/"},
    {"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 20, "a Stripe key"},
    {"sk- gsk_ xai- pplx-", 20, "an API key"},
    {"hf_", 30, "a Hugging Face token", ""},
    {"npm_", 36, "an npm token", ""},
    {"pypi-", 50, "a PyPI token"},
    {"dckr_pat_", 20, "a Docker token"},
    {"dop_v1_ doo_v1_ dor_v1_", 60, "a DigitalOcean token"},
    {"shpat_ shpca_ shppa_ shpss_", 32, "a Shopify token"},
    {"SG.", 60, "a SendGrid key", "_-."},
    {"hvs. hvb.", 24, "a Vault token"},
    {"lin_api_", 32, "a Linear key"},
    {"tskey-", 24, "a Tailscale key"},
    {"AGE-SECRET-KEY-1", 50, "a private key"},
    {"eyJ", 60, "a JSON Web Token", "_-.", false},
}};

// No format above is shorter, so no shorter word is looked up.
constexpr size_t shortest_token = 20;
constexpr size_t shortest_password = 8;
// A longer value is data, and bounding it keeps the search linear.
constexpr size_t longest_value = 512;

bool is_among(char c, std::string_view marks) {
  return marks.find(c) != std::string_view::npos;
}

size_t end_of_run(std::string_view text, size_t from, std::string_view marks) {
  while (from < text.size() && (is_alphanumeric(text[from]) || is_among(text[from], marks))) ++from;
  return from;
}

size_t after_any(std::string_view text, size_t from, std::string_view marks) {
  return std::min(text.find_first_not_of(marks, from), text.size());
}

bool is_placeholder(std::string_view value) {
  if (value.empty() || is_among(value.front(), "$<{[%*~")) return true;
  const std::string lower = ascii_lower(value);
  return std::ranges::any_of(
      split("example placeholder changeme redacted your_ your- xxxxx 00000000 *** ... …", ' '),
      [&](std::string_view word) { return contains(lower, word); });
}

// How often the most mixed part of a value changes between letters and digits, or into capitals:
// 0 for "retry-budget", 1 for "summer2024", many for a generated key.
size_t mixedness(std::string_view value) {
  constexpr size_t shortest_part = 7;   // "sha256" and "oauth2" are words
  constexpr size_t bytes_per_hump = 4;  // camelCase words are longer than this
  size_t most = 0;
  for (size_t begin = 0; begin < value.size();) {
    const size_t end = std::min(value.find_first_of("-_./: ", begin), value.size());
    size_t changes = 0;
    size_t humps = 0;
    for (size_t i = begin + 1; i < end; ++i) {
      if (is_digit(value[i]) != is_digit(value[i - 1])) ++changes;
      if (is_upper(value[i]) && is_lower(value[i - 1])) ++humps;
    }
    if (humps * (bytes_per_hump + 1) > end - begin && end - begin >= shortest_token) changes += humps;
    if (end - begin >= shortest_part) most = std::max(most, changes);
    begin = end + 1;
  }
  return most;
}

// "sk-learn-pipeline-with-two-stages" has a token's prefix and length, but is made of words.
bool is_made_of_words(std::string_view rest) {
  constexpr size_t longest_word = 15;
  if (mixedness(rest) > 0) return false;
  size_t length = 0;
  for (const char c : rest) {
    length = is_alphanumeric(c) ? length + 1 : 0;
    if (length > longest_word) return false;
  }
  return true;
}

// "API_TOKEN", "dbPassword", "x-api-key"; not "token_limit" or "sort_key".
bool is_secret_name(std::string_view name) {
  constexpr std::string_view last_letters = "ntdeylsw";
  if (!is_among(static_cast<char>(name.back() | ' '), last_letters)) return false;
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  const bool is_pass = letters.ends_with("pass") && letters.size() < name.size() &&
                       std::ranges::none_of(name, is_lower);  // DB_PASS, and not "first_pass"
  return is_pass ||
         std::ranges::any_of(
             split("token secret password passwd pwd passphrase credential credentials apikey secretkey "
                   "privatekey accesskey authkey signingkey encryptionkey licensekey accountkey masterkey "
                   "servicekey rolekey appkey",
                   ' '),
             [&](std::string_view ending) { return letters.ends_with(ending); });
}

// A variable that holds the secret, or a word for its state or its place.
bool speaks_of_secret(std::string_view lower) {
  return is_one_of(lower,
                   "required optional undefined unchanged disabled anonymous something whatever anything "
                   "postgres keychain keyring bitwarden lastpass environment plaintext") ||
         std::ranges::any_of(split("pass secret token credential apikey", ' '),
                             [&](std::string_view part) { return contains(lower, part); });
}

// "Password: regenerated", "Token: authentication".
bool has_word_ending(std::string_view lower) {
  return std::ranges::any_of(split("ed ing ion ions ble ly ent ive ory ary ous ten", ' '),
                             [&](std::string_view ending) { return lower.ends_with(ending); });
}

class CredentialFinder {
 public:
  explicit CredentialFinder(std::string_view text) : text_(text) {}

  std::vector<Credential> all() {
    std::vector<Credential> found;
    for (size_t at = 0; at < text_.size();) {
      if (!is_alphanumeric(text_[at])) {
        ++at;
        continue;
      }
      const Span word{at, end_of_run(text_, at, "")};
      const auto credential = at_word(word);
      if (credential && !is_waived(word.end)) found.emplace_back(*credential).named_at = word.begin;
      at = credential ? credential->span.end : word.end;
    }
    return found;
  }

 private:
  std::string_view from(size_t offset) const { return text_.substr(offset); }

  // Each line is looked through once, however many credentials it holds.
  bool is_waived(size_t offset) {
    if (offset > line_end_) {
      line_end_ = std::min(text_.find('\n', offset), text_.size());
      const std::string_view rest = Span{offset, line_end_}.of(text_);
      is_line_waived_ = std::ranges::any_of(split("# // /* --", ' '), [&](std::string_view comment) {
        return contains(rest, std::string(comment) + " not a secret");
      });
    }
    return is_line_waived_;
  }

  std::optional<Credential> at_word(Span word) {
    if (const auto token = token_at(word.begin)) return token;
    const std::string_view name = word.of(text_);
    if (name == "BEGIN") return private_key_after(word.end);
    if (from(word.end).starts_with("://")) return url_password_after(word.end + 3);
    if (name == "Bearer" || name == "Basic") return header_value_after(word.end);
    return assigned_after(word);
  }

  std::optional<Credential> token_at(size_t begin) {
    if (begin >= run_end_) run_end_ = end_of_run(text_, begin, "_-./");
    if (run_end_ - begin < shortest_token) return std::nullopt;
    for (const TokenFormat& format : token_formats) {
      if (!is_among(text_[begin], format.prefixes)) continue;
      for (const std::string_view prefix : split(format.prefixes, ' ')) {
        if (!from(begin).starts_with(prefix)) continue;
        const size_t start = begin + prefix.size();
        const std::string_view rest =
            Span{start, end_of_run(text_.substr(0, start + longest_value), start, format.marks)}.of(text_);
        if (rest.size() < format.shortest_rest || is_placeholder(rest) || is_made_of_words(rest)) continue;
        size_t end = end_of_run(text_, start, format.marks);
        while (text_[end - 1] == '.') --end;
        return Credential{.span = {begin, end}, .kind = format.kind, .is_certain = format.is_certain};
      }
    }
    return std::nullopt;
  }

  // The first line alone gives nothing away, and a note may well speak of it.
  std::optional<Credential> private_key_after(size_t offset) const {
    constexpr size_t longest_label = 40;
    constexpr size_t shortest_line = 32;
    constexpr size_t most_header_bytes = 200;
    const std::string_view label = text_.substr(offset, longest_label);
    const size_t dashes = label.find("-----");
    if (dashes == std::string_view::npos || !contains(label.substr(0, dashes), "PRIVATE KEY"))
      return std::nullopt;
    std::optional<Span> body;
    size_t last = offset + dashes;
    for (size_t at = last; at < text_.size() && at < last + most_header_bytes;) {
      if (from(at).starts_with("-----END")) {
        if (body) body->end = text_.find_last_not_of(" \t\r\n", at - 1) + 1;
        break;
      }
      const size_t end = end_of_run(text_, at, "+/=");
      if (end - at >= shortest_line && !is_placeholder(Span{at, end}.of(text_))) {
        body = Span{body ? body->begin : at, end};
        last = end;
      }
      at = std::max(end, at + 1);
    }
    if (!body) return std::nullopt;
    return Credential{.span = *body, .kind = "a private key", .is_certain = true};
  }

  std::optional<Credential> url_password_after(size_t offset) const {
    std::string_view authority = text_.substr(offset, longest_value);
    authority = authority.substr(0, authority.find_first_of("/ \t\r\n\"'`"));
    const size_t at = authority.rfind('@');
    const size_t colon = authority.find(':');
    if (at == std::string_view::npos || colon > at) return std::nullopt;
    const Span span{offset + colon + 1, offset + at};
    const std::string password = ascii_lower(span.of(text_));
    // postgres:postgres and user:password are what manuals and throwaway containers use.
    if (is_placeholder(password) || password == ascii_lower(authority.substr(0, colon)) ||
        is_one_of(password, "password pass passwd pwd pw secret token xxx test dev postgres root") ||
        is_secret_name(password)) {
      return std::nullopt;
    }
    return Credential{span, "a password in a URL"};
  }

  std::optional<Credential> header_value_after(size_t offset) const {
    constexpr size_t shortest = 16;
    const size_t begin = after_any(text_, offset, " ");
    const Span span{begin, end_of_run(text_.substr(0, begin + longest_value), begin, "_-.+/=")};
    if (span.size() < shortest || is_placeholder(span.of(text_)) || mixedness(span.of(text_)) < 3)
      return std::nullopt;
    return Credential{{begin, end_of_run(text_, begin, "_-.+/=")}, "an Authorization header's value"};
  }

  // The name that ends with this word: "DB_PASSWORD", "x-api-key", "API key".
  std::string_view name_ending_with(Span word) const {
    constexpr size_t longest_word_before = 16;
    size_t begin = word.begin;
    const bool is_key = word.size() == 3 && ascii_lower(word.of(text_)) == "key";
    if (begin > 0 && is_among(text_[begin - 1], is_key ? "_-. " : "_-")) --begin;
    while (begin > 0 && word.begin - begin < longest_word_before && is_letter(text_[begin - 1])) --begin;
    return Span{begin, word.end}.of(text_);
  }

  Span value_from(size_t begin) const {
    const std::string_view rest = text_.substr(begin, longest_value);
    std::string_view value = rest.substr(0, rest.find_first_of(" \t\r\n\"'`,;&|"));
    value = value.substr(0, value.find_last_not_of(".)]}*") + 1);
    return {begin, begin + value.size()};
  }

  // Letters alone could be prose, so they must be written as a setting is: straight after `=`, in quotes, or
  // as the rest of the line. `sign` is "=", ":", "|" or the "i" of "is".
  bool is_secret_of_letters(Span word, char sign, Span span) const {
    constexpr size_t longer_than_most_words = 12;
    const std::string_view value = span.of(text_);
    const std::string lower = ascii_lower(value);
    const std::string name = ascii_lower(word.of(text_));
    const bool is_password = contains(name, "pass");
    const auto is_spelling = [&](char c) { return is_letter(c) || (c == '-' && is_password && sign == '='); };
    if (sign == '|' || !std::ranges::all_of(value, is_spelling) || speaks_of_secret(lower)) return false;
    const bool is_constant = std::ranges::none_of(word.of(text_), is_lower);
    const bool is_quoted = is_among(text_[span.begin - 1], "\"'`");
    const bool is_setting = sign == '=' && (is_constant || span.begin == word.end + 1);
    const size_t next = after_any(text_, span.end, " \t");
    const bool ends_line = sign != 'i' && (next == text_.size() || is_among(text_[next], "\r\n#"));
    const bool may_be_variable = !is_constant && !is_quoted && std::ranges::any_of(value.substr(1), is_upper);
    if (may_be_variable || (!is_setting && (has_word_ending(lower) || (!is_quoted && !ends_line))))
      return false;
    // A parser's token is a word too, and only a password is commonly as short as one.
    return value.size() >= longer_than_most_words ||
           (is_password && (is_setting || is_quoted || is_constant));
  }

  std::optional<Credential> assigned_after(Span word) const {
    size_t at = after_any(text_, word.end, " \t\"'`*]");
    const bool has_sign = at < text_.size() && is_among(text_[at], "=:|");
    if (!has_sign && !from(at).starts_with("is ")) return std::nullopt;
    if (!is_secret_name(name_ending_with(word))) return std::nullopt;
    const char sign = text_[at];
    if (!has_sign) at += from(at).starts_with("is now ") ? 7U : 3U;
    const Span span = value_from(after_any(text_, at, "=:|> \t\"'`*"));
    const std::string_view value = span.of(text_);
    if (value.size() < shortest_password || is_placeholder(value) || is_among(value.front(), "/.") ||
        value.find_first_of("([") != std::string_view::npos || contains(value, "://")) {
      return std::nullopt;
    }
    // Prose says much about a token that is not its value: "the token is base64encoded".
    const bool is_set_apart = has_sign || is_among(text_[span.begin - 1], "\"'`");
    if (mixedness(value) < (is_set_apart ? 1U : 3U) && !is_secret_of_letters(word, sign, span))
      return std::nullopt;
    return Credential{span, "a password or key"};
  }

  std::string_view text_;
  size_t run_end_ = 0;   // of the latest run of characters that a token could be made of
  size_t line_end_ = 0;  // of the latest line with a credential
  bool is_line_waived_ = false;
};

}  // namespace

std::vector<Credential> find_credentials(std::string_view text) {
  return CredentialFinder(text).all();
}

std::string without_credentials(std::string_view text) {
  std::string kept;
  size_t from = 0;
  for (const Credential& credential : find_credentials(text)) {
    kept += Span{from, credential.span.begin}.of(text);
    kept += "[credential]";
    from = credential.span.end;
  }
  return kept += text.substr(from);
}

std::string with_credentials_masked(std::string_view text) {
  std::string masked(text);
  for (const Credential& credential : find_credentials(text)) {
    for (size_t i = credential.span.begin; i < credential.span.end; ++i) {
      if (!is_space(masked[i])) masked[i] = 'x';
    }
  }
  return masked;
}

}  // namespace carry
