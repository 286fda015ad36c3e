#include "check/kinds/run/words.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/observe/command_meaning.hpp"
#include "carry/read/number.hpp"

namespace carry::check::run_kind {
namespace {

using read::Sentence;
using read::Token;

enum class Outcome { none, good, bad, skipped };

/// The words between two marks, such as "all 142 tests pass" or "2 failed".
struct Piece {
  size_t first = 0;
  size_t last = 0;
  bool is_known = true;  // every word is
  bool is_label = false;
  bool is_listed = false;  // it follows a comma or "and"
  bool names_tests = false;
  std::vector<std::string> command;
  std::string job;
  Outcome outcome = Outcome::none;
  bool is_negated = false;
  std::optional<size_t> count;
  std::optional<size_t> whole;  // the 142 of "140/142"

  bool has_subject() const { return names_tests || !command.empty() || !job.empty(); }
};

std::optional<size_t> whole_number(std::string_view text, const read::Note& note) {
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  const auto number = read::read_number(text, 0, !is_one_of(note.language, "en ja ko zh"));
  constexpr double most_tests = 1e9;
  if (!number || number->span.end != text.size() || number->decimals > 0 || number->scale != 1 ||
      number->value > most_tests) {
    return std::nullopt;
  }
  return static_cast<size_t>(number->value);
}

class PieceReader {
 public:
  PieceReader(const read::Note& note, const Sentence& sentence) : note_(note), sentence_(sentence) {}

  std::vector<Piece> all() const {
    std::vector<Piece> pieces;
    const auto& tokens = sentence_.tokens;
    bool is_listed = false;
    for (size_t at = 0; at < tokens.size();) {
      if (divides(at)) {
        is_listed = is_one_of(tokens[at].text, ", ， 、 ; ；") || tokens[at].type == Token::Type::word;
        ++at;
        continue;
      }
      Piece piece{.first = at, .is_listed = is_listed};
      while (at < tokens.size() && !divides(at) && tokens[at].cell == tokens[piece.first].cell)
        at = take(at, piece);
      piece.last = at;
      piece.is_label = at < tokens.size() &&
                       (is_one_of(tokens[at].text, ": ：") || tokens[at].cell != tokens[at - 1].cell);
      pieces.push_back(std::move(piece));
      is_listed = false;
    }
    return pieces;
  }

 private:
  bool divides(size_t at) const {
    const bool is_outcome = sentence_.covers("run_good"_cue, at) || sentence_.covers("run_bad"_cue, at);
    return (sentence_.tokens[at].type == Token::Type::mark && !is_outcome) ||
           sentence_.covers("run_and"_cue, at);
  }

  static void set_outcome(Piece& piece, Outcome outcome) {
    piece.is_known = piece.is_known && (piece.outcome == Outcome::none || piece.outcome == outcome);
    piece.outcome = outcome;
  }

  /// Reads the word or phrase at a token, and returns where it ends.
  size_t take(size_t at, Piece& piece) const {
    const Token& token = sentence_.tokens[at];
    if (token.type == Token::Type::code) {
      piece.is_known = piece.is_known && piece.command.empty();
      piece.command = observe::plain_words_of(token.text);
      piece.is_known = piece.is_known && !piece.command.empty();
      return at + 1;
    }
    if (take_figure(token.text, piece)) return at + 1;
    const read::CueMatch* longest = nullptr;
    for (const Cue cue : {"run_good"_cue, "run_bad"_cue, "run_skipped"_cue, "run_tests"_cue, "run_job"_cue,
                          "run_command"_cue, "run_not"_cue, "run_none"_cue, "run_filler"_cue}) {
      const read::CueMatch* const match = sentence_.starting_at(cue, at);
      if (match != nullptr && (longest == nullptr || match->last > longest->last)) longest = match;
    }
    if (longest == nullptr) {
      const bool names_some_tests =
          sentence_.starting_at("run_tests"_cue, at + 1) != nullptr && piece.job.empty();
      piece.is_known = piece.is_known && names_some_tests;
      piece.job = token.folded;
      return at + 1;
    }
    take_phrase(*longest, piece);
    return longest->last;
  }

