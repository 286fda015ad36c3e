#include <algorithm>
#include <array>

#include "carry/read/figure.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/branch/branch.hpp"

namespace carry::check::branch_kind {
namespace {

constexpr size_t longest_count = 6;  // in digits

class Reader {
 public:
  Reader(const read::Note& note, size_t index, std::vector<BranchClaim>& claims)
      : note_(note),
        index_(index),
        sentence_(note.sentences[index]),
        names_(read::git_names(note, sentence_)),
        claims_(claims),
        is_spoken_of_(names_.size()) {}

  void run() {
    bool has_distance = false;
    for (const read::CueMatch& match : sentence_.cues) {
      if (match.cue == "git_ahead"_cue || match.cue == "git_behind"_cue)
        has_distance = read_distance(match) || has_distance;
      if (match.cue == "git_in_sync"_cue) read_sync(match);
    }
    for (const read::GitStatement& statement : read::git_statements(note_, sentence_, names_)) {
      if (!has_distance || statement.about == read::GitStatement::About::merging) read_statement(statement);
    }
    for (size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].type == read::GitName::Type::branch) read_mention(i);
    }
  }

 private:
  BranchClaim& add(Says says, const read::GitName* branch, Span span, size_t token) {
    claims_.push_back(
        {{branch != nullptr ? branch->span : span, index_, branch != nullptr ? branch->token : token}, says});
    if (branch != nullptr) {
      claims_.back().branch = branch->text;
      is_spoken_of_[static_cast<size_t>(branch - names_.data())] = true;
    }
    claims_.back().is_sure = branch == nullptr || branch->sure;
    return claims_.back();
  }

  const read::GitName* branch_within(size_t from, size_t to, bool last) const {
    const read::GitName* found = nullptr;
    for (auto name = std::ranges::lower_bound(names_, from, {}, &read::GitName::token);
         name != names_.end() && name->token < to; ++name) {
      const bool is_likely = name->type == read::GitName::Type::branch &&
                             (name->sure || read::is_lasting_name(name->text) ||
                              sentence_.tokens[name->token].type == read::Token::Type::code);
      if (is_likely && (last || found == nullptr)) found = &*name;
    }
    return found;
  }

  const read::GitName* subject_before(size_t token) const {
    return branch_within(token - std::min<size_t>(token, read::Reach::subject), token, true);
  }

  std::optional<size_t> count_at(size_t i) const {
    if (i >= sentence_.tokens.size()) return std::nullopt;
    if (const std::string& text = sentence_.tokens[i].text; text.size() <= longest_count && all_digits(text))
      return std::stoul(text);
    const auto word = read::number_word(sentence_, i);
    return word ? std::optional<size_t>(word->first) : std::nullopt;
  }

