// "The next free migration number is 0042", "the latest ADR is 0007".
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "carry/base/path.hpp"
#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "carry/read/git_words.hpp"
#include "check/path_roles.hpp"

namespace carry::check::numbering_kind {
namespace {

/// A sort of file that is numbered in order, and the names of the folders that hold it.
struct Series {
  Cue cue;
  std::string_view noun;
  std::string_view folders;
};

constexpr std::array<Series, 3> all_series = {{
    {"series_migration"_cue, "migration", "migrations migration migrate versions"},
    {"series_decision"_cue, "decision record", "adr adrs decisions decision-records architecture-decisions"},
    {"series_rfc"_cue, "RFC", "rfc rfcs"},
}};

struct NumberClaim : Claim {
  const Series* series = nullptr;
  uint64_t number = 0;
  bool is_next = false;  // otherwise the latest
  bool is_sure = false;  // "the next migration" alone may be the next to run
  std::string folder;    // if the sentence names one
};

// The number that a name starts with: "0042_coupons.sql", "V42__coupons.sql", "ADR-0007", "#7".
std::optional<uint64_t> number_in(std::string_view name) {
  const std::string lower = ascii_lower(file_name(name));
  const size_t start = lower.find_first_of("0123456789");
  if (start == std::string::npos ||
      (start > 0 && !is_one_of(lower.substr(0, start), "v # adr adr- adr_ rfc rfc- rfc_ d-")))
    return std::nullopt;
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(lower.data() + start, lower.data() + lower.size(), number);
  const std::string_view rest(end);
  // Neither a hash, a version nor a date.
  const bool ends = rest.empty() || rest[0] == '_' ||
                    (contains("-.", rest.substr(0, 1)) && rest.size() > 1 && !is_digit(rest[1]));
  return error == std::errc() && ends ? std::optional(number) : std::nullopt;
}

bool is_part_of_phrase(const read::Sentence& sentence, size_t token) {
  if (sentence.tokens[token].type == read::Token::Type::mark)
    return is_one_of(sentence.tokens[token].text, ": ： = — – - ( # →");
  const auto covers = [&](Cue cue) { return sentence.covers(cue, token); };
  return covers("series_filler"_cue) || covers("series_free"_cue) ||
         std::ranges::any_of(all_series, covers, &Series::cue);
}

// Reads on from "next" or "latest" for as long as the words belong to the phrase.
std::optional<NumberClaim> claim_from(const read::Sentence& sentence, size_t index,
                                      const read::CueMatch& order) {
  const auto& tokens = sentence.tokens;
  NumberClaim claim{{{}, index}};
  claim.is_next = order.cue == "series_next"_cue;
  size_t end = order.last;
  for (; end < tokens.size() && !number_in(tokens[end].text); ++end) {
    const auto path = read::read_path(tokens[end]);
    if (path && sentence.ending_before("location"_cue, end) != nullptr) {
      claim.folder = path->path;
    } else if (!is_part_of_phrase(sentence, end)) {
      break;
    }
  }
  claim.token = end;
  if (end == tokens.size() || !number_in(tokens[end].text)) {
    // "0042 is the next free migration number".
    claim.token = order.first;
    while (claim.token > 0 && sentence.covers("series_filler"_cue, claim.token - 1)) --claim.token;
    if (claim.token == 0 || claim.token == order.first) return std::nullopt;
    --claim.token;
  } else if (end == order.last) {
    return std::nullopt;  // "the last 3 migrations"
  }
  const read::Token& token = tokens[claim.token];
  const auto number = number_in(token.text);
  const size_t from = std::min(order.first, claim.token - std::min<size_t>(claim.token, 1));
  const auto series = std::ranges::find_if(all_series, [&](const Series& one) {
    return sentence.find(one.cue, from, end) != nullptr ||
           (one.cue == "series_decision"_cue && token.folded.starts_with("adr"));
  });
  if (!number || series == all_series.end() || !read::is_asserted(token) || token.negated)
    return std::nullopt;
  claim.span = token.span;
  claim.series = &*series;
  claim.number = *number;
  // "The last migration, 0041, added ..." tells what one did, and "the last migration we ran" of a database.
  const bool goes_on =
      claim.token == end && end + 1 < tokens.size() && tokens[end + 1].type != read::Token::Type::mark;
  claim.is_sure = claim.is_next ? sentence.find("series_free"_cue, order.last, end) != nullptr : !goes_on;
  // "My last migration" and "production's latest migration" are not the folder's.
  const read::Token* const before = order.first > 0 ? &tokens[order.first - 1] : nullptr;
  if (!claim.is_next && before != nullptr && before->type != read::Token::Type::mark &&
      !sentence.covers("series_filler"_cue, order.first - 1))
    claim.is_sure = false;
  if (claim.folder.empty()) claim.folder = folder_of(token.text);
  return claim;
}

void recognise(const read::Note& note, size_t index, std::vector<NumberClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  for (const read::CueMatch& match : sentence.cues) {
    if ((match.cue != "series_next"_cue && match.cue != "series_last"_cue) || read::is_fenced(note, sentence))
      continue;
    if (auto claim = claim_from(sentence, index, match)) claims.push_back(std::move(*claim));
  }
}

/// One folder's numbered files and folders, by number.
using Numbered = std::map<uint64_t, std::string>;

Numbered numbered_in(const std::string& folder, git::Snapshot& files) {
  Numbered numbered;
  for (const git::Entry& entry : files.list(folder)) {
    if (const auto number = number_in(entry.name))
      numbered.try_emplace(*number, join_path(folder, entry.name));
  }
  return numbered;
}

std::vector<std::string> folders_for(const NumberClaim& claim, Context& context) {
  if (!claim.folder.empty()) {
    const Located named = locate(claim.folder, context.now, context);
    return named ? std::vector{named.path} : std::vector<std::string>();
  }
  std::vector<std::string> folders;
  for (const std::string& path : context.now.files("")) {
    // Some tools give each migration a folder of its own.
    const std::string_view entry = number_in(folder_of(path)) ? folder_of(path) : std::string_view(path);
    const std::string_view folder = folder_of(entry);
    if (is_one_of(ascii_lower(file_name(folder)), claim.series->folders) && number_in(entry) &&
        !is_vendored(path) && std::ranges::find(folders, folder) == folders.end())
      folders.emplace_back(folder);
  }
  return folders;
}

bool fits(const NumberClaim& claim, const Numbered& numbered) {
  return !numbered.empty() && numbered.rbegin()->first + (claim.is_next ? 1 : 0) == claim.number;
}

std::optional<Finding> check(const NumberClaim& claim, const Then& then, Context& context) {
  std::vector<std::string> folders = folders_for(claim, context);
  if (folders.empty()) return std::nullopt;
  git::Snapshot* const before = context.files(then);
  const auto fitted = [&](const std::string& folder) {
    return before != nullptr && fits(claim, numbered_in(folder, *before));
  };
  // Of several series, such as one for each app, the author's is the one that the number fitted.
  if (folders.size() > 1) std::erase_if(folders, std::not_fn(fitted));
  if (folders.size() != 1)
    return finding(Verdict::unknown, "ambiguous",
                   fmt::format("several folders have a series of {}s, so name the one that is meant",
                               claim.series->noun));
  const Numbered now = numbered_in(folders.front(), context.now);
  if (now.empty()) return std::nullopt;
  const auto& [highest, last_path] = *now.rbegin();
  if (fits(claim, now))
    return finding(Verdict::holds, "recounted",
                   fmt::format("the latest {} is {}, so the next free number is {}", claim.series->noun,
                               last_path, highest + 1));
  // A number may be kept free in a gap, or skip those that other branches have taken.
  const auto taken = claim.is_next ? now.find(claim.number) : now.upper_bound(claim.number);
  if (taken == now.end())
    return finding(Verdict::unknown, "gap",
                   fmt::format("the latest {} here is {}", claim.series->noun, last_path));
  const std::string& path = claim.is_next ? taken->second : last_path;
  const bool is_new = before != nullptr && !before->exists(path);
  if (!claim.is_sure && !is_new) return std::nullopt;
  const bool is_proof = claim.is_sure && (claim.is_next || fitted(folders.front()));
  Finding found =
      finding(!is_proof ? Verdict::suspect
              : is_new  ? Verdict::stale
                        : Verdict::wrong,
              "taken",
              claim.is_next ? fmt::format("{} has that number; the next free one is {}", path, highest + 1)
                            : fmt::format("the latest {} is {}", claim.series->noun, path));
  if (is_new) {
    cite(found, arrival_of(path, then, context), path);
  } else {
    found.evidence.push_back({.path = path, .summary = "already there when this was written"});
    found.verify = {"git", "ls-files", "--", folders.front()};
  }
  return found;
}

}  // namespace

Kind describe() {
  return {.name = "numbering", .start = with_functions<NumberClaim, recognise, check>};
}

}  // namespace carry::check::numbering_kind