  void take_phrase(const read::CueMatch& match, Piece& piece) const {
    if (match.cue == "run_good"_cue) set_outcome(piece, Outcome::good);
    if (match.cue == "run_bad"_cue) set_outcome(piece, Outcome::bad);
    if (match.cue == "run_skipped"_cue) set_outcome(piece, Outcome::skipped);
    if (match.cue == "run_tests"_cue) piece.names_tests = true;
    if (match.cue == "run_not"_cue) piece.is_negated = true;
    if (match.cue == "run_none"_cue) piece.count = 0;
    if (match.cue != "run_job"_cue && match.cue != "run_command"_cue) return;
    std::vector<std::string> words;
    for (size_t i = match.first; i < match.last; ++i) words.push_back(sentence_.tokens[i].folded);
    if (match.cue == "run_job"_cue) piece.job = join(words, "");
    if (match.cue == "run_command"_cue) piece.command = std::move(words);
  }

  bool take_figure(std::string_view text, Piece& piece) const {
    const size_t slash = text.find('/');
    const auto number = whole_number(text.substr(0, slash), note_);
    if (!number) return false;
    piece.is_known = piece.is_known && !piece.whole;
    (piece.count ? piece.whole : piece.count) = number;
    if (slash == std::string_view::npos) return true;
    piece.whole = whole_number(text.substr(slash + 1), note_);
    return piece.whole.has_value();
  }

  const read::Note& note_;
  const Sentence& sentence_;
};

/// Joins neighbouring pieces into claims: "Tests", "140 passed" and "2 failed" are one.
class ClaimBuilder {
 public:
  ClaimBuilder(const read::Note& note, size_t sentence, std::vector<RunClaim>& claims)
      : note_(note),
        index_(sentence),
        sentence_(note.sentences[sentence]),
        claims_(claims),
        condition_(sentence_.find("run_condition"_cue)) {}

  void add(const Piece& piece) {
    if (!piece.is_known || !is_asserted(piece)) {
      finish();
      follows_other_words_ = true;
      has_other_label_ = has_other_label_ || piece.is_label;
      return;
    }
    if (!piece.has_subject() && piece.outcome == Outcome::none && !piece.count) return;
    if (open_ && piece.has_subject() && has_subject_ && !restates_subject(piece)) {
      // In "tests and lint pass", the first waits for the outcome of the second.
      if (piece.is_listed && !open_->passes && !open_->total)
        waiting_.push_back(*std::exchange(open_, std::nullopt));
      finish(false);
    }
    if (!open_) start(piece);
    open_->span.end = sentence_.tokens[piece.last - 1].span.end;
    has_subject_ = has_subject_ || piece.has_subject();
    if (!piece.command.empty()) open_->command = piece.command;
    if (!piece.job.empty()) open_->job = piece.job;
    take_outcome(piece);
    if (!open_->passes) return;
    for (RunClaim& earlier : std::exchange(waiting_, {})) {
      earlier.passes = open_->passes;
      keep(std::move(earlier));
    }
  }

  void finish(bool ends_list = true) {
    // "142 passed, 1 skipped" is a runner's tally even where nothing says so.
    const bool is_tally = open_ && open_->passed &&
                          (open_->failed || open_->skipped || note_.is_under(sentence_, "run_tests"_cue));
    if (open_ && is_sound_ && (has_subject_ || is_tally) && (open_->passes || open_->total))
      keep(std::move(*open_));
    open_.reset();
    if (ends_list) waiting_.clear();
  }

