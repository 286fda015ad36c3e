// What a sentence says is merged or pushed.
#include <algorithm>

#include "carry/read/git_words.hpp"

namespace carry::read {
namespace {

constexpr size_t auxiliary_reach = 2;  // "was already merged"

class GitStatementReader {
 public:
  GitStatementReader(const Note& note, const Sentence& sentence, const std::vector<GitName>& names)
      : note_(note), sentence_(sentence), names_(names) {}

  std::vector<GitStatement> run() const {
    std::vector<GitStatement> statements;
    size_t read_to = 0;
    for (const CueMatch& at : sentence_.cues) {
      const CueMatch* const match =
          at.first >= read_to && is_predicate(at.cue) ? longest_at(at.first) : nullptr;
      if (match == nullptr) continue;
      read_to = match->last;
      if (auto statement = read(*match)) statements.push_back(std::move(*statement));
    }
    if (statements.empty()) read_holding(statements);
    if (statements.empty()) read_answers(statements);
    if (statements.empty()) read_introduction(statements);
    return statements;
  }

 private:
  static bool is_predicate(Cue cue) {
    return cue == "git_merged"_cue || cue == "git_unmerged"_cue || cue == "git_merge"_cue ||
           cue == "git_once_merged"_cue || cue == "git_pushed"_cue || cue == "git_unpushed"_cue ||
           cue == "git_owed_push"_cue || cue == "git_other_sense"_cue;
  }

  const CueMatch* longest_at(size_t token) const {
    const CueMatch* longest = nullptr;
    for (auto match = std::ranges::lower_bound(sentence_.cues, token, {}, &CueMatch::first);
         match != sentence_.cues.end() && match->first == token; ++match) {
      if (!is_predicate(match->cue) ||
          (match->cue == "git_once_merged"_cue && !is_conditional(sentence_, token)))
        continue;
      if (longest == nullptr || match->last > longest->last) longest = &*match;
    }
    return longest;
  }

  bool is_target(const GitName& name, GitStatement::About about) const {
    if (name.type != GitName::Type::branch) return false;
    return (about == GitStatement::About::merging && is_trunk_name(name.text)) ||
           name.text.starts_with("origin/") ||
           sentence_.ending_before("git_into"_cue, name.token) != nullptr ||
           sentence_.starting_at("git_into_after"_cue, name.token + 1) != nullptr;
  }

  auto first_from(size_t token) const { return std::ranges::lower_bound(names_, token, {}, &GitName::token); }

  bool is_listed_with(const GitName& left, const GitName& right) const {
    return left.type == right.type && are_listed(sentence_, left.token, right.token);
  }

  // "Merged `a` and `b`", "merge the PR #41".
  void take_objects(const CueMatch& match, GitStatement& statement) const {
    auto name = first_from(match.last);
    if (name == names_.end() || name->token > match.last + Reach::close || is_target(*name, statement.about))
      return;
    for (size_t i = match.last; i < name->token; ++i) {
      const bool is_noun = sentence_.covers("git_branch"_cue, i) || sentence_.covers("git_request"_cue, i) ||
                           sentence_.covers("git_commit"_cue, i);
      if (!is_noun && !sentence_.covers("git_article"_cue, i) &&
          !is_one_of(sentence_.tokens[i].text, ": ： ("))
        return;
    }
    do {
      statement.subjects.push_back(&*name++);
    } while (name != names_.end() && is_listed_with(*(name - 1), *name));
    statement.is_event = !statement.denied;
  }

  // How many words may lie between a name and what is said of it. An affirmation gets fewer, since
  // "on `a`, the fix is merged" says nothing of `a`.
  bool reaches(const GitName& name, const CueMatch& match, const GitStatement& statement) const {
    const Token& said = sentence_.tokens[match.first];
    const Token& named = sentence_.tokens[name.token];
    const size_t past_title = past_brackets(sentence_, name.token + 1);
    const size_t words =
        words_between(sentence_, past_title <= match.first ? past_title : name.token + 1, match.first);
    size_t start = match.first;
    while (start > 0 && match.first - start < Reach::near &&
           sentence_.tokens[start - 1].clause == said.clause)
      --start;
    const bool opens_its_clause =
        words_between(sentence_, start, match.first) <= (statement.denied ? Reach::beside : 1);
    if (named.clause != said.clause)
      return opens_its_clause && name.sure && (words <= Reach::clause || named.cell != said.cell);
    return words <= (!name.sure ? Reach::beside : statement.denied ? Reach::subject : Reach::close);
  }

