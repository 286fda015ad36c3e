#include "carry/read/tip_words.hpp"

#include <algorithm>
#include <array>

namespace carry::read {
namespace {

// "main@a1b2c3d", "main is at a1b2c3d", "`main`: a1b2c3d", "Branch: main (a1b2c3d)", "branch main, commit
// a1b2c3d".
bool is_given_for(const Sentence& sentence, const GitName& branch, const GitName& hash) {
  if (branch.type != GitName::Type::branch) return false;
  if (branch.token == hash.token) return true;
  const CueMatch* const at = cue_before(sentence, hash.token, "git_at"_cue);
  if (at != nullptr && at->first > branch.token) {
    const CueMatch* const noun = sentence.starting_at("git_branch"_cue, branch.token + 1);
    return cue_after(sentence, noun != nullptr ? noun->last : branch.token + 1, "git_at"_cue) != nullptr &&
           hash.token - branch.token <= Reach::near;
  }
  const bool is_paired = cue_before(sentence, branch.token, "git_branch"_cue) != nullptr &&
                         hash.token == branch.token + 3 && sentence.tokens[branch.token + 1].text == "," &&
                         sentence.covers("git_commit"_cue, branch.token + 2);
  if (is_paired) return sentence.stance.work != Work::done;
  if (hash.token != branch.token + 2 || !(branch.sure || is_trunk_name(branch.text))) return false;
  const std::string& mark = sentence.tokens[branch.token + 1].text;
  return (is_one_of(mark, ": ： =") && words_between(sentence, 0, branch.token) <= 1) ||
         (mark == "(" && cue_before(sentence, branch.token, "git_current_branch"_cue) != nullptr);
}

// The cue that calls the hash a tip, perhaps with the branch between: "tip of main is a1b2c3d".
const CueMatch* tip_cue_before(const Sentence& sentence, const GitName* branch, const GitName& hash) {
  if (const auto* const match = cue_before(sentence, hash.token, "git_head"_cue)) return match;
  if (branch == nullptr || words_between(sentence, branch->token + 1, hash.token) > 2) return nullptr;
  const CueMatch* const of = cue_before(sentence, branch->token, "git_on"_cue);
  return cue_before(sentence, of != nullptr ? of->first : branch->token, "git_head"_cue);
}

std::optional<std::string> tip_in_row(const Note& note, const Sentence& row,
                                      const std::vector<GitName>& names, const GitName& hash) {
  const Token& token = row.tokens[hash.token];
  if (!note.column_has(row, token, "git_head"_cue) || note.column_has(row, token, "git_earlier_point"_cue))
    return std::nullopt;
  const auto is_its_branch = [&](const GitName& name) {
    return name.type == GitName::Type::branch &&
           note.column_has(row, row.tokens[name.token], "git_branch"_cue);
  };
  const auto searched =
      names.begin() + static_cast<std::ptrdiff_t>(std::min<size_t>(names.size(), most_names_searched));
  const auto branch = std::find_if(names.begin(), searched, is_its_branch);
  return branch != searched ? std::optional(branch->text) : std::nullopt;
}

// "a1b2c3d (HEAD -> main)", "a1b2c3d is the latest commit".
bool is_called_tip_after(const Sentence& sentence, const GitName& hash) {
  const CueMatch* const match = cue_after(sentence, hash.token + 1, "git_head"_cue);
  if (match == nullptr || match->first == hash.token + 1 || is_denied(sentence, match->first)) return false;
  const bool is_bracketed = sentence.tokens[match->first - 1].text == "(";
  const bool ends =
      match->last == sentence.tokens.size() || is_one_of(sentence.tokens[match->last].text, ". ) → ,");
  return ends && (is_bracketed || words_between(sentence, hash.token + 1, match->first) > 0);
}

// "The library is checked out at a1b2c3d".
bool is_of_something_else(const Sentence& sentence, const CueMatch& cue) {
  if (!sentence.covers("git_rests_at"_cue, cue.first) || words_between(sentence, 0, cue.first) == 0)
    return false;
  return std::ranges::none_of(std::array{"git_we"_cue, "git_tree"_cue, "git_branch"_cue}, [&](Cue subject) {
    return cue_before(sentence, cue.first, subject) != nullptr;
  });
}

// "Commit: a1b2c3d" on the line after "Branch: main".
bool is_beside_branch(const Note& note, const Sentence& sentence, const GitName& hash) {
  const auto is_labelled = [](const Sentence& line, Cue cue) {
    const CueMatch* const label = line.starting_at(cue, 0);
    return label != nullptr && label->last + 2 == line.tokens.size() && line.tokens[label->last].text == ":";
  };
  return hash.token == 2 && is_labelled(sentence, "git_commit"_cue) && sentence.stance.work != Work::done &&
         &sentence != note.sentences.data() && is_labelled(*(&sentence - 1), "git_current_branch"_cue);
}

}  // namespace

std::optional<std::string> tip_named(const Note& note, const Sentence& sentence,
                                     const std::vector<GitName>& names, size_t hash) {
  const GitName& name = names[hash];
  const Token& token = sentence.tokens[name.token];
  if (!is_asserted(token) || is_fenced_command(note, sentence) || contains(token.text, ".."))
    return std::nullopt;
  if (auto branch = tip_in_row(note, sentence, names, name)) return branch;
  if (is_called_tip_after(sentence, name)) return "";
  const GitName* const branch =
      hash > 0 && names[hash - 1].type == GitName::Type::branch ? &names[hash - 1] : nullptr;
  const CueMatch* const cue = tip_cue_before(sentence, branch, name);
  const bool is_for_branch =
      branch != nullptr && (is_given_for(sentence, *branch, name) ||
                            (cue != nullptr && branch->token + Reach::beside >= cue->first));
  if (cue == nullptr && !is_for_branch) {
    // Alone under a title such as "Last commit".
    const Sentence* const above =
        words_between(sentence, 0, name.token) == 0 ? introduction_of(note, sentence) : nullptr;
    const bool is_titled = above != nullptr && above + 1 == &sentence &&
                           above->tokens.size() <= longest_label_line && above->has("git_head"_cue) &&
                           !above->has("git_earlier_point"_cue);
    return is_titled || is_beside_branch(note, sentence, name) || token.text.starts_with("HEAD@")
               ? std::optional<std::string>("")
               : std::nullopt;
  }
  if (cue != nullptr && !is_for_branch && is_of_something_else(sentence, *cue)) return std::nullopt;
  const size_t start =
      std::min(cue != nullptr ? cue->first : name.token, is_for_branch ? branch->token : name.token);
  const size_t from = start - std::min<size_t>(start, Reach::close);
  for (const Cue other : {"git_earlier_point"_cue, "git_elsewhere"_cue, "git_landed"_cue}) {
    const CueMatch* const match = sentence.find(other, from, name.token);
    if (match != nullptr && !sentence.covers("git_left_off"_cue, match->first) &&
        !sentence.covers("git_head"_cue, match->first))
      return std::nullopt;
  }
  // "The tests pass on main at a1b2c3d" says where something was seen.
  const CueMatch* const on = cue == nullptr ? sentence.ending_before("git_on"_cue, start) : nullptr;
  if (on != nullptr && words_between(sentence, 0, on->first) > 2 &&
      sentence.tokens[on->first - 1].text != ",")
    return std::nullopt;
  // "HEAD was" tells of the past, while "the last commit was" does not.
  if ((cue == nullptr || cue->last == cue->first + 1) &&
      sentence.find("git_was"_cue, from, name.token) != nullptr)
    return std::nullopt;
  if (has_cue_near(sentence, name.token + 2, "git_at_the_time"_cue, Reach::beside) &&
      !sentence.has("git_at_writing"_cue))
    return std::nullopt;
  if (!is_for_branch) return "";
  // "The tip of `x/y`" is not HEAD's, however little the name looks like a branch.
  const bool is_its_object = sentence.tokens[branch->token].type == Token::Type::code &&
                             sentence.ending_before("git_on"_cue, branch->token) != nullptr;
  return cue == nullptr || branch->sure || is_its_object || is_lasting_name(branch->text) ? branch->text : "";
}

}  // namespace carry::read