  // "2 commits ahead of main", "ahead of 'origin/main' by 2 commits", "[ahead 2]".
  bool read_distance(const read::CueMatch& match) {
    const auto& tokens = sentence_.tokens;
    if (!read::is_asserted(tokens[match.first]) || read::is_conditional(sentence_, match.first)) return false;
    const auto is_count = [&](size_t i) { return count_at(i).has_value(); };
    const read::GitName* const target = branch_within(match.last, match.last + read::Reach::beside, false);
    const bool is_remote = read::cue_after(sentence_, match.last, "git_remote"_cue) != nullptr;
    const bool is_bracketed =
        match.first > 0 && is_one_of(tokens[match.first - 1].text, "[ ,") && is_count(match.last);
    std::optional<size_t> count;
    for (size_t i = match.first - std::min<size_t>(match.first, read::Reach::beside);
         i < match.first && !is_bracketed; ++i) {
      if (is_count(i) && read::words_between(sentence_, i, match.first) == match.first - i &&
          (i + 1 == match.first || sentence_.covers("git_commit"_cue, i + 1)))
        count = i;
    }
    for (size_t i = match.last; !count && i < match.last + read::Reach::phrase; ++i) {
      if (is_count(i) && (i == match.last || sentence_.ending_before("git_by"_cue, i) != nullptr ||
                          sentence_.starting_at("git_commit"_cue, i + 1) != nullptr))
        count = i;
    }
    const bool is_of_remote = is_remote || (target != nullptr && target->text.starts_with("origin/"));
    if (!count && is_of_remote && match.cue == "git_ahead"_cue && !tokens[match.first].negated) {
      add(Says::unpushed, subject_before(match.first), span_of(sentence_, match), match.first);
      return true;
    }
    if (!count || (target == nullptr && !is_remote && !is_bracketed &&
                   !read::has_cue_near(sentence_, *count, "git_commit"_cue, 1)))
      return false;
    const read::GitName* const subject = subject_before(std::min(*count, match.first));
    BranchClaim& claim =
        add(match.cue == "git_ahead"_cue ? Says::ahead : Says::behind,
            subject != nullptr && !subject->text.starts_with("origin/") ? subject : nullptr, {}, *count);
    claim.span = tokens[*count].span;
    claim.token = *count;
    claim.is_rough = sentence_.ending_before("figure_about"_cue, *count) != nullptr ||
                     sentence_.ending_before("git_bound"_cue, *count) != nullptr;
    claim.count = count_at(*count).value_or(0);
    if (target != nullptr) {
      claim.target = target->text;
      is_spoken_of_[static_cast<size_t>(target - names_.data())] = true;
    }
    return true;
  }

  // "up to date with 'origin/main'".
  void read_sync(const read::CueMatch& match) {
    const read::Token& token = sentence_.tokens[match.first];
    const read::GitName* const remote = branch_within(match.last, match.last + 2, false);
    const bool is_with_remote = (remote != nullptr && remote->text.starts_with("origin/")) ||
                                read::cue_after(sentence_, match.last, "git_remote"_cue) != nullptr;
    if (!is_with_remote || !read::is_asserted(token) || token.negated ||
        token.stance.work == read::Work::pending || read::is_conditional(sentence_, match.first))
      return;
    add(Says::pushed, subject_before(match.first), span_of(sentence_, match), match.first);
  }

  // With no subject, only "everything is pushed" and the like speak of the repository's state.
  void read_bare_pushing(const read::GitStatement& statement) {
    // "Events are not pushed yet" is about something else, so there must be a sign of git or no subject at
    // all.
    const auto is_near = [&](Cue cue) {
      return read::has_cue_near(sentence_, statement.token, cue, read::Reach::phrase);
    };
    const bool is_about_git =
        sentence_.covers("git_unpushed"_cue, statement.token) ||
        sentence_.covers("git_owed_push"_cue, statement.token) ||
        std::ranges::any_of(
            std::array{"git_commit"_cue, "git_committed"_cue, "git_changes"_cue, "git_remote"_cue,
                       "git_branch"_cue, "git_everything"_cue, "git_none"_cue, "git_tree"_cue},
            is_near);
    const bool stands_alone =
        read::words_between(sentence_, 0, statement.token) <= 2 ||
        (statement.token > 1 && sentence_.tokens[statement.token - 2].type == read::Token::Type::mark);
    if (sentence_.has("git_on_purpose"_cue) || (statement.denied && !is_about_git && !stands_alone)) return;
    const read::Token& token = sentence_.tokens[statement.token];
    const bool is_of_all =
        sentence_.find("git_everything"_cue,
                       statement.token - std::min<size_t>(statement.token, read::Reach::near),
                       statement.token + 2) != nullptr;
    const bool is_negated_lack =
        !statement.denied && sentence_.starting_at("git_unpushed"_cue, statement.token) != nullptr;
    const bool is_label = statement.token > 0 &&
                          is_one_of(sentence_.tokens[statement.token - 1].text, ": ,") &&
                          statement.token + 2 >= sentence_.tokens.size();
    if (!statement.denied && !is_of_all && !is_negated_lack &&
        !(is_label && sentence_.has("git_word"_cue) && token.stance.work != read::Work::done))
      return;
    add(statement.denied ? Says::unpushed : Says::pushed, nullptr, token.span, statement.token);
    claims_.back().target = statement.target;
    claims_.back().remote = statement.remote;
  }

