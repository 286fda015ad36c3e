// Hashes, branches and pull requests in a sentence.
#include <algorithm>

#include "carry/read/git_words.hpp"
#include "carry/read/path.hpp"

namespace carry::read {
namespace {

constexpr size_t sha1_digits = 40;
constexpr size_t sha256_digits = 64;
constexpr size_t longest_request_number = 6;

constexpr size_t shortest_hash = 7;

bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f');
}

bool has_hash_shape(std::string_view text) {
  return text.size() >= shortest_hash && (text.size() <= sha1_digits || text.size() == sha256_digits) &&
         std::ranges::all_of(text, is_hex_digit);
}

bool has_branch_shape(std::string_view text) {
  constexpr size_t longest_branch = 120;
  const auto is_allowed = [](char c) {
    return is_identifier_char(c) || c == '-' || c == '/' || c == '.' || c == '+' || c == '#';
  };
  return text.size() >= 2 && text.size() <= longest_branch && is_alphanumeric(text.front()) &&
         is_alphanumeric(text.back()) && std::ranges::all_of(text, is_allowed) &&
         (std::ranges::any_of(text, is_lower) || (is_upper(text.front()) && is_digit(text.back()))) &&
         !contains(text, "..");
}

bool has_branch_prefix(std::string_view text) {
  const size_t slash = text.find('/');
  return slash != std::string_view::npos &&
         is_one_of(text.substr(0, slash),
                   "feat feature fix bugfix hotfix chore refactor wip spike origin dependabot renovate "
                   "claude codex cursor copilot");
}

class GitNameReader {
 public:
  GitNameReader(const Note& note, const Sentence& sentence) : note_(note), sentence_(sentence) {}

  std::vector<GitName> run() {
    for (size_t i = 0; i < sentence_.tokens.size(); ++i) {
      if (sentence_.tokens[i].type == Token::Type::mark || read_request(i) || read_hashes(i)) continue;
      read_branch(i);
    }
    return std::move(names_);
  }

 private:
  GitName& add(GitName::Type type, size_t i, std::string_view text, bool sure) {
    Span span = sentence_.tokens[i].span;
    if (const size_t at = note_.text_of(span).find(text);
        type != GitName::Type::request && at != std::string_view::npos) {
      span = {span.begin + at, span.begin + at + text.size()};
    }
    names_.push_back({type, i, span, std::string(text), sure});
    return names_.back();
  }

  // Whether the token continues a list of names, as in "PRs #1, #2 and #3".
  bool continues(GitName::Type type, size_t i) const {
    return !names_.empty() && names_.back().type == type && names_.back().sure &&
           are_listed(sentence_, names_.back().token, i);
  }

  bool is_called_issue(size_t i) const {
    return cue_before(sentence_, i, "git_forge_issue"_cue) != nullptr ||
           (!names_.empty() && names_.back().is_issue && are_listed(sentence_, names_.back().token, i));
  }

  bool is_introduced_as(Cue cue, size_t i) const {
    if (note_.block_of(sentence_).type == Block::Type::row &&
        note_.column_has(sentence_, sentence_.tokens[i], cue)) {
      return i == 0 || sentence_.tokens[i - 1].cell != sentence_.tokens[i].cell;
    }
    const Sentence* const above =
        words_between(sentence_, 0, i) == 0 ? introduction_of(note_, sentence_) : nullptr;
    return above != nullptr && above->tokens.size() <= longest_title_line && above->has(cue);
  }

  // A column headed "PR" holds numbers of requests, while one headed "Open PRs" holds counts.
  bool is_alone_in_column(size_t i) const {
    const Sentence* const header = note_.first_sentence(note_.block_of(sentence_).header);
    const auto in_cell = [&](const Token& token) { return token.cell == sentence_.tokens[i].cell; };
    const auto is_title = [&](const Token& token) {
      return in_cell(token) && is_one_of(token.folded, "pr mr");
    };
    return header != nullptr && std::ranges::any_of(header->tokens, is_title) &&
           std::ranges::count_if(sentence_.tokens, in_cell) == 1;
  }

  bool read_request_link(size_t i) {
    const auto link = reference_in(sentence_.tokens[i].text);
    if (!link) return false;
    const bool repeats =
        !names_.empty() && names_.back().type == GitName::Type::request && names_.back().text == link->number;
    GitName& name = repeats ? names_.back() : add(GitName::Type::request, i, link->number, true);
    name.sure = link->to == Reference::To::request;
    name.is_issue = link->to == Reference::To::issue;
    name.repository = link->repository;
    return true;
  }

