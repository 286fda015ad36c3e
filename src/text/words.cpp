#include "carry/text/words.hpp"

#include <libstemmer.h>

#include <map>
#include <memory>

#include "carry/text/cue_table.hpp"
#include "carry/text/scan.hpp"

namespace carry {

bool word_has(Cue cue, std::string_view word, std::string_view language) {
  return CueTable::of("en").has_word(cue, word) ||
         (language != "en" && CueTable::of(language).has_word(cue, word));
}

std::string stem_of(std::string_view word, std::string_view language) {
  const Script script = script_of(word);
  if (script == Script::cyrillic) {
    language = "ru";
  } else if (script != Script::other) {
    return std::string(word);
  } else if (!is_one_of(language, "de fr es pt")) {
    language = "en";
  }
  thread_local std::map<std::string, std::shared_ptr<sb_stemmer>, std::less<>> stemmers;
  auto found = stemmers.find(language);
  if (found == stemmers.end()) {
    const std::string name(language);
    found = stemmers
                .emplace(name, std::shared_ptr<sb_stemmer>(sb_stemmer_new(name.c_str(), nullptr),
                                                           sb_stemmer_delete))
                .first;
  }
  sb_stemmer* const stemmer = found->second.get();
  if (stemmer == nullptr) return std::string(word);
  const sb_symbol* const result = sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(word.data()),
                                                  static_cast<int>(word.size()));
  return result == nullptr ? std::string(word) : std::string(result, result + sb_stemmer_length(stemmer));
}

}  // namespace carry
