#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/read/code_words.hpp"
#include "carry/read/command_line.hpp"
#include "check/kinds/command/targets.hpp"

namespace carry::check::command_kind {
namespace {

using read::Token;
constexpr size_t most_line_bytes = 1000;

bool is_shell_line(const read::Block& block) {
  return block.type == read::Block::Type::code_line &&
         (block.fence.empty() ||
          is_one_of(block.fence, "sh bash zsh shell console terminal powershell pwsh ps1 cmd bat fish"));
}

/// In prose only the unmistakable is a command: "make sure" and "just run" are English.
std::optional<Span> command_in_prose(const read::Sentence& sentence, size_t at) {
  const Token& next = read::token_at(sentence, at + 1);
  const std::string& word = sentence.tokens[at].text;
  if (is_one_of(word, "npm pnpm yarn bun") && is_one_of(next.text, "run test")) {
    return Span{sentence.tokens[at].span.begin,
                std::max(next.span.end, read::token_at(sentence, at + 2).span.end)};
  }
  const bool is_prompted = read::token_at(sentence, at - 1).text == "$";
  if (is_one_of(word, "make just pnpm yarn") &&
      (is_prompted || sentence.ending_before("command_run"_cue, at) != nullptr) &&
      next.type == Token::Type::word) {
    return Span{sentence.tokens[at].span.begin, next.span.end};
  }
  return std::nullopt;
}

/// "The `e2e` npm script", "the make target `seed`".
std::optional<CommandClaim> task_by_name(const read::Sentence& sentence, const Claim& claim) {
  const Token& name = sentence.tokens[claim.token];
  if (name.type != Token::Type::code || contains(name.text, " ")) return std::nullopt;
  const read::CueMatch* sort = sentence.starting_at("command_sort"_cue, claim.token + 1);
  if (sort == nullptr) sort = sentence.ending_before("command_sort"_cue, claim.token);
  if (sort == nullptr) return std::nullopt;
  const std::string& runner = sentence.tokens[sort->first].folded;
  std::string folder;
  auto calls = read::read_command_line(fmt::format("{} {}",
                                                   runner.starts_with("make") ? "make"
                                                   : runner == "just"         ? "just"
                                                                              : "npm run",
                                                   name.text),
                                       folder);
  if (calls.size() != 1) return std::nullopt;
  calls[0].is_implied = true;
  return CommandClaim{claim, std::move(calls[0])};
}

void add_calls(std::vector<read::Invocation> calls, const Claim& base, bool is_implied,
               std::vector<CommandClaim>& claims) {
  for (read::Invocation& call : calls) {
    call.is_implied = call.is_implied || is_implied;
    const Span span{base.span.begin + call.span.begin, base.span.begin + call.span.end};
    claims.push_back({{span, base.sentence, base.token}, std::move(call)});
  }
}

void find_in_prose(const read::Note& note, size_t index, std::vector<CommandClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  for (size_t at = 0; at < sentence.tokens.size(); ++at) {
    const Token& token = sentence.tokens[at];
    Claim claim{.span = token.span, .sentence = index, .token = at};
    if (auto task = task_by_name(sentence, claim)) {
      if (read::is_asserted(note, sentence, at)) claims.push_back(std::move(*task));
      continue;
    }
    if (token.type == Token::Type::word) {
      const auto span = command_in_prose(sentence, at);
      if (!span) continue;
      claim.span = *span;
    } else if (token.type != Token::Type::code) {
      continue;
    } else if (!contains(token.text, " ")) {
      if (!token.text.starts_with("./") || !is_one_of(extension(token.text), "sh bash ps1 bat cmd")) continue;
    }
    if (read::is_asserted(note, sentence, at)) {
      std::string folder;
      add_calls(read::read_command_line(note.text_of(claim.span).substr(0, most_line_bytes), folder), claim,
                !contains(token.text, " "), claims);
    }
  }
}

class Commands : public CheckerOf<CommandClaim> {
 public:
  using CheckerOf::CheckerOf;

  /// A script is also read as a path; one finding is enough.
  void revise(std::vector<Checked>& checked) override {
    std::erase_if(checked, [&](const Checked& each) {
      return each.traits().is_path && script_ends_.contains(each.claim.span.end);
    });
  }

 private:
  void recognise(size_t index, std::vector<CommandClaim>& claims) override {
    const read::Note& note = context().note;
    const read::Sentence& sentence = note.sentences[index];
    const read::Block& block = note.block_of(sentence);
    if (block.type != read::Block::Type::code_line) find_in_prose(note, index, claims);
    if (!is_shell_line(block) || sentence.tokens.empty()) return;
    const bool follows_script = sentence.block > 0 && is_shell_line(note.blocks[sentence.block - 1]);
    if (!follows_script) {
      script_ = read::ShellScript();
    } else if (!trim(note.text_of({note.blocks[sentence.block - 1].span.end, block.span.begin})).empty()) {
      script_ = read::ShellScript(script_.folder());  // A new fence, right after the last.
    }
    // A fence with no language may hold English: "make sure the database is running".
    const auto& tokens = sentence.tokens;
    const bool may_be_prose =
        block.fence.empty() && is_one_of(tokens.front().text, "make just task") &&
        (sentence.starting_at("command_as_prose"_cue, 1) != nullptr ||
         (tokens.size() > 2 && tokens[2].type == Token::Type::word && !contains(tokens[2].text, "=")));
    add_calls(script_.read_line(note.text_of(block.span).substr(0, most_line_bytes)), {block.span, index},
              may_be_prose, claims);
  }

  std::optional<Finding> check(const CommandClaim& claim, const Then& then) override {
    using enum read::Invocation::Needs;
    if (claim.call.needs == task) return check_task(claim, then, context());
    if (claim.call.needs == module) return check_module(claim, then, context());
    if (claim.call.needs == crate) return check_crate(claim, then, context());
    if (claim.call.needs == subcommand) return check_subcommand(claim, then, context());
    auto found = check_script(claim, then, context());
    if (found) script_ends_.insert(claim.span.end);
    return found;
  }

  read::ShellScript script_;
  std::set<size_t> script_ends_;
};

}  // namespace

bool must_exist(const CommandClaim& claim, const Context& context) {
  const read::Stance& stance = context.token(claim).stance;
  return !claim.call.is_implied && claim.call.folder != "?" && !stance.hedged &&
         stance.work != read::Work::pending;
}

Kind describe() {
  return {.name = "command", .traits = {.is_name = true}, .start = with_checker<Commands>};
}

}  // namespace carry::check::command_kind