  void read_statement(const read::GitStatement& statement) {
    const bool is_merging = statement.about == read::GitStatement::About::merging;
    const auto [affirmation, denial] =
        is_merging ? std::pair(Says::merged, Says::unmerged) : std::pair(Says::pushed, Says::unpushed);
    if (statement.subjects.empty() && !is_merging) read_bare_pushing(statement);
    for (const read::GitName* subject : statement.subjects) {
      if (subject->type != read::GitName::Type::branch) continue;
      BranchClaim& claim = add(statement.denied ? denial : affirmation, subject, {}, 0);
      claim.target = statement.target;
      claim.is_implied = statement.implied;
      claim.is_event = statement.is_event;
      claim.remote = statement.remote;
    }
  }

  // "Branch: x", a row "| Branch | x |", or alone under the title "Branch".
  bool is_labelled(const read::GitName& name) const {
    if (read::words_between(sentence_, 0, name.token) == 0) {
      const read::Sentence* const above = read::introduction_of(note_, sentence_);
      const read::CueMatch* const title =
          above != nullptr ? above->starting_at("git_current_branch"_cue, 0) : nullptr;
      return title != nullptr && above + 1 == &sentence_ &&
             read::words_between(*above, title->last, above->tokens.size()) == 0;
    }
    const read::CueMatch* const label = read::cue_before(sentence_, name.token, "git_current_branch"_cue);
    if (label == nullptr) return false;
    const auto& tokens = sentence_.tokens;
    const bool is_set_off = tokens[label->last].type == read::Token::Type::mark ||
                            tokens[label->last].cell != tokens[label->first].cell;
    return is_set_off && (label->first == 0 || tokens[label->first - 1].type == read::Token::Type::mark);
  }

  // "On branch x", "currently on `x`", and "## main...origin/main" from `git status -sb`.
  bool is_called_current(const read::GitName& name) const {
    if (contains(sentence_.tokens[name.token].text, "...") && read::is_fenced(note_, sentence_)) return true;
    if (read::cue_before(sentence_, name.token, "git_checked_out"_cue) != nullptr ||
        read::cue_after(sentence_, name.token + 1, "git_is_checked_out"_cue) != nullptr)
      return name.sure || read::is_lasting_name(name.text) || sentence_.has("git_branch"_cue);
    const read::CueMatch* const on = sentence_.starting_at("git_on"_cue, 0);
    if (on == nullptr || read::words_between(sentence_, on->last, name.token) > 2 ||
        !(name.sure || read::is_trunk_name(name.text) || sentence_.has("git_branch"_cue)))
      return false;
    // "On main, the tests fail" only says where.
    const size_t next =
        name.token + (sentence_.starting_at("git_branch"_cue, name.token + 1) != nullptr ? 2 : 1);
    return next == sentence_.tokens.size() || is_one_of(sentence_.tokens[next].text, ". ; ( — – - @") ||
           sentence_.has("git_clean"_cue) || sentence_.starting_at("git_at"_cue, next) != nullptr;
  }

  void read_deletion(const read::GitName& name) {
    if (read::is_lasting_name(name.text) && !name.sure) return;
    BranchClaim& claim = add(Says::deleted, &name, {}, 0);
    // "Removed `feat/x`" may be a folder, a label or a line of a list.
    claim.is_sure = name.sure && (sentence_.has("git_branch"_cue) || sentence_.has("git_merged"_cue) ||
                                  contains(name.text, "/"));
    claim.is_local = sentence_.has("git_locally"_cue);
    if (const read::CueMatch* const remote = sentence_.find("git_remote"_cue))
      claim.remote = sentence_.tokens[remote->last - 1].folded;
  }