  // "#41", "!7", "PR#41", "PR-41", "PR 41", "acme/other#41", "#41/#42".
  bool read_request(size_t i) {
    const Token& token = sentence_.tokens[i];
    if (token.type == Token::Type::link) return read_request_link(i);
    std::string_view text = token.text;
    if (text.empty() || !is_digit(text.back())) return false;
    if (ascii_lower(text.substr(0, 3)) == "pr " && token.type == Token::Type::code) text.remove_prefix(3);
    const size_t sign = text.find_first_of("#!-");
    const std::string_view before = sign == std::string_view::npos ? "" : text.substr(0, sign);
    const bool is_joined = text.size() < token.text.size() || is_one_of(before, "PR MR pr mr");
    const bool is_foreign = contains(before, "/") && text[sign] != '-';
    if (!is_joined && !is_foreign && (!before.empty() || text.front() == '-')) return false;
    const bool is_named = is_joined ||
                          (all_digits(text) && note_.column_has(sentence_, token, "git_request"_cue) &&
                           is_alone_in_column(i)) ||
                          sentence_.ending_before("git_request"_cue, i) != nullptr;
    if (sign == std::string_view::npos && (!is_named || text.size() > longest_request_number)) return false;
    const bool is_issue = !is_named && is_called_issue(i);
    const bool sure = is_named || (!is_issue && (cue_before(sentence_, i, "git_request"_cue) != nullptr ||
                                                 continues(GitName::Type::request, i) ||
                                                 is_introduced_as("git_request"_cue, i)));
    const size_t count = names_.size();
    for (std::string_view number : split(text.substr(sign + 1), '/')) {
      if (number.starts_with('#')) number.remove_prefix(1);
      if (number.empty() || number.size() > longest_request_number || !all_digits(number)) break;
      GitName& name = add(GitName::Type::request, i, number, sure);
      name.is_issue = is_issue;
      if (is_foreign) name.repository = address_in(before);
    }
    return names_.size() > count;
  }

  // "a1b2c3d", "main@a1b2c3d", "a1b2c3d..e4f5a6b", and a line of `git log --oneline` in a code span.
  bool read_hashes(size_t i) {
    const Token& token = sentence_.tokens[i];
    std::string_view text = token.text;
    if (text.size() < shortest_hash || token.type == Token::Type::link) return false;
    if (const size_t at = text.find('@');
        at != std::string_view::npos && has_hash_shape(trim(text.substr(at + 1)))) {
      if (const auto branch = trim(text.substr(0, at)); has_branch_shape(branch)) {
        add(GitName::Type::branch, i, branch, is_lasting_name(branch) || has_branch_prefix(branch));
      }
      text = trim(text.substr(at + 1));
    }
    if (!is_hex_digit(text.front())) return false;
    const std::string list = replace_all(text.substr(0, text.find(' ')), "..", "/");
    const auto parts = split(list, '/');
    if (!std::ranges::all_of(parts, has_hash_shape)) return false;
    for (const auto part : parts) {
      add(GitName::Type::hash, i, part,
          std::ranges::any_of(part, is_digit) && std::ranges::any_of(part, is_letter));
    }
    return true;
  }

  void read_branch(size_t i) {
    const Token& token = sentence_.tokens[i];
    // `git status -sb` prints "main...origin/main".
    std::string_view text = std::string_view(token.text).substr(0, token.text.find("..."));
    // A sentence may start with "Main".
    if (i == 0 && is_trunk_name(token.folded)) text = token.folded;
    const bool is_marked =
        token.type == Token::Type::code || text.find_first_of("/-_") != std::string_view::npos;
    if (token.type == Token::Type::link || !has_branch_shape(text)) return;
    if (!is_marked && !is_lasting_name(text) && !sentence_.has("git_branch"_cue) &&
        note_.block_of(sentence_).type != Block::Type::row)
      return;
    if (token.type != Token::Type::code &&
        (sentence_.covers("git_word"_cue, i) || sentence_.covers("git_filler"_cue, i)))
      return;
    const bool is_called_branch = cue_before(sentence_, i, "git_branch"_cue) != nullptr ||
                                  sentence_.starting_at("git_branch"_cue, i + 1) != nullptr ||
                                  is_introduced_as("git_branch"_cue, i);
    if (!is_marked && !is_called_branch && !is_lasting_name(text)) return;
    if (const auto path = read_path(token); path && path->sure) return;
    const bool is_distinct = token.type == Token::Type::code || contains(text, "/");
    add(GitName::Type::branch, i, text,
        (is_called_branch && (is_distinct || is_lasting_name(text))) ||
            (is_distinct && (has_branch_prefix(text) || is_trunk_name(text))));
  }

  const Note& note_;
  const Sentence& sentence_;
  std::vector<GitName> names_;
};

}  // namespace

std::vector<GitName> git_names(const Note& note, const Sentence& sentence) {
  return GitNameReader(note, sentence).run();
}

bool may_hold_hash(const Sentence& sentence) {
  return std::ranges::any_of(sentence.tokens, [](const Token& token) {
    const std::string_view text = token.text;
    return text.size() >= shortest_hash && (has_hash_shape(text.substr(0, shortest_hash)) ||
                                            has_hash_shape(text.substr(text.size() - shortest_hash)));
  });
}

}  // namespace carry::read
