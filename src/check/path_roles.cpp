#include "check/path_roles.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"

namespace carry::check {
namespace {

bool is_listed_name(const read::Token& token) {
  return token.type == read::Token::Type::code || token.type == read::Token::Type::link || token.in_link ||
         read::read_path(token);
}

bool joins_list(const read::Sentence& sentence, size_t token) {
  return is_one_of(sentence.tokens[token].text, ", + & 、") || sentence.covers("list_joiner"_cue, token);
}

// The note's spelling of a path, moved the way the file was.
std::string respelled(std::string_view spelling, std::string_view from, std::string_view to) {
  if (!from.ends_with(spelling)) return std::string(to);
  const auto unspoken = from.substr(0, from.size() - spelling.size());
  return std::string(to.starts_with(unspoken) ? to.substr(unspoken.size()) : to);
}

}  // namespace

bool is_object_of(const read::Sentence& sentence, size_t token, Cue verb) {
  constexpr size_t reach = 24;
  for (size_t i = token; i > 0 && token - i < reach; --i) {
    if (const read::CueMatch* match = sentence.ending_before(verb, i)) {
      return !sentence.tokens[match->first].negated ||
             sentence.tokens[match->first].stance.work == read::Work::pending;
    }
    const read::Token& before = sentence.tokens[i - 1];
    if (!is_listed_name(before) && !joins_list(sentence, i - 1) && before.text != ":" &&
        !sentence.covers("name_prefix"_cue, i - 1))
      break;
  }
  return false;
}

bool is_subject_of(const read::Sentence& sentence, size_t token, Cue predicate) {
  constexpr size_t reach = 12;
  for (size_t i = token + 1; i < sentence.tokens.size() && i - token < reach; ++i) {
    const read::Token& after = sentence.tokens[i];
    if (sentence.starting_at(predicate, i) != nullptr) return !after.negated;
    const bool links = sentence.covers("linking_verb"_cue, i) || is_one_of(after.text, "( : — – - [ →");
    if (!links &&
        !(joins_list(sentence, i) && i + 1 < sentence.tokens.size() &&
          is_listed_name(sentence.tokens[i + 1])) &&
        !(joins_list(sentence, i - 1) && is_listed_name(after))) {
      break;
    }
  }
  return false;
}

bool is_former_name(const read::Sentence& sentence, size_t token) {
  const auto& tokens = sentence.tokens;
  if (token + 2 < tokens.size() && tokens[token + 1].text == "→" && is_listed_name(tokens[token + 2]))
    return true;
  return is_object_of(sentence, token, "replacing"_cue) || is_subject_of(sentence, token, "replaced"_cue) ||
         (is_object_of(sentence, token, "source"_cue) && sentence.find("replacing"_cue, 0, token) != nullptr);
}

bool is_delivered(const read::Note& note, const read::Sentence& sentence, size_t token) {
  if (sentence.tokens[token].stance.work != read::Work::done) return false;
  if (is_object_of(sentence, token, "creating"_cue) || is_object_of(sentence, token, "delivering"_cue) ||
      is_subject_of(sentence, token, "created"_cue))
    return true;
  if (may_tell_of_removal(note, sentence, token)) return false;
  const read::Block& block = note.block_of(sentence);
  const auto& tokens = sentence.tokens;
  const bool is_ticked = block.box == read::Box::ticked || sentence.covers("done_sign"_cue, 0);
  const bool leads = token == 0 || (token == 1 && tokens[0].type == read::Token::Type::mark);
  if (leads) {
    return is_ticked || is_subject_of(sentence, token, "done_status"_cue) ||
           (block.type == read::Block::Type::row && sentence.has("done_status"_cue)) ||
           (block.type != read::Block::Type::paragraph && note.is_under(sentence, "created"_cue));
  }
  // "[x] Token bucket (`a`)", "Implemented the token bucket in `a`".
  const bool ends = token + 1 == tokens.size() || is_one_of(tokens[token + 1].text, ") .");
  const bool tells_of_making = sentence.starting_at("creating"_cue, 0) != nullptr ||
                               sentence.starting_at("delivering"_cue, 0) != nullptr;
  const read::CueMatch* const place = sentence.ending_before("place"_cue, token);
  return ends && (((is_ticked || tells_of_making) && is_one_of(tokens[token - 1].text, "( : — –")) ||
                  (place != nullptr &&
                   (tells_of_making || sentence.ending_before("created"_cue, place->first) != nullptr)));
}

bool may_tell_of_removal(const read::Note& note, const read::Sentence& sentence, size_t token) {
  if (is_object_of(sentence, token, "location"_cue) || is_object_of(sentence, token, "source"_cue))
    return false;
  return sentence.has("about_removal"_cue) || note.is_under(sentence, "removed"_cue) ||
         note.column_has(sentence, sentence.tokens[token], "about_removal"_cue);
}

Finding path_is_gone(const Claim& claim, const std::string& was_at, const Then& then, Context& context) {
  const git::Fate fate = git::fate_of(context.repository, *context.files(then), context.now, was_at);
  Finding found =
      fate.renamed_to
          ? finding(Verdict::stale, "renamed", fmt::format("{} is now {}", was_at, *fate.renamed_to))
          : finding(Verdict::stale, "deleted", fmt::format("{} has been deleted", was_at));
  found.was = was_at;
  found.now = fate.renamed_to;
  cite(found, fate.commit, was_at);
  if (!fate.renamed_to) return found;
  found.verify.push_back(*fate.renamed_to);
  const std::string_view spelling = claim.operand("path");
  const bool is_link = context.token(claim).type == read::Token::Type::link;
  const size_t at = context.note.text_of(claim.span).find(spelling);
  const auto note_folder = folder_of(context.note_path);
  const bool is_from_note =
      (is_link || spelling.starts_with("../")) && normal_path(join_path(note_folder, spelling)) == was_at;
  const std::string replacement = is_from_note ? relative_path(*fate.renamed_to, note_folder)
                                               : respelled(spelling, was_at, *fate.renamed_to);
  const bool link_still_resolves = !is_link || (is_from_note && !contains(replacement, " "));
  if (at != std::string_view::npos && link_still_resolves && !is_glob(spelling)) {
    found.correction = Edit{{claim.span.begin + at, claim.span.begin + at + spelling.size()}, replacement};
  }
  return found;
}

std::optional<Finding> excuse_for_absence(std::string_view path, const Located& now, const Then& then,
                                          Context& context) {
  const auto unknown = [&](std::string reason, std::string_view why) {
    return finding(Verdict::unknown, std::move(reason), fmt::format("{} {}", path, why));
  };
  if (now.status == Located::Status::outside) return unknown("outside", "lies outside this repository");
  if (now.status == Located::Status::ambiguous) return unknown("ambiguous", "could be any of several files");
  for (const auto folder : {std::string_view{}, folder_of(context.note_path)}) {
    const auto place = normal_path(join_path(folder, path));
    if (place && context.repository.is_ignored(*place))
      return unknown("ignored", "is ignored by git and not present here");
  }
  if (!then.commit && context.repository.is_shallow()) {
    return unknown("shallow",
                   "is not here, and this shallow clone cannot show whether it was (git fetch --unshallow)");
  }
  return std::nullopt;
}

const git::Commit* arrival_of(const std::string& path, const Then& then, Context& context) {
  if (!context.repository.at(context.now.commit()).exists(path)) return nullptr;
  const auto commits = git::commits_touching(context.repository, then.commit, context.now.commit(), path);
  const auto brought = std::ranges::find_if(commits, [&](const git::Commit* commit) {
    return commit->parents.empty() || !context.repository.at(commit->parents.front()).exists(path);
  });
  return brought != commits.end() ? *brought : commits.empty() ? nullptr : commits.back();
}

}  // namespace carry::check
