#include <doctest/doctest.h>

#include "carry/read/note.hpp"

namespace carry::read {
namespace {

std::string words_of(std::string_view text) {
  const Note note = parse(text, "HANDOFF.md").value();
  std::vector<std::string> sentences;
  for (const Sentence& sentence : note.sentences) {
    std::vector<std::string> words;
    for (const Token& token : sentence.tokens) words.push_back(token.text);
    sentences.push_back(join(words, "|"));
  }
  return join(sentences, " // ");
}

}  // namespace

TEST_CASE("punctuation inside a name or a figure stays with it") {
  CHECK(words_of("See (src/a.py:12), T-104, #41 and check().") ==
        "See|(|src/a.py:12|)|,|T-104|,|#41|and|check()|.");
  CHECK(words_of("1,037 or ~200, 3/17 = 6–41%") == "1,037|or|~200|,|3/17|=|6–41%");
  CHECK(words_of("app/[id]/page.tsx in stash@{0}") == "app/[id]/page.tsx|in|stash@{0}");
}

TEST_CASE("globs and underscores are not emphasis, and one tilde is no strike") {
  CHECK(words_of("src/*.ts, lib/**/*.js and __init__.py") == "src/*.ts|,|lib/**/*.js|and|__init__.py");
  CHECK(words_of("keep ~~drop~~ this") == "keep|this");
  CHECK(contains(words_of("takes ~5 to 10~ minutes"), "10"));
}

TEST_CASE("sentences end at full stops, but not within brackets or after abbreviations") {
  CHECK(words_of("One. Two (a. b) e.g. three.") == "One|. // Two|(|a|.|b|)|e.g|.|three|.");
}

TEST_CASE("a wrapped line goes on, and a labelled line stands alone") {
  CHECK(words_of("We removed\n`a.py` today") == "We|removed|a.py|today");
  CHECK(words_of("Phase: 2\nStatus: open") == "Phase|:|2 // Status|:|open");
}

TEST_CASE("every token's span shows its own text") {
  const Note note = parse(
                        "---\ntopic: é\n---\r\n# Größe\r\n\r\n| a | `b c` |\r\n|---|---|\r\n| **d** | "
                        "[e](f.md) |\r\n\r\n- 設計は`g.py`です\r\n",
                        "n.md")
                        .value();
  size_t tokens = 0;
  for (const Sentence& sentence : note.sentences) {
    for (const Token& token : sentence.tokens) {
      CHECK(note.text_of(token.span) == token.text);
      ++tokens;
    }
  }
  CHECK(tokens >= 12);
}

TEST_CASE("a cell knows its column") {
  const Note note = parse("| Task | Status |\n|---|---|\n| a | b |\n", "n.md").value();
  const Sentence& row = note.sentences.back();
  CHECK_FALSE(note.column_has(row, row.tokens[0], "status_column"_cue));
  CHECK(note.column_has(row, row.tokens[1], "status_column"_cue));
}

TEST_CASE("the language is told from the text") {
  CHECK(parse("Die Suche ist noch nicht mit der Liste verbunden.", "n.md")->language == "de");
  CHECK(parse("Поиск ещё не подключён.", "n.md")->language == "ru");
  CHECK(parse("検索はまだ未実装です。", "n.md")->language == "ja");
  CHECK(parse("The search is not wired to the list.", "n.md")->language == "en");
}

TEST_CASE("a binary file is refused by name") {
  CHECK(parse(std::string("\x89PNG\0\0\0\r", 8), "n.md").error().message ==
        "n.md is a binary file, not a note");
}

}  // namespace carry::read