  void read_mention(size_t i) {
    const read::GitName& name = names_[i];
    const read::Token& token = sentence_.tokens[name.token];
    if (read::is_said_deleted(sentence_, names_, i)) return read_deletion(name);
    if (!read::is_asserted(token) || token.negated || read::is_conditional(sentence_, name.token)) return;
    if (is_called_current(name)) {
      add(Says::on, &name, {}, 0);
    } else if (is_spoken_of_[i]) {
      return;
    } else if (is_labelled(name)) {
      add(Says::home, &name, {}, 0);
    } else if (name.sure && !read::is_lasting_name(name.text) &&
               (sentence_.has("git_branch"_cue) || token.stance.work == read::Work::pending) &&
               !read::has_cue_near(sentence_, name.token, "git_not_there"_cue, read::Reach::close)) {
      add(Says::exists, &name, {}, 0).is_event =
          token.stance.work != read::Work::pending && !sentence_.has("present_verb"_cue) &&
          !sentence_.has("pointing"_cue) && !sentence_.has("git_is"_cue);
    }
  }

  const read::Note& note_;
  size_t index_;
  const read::Sentence& sentence_;
  std::vector<read::GitName> names_;
  std::vector<BranchClaim>& claims_;
  std::vector<bool> is_spoken_of_;
};

bool may_speak_of_branches(const read::Note& note, const read::Sentence& sentence) {
  const auto is_telling = [](const read::CueMatch& match) {
    for (const Cue cue :
         {"git_branch"_cue, "git_current_branch"_cue, "git_checked_out"_cue, "git_is_checked_out"_cue,
          "git_merged"_cue, "git_unmerged"_cue, "git_merge"_cue, "git_once_merged"_cue, "git_pushed"_cue,
          "git_unpushed"_cue, "git_owed_push"_cue, "git_holds"_cue, "git_ahead"_cue, "git_behind"_cue,
          "git_in_sync"_cue, "git_deleted"_cue}) {
      if (match.cue == cue) return true;
    }
    return false;
  };
  if (std::ranges::any_of(sentence.cues, is_telling) || sentence.starting_at("git_on"_cue, 0) != nullptr)
    return true;
  if (sentence.stance.work == read::Work::pending && contains(note.text_of(sentence.span), "/")) return true;
  if (read::is_fenced(note, sentence)) return note.text_of(sentence.span).starts_with("## ");
  const read::Sentence* const header = note.first_sentence(note.block_of(sentence).header);
  if (header != nullptr && (header->has("git_merged"_cue) || header->has("git_pushed"_cue))) return true;
  const read::Sentence* const above = read::introduction_of(note, sentence);
  return above != nullptr && above->tokens.size() <= read::longest_title_line &&
         std::ranges::any_of(above->cues, is_telling);
}

}  // namespace

std::string home_branch(const read::Note& note) {
  std::string home;
  for (const read::Sentence& sentence : note.sentences) {
    if (sentence.stance.superseded || !sentence.has("git_branch"_cue)) continue;
    for (const read::GitName& name : read::git_names(note, sentence)) {
      const read::CueMatch* const noun = name.type == read::GitName::Type::branch
                                             ? read::cue_before(sentence, name.token, "git_branch"_cue)
                                             : nullptr;
      if (noun == nullptr || !name.sure || read::is_lasting_name(name.text)) continue;
      if (sentence.tokens[noun->last].text != ":" &&
          sentence.ending_before("git_on"_cue, noun->first) == nullptr)
        continue;
      if (!home.empty() && home != name.text) return {};
      home = name.text;
    }
  }
  return home;
}

void recognise(const read::Note& note, size_t index, std::vector<BranchClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (may_speak_of_branches(note, sentence) && !read::is_fenced_command(note, sentence))
    Reader(note, index, claims).run();
}

}  // namespace carry::check::branch_kind