 private:
  bool is_asserted(const Piece& piece) const {
    const Token& token = sentence_.tokens[piece.first];
    const read::Stance& stance = token.stance;
    // "2 tests still fail" tells of work that is left, and of how things are.
    const bool is_aim =
        stance.work == read::Work::pending && piece.outcome == Outcome::good && !piece.is_negated;
    return !token.quoted && !token.in_link && !stance.hedged && !stance.past && !stance.example && !is_aim &&
           (condition_ == nullptr || condition_->first >= piece.last);
  }

  /// "Tests pass (`npm test`)", "`pytest`: 142 tests".
  bool restates_subject(const Piece& piece) const {
    const bool is_just_tests = piece.command.empty() && piece.job.empty();
    if (is_just_tests) return open_->is_about_all_tests() || !piece.is_listed;
    return !piece.is_listed && open_->command.empty() && piece.job.empty() &&
           (piece.outcome == Outcome::none || !open_->passes);
  }

  void start(const Piece& piece) {
    open_.emplace();
    open_->span = sentence_.tokens[piece.first].span;
    open_->sentence = index_;
    open_->token = piece.first;
    open_->follows_other_words = follows_other_words_;
    has_subject_ = false;
    is_sound_ = true;
    uncounted_ = Outcome::none;
  }

  void take_outcome(const Piece& piece) {
    RunClaim& claim = *open_;
    // "Passed: 142" has its figure in the next piece.
    const Outcome outcome =
        piece.outcome != Outcome::none || piece.has_subject() ? piece.outcome : uncounted_;
    uncounted_ = piece.count ? Outcome::none : outcome;
    if (piece.whole) claim.total = piece.whole;
    if (piece.count) {
      is_sound_ = is_sound_ && !piece.is_negated && (outcome != Outcome::good || piece.count > 0U);
      if (outcome == Outcome::good || (outcome == Outcome::none && piece.whole)) claim.passed = piece.count;
      if (outcome == Outcome::none && !piece.whole) claim.total = piece.count;
      if (outcome == Outcome::bad) claim.failed = piece.count;
      if (outcome == Outcome::skipped) claim.skipped = piece.count;
    }
    if (claim.failed) {
      claim.passes = claim.failed == 0U;
    } else if (claim.passed && claim.total) {
      claim.passes = *claim.passed + claim.skipped.value_or(0) >= *claim.total;
    } else if (outcome == Outcome::good || outcome == Outcome::bad) {
      claim.passes = (outcome == Outcome::good) != piece.is_negated && claim.passes.value_or(true);
    }
  }

  // Under a label such as "Backend:", only a command says which tests are meant.
  void keep(RunClaim claim) {
    const bool counts_nothing = !claim.passes && claim.total == 0U;
    if (!counts_nothing && (!has_other_label_ || !claim.command.empty())) claims_.push_back(std::move(claim));
  }

  const read::Note& note_;
  size_t index_;
  const Sentence& sentence_;
  std::vector<RunClaim>& claims_;
  const read::CueMatch* condition_;  // the first
  std::optional<RunClaim> open_;
  std::vector<RunClaim> waiting_;
  Outcome uncounted_ = Outcome::none;
  bool has_subject_ = false;
  bool is_sound_ = true;
  bool follows_other_words_ = false;
  bool has_other_label_ = false;
};

}  // namespace

void recognise_runs(const read::Note& note, size_t sentence, std::vector<RunClaim>& claims) {
  const Sentence& words = note.sentences[sentence];
  if (!words.has("run_good"_cue) && !words.has("run_bad"_cue) && !words.has("run_tests"_cue)) return;
  const read::Block& block = note.block_of(words);
  using Type = read::Block::Type;
  if (block.box == read::Box::open || block.type == Type::code_line || block.type == Type::table_header ||
      words.has("run_exception"_cue) || note.is_under(words, "run_rules"_cue)) {
    return;
  }
  ClaimBuilder builder(note, sentence, claims);
  for (const Piece& piece : PieceReader(note, words).all()) builder.add(piece);
  builder.finish();
}

}  // namespace carry::check::run_kind
