#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/sources.hpp"
#include "carry/project/version.hpp"
#include "carry/read/code_words.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {
namespace {

using read::token_at;

/// The first token of the words that call the one at `token` a version: "Current version:", "now at".
const read::CueMatch* version_label(const read::Sentence& sentence, size_t token) {
  for (size_t end = token; end > subject_of(sentence, token) && end > 0; --end) {
    if (const read::CueMatch* label = sentence.ending_before("value_version"_cue, end)) return label;
  }
  return nullptr;
}

/// "1.4.0 is the current release"
bool is_called_current(const read::Sentence& sentence, size_t token) {
  const read::CueMatch* is = sentence.starting_at("value_is_the"_cue, token + 1);
  return is != nullptr && sentence.find("value_current"_cue, is->last, is->last + 2) != nullptr;
}

Finding bumped(const Claim& claim, const Version& claimed, const Version& now, const std::string& path,
               const git::Commit* commit) {
  Finding found = finding(Verdict::stale, "changed",
                          fmt::format("the version in {} is now {}, not {}", path, now.text, claimed.text));
  found.was = claimed.text;
  found.now = now.text;
  found.correction = Edit{claim.span, as_precise_as(now, claimed)};
  cite(found, commit, path);
  return found;
}

/// The version on the first line that calls it one, for projects that keep it in their code.
std::optional<Version> version_in_code(std::string_view text, std::string_view lead) {
  const size_t at = lead.empty() ? std::string_view::npos : text.find(lead);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + lead.size(), 40);
  return read_version(rest.substr(0, rest.find_first_of("\"'<` \r\n;,)")));
}

std::optional<Finding> check_version_in_code(const Claim& claim, const Version& claimed, const Then& then,
                                             Context& context) {
  constexpr size_t most_lead_bytes = 60;
  for (const std::string& spelling : {claimed.text, "v" + claimed.text}) {
    for (const project::ChangedFile& file : context.sources.changed_since(then.commit, spelling).files) {
      if (is_test_file(file.path) || project::is_manifest(file_name(file.path))) continue;
      for (size_t at = find_word(file.before, spelling); at != std::string::npos;
           at = find_word(file.before, spelling, at + 1)) {
        std::string_view lead =
            file.before.substr(at - std::min(at, most_lead_bytes), std::min(at, most_lead_bytes));
        lead = lead.substr(lead.rfind('\n') + 1);
        const auto before = version_in_code(file.before, lead);
        const auto now = version_in_code(file.after, lead);
        const bool is_named = contains(ascii_lower(lead), "version") || spelling.starts_with('v');
        if (!is_named || trim(lead).size() < 4 || !before || before->text != claimed.text || !now ||
            agrees(claimed, *now))
          continue;
        const auto has_it = [&](std::string_view text) {
          return contains(text, std::string(lead) + spelling);
        };
        return bumped(claim, claimed, *now, file.path,
                      context.sources.commit_that_ended(then.commit, file.path, has_it));
      }
    }
  }
  return std::nullopt;
}

std::optional<Version> declared_in(const project::Manifests& manifests, std::string_view path) {
  const auto found = std::ranges::find(manifests.all, path, &project::PlacedManifest::path);
  return found == manifests.all.end() ? std::nullopt : read_version(found->manifest->version);
}

/// Many projects never touch the version that their tool wrote, and number their releases elsewhere.
bool is_untouched(const Version& version) {
  return is_one_of(version.text, "0.0.0 0.0.1 0.1.0 1.0.0 1.0 0.1") || version.label == "-SNAPSHOT";
}

}  // namespace

std::optional<ProjectVersion> read_project_version(const read::Note& note, const read::Sentence& sentence,
                                                   size_t token) {
  const read::Token& own = sentence.tokens[token];
  const auto version = read_version(own.text);
  if (!version || version->parts.size() < 2 || version->is_floor) return std::nullopt;
  ProjectVersion claim{{read::span_within(note, own, version->offset, version->text.size())}, *version};
  if (const read::CueMatch* label = version_label(sentence, token)) {
    const read::Token& before = token_at(sentence, label->first - 1);
    const bool is_own = before.type == read::Token::Type::mark ||
                        before.cell != sentence.tokens[label->first].cell ||
                        sentence.ending_before("value_own"_cue, label->first) != nullptr ||
                        project::is_manifest(file_name(before.text));
    if (!is_own) return std::nullopt;
    const bool is_bare = label->last == token && sentence.tokens[label->first].text != "VERSION";
    if (is_bare && sentence.find("value_event"_cue, token + 1, token + 4) != nullptr) return std::nullopt;
    if (!is_bare || sentence.ending_before("value_current"_cue, label->first) != nullptr)
      claim.is_stated = true;
    return claim;
  }
  if (project::is_manifest(file_name(token_at(sentence, subject_of(sentence, token)).text)) ||
      is_called_current(sentence, token)) {
    return claim;
  }
  return std::nullopt;
}

std::optional<Finding> check_project_version(const ProjectVersion& claim, const Then& then,
                                             Context& context) {
  const Version& claimed = claim.version;
  const project::Manifests& now = context.sources.manifests.now();
  const project::Manifests& before = context.sources.manifests.at(then.commit);
  const std::vector<std::string> named = files_near(claim, context);
  // Shallow manifests come first, so the project's own version is judged before those of its parts.
  for (const project::PlacedManifest& placed : now.all) {
    const auto is = read_version(placed.manifest->version);
    const auto was = declared_in(before, placed.path);
    if (is && agrees(claimed, *is)) {
      return seen_in(Verdict::holds, "declared",
                     fmt::format("the version in {} is {}", placed.path, is->text), placed.path, is->text);
    }
    if (!is || !was || !agrees(claimed, *was)) continue;
    const auto has_it = [&](std::string_view text) {
      const auto version = read_version(project::read_manifest(placed.path, text).version);
      return version && agrees(claimed, *version);
    };
    return bumped(claim, claimed, *is, placed.path,
                  context.sources.commit_that_ended(then.commit, placed.path, has_it));
  }
  if (auto found = check_version_in_code(claim, claimed, then, context)) return found;
  if (!claim.is_stated) return std::nullopt;

  const auto own = std::ranges::find_if(now.all, [](const project::PlacedManifest& each) {
    return !contains(each.path, "/") && read_version(each.manifest->version);
  });
  if (own != now.all.end() && before.complete && claimed.parts.size() >= 3) {
    const Version is = read_version(own->manifest->version).value();
    const bool is_named = std::ranges::find(named, own->path) != named.end();
    const auto anywhere = [&](const std::string& word) {
      return context.sources.search(word, project::Effort::thorough, [](const project::SourceFile& file) {
        return is_source(file.path) && !is_test_file(file.path);
      }) != project::SearchEnd::exhausted;
    };
    if (is_named || (!is_untouched(is) && !anywhere(claimed.text) && !anywhere("v" + claimed.text))) {
      Finding found =
          seen_in(Verdict::wrong, "differs",
                  fmt::format("the version in {} is {}, not {}", own->path, is.text, claimed.text), own->path,
                  is.text);
      found.now = is.text;
      found.correction = Edit{claim.span, is.text};
      return found;
    }
  }
  return finding(Verdict::unknown, "undeclared",
                 fmt::format("no manifest declares the version {}", claimed.text));
}

}  // namespace carry::check::value_kind
