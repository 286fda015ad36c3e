#include <algorithm>

#include "carry/check/paths.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/worktree/worktree.hpp"

namespace carry::check::worktree_kind {
namespace {

constexpr size_t longest_position = 4;            // in digits
constexpr size_t longest_status_list = 40;        // in lines
constexpr size_t longest_list_introduction = 16;  // in tokens

bool is_dirt_cue(const read::Sentence& sentence, const read::CueMatch& match) {
  if (match.cue == "git_committed"_cue) return read::is_denied(sentence, match.first);
  if (sentence.ending_before("git_about"_cue, match.first) != nullptr) return false;
  if (match.first > 0 && sentence.tokens[match.first - 1].text == "0") return false;
  return (match.cue == "git_uncommitted"_cue || match.cue == "git_edited"_cue ||
          match.cue == "git_to_commit"_cue) &&
         !read::is_denied(sentence, match.first);
}

bool speaks_of_dirt(const read::Sentence& sentence) {
  return !sentence.has("git_on_purpose"_cue) &&
         std::ranges::any_of(sentence.cues, [&](const read::CueMatch& match) {
           return match.cue != "git_to_commit"_cue && is_dirt_cue(sentence, match) &&
                  read::is_asserted(sentence.tokens[match.first]);
         });
}

class Reader {
 public:
  Reader(const read::Note& note, size_t index, std::vector<WorktreeClaim>& claims)
      : note_(note), index_(index), sentence_(note.sentences[index]), claims_(claims) {}

  void run() {
    if (read_status_line() || read_stash() || read_clean() || read_dirt()) return;
    read_listed_path();
  }

 private:
  WorktreeClaim& add(Says says, Span span, size_t token) {
    claims_.push_back({{span, index_, token}, says});
    return claims_.back();
  }

  std::optional<std::string> path_at(size_t i) const {
    const read::Token& token = sentence_.tokens[i];
    auto mention =
        token.type == read::Token::Type::link || token.stance.example ? std::nullopt : read::read_path(token);
    return mention && mention->sure && !mention->is_glob ? std::optional(std::move(mention->path))
                                                         : std::nullopt;
  }

  bool add_path(size_t i) {
    const auto path = i < sentence_.tokens.size() ? path_at(i) : std::nullopt;
    if (path) add(Says::uncommitted, sentence_.tokens[i].span, i).path = *path;
    return path.has_value();
  }

  bool is_stated(const read::CueMatch& match) const {
    return read::is_asserted(sentence_.tokens[match.first]) && !read::is_conditional(sentence_, match.first);
  }

  // " M src/a.py", "?? notes.txt" and "modified:   src/a.py", as `git status` prints them.
  bool read_status_line() {
    if (!read::is_fenced(note_, sentence_)) return false;
    const std::string_view line = trim(note_.text_of(sentence_.span));
    const std::string_view code = line.substr(0, line.find_first_of(" \t"));
    const size_t last = sentence_.tokens.size() - 1;
    const bool is_long =
        line.starts_with("modified:  ") || line.starts_with("new file:  ") || line.starts_with("deleted:  ");
    // `git diff --name-status` prints the same letters, with a tab.
    const bool is_short = is_one_of(code, "M MM AM A D ??") && !contains(line, "\t") &&
                          read::words_between(sentence_, 0, last) <= 1;
    const read::Sentence* const above = read::introduction_of(note_, sentence_);
    if (is_short && code != "??" && above != nullptr && above->stance.work == read::Work::done &&
        !speaks_of_dirt(*above))
      return false;
    return (is_long || is_short) && !sentence_.stance.past && add_path(last);
  }

  bool read_stash() {
    constexpr std::string_view opening = "stash@{";
    const auto& tokens = sentence_.tokens;
    const auto named = std::ranges::find_if(tokens, [&](const read::Token& token) {
      return contains(token.text, opening) || token.text == "git stash pop" ||
             token.text == "git stash apply";
    });
    const read::CueMatch* const said = sentence_.find("git_stashed"_cue);
    if (named == tokens.end() && said == nullptr) return false;
    const size_t at = named != tokens.end() ? static_cast<size_t>(named - tokens.begin()) : said->first;
    if (!read::is_asserted(tokens[at]) || tokens[at].negated || read::is_conditional(sentence_, at) ||
        sentence_.has("git_unstashed"_cue))
      return false;
    // "Stashed in a cookie" is another sense.
    if (named == tokens.end() && sentence_.starting_at("git_on"_cue, said->last) != nullptr &&
        !sentence_.has("git_branch"_cue))
      return false;
    WorktreeClaim& claim = add(Says::stashed, tokens[at].span, at);
    if (named != tokens.end() && contains(named->text, opening)) {
      const std::string rest = named->text.substr(named->text.find(opening) + opening.size());
      const std::string number = rest.substr(0, rest.find('}'));
      if (number.size() <= longest_position && all_digits(number)) claim.position = std::stoul(number);
    }
    for (size_t i = at - std::min<size_t>(at, read::Reach::clause);
         i < std::min(tokens.size(), at + read::Reach::clause); ++i) {
      if (claim.path.empty() && tokens[i].clause == tokens[at].clause) claim.path = path_at(i).value_or("");
    }
    return true;
  }

