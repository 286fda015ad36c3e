#include "carry/text/cue_table.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "carry/text/scan.hpp"

namespace carry {
namespace {

struct CueFile {
  std::string_view path;
  std::string_view text;
};

// NOLINTNEXTLINE(*-avoid-c-arrays): the build decides how many there are
constexpr CueFile cue_files[] = {
#define CARRY_FILE(path, text) {path, {text, sizeof(text) - 1}},
#include "embedded.def"
#undef CARRY_FILE
};

// Empty if the phrase has none.
std::string without_accents(std::string_view phrase) {
  constexpr char32_t first_accented = 0xE0;
  constexpr std::string_view plain_letters = "aaaaaaaceeeeiiiidnooooo-ouuuu";
  if (std::all_of(phrase.begin(), phrase.end(), is_ascii)) return "";
  std::string bare;
  for (size_t offset = 0; offset < phrase.size();) {
    const char32_t c = next_code_point(phrase, offset);
    const bool is_accented = c >= first_accented && c < first_accented + plain_letters.size();
    append_code_point(bare, is_accented ? static_cast<char32_t>(plain_letters[c - first_accented]) : c);
  }
  // An accent on the last letter is often all that tells "added" from "add".
  const bool ends_accented = !is_ascii(phrase[phrase.find_last_not_of('*')]);
  return bare == phrase || ends_accented ? "" : bare;
}

std::string spaced_as_tokens(std::string_view phrase) {
  std::string spaced;
  scan(phrase, {0, phrase.size()}, [&](Scanned, Span, const std::string& text) {
    if (!spaced.empty() && text != "*") spaced += ' ';
    spaced += comparable(text);
  });
  return spaced;
}

}  // namespace

const CueTable& CueTable::of(std::string_view language) {
  if (language == "en") {
    static const CueTable english(language);
    return english;
  }
  static std::mutex guard;
  static std::map<std::string, CueTable, std::less<>> others;
  const std::scoped_lock lock(guard);
  return others.try_emplace(std::string(language), language).first->second;
}

CueTable::CueTable(std::string_view language) {
  for (const CueFile& file : cue_files) {
    if (file.path.substr(0, file.path.find('/')) != language) continue;
    for (const auto line : split_lines(file.text)) {
      const size_t colon = line.find(':');
      if (line.starts_with('#') || colon == std::string_view::npos) continue;
      const Cue cue = cue_named(trim(line.substr(0, colon)));
      for (const auto phrase : split(line.substr(colon + 1), ',')) {
        add(cue, trim(phrase));
        // People often type these languages without their accents. Short words would then be other words.
        if (std::string bare = phrase.size() > 6 && language != "en" ? without_accents(trim(phrase)) : "";
            !bare.empty())
          add(cue, respelled_.emplace_back(std::move(bare)));
      }
    }
  }
}

void CueTable::add(Cue cue, std::string_view phrase) {
  const auto is_plain = [](char c) { return is_lower(c) || c == ' ' || c == '*'; };
  if (!std::all_of(phrase.begin(), phrase.end(), is_plain))
    phrase = respelled_.emplace_back(spaced_as_tokens(phrase));
  if (phrase.empty()) return;
  auto first = phrase.substr(0, phrase.find(' '));
  const auto rest = phrase.substr(std::min(first.size() + 1, phrase.size()));
  const bool is_prefix = first.size() > 2 && first.back() == '*';
  if (is_prefix) first.remove_suffix(1);
  if (is_prefix) prefix_sizes_[initials_of(first)] |= uint64_t{1} << first.size();
  const uint64_t key = is_prefix ? ~stable_hash(first) : stable_hash(first);
  // Of phrases that start alike the longest comes first, so that it is the one that a search finds.
  Phrase** place = &buckets_[key % buckets_.size()];
  while (*place != nullptr && (*place)->rest.size() >= rest.size()) place = &(*place)->next;
  *place = &phrases_.emplace_back(Phrase{key, cue, rest, *place});
  if (rest.empty())
    (*place)->next_word = std::exchange(words_[(key ^ static_cast<uint64_t>(cue)) % words_.size()], *place);
}

bool CueTable::has_word(Cue cue, std::string_view word) const {
  bool found = false;
  for_each_key(word, [&](uint64_t key) {
    const Phrase* phrase = words_[(key ^ static_cast<uint64_t>(cue)) % words_.size()];
    for (; phrase != nullptr; phrase = phrase->next_word)
      found = found || (phrase->key == key && phrase->cue == cue);
  });
  return found;
}

std::string_view markers_of(std::string_view language) {
  constexpr std::string_view label = "\nmarker:";
  for (const CueFile& file : cue_files) {
    if (!file.path.starts_with(language) || !file.path.ends_with("/stance.txt")) continue;
    const size_t at = file.text.find(label);
    if (at != std::string_view::npos) return split(file.text.substr(at + label.size(), 1000), '\n').front();
  }
  return {};
}

}  // namespace carry
