#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/project/definitions.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/symbol/inquiry.hpp"

namespace carry::check::symbol_kind {
namespace {

bool has_name(const project::SourceFile& file, const Inquiry& inquiry) {
  const std::string& name = inquiry.name.name;
  return inquiry.is_plain() ? declares(file, name) : project::uses_name(file.path, file.text, name);
}

Finding present_in(const std::string& path, const Inquiry& inquiry) {
  Finding found = finding(Verdict::holds, "present", fmt::format("`{}` is in {}", inquiry.label, path));
  found.evidence.push_back({.path = path, .summary = "has the name"});
  return found;
}

bool is_in_backticks(const Inquiry& inquiry) {
  return inquiry.context.token(inquiry.claim).type == read::Token::Type::code;
}

/// A file that used the name without defining it (a variable of the environment, a key), and no longer does.
const project::ChangedFile* former_user(const Inquiry& inquiry) {
  const std::string& name = inquiry.name.name;
  // In prose, a name such as "PlayStation" is more often a product's.
  if (!inquiry.name.is_distinct ||
      (!is_in_backticks(inquiry) && is_upper(name.front()) && !contains(name, "_")))
    return nullptr;
  const auto found = std::ranges::find_if(inquiry.changes.files, [&](const project::ChangedFile& file) {
    return is_source(file.path) && !is_test_file(file.path) &&
           project::uses_name(file.path, file.before, name);
  });
  return found == inquiry.changes.files.end() ? nullptr : &*found;
}

/// The source file that the note says holds the name: "`x` in a.py", "a.py: added `x`", `a.py::x`.
const std::string* promised_place(const Inquiry& inquiry) {
  if (inquiry.homes.empty() || !is_source(inquiry.homes.front()) || !is_in_backticks(inquiry) ||
      !inquiry.name.is_distinct || !inquiry.changes.complete || !inquiry.changes.files.empty() ||
      inquiry.then.dismissed) {
    return nullptr;
  }
  const read::Sentence& sentence = inquiry.context.sentence(inquiry.claim);
  const size_t token = inquiry.claim.token;
  const read::CueMatch* in = sentence.starting_at("code_defined_in"_cue, token + 1);
  const bool is_in = in != nullptr && read::read_path(read::token_at(sentence, in->last));
  const bool is_added =
      read::read_path(sentence.tokens.front()) &&
      sentence.find("code_defines"_cue, token - std::min<size_t>(token, 3), token) != nullptr;
  return is_in || is_added || !inquiry.name.file.empty() ? &inquiry.homes.front() : nullptr;
}

Finding never_there(const std::string& name, const std::string& place) {
  Finding found =
      finding(Verdict::suspect, "absent",
              fmt::format("`{}` is not in {} or any other source file, and was not when this was written",
                          name, place));
  found.evidence.push_back({.path = place, .summary = "lacks the name"});
  found.verify = {"git", "grep", "-w", "-e", name};
  return found;
}

}  // namespace

std::optional<Finding> check_presence(const Inquiry& inquiry) {
  Context& context = inquiry.context;
  const std::string& name = inquiry.name.name;
  for (const std::string& home : inquiry.homes) {
    if (is_source(home) && has_name({home, project::text_of(&context.now, home)}, inquiry))
      return present_in(home, inquiry);
  }
  for (const project::ChangedFile& file : inquiry.changes.files) {
    if (has_name({file.path, file.after}, inquiry)) return present_in(file.path, inquiry);
  }
  if (inquiry.is_plain() && !is_upper(name.front())) return std::nullopt;

  const project::ChangedFile* user = former_user(inquiry);
  const std::string* place = promised_place(inquiry);
  std::string mentioned_in;
  const auto effort =
      user != nullptr || place != nullptr ? project::Effort::thorough : project::Effort::glance;
  const project::SearchEnd outcome =
      context.sources.search(name, effort, [&](const project::SourceFile& file) {
        mentioned_in = file.path;
        return has_name(file, inquiry);
      });
  if (outcome == project::SearchEnd::stopped) return present_in(mentioned_in, inquiry);
  if (outcome == project::SearchEnd::bounded) {
    const bool is_surely_code = user != nullptr || (inquiry.name.is_distinct && is_in_backticks(inquiry));
    return is_surely_code ? std::optional(past_the_bound(inquiry.label)) : std::nullopt;
  }
  if (user != nullptr) return no_longer_used(context, inquiry.then, user->path, name, "`" + name + "`");
  return place != nullptr && mentioned_in.empty() ? std::optional(never_there(name, *place)) : std::nullopt;
}

}  // namespace carry::check::symbol_kind