  // The value of a label such as "Uncommitted local changes:", or of its cell.
  bool is_answered_with_none(const read::CueMatch& label) const {
    const auto& tokens = sentence_.tokens;
    const read::CueMatch* const none =
        sentence_.find("git_none"_cue, label.last, label.last + read::Reach::near);
    return none != nullptr &&
           (is_one_of(tokens[none->first - 1].text, ": ： ? — – - ( =") || none->last == tokens.size() ||
            tokens[none->first - 1].cell != tokens[none->first].cell);
  }

  // "Working tree: clean", "the repo is clean", "no uncommitted changes", "Uncommitted changes: none".
  bool says_clean(const read::CueMatch& match) const {
    if (match.cue == "git_all_committed"_cue) {
      // "The linter found no modified files" is not about the tree.
      const bool is_reported = sentence_.covers("git_none"_cue, match.first) && match.first > 2 &&
                               sentence_.tokens[match.first - 1].type != read::Token::Type::mark &&
                               !sentence_.covers("git_and"_cue, match.first - 1) &&
                               !sentence_.has("git_tree"_cue);
      return !is_reported && !read::is_denied(sentence_, match.first);
    }
    if (match.cue == "git_uncommitted"_cue) {
      return read::is_denied(sentence_, match.first) || is_answered_with_none(match);
    }
    if (match.cue == "git_blank"_cue)
      return match.first > 0 && sentence_.tokens[match.first - 1].text.starts_with("git status");
    if (match.cue != "git_clean"_cue || read::is_denied(sentence_, match.first) ||
        sentence_.covers("git_other_sense"_cue, match.first))
      return false;
    if (read::cue_before(sentence_, match.first, "git_tree"_cue) != nullptr ||
        sentence_.starting_at("git_tree"_cue, match.last) != nullptr)
      return true;
    for (size_t i = match.first - std::min<size_t>(match.first, read::Reach::beside); i < match.first; ++i) {
      if (sentence_.tokens[i].text.starts_with("git status")) return true;
    }
    // "On main, clean", "`main` (clean)", and "Clean" under the title "Working tree".
    const bool stands_alone =
        (match.first == 0 || sentence_.tokens[match.first - 1].type == read::Token::Type::mark) &&
        (match.last == sentence_.tokens.size() ||
         sentence_.tokens[match.last].type == read::Token::Type::mark);
    const bool leads = match.first == 0 || (match.first == 2 && sentence_.covers("status_column"_cue, 0));
    const read::Sentence* const above = leads ? read::introduction_of(note_, sentence_) : nullptr;
    const bool follows_branch = match.first >= 2 && match.first <= read::Reach::phrase &&
                                sentence_.tokens[match.first - 1].text != ":" &&
                                (read::is_trunk_name(sentence_.tokens[match.first - 2].text) ||
                                 sentence_.starting_at("git_current_branch"_cue, 0) != nullptr);
    return stands_alone && (follows_branch || (above != nullptr && above->has("git_tree"_cue)));
  }

  bool read_clean() {
    const auto match =
        std::ranges::find_if(sentence_.cues, [&](const read::CueMatch& other) { return says_clean(other); });
    if (match == sentence_.cues.end()) return false;
    if (sentence_.has("git_except"_cue) || speaks_of_other_dirt(*match)) return false;
    const read::Token& token = sentence_.tokens[match->first];
    if (!is_stated(*match) || note_.block_of(sentence_).box == read::Box::open ||
        note_.is_under(sentence_, "git_procedure"_cue))
      return true;
    if (sentence_.starting_at("git_at_the_time"_cue, match->last) != nullptr) return true;
    WorktreeClaim& claim = add(Says::clean, span_of(sentence_, *match), match->first);
    const bool is_report = match->cue == "git_all_committed"_cue &&
                           !read::has_cue_near(sentence_, match->first + 1, "git_is"_cue, 2);
    if ((is_report && token.stance.work == read::Work::done) ||
        note_.block_of(sentence_).box == read::Box::ticked || is_of_another_tree(*match))
      claim.is_implied = true;
    return true;
  }

