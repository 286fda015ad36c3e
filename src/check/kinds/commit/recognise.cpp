#include <algorithm>

#include "carry/read/git_words.hpp"
#include "carry/read/tip_words.hpp"
#include "check/kinds/commit/commit.hpp"

namespace carry::check::commit_kind {
namespace {

constexpr size_t longest_short_hash = 12;
constexpr size_t full_hash = 40;

// What the words around a hash say of it, where no statement has it as its subject.
Says said_in_passing(const read::Note& note, const read::Sentence& sentence, const read::GitName& hash) {
  const read::Token& token = sentence.tokens[hash.token];
  if (read::has_cue_near(sentence, hash.token, "git_undone"_cue, read::Reach::clause) ||
      note.is_under(sentence, "git_undone"_cue))
    return Says::history;
  if (!read::is_asserted(token) || read::is_fenced(note, sentence) ||
      sentence.find_in_clause("git_blame"_cue, token.clause) != nullptr ||
      read::has_cue_near(sentence, hash.token, "git_earlier_point"_cue, read::Reach::close))
    return Says::history;
  const read::CueMatch* const landed =
      sentence.find("git_landed"_cue, hash.token - std::min<size_t>(hash.token, read::Reach::phrase),
                    hash.token + read::Reach::close);
  if (landed != nullptr && !sentence.tokens[landed->first].negated) return Says::landed;
  return token.stance.work == read::Work::done ? Says::landed : Says::nothing;
}

struct OnTrunk {
  std::string trunk;
  bool denied = false;
};

// "a1b2c3d is on main", "on main as a1b2c3d".
std::optional<OnTrunk> trunk_beside(const read::Sentence& sentence, const std::vector<read::GitName>& names,
                                    size_t index) {
  for (const size_t other : {index + 1, index - 1}) {
    if (other >= names.size() || !read::is_trunk_name(names[other].text)) continue;
    const read::CueMatch* on = sentence.ending_before("git_on"_cue, names[other].token);
    if (on == nullptr && other < index && sentence.stance.work != read::Work::pending)
      on = sentence.ending_before("git_into"_cue, names[other].token);
    if (on == nullptr && other < index) on = sentence.ending_before("git_reached"_cue, names[other].token);
    if (on == nullptr || sentence.tokens[on->first].clause != sentence.tokens[names[index].token].clause)
      continue;
    const bool is_close =
        other > index
            ? read::words_between(sentence, names[index].token + 1, on->first) <= read::Reach::beside
            : read::words_between(sentence, names[other].token + 1, names[index].token) <= 1;
    if (is_close) return OnTrunk{names[other].text, read::is_denied(sentence, on->first)};
  }
  return std::nullopt;
}

// An item that opens with a hash, under "Merged to main" or "Not yet on main".
std::optional<OnTrunk> trunk_above(const read::Note& note, const read::Sentence& sentence,
                                   const read::GitName& hash) {
  const read::Sentence* const title =
      read::words_between(sentence, 0, hash.token) == 0 ? read::introduction_of(note, sentence) : nullptr;
  if (title == nullptr || title->tokens.size() > read::longest_title_line) return std::nullopt;
  const auto trunk = std::ranges::find_if(title->tokens, read::is_trunk_name, &read::Token::folded);
  if (trunk == title->tokens.end() || trunk == title->tokens.begin()) return std::nullopt;
  const read::CueMatch* const merged = title->find("git_merged"_cue);
  if (title->has("git_unmerged"_cue) || (merged != nullptr && read::is_denied(*title, merged->first)))
    return OnTrunk{trunk->folded, true};
  return merged != nullptr ? std::optional(OnTrunk{trunk->folded}) : std::nullopt;
}

bool is_called_commit(const read::Note& note, const read::Sentence& sentence, const read::GitName& hash) {
  const read::Token& token = sentence.tokens[hash.token];
  const read::Sentence* const above = read::introduction_of(note, sentence);
  return read::has_cue_near(sentence, hash.token, "git_commit"_cue, read::Reach::phrase) ||
         read::has_cue_near(sentence, hash.token, "git_landed"_cue, read::Reach::phrase) ||
         note.column_has(sentence, token, "git_commit"_cue) ||
         (above != nullptr && above->has("git_commit"_cue));
}

}  // namespace

void recognise(const read::Note& note, size_t index, std::vector<CommitClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (!read::may_hold_hash(sentence)) return;
  const auto names = read::git_names(note, sentence);
  const size_t first_claim = claims.size();
  std::vector<size_t> claim_of(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const read::GitName& hash = names[i];
    if (hash.type != read::GitName::Type::hash || sentence.tokens[hash.token].stance.example ||
        read::tip_named(note, sentence, names, i))
      continue;
    CommitClaim claim{{hash.span, index, hash.token}, hash.text, said_in_passing(note, sentence, hash)};
    auto on = trunk_beside(sentence, names, i);
    if (!on) on = trunk_above(note, sentence, hash);
    if (on && claim.says != Says::history) {
      claim.says = on->denied ? Says::unmerged : Says::merged;
      claim.target = on->trunk;
    }
    const bool is_digest =
        read::cue_before(sentence, hash.token, "git_digest"_cue) != nullptr ||
        (read::has_cue_near(sentence, hash.token, "git_other_history"_cue, read::Reach::near) &&
         !is_one_of(sentence.tokens[std::max<size_t>(hash.token, 1) - 1].folded, "commit in")) ||
        note.column_has(sentence, sentence.tokens[hash.token], "git_digest"_cue);
    const bool has_usual_length = hash.text.size() <= longest_short_hash || hash.text.size() == full_hash;
    const bool is_called = is_called_commit(note, sentence, hash) || is_about_merging(claim.says);
    claim.is_sure =
        !is_digest && has_usual_length &&
        (hash.sure ? is_called : read::cue_before(sentence, hash.token, "git_commit"_cue) != nullptr);
    claim.is_elsewhere = read::has_cue_near(sentence, hash.token, "git_elsewhere"_cue, read::Reach::clause);
    claims.push_back(std::move(claim));
    claim_of[i] = claims.size() - first_claim;
  }
  for (const read::GitStatement& statement : read::git_statements(note, sentence, names)) {
    for (const read::GitName* subject : statement.subjects) {
      const size_t number = claim_of[static_cast<size_t>(subject - names.data())];
      if (number == 0 || statement.implied) continue;
      CommitClaim& claim = claims[first_claim + number - 1];
      if (claim.says == Says::history && !statement.denied) continue;
      if (statement.about == read::GitStatement::About::merging) {
        claim.says = statement.denied ? Says::unmerged : Says::merged;
      } else {
        claim.says = statement.denied ? Says::unpushed : Says::pushed;
      }
      claim.target = statement.target;
      claim.remote = statement.remote;
    }
  }
}

}  // namespace carry::check::commit_kind
