#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/project/definitions.hpp"
#include "carry/text/file_types.hpp"
#include "check/code_findings.hpp"
#include "check/kinds/symbol/inquiry.hpp"

namespace carry::check::symbol_kind {
namespace {

using project::declares;
using project::definition_in;
using project::Presence;
using project::presence_in;
using Type = project::Definition::Type;

/// A definition that a file had then and lacks now.
struct Loss {
  project::Definition definition;
  const project::ChangedFile& file;

  bool is_data() const { return definition.type == Type::field || definition.type == Type::constant; }
};

bool is_worth_parsing(const project::ChangedFile& file, const read::Name& name) {
  if (name.owner.empty())
    return may_have_lost(file, name.name) && !declares({file.path, file.after}, name.name);
  // A method can pass to another class without a change to its line.
  return may_have_lost(file, name.name) ||
         (is_upper(name.owner.front()) && declares({file.path, file.before}, name.owner));
}

std::optional<Loss> loss_in(const project::ChangedFile& file, const Inquiry& inquiry) {
  const read::Name& name = inquiry.name;
  inquiry.outlines().prepare(file.path, file.before, file.after);
  auto lost = definition_in({file.path, file.before}, name, inquiry.outlines());
  // A plain word in backticks may be anything, so only a function or type of that name is what it meant.
  if (!lost || (inquiry.is_plain() && !is_upper(name.name.front()) && lost->type != Type::function) ||
      definition_in({file.path, file.after}, name, inquiry.outlines())) {
    return std::nullopt;
  }
  return Loss{std::move(*lost), file};
}

struct Sighting {
  Presence presence = Presence::none;
  std::string path;
  bool complete = true;
};

using FileTest = std::function<bool(const project::SourceFile&)>;

bool any_file(const project::SourceFile& /*file*/) {
  return true;
}

/// Most definitions show in the word before the name, and finding one that way saves all parsing.
std::optional<std::string> place_that_declares(const Inquiry& inquiry, const FileTest& counts,
                                               project::Effort effort) {
  std::optional<std::string> path;
  if (!inquiry.name.owner.empty()) return path;
  inquiry.context.sources.search(inquiry.name.name, effort, [&](const project::SourceFile& file) {
    if (counts(file) && declares(file, inquiry.name.name)) path = file.path;
    return path.has_value();
  });
  return path;
}

/// The strongest sign of the name in the files that count.
Sighting look_everywhere(const Inquiry& inquiry, const FileTest& counts) {
  if (auto path = place_that_declares(inquiry, counts, project::Effort::thorough))
    return {Presence::defined, std::move(*path)};
  Sighting best;
  const auto visit = [&](const project::SourceFile& file) {
    const Presence presence =
        counts(file) ? presence_in(file, inquiry.name, inquiry.outlines()) : Presence::none;
    if (presence > best.presence) best = {presence, file.path};
    return presence == Presence::defined;
  };
  best.complete = inquiry.context.sources.search(inquiry.name.name, project::Effort::thorough, visit) !=
                  project::SearchEnd::bounded;
  return best;
}

void cite_loss(Finding& found, const Loss& loss, const Inquiry& inquiry) {
  const std::string& path = loss.file.path;
  const std::string_view line = trim(split_lines(loss.file.before).at(loss.definition.line - 1));
  const auto has_it = [&](std::string_view text) {
    return contains(text, line) || (inquiry.name.owner.empty() && declares({path, text}, inquiry.name.name));
  };
  cite(found, inquiry.context.sources.commit_that_ended(inquiry.then.commit, path, has_it), path);
}

Finding removed(const Loss& loss, const Inquiry& inquiry) {
  const read::Name& name = inquiry.name;
  Finding found = finding(Verdict::stale, "removed",
                          fmt::format("`{}` is no longer defined in {}", inquiry.label, loss.file.path));
  found.was = name.name;
  if (const auto successor = successor_of(loss.definition, loss.file, inquiry.outlines())) {
    found.now = successor->name;
    if (successor->is_rename) {
      found.reason = "renamed";
      found.message =
          fmt::format("`{}` was renamed to `{}` in {}", inquiry.label, successor->name, loss.file.path);
      const read::Token& token = inquiry.context.token(inquiry.claim);
      found.correction = Edit{read::span_within(inquiry.context.note, token, name.offset, name.name.size()),
                              successor->name};
    } else {
      found.message += fmt::format("; `{}` stands in its place", successor->name);
    }
  }
  cite_loss(found, loss, inquiry);
  return found;
}

/// The path can be replaced only where it serves this one name.
std::optional<Edit> path_correction(const Inquiry& inquiry, const std::string& from, const std::string& to) {
  const read::Sentence& sentence = inquiry.context.sentence(inquiry.claim);
  std::optional<Edit> edit;
  for (const size_t at : read::tokens_around(sentence, inquiry.claim.token)) {
    const read::Token& token = sentence.tokens[at];
    const std::string& path = at == inquiry.claim.token ? inquiry.name.file : token.text;
    if (at != inquiry.claim.token && (read::read_name(token) || token.type == read::Token::Type::link))
      return std::nullopt;
    if (path == from || from.ends_with("/" + path))
      edit = Edit{read::span_within(inquiry.context.note, token, 0, path.size()), to};
  }
  return edit;
}

/// "a.py calls `x`" stays true wherever x is defined.
bool is_said_to_be_called(const read::Sentence& sentence, size_t token) {
  constexpr size_t most_tokens_back = 8;
  return sentence.find("code_calls"_cue, token - std::min(token, most_tokens_back), token) != nullptr ||
         sentence.find("code_called"_cue, token, token + 4) != nullptr;
}

bool is_home(const Inquiry& inquiry, const std::string& path) {
  return std::ranges::find(inquiry.homes, path) != inquiry.homes.end();
}

/// The note names the file that lost the definition, so one elsewhere does not make it true.
std::optional<Finding> check_left_home(const Loss& loss, const Inquiry& inquiry) {
  Context& context = inquiry.context;
  const std::string& home = loss.file.path;
  const Presence left = presence_in({home, loss.file.after}, inquiry.name, inquiry.outlines());
  if (left == Presence::unparsed) return std::nullopt;
  if (left != Presence::none &&
      (loss.definition.type == Type::field ||
       is_said_to_be_called(context.sentence(inquiry.claim), inquiry.claim.token))) {
    return std::nullopt;
  }
  const Sighting elsewhere = look_everywhere(inquiry, [&](const project::SourceFile& other) {
    return other.path != home && is_test_file(other.path) == is_test_file(home);
  });
  if (elsewhere.presence != Presence::defined || is_home(inquiry, elsewhere.path)) return std::nullopt;
  // One that was there all along is a namesake, not the new place.
  if (definition_in({elsewhere.path, project::text_of(context.files(inquiry.then), elsewhere.path)},
                    inquiry.name, inquiry.outlines())) {
    return loss.is_data() && left != Presence::none ? std::nullopt : std::optional(removed(loss, inquiry));
  }
  Finding found =
      finding(Verdict::stale, "moved",
              fmt::format("`{}` is now defined in {}, not {}", inquiry.label, elsewhere.path, home));
  found.was = home;
  found.now = elsewhere.path;
  found.correction = path_correction(inquiry, home, elsewhere.path);
  cite_loss(found, loss, inquiry);
  return found;
}

std::optional<Finding> check_left_project(const Loss& loss, const Inquiry& inquiry) {
  const std::string& owner = inquiry.name.owner;
  const Sighting left = look_everywhere(inquiry, [&](const project::SourceFile& other) {
    return owner.empty() || !is_upper(owner.front()) || contains_word(other.text, owner);
  });
  if (left.presence >= Presence::unparsed || (loss.is_data() && left.presence > Presence::imported))
    return std::nullopt;
  if (!left.complete) return past_the_bound(inquiry.label);
  if (inquiry.is_plain() && !is_upper(inquiry.name.name.front()) && left.presence > Presence::imported)
    return std::nullopt;
  // In prose, a name such as "CueCard" that the code still has may be the product's.
  const bool is_prose = inquiry.context.token(inquiry.claim).type != read::Token::Type::code;
  if (is_prose && is_upper(inquiry.name.name.front()) && left.presence > Presence::imported)
    return std::nullopt;
  Finding found = removed(loss, inquiry);
  if (left.presence == Presence::used && found.reason != "renamed") {
    found.verdict = Verdict::suspect;
    found.message += fmt::format(", though {} still uses the name", left.path);
  }
  return found;
}

}  // namespace

std::optional<Finding> check_loss(const Inquiry& inquiry) {
  for (const project::ChangedFile& file : inquiry.changes.files) {
    const auto loss = is_home(inquiry, file.path) && is_worth_parsing(file, inquiry.name)
                          ? loss_in(file, inquiry)
                          : std::nullopt;
    if (auto found = loss ? check_left_home(*loss, inquiry) : std::nullopt) return found;
  }
  for (const project::ChangedFile& file : inquiry.changes.files) {
    if (!is_worth_parsing(file, inquiry.name)) continue;
    if (place_that_declares(inquiry, any_file, project::Effort::glance)) return std::nullopt;
    if (const auto loss = loss_in(file, inquiry)) return check_left_project(*loss, inquiry);
  }
  return std::nullopt;
}

}  // namespace carry::check::symbol_kind