  // "The docs repo is clean", "no uncommitted changes in `src/`", "the tree is clean of TODOs".
  bool is_of_another_tree(const read::CueMatch& clean) const {
    const auto& tokens = sentence_.tokens;
    const read::CueMatch* const tree = read::cue_before(sentence_, clean.first, "git_tree"_cue);
    const bool is_named = tree != nullptr && tree->first > 0 &&
                          tokens[tree->first - 1].type != read::Token::Type::mark &&
                          tokens[tree->first - 1].cell == tokens[tree->first].cell &&
                          !sentence_.covers("git_own_tree"_cue, tree->first - 1) &&
                          !read::is_lasting_name(tokens[tree->first - 1].folded);
    const size_t next = clean.last + (sentence_.covers("git_changes"_cue, clean.last) ? 1 : 0);
    const auto places_at = [&](size_t at) {
      return at + 1 < tokens.size() && is_one_of(tokens[at].folded, "in under to") && path_at(at + 1);
    };
    bool has_place = places_at(next);
    for (size_t i = clean.first; i > 0 && tokens[i - 1].clause == tokens[clean.first].clause; --i)
      has_place = has_place || path_at(i - 1);
    return is_named || has_place || (next < tokens.size() && tokens[next].folded == "of");
  }

  // Whether the path stands with the cue, and not in some other remark of its sentence.
  bool is_joined_to(const read::CueMatch& match, size_t path) const {
    constexpr size_t most_other_words = 3;
    const auto& tokens = sentence_.tokens;
    size_t others = 0;
    for (size_t i = std::min(match.last, path + 1); i < std::max(match.first, path);
         i = std::max(i + 1, read::past_brackets(sentence_, i))) {
      if (sentence_.covers("git_except"_cue, i) || sentence_.covers("git_pointer"_cue, i)) return false;
      const bool is_small = tokens[i].type != read::Token::Type::word || path_at(i) ||
                            sentence_.covers("git_near_path"_cue, i) || sentence_.covers("git_and"_cue, i) ||
                            sentence_.covers("negation"_cue, i);
      others += is_small ? 0 : 1;
    }
    // What a colon introduces belongs to the words before it: "Uncommitted: `a` (new), `b`", "`a`: edited,
    // not committed".
    const size_t from = std::min(match.last, path + 1);
    const size_t to =
        std::min(std::max(match.first, path), from + (path < match.first ? 1 : read::Reach::clause));
    bool is_labelled = false;
    for (size_t i = from; i < to; ++i) is_labelled = is_labelled || is_one_of(tokens[i].text, ": ：");
    return is_labelled || others <= most_other_words;
  }

  // "`a` is committed, and `b` is not."
  bool is_called_committed(size_t path) const {
    const read::CueMatch* said = read::cue_after(sentence_, path + 1, "git_committed"_cue);
    if (said == nullptr) said = sentence_.ending_before("git_committed"_cue, path);
    return said != nullptr && !sentence_.tokens[said->first].negated &&
           !sentence_.covers("git_uncommitted"_cue, said->first);
  }

  bool speaks_of_other_dirt(const read::CueMatch& clean) const {
    return clean.cue != "git_uncommitted"_cue && speaks_of_dirt(sentence_) && !sentence_.has("git_none"_cue);
  }

  // The paths in the cue's clause, else in a list that follows it, else in the clause before.
  bool add_paths_near(const read::CueMatch& match) {
    constexpr size_t reach = 60;
    const auto& tokens = sentence_.tokens;
    const size_t clause = tokens[match.first].clause;
    const size_t from = match.first - std::min(match.first, reach);
    const size_t to = std::min(tokens.size(), match.last + reach);
    for (const size_t wanted : {clause, clause - 1, clause + 1}) {
      bool found = false;
      for (size_t i = from; i < to; ++i) {
        const bool is_in_reach =
            tokens[i].clause == wanted || (wanted != clause && tokens[i].cell != tokens[match.first].cell);
        if (!is_in_reach || read::has_cue_near(sentence_, i, "git_elsewhere"_cue, 1) ||
            is_called_committed(i) || !add_path(i))
          continue;
        claims_.back().is_implied = tokens[i].cell == tokens[match.first].cell && !is_joined_to(match, i);
        found = true;
      }
      if (found) return true;
    }
    return false;
  }