  void take_subjects(const CueMatch& match, GitStatement& statement) const {
    constexpr int most_passed_over = 4;
    auto name = std::make_reverse_iterator(first_from(match.first));
    for (int passed = 0;
         name != names_.rend() && (is_target(*name, statement.about) || !reaches(*name, match, statement));
         ++name) {
      if (++passed > most_passed_over) return;
    }
    for (; name != names_.rend(); ++name) {
      if (!statement.subjects.empty() && !is_listed_with(*name, *statement.subjects.back())) {
        // "`feat/x` (a1b2c3d) is merged" speaks of both.
        const bool is_apposed =
            name->type != statement.subjects.back()->type && name->sure &&
            words_between(sentence_, name->token + 1, statement.subjects.back()->token) <= 1;
        if (!is_apposed || is_target(*name, statement.about)) break;
      }
      statement.subjects.push_back(&*name);
      // In "#11 (docs), #12 (merged)", a bracket speaks of its own name alone.
      if (past_brackets(sentence_, name->token + 1) > match.first && name->type == GitName::Type::request)
        break;
    }
  }

  std::string target_of(const CueMatch& match, const GitStatement& statement) const {
    const size_t from =
        statement.subjects.empty() ? match.last : std::min(statement.subjects.front()->token + 1, match.last);
    const size_t to =
        std::max(match.last, statement.subjects.empty() ? 0 : statement.subjects.back()->token) +
        Reach::close;
    for (auto name = first_from(from); name != names_.end() && name->token <= to; ++name) {
      if (is_target(*name, statement.about)) return name->text;
    }
    return {};
  }

  // "Pushed to the registry" and "merged into the parser" are not about git.
  bool has_other_destination(const CueMatch& match, const GitStatement& statement) const {
    const CueMatch* const into = sentence_.starting_at("git_into"_cue, match.last);
    return into != nullptr && statement.target.empty() &&
           cue_after(sentence_, into->last, "git_remote"_cue) == nullptr;
  }

  // "Get PR #4 merged".
  bool is_wanted(const GitName& name) const {
    return sentence_.find("git_get"_cue, name.token - std::min<size_t>(name.token, Reach::beside),
                          name.token) != nullptr;
  }

  // "Merge X" is an instruction, unless it is a commit's subject or an item that has been done.
  bool is_instruction(const Token& token) const {
    const auto is_hash = [](const GitName& name) { return name.type == GitName::Type::hash; };
    if (token.quoted || token.stance.work == Work::done || is_fenced(note_, sentence_)) return false;
    return token.stance.work == Work::pending ||
           (names_.size() < most_names_searched && std::ranges::none_of(names_, is_hash));
  }

  // "Need to push the commits", but neither "need to push the image" nor a standing order.
  bool pushes_commits(const CueMatch& match) const {
    if (sentence_.has("git_condition"_cue) || sentence_.has("git_instruction"_cue) ||
        note_.is_under(sentence_, "git_procedure"_cue))
      return false;
    const auto name = first_from(match.last);
    if (name != names_.end() && name->sure && name->token <= match.last + 2) return true;
    const CueMatch* const object = cue_after(sentence_, match.last, "git_what_is_pushed"_cue);
    const size_t end = object != nullptr ? object->last : match.last;
    const CueMatch* const into = sentence_.starting_at("git_into"_cue, end);
    return end == sentence_.tokens.size() || is_one_of(sentence_.tokens[end].text, ". ! ) ;") ||
           (into != nullptr && cue_after(sentence_, into->last, "git_remote"_cue) != nullptr);
  }

  // "main now contains a1b2c3d", "main has the fix (a1b2c3d)", "main doesn't have `feat/x` yet".
  void read_holding(std::vector<GitStatement>& statements) const {
    if (names_.size() < 2 || !is_trunk_name(names_[0].text) || !names_[1].sure) return;
    const GitName& held = names_[1];
    const auto& tokens = sentence_.tokens;
    const CueMatch* const verb =
        sentence_.find("git_holds"_cue, names_[0].token, names_[0].token + Reach::close);
    if (verb == nullptr || verb->last > held.token || is_lasting_name(held.text) ||
        !is_asserted(tokens[verb->first]) || is_conditional(sentence_, verb->first))
      return;
    const bool is_bracketed = held.type == GitName::Type::hash && tokens[held.token - 1].text == "(" &&
                              held.token <= verb->last + Reach::near &&
                              sentence_.find("negation"_cue, verb->last, held.token) == nullptr;
    if (!is_bracketed && cue_before(sentence_, held.token, "git_holds"_cue) == nullptr) return;
    statements.push_back(
        {.denied = is_denied(sentence_, verb->first) != sentence_.covers("git_lacks"_cue, verb->first),
         .token = verb->first,
         .subjects = {&held},
         .target = names_[0].text});
  }

