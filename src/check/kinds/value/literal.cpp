#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/code_words.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/value/forms.hpp"

namespace carry::check::value_kind {
namespace {

bool is_port(std::string_view text) {
  return all_digits(text) && (text.size() == 4 || text.size() == 5);
}

bool is_option(std::string_view text) {
  constexpr size_t least_bytes = 5;
  return text.size() >= least_bytes && text.starts_with('-') &&
         std::ranges::all_of(text, [](char c) { return is_alphanumeric(c) || c == '-'; }) &&
         std::ranges::any_of(text, is_letter);
}

// A model's or package's name, a route or a key: one word that neither prose nor another kind could own.
bool is_tag(const read::Token& token) {
  constexpr size_t least_bytes = 8;
  const std::string& text = token.text;
  const auto path = read::read_path(token);
  return text.size() >= least_bytes && text.find_first_of("-/") != std::string::npos &&
         std::ranges::any_of(text, is_letter) && !is_digit(text.front()) && !(path && path->sure) &&
         std::ranges::all_of(text, [](char c) {
           return is_identifier_char(c) || contains("-./:@", {&c, 1});
         });
}

}  // namespace

std::optional<Literal> read_literal(const read::Note& note, const read::Sentence& sentence, size_t token) {
  const read::Token& own = sentence.tokens[token];
  if (read::is_fenced(note, sentence)) return std::nullopt;
  const bool names_port =
      is_port(own.text) &&
      sentence.ending_before("value_port"_cue, subject_of(sentence, token) + 1) != nullptr;
  const bool is_code = own.type == read::Token::Type::code;
  if (names_port || (is_code && is_option(own.text))) return Literal{{own.span}, own.text};
  if (!is_code || own.stance.work == read::Work::pending || !is_tag(own) ||
      sentence.ending_before("code_not_symbol"_cue, token) != nullptr)
    return std::nullopt;
  return Literal{{own.span}, own.text, true};
}

std::optional<Finding> check_literal(const Literal& claim, const Then& then, Context& context) {
  const std::string& text = claim.text;
  const std::string label = is_port(text) ? "port " + text : "`" + text + "`";
  const auto uses = [&](std::string_view path, std::string_view source) {
    return !is_test_file(path) && project::uses_name(path, source, text);
  };
  const project::ChangedFiles changes = context.sources.changed_since(then.commit, text);
  const auto emptied = std::ranges::find_if(changes.files, [&](const project::ChangedFile& file) {
    return uses(file.path, file.before) && !uses(file.path, file.after);
  });
  const bool is_in_doubt = emptied != changes.files.end();
  // A tag may be anything, so it is a claim only if the code has dropped it, and no file bears it.
  if (claim.is_tag &&
      (!is_in_doubt || locate(text, *context.files(then), context) || locate(text, context.now, context)))
    return std::nullopt;
  std::string holder;
  const project::SearchEnd outcome =
      context.sources.search(text, is_in_doubt ? project::Effort::thorough : project::Effort::glance,
                             [&](const project::SourceFile& file) {
                               holder = file.path;
                               return uses(file.path, file.text);
                             });
  if (outcome == project::SearchEnd::stopped) {
    return seen_in(Verdict::holds, "present", fmt::format("{} is in {}", label, holder), holder, text);
  }
  if (!is_in_doubt) return std::nullopt;
  if (outcome == project::SearchEnd::bounded) return past_the_bound(text);
  return no_longer_used(context, then, emptied->path, text, label);
}

}  // namespace carry::check::value_kind