  bool has_listed_paths() const {
    const read::Sentence* const next =
        index_ + 1 < note_.sentences.size() ? &note_.sentences[index_ + 1] : nullptr;
    if (next == nullptr || note_.block_of(sentence_).type == read::Block::Type::heading)
      return next != nullptr && ((!next->tokens.empty() &&
                                  read::read_path(next->tokens.front()).value_or(read::PathMention{}).sure) ||
                                 next->starting_at("git_none"_cue, 0) != nullptr ||
                                 next->has("git_clean"_cue) || next->has("git_all_committed"_cue));
    return read::introduction_of(note_, *next) == &sentence_ || read::is_fenced(note_, *next);
  }

  bool read_dirt() {
    const auto match = std::ranges::find_if(
        sentence_.cues, [&](const read::CueMatch& other) { return is_dirt_cue(sentence_, other); });
    if (match == sentence_.cues.end() || !is_stated(*match) || sentence_.has("git_on_purpose"_cue) ||
        note_.is_under(sentence_, "git_procedure"_cue))
      return false;
    if (sentence_.covers("git_other_sense"_cue, match->first) ||
        note_.block_of(sentence_).type == read::Block::Type::table_header)
      return false;
    const bool is_order = match->cue == "git_to_commit"_cue;
    if (is_order && sentence_.tokens[match->first].stance.work != read::Work::pending) return false;
    const size_t first = claims_.size();
    // A bare "uncommitted" in the middle of prose is as often about a feature or a habit as about this tree.
    const bool is_set_off = read::words_between(sentence_, 0, match->first) <= read::Reach::beside ||
                            match->last > match->first + 1 ||
                            sentence_.tokens[match->first - 1].type == read::Token::Type::mark ||
                            all_digits(sentence_.tokens[match->first - 1].text) ||
                            match->cue == "git_committed"_cue ||
                            read::has_cue_near(sentence_, match->first, "git_is"_cue, read::Reach::beside);
    const bool is_adverb =
        !is_set_off && read::cue_after(sentence_, match->last, "git_changes"_cue) == nullptr;
    // "Not committed to a design" goes on with words of its own.
    const bool ends_there =
        match->last == sentence_.tokens.size() ||
        sentence_.tokens[match->last].type == read::Token::Type::mark ||
        sentence_.covers("yet"_cue, match->last) || sentence_.covers("git_and"_cue, match->last) ||
        read::has_cue_near(sentence_, match->first, "git_changes"_cue, read::Reach::close);
    const bool needs_path =
        match->cue == "git_edited"_cue || (match->cue == "git_committed"_cue && !ends_there);
    if (!add_paths_near(*match) && is_set_off && !needs_path && !has_listed_paths())
      add(Says::uncommitted, span_of(sentence_, *match), match->first);
    for (size_t i = first; i < claims_.size() && (is_order || is_adverb); ++i) claims_[i].is_implied = true;
    return true;
  }

  // An item that starts with a path, under "Uncommitted changes" or `git status`'s "Untracked files:".
  void read_listed_path() {
    size_t first = 0;
    while (first < sentence_.tokens.size() && first < read::Reach::close &&
           sentence_.tokens[first].type == read::Token::Type::mark)
      ++first;
    if (first == sentence_.tokens.size() || sentence_.has("git_committed"_cue) ||
        sentence_.has("git_on_purpose"_cue))
      return;
    const read::Sentence* above = read::introduction_of(note_, sentence_);
    for (size_t back = 1;
         read::is_fenced(note_, sentence_) && back <= std::min<size_t>(index_, longest_status_list) &&
         read::is_fenced(note_, note_.sentences[index_ - back]);
         ++back) {
      if (note_.sentences[index_ - back].tokens.back().text != ":") continue;
      above = &note_.sentences[index_ - back];
      break;
    }
    if (above != nullptr && above->tokens.size() <= longest_list_introduction && speaks_of_dirt(*above))
      add_path(first);
  }

  const read::Note& note_;
  size_t index_;
  const read::Sentence& sentence_;
  std::vector<WorktreeClaim>& claims_;
};

}  // namespace

void recognise(const read::Note& note, size_t index, std::vector<WorktreeClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (!sentence.tokens.empty() && !read::is_fenced_command(note, sentence)) Reader(note, index, claims).run();
}

}  // namespace carry::check::worktree_kind