  std::optional<GitStatement> read(const CueMatch& match) const {
    const Token& token = sentence_.tokens[match.first];
    if (match.cue == "git_other_sense"_cue || token.stance.example || token.stance.past) return std::nullopt;
    GitStatement statement{.token = match.first};
    if (match.cue == "git_owed_push"_cue && !pushes_commits(match)) return std::nullopt;
    if (match.cue == "git_pushed"_cue || match.cue == "git_unpushed"_cue || match.cue == "git_owed_push"_cue)
      statement.about = GitStatement::About::pushing;
    if (match.cue == "git_merge"_cue || match.cue == "git_once_merged"_cue) {
      if (!is_instruction(token)) return std::nullopt;
      statement.denied = true;
      statement.implied =
          token.stance.work != Work::pending || token.negated || match.cue == "git_once_merged"_cue;
    } else if (match.cue == "git_merged"_cue || match.cue == "git_pushed"_cue) {
      if (!is_asserted(token) || is_conditional(sentence_, match.first)) return std::nullopt;
      statement.denied = is_denied(sentence_, match.first);
    } else {
      if (token.quoted || (token.stance.hedged && !sentence_.has("git_condition"_cue))) return std::nullopt;
      // "Nothing is unpushed" affirms, but "not ready to merge" and "don't forget to merge" do not.
      const bool is_negated = is_denied(sentence_, match.first);
      if (is_negated && match.cue == "git_unmerged"_cue && match.last == match.first + 1) return std::nullopt;
      statement.denied = !is_negated || match.cue == "git_unmerged"_cue;
    }
    take_objects(match, statement);
    const bool needs_object = match.cue == "git_merge"_cue && !token.negated &&
                              cue_after(sentence_, match.last, "git_it"_cue) == nullptr;
    if (statement.subjects.empty() && !needs_object) take_subjects(match, statement);
    if (statement.subjects.empty() && match.cue == "git_merge"_cue) return std::nullopt;
    if (!statement.subjects.empty() && is_wanted(*statement.subjects.back())) statement.denied = true;
    statement.target = target_of(match, statement);
    const CueMatch* const was =
        sentence_.find("git_was"_cue, match.first - std::min(match.first, auxiliary_reach), match.first);
    statement.is_event = statement.is_event || (was != nullptr && !statement.denied);
    const CueMatch* const into = sentence_.starting_at("git_into"_cue, match.last);
    if (into != nullptr && into->last < sentence_.tokens.size() &&
        is_one_of(sentence_.tokens[into->last].folded, "origin upstream"))
      statement.remote = sentence_.tokens[into->last].folded;
    if (has_other_destination(match, statement)) return std::nullopt;
    return statement;
  }

  // A yes or a no under "Merged?" or "Pushed?" speaks of the row's first name.
  void read_answers(std::vector<GitStatement>& statements) const {
    if (names_.empty() || !names_.front().sure || note_.block_of(sentence_).type != Block::Type::row) return;
    for (const CueMatch& match : sentence_.cues) {
      const Token& token = sentence_.tokens[match.first];
      const bool denies = match.cue == "status_no"_cue || match.cue == "pending_sign"_cue;
      if (!denies && match.cue != "status_yes"_cue && match.cue != "done_sign"_cue) continue;
      if (match.first == 0 || sentence_.tokens[match.first - 1].cell == token.cell) continue;
      const bool is_push = note_.column_has(sentence_, token, "git_pushed"_cue);
      if (!is_push && !note_.column_has(sentence_, token, "git_merged"_cue)) continue;
      GitStatement statement{.denied = denies, .token = match.first, .subjects = {&names_.front()}};
      if (is_push) statement.about = GitStatement::About::pushing;
      statements.push_back(std::move(statement));
    }
  }

  // An item that starts with a name, under a title such as "Unmerged branches".
  void read_introduction(std::vector<GitStatement>& statements) const {
    if (names_.empty() || !names_.front().sure || words_between(sentence_, 0, names_.front().token) > 1)
      return;
    const Sentence* const above = introduction_of(note_, sentence_);
    if (above == nullptr || above->tokens.size() > longest_title_line || sentence_.stance.work == Work::done)
      return;
    const CueMatch* const merged = above->find("git_merged"_cue);
    const CueMatch* const pushed = above->find("git_pushed"_cue);
    GitStatement statement{.denied = true, .token = names_.front().token, .subjects = {&names_.front()}};
    if (above->has("git_unpushed"_cue) || (pushed != nullptr && is_denied(*above, pushed->first))) {
      statement.about = GitStatement::About::pushing;
    } else if (!above->has("git_unmerged"_cue) && (merged == nullptr || !is_denied(*above, merged->first))) {
      return;
    }
    statements.push_back(std::move(statement));
  }

  const Note& note_;
  const Sentence& sentence_;
  const std::vector<GitName>& names_;
};

}  // namespace

std::vector<GitStatement> git_statements(const Note& note, const Sentence& sentence,
                                         const std::vector<GitName>& names) {
  return GitStatementReader(note, sentence, names).run();
}

}  // namespace carry::read
