#include "carry/read/name_roles.hpp"

#include "carry/base/text.hpp"
#include "carry/read/path.hpp"

namespace carry::read {
namespace {

bool joins_list(const Sentence& sentence, size_t token) {
  return is_one_of(sentence.tokens[token].text, ", + & 、") || sentence.covers("list_joiner"_cue, token);
}

}  // namespace

bool is_listed_name(const Token& token) {
  return token.type == Token::Type::code || token.type == Token::Type::link || token.in_link ||
         read_path(token);
}

bool is_object_of(const Sentence& sentence, size_t token, Cue verb, bool (*is_member)(const Token&)) {
  constexpr size_t reach = 24;
  for (size_t i = token; i > 0 && token - i < reach; --i) {
    if (const CueMatch* match = sentence.ending_before(verb, i)) {
      return !sentence.tokens[match->first].negated ||
             sentence.tokens[match->first].stance.work == Work::pending;
    }
    const Token& before = sentence.tokens[i - 1];
    if (!is_member(before) && !joins_list(sentence, i - 1) && before.text != ":" &&
        !sentence.covers("name_prefix"_cue, i - 1))
      break;
  }
  return false;
}

bool is_subject_of(const Sentence& sentence, size_t token, Cue predicate) {
  constexpr size_t reach = 12;
  for (size_t i = token + 1; i < sentence.tokens.size() && i - token < reach; ++i) {
    const Token& after = sentence.tokens[i];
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

bool is_former_name(const Sentence& sentence, size_t token) {
  const auto& tokens = sentence.tokens;
  if (token + 2 < tokens.size() && tokens[token + 1].text == "→" && is_listed_name(tokens[token + 2]))
    return true;
  return is_object_of(sentence, token, "replacing"_cue) || is_subject_of(sentence, token, "replaced"_cue) ||
         (is_object_of(sentence, token, "source"_cue) && sentence.find("replacing"_cue, 0, token) != nullptr);
}

bool is_delivered(const Note& note, const Sentence& sentence, size_t token) {
  if (sentence.tokens[token].stance.work != Work::done) return false;
  if (is_object_of(sentence, token, "creating"_cue) || is_object_of(sentence, token, "delivering"_cue) ||
      is_subject_of(sentence, token, "created"_cue))
    return true;
  if (may_tell_of_removal(note, sentence, token)) return false;
  const Block& block = note.block_of(sentence);
  const auto& tokens = sentence.tokens;
  const bool is_ticked = block.box == Box::ticked || sentence.covers("done_sign"_cue, 0);
  const bool leads = token == 0 || (token == 1 && tokens[0].type == Token::Type::mark);
  if (leads) {
    return is_ticked || is_subject_of(sentence, token, "done_status"_cue) ||
           (block.type == Block::Type::row && sentence.has("done_status"_cue)) ||
           (block.type != Block::Type::paragraph && note.is_under(sentence, "created"_cue));
  }
  // "[x] Token bucket (`a`)", "Implemented the token bucket in `a`".
  const bool ends = token + 1 == tokens.size() || is_one_of(tokens[token + 1].text, ") .");
  const bool tells_of_making = sentence.starting_at("creating"_cue, 0) != nullptr ||
                               sentence.starting_at("delivering"_cue, 0) != nullptr;
  const CueMatch* const place = sentence.ending_before("place"_cue, token);
  return ends && (((is_ticked || tells_of_making) && is_one_of(tokens[token - 1].text, "( : — –")) ||
                  (place != nullptr &&
                   (tells_of_making || sentence.ending_before("created"_cue, place->first) != nullptr)));
}

bool may_tell_of_removal(const Note& note, const Sentence& sentence, size_t token) {
  if (is_object_of(sentence, token, "location"_cue) || is_object_of(sentence, token, "source"_cue))
    return false;
  return sentence.has("about_removal"_cue) || note.is_under(sentence, "removed"_cue) ||
         note.column_has(sentence, sentence.tokens[token], "about_removal"_cue);
}

}  // namespace carry::read
