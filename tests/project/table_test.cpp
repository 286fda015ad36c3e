#include "carry/project/table.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"

namespace carry::project::table_test {
namespace {

/// "MATCHING of ROWS", or the error.
std::string tally(std::string_view path, std::string_view bytes, const Where& where = {{"result", "fail"}}) {
  const auto tables = read_tables(path, bytes);
  if (!tables) return tables.error().message;
  const auto matching = tables->front().count(where);
  return matching ? fmt::format("{} of {}", *matching, tables->front().rows) : matching.error().message;
}

TEST_CASE("a table counts the same however it was saved") {
  const std::string clean = "page,result,score\na,fail,1.5\nb,pass,1200\nc,fail,3\n";
  const std::string rows = clean.substr(clean.find('\n') + 1);
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += std::string{c, '\0'};
  for (const std::string& text :
       std::vector<std::string>{clean,
                                wide,
                                "\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"),
                                replace_all(clean, "\n", "\r"),
                                replace_all(replace_all(clean, ",", ";"), ".", ","),
                                replace_all(clean, ",", "\t"),
                                replace_all(clean, ",", ", "),
                                replace_all(clean, "\n", ",\n"),
                                replace_all(clean, "\n", "\n\n"),
                                "sep=;\n" + replace_all(clean, ",", ";"),
                                "Audit of May\n\n" + clean,
                                "Audit,,\n,,\n" + clean,
                                "Exported:,2026-05-01\nBy:,the audit job\n\n" + clean,
                                "Where,Outcome,Outcome\n" + clean,
                                "page,result,score\n,,(points)\n" + rows,
                                "page,result,score\n,,-\n" + rows,
                                ",result,score\n0,fail,1\n1,pass,2\n2,fail,3\n",
                                clean + "Total,,1204.5\n",
                                clean + "Summe,,1204.5\n",
                                clean + ",,\n  \n",
                                "```csv\n" + clean + "```\n",
                                "Page , RESULT \na, Fail. \nb,pass\nc,ｆａｉｌ",
                                "page,result\n\"a,\"\"\nb\",\"fail\"\nb,pass\ncaf\xE9,fail\n"}) {
    CHECK_MESSAGE(tally("audit.CSV", text) == "2 of 3", text);
  }
}

TEST_CASE("rows that only look like units or totals are data") {
  CHECK(tally("a.csv", "page,result,score\na,fail,n/a\nb,pass,2\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result,score\n,fail,\nb,pass,2\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result\nhome,pass\ntotal,fail\n") == "1 of 2");
  CHECK(tally("a.csv", "result\nfail\npass\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result\n") == "0 of 0");
}

TEST_CASE("remarks, comments and a repeated header do not change the count") {
  CHECK(tally("a.csv", "page,result\na,fail,ask Kim\nb,pass,twice\nc,pass\nd,pass\ne,fail\n") == "2 of 5");
  CHECK(tally("a.csv", "page,result\na,fail\n\xEF\xBB\xBFPage,Result\nb,pass\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result\n# checked by hand\n5\" disk,pass\na,fail\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result,ms\na,fail,1\nb,pass,3\nTotal,,4\nAverage,,2\n") == "1 of 2");
  CHECK(tally("a.csv", "page,result\na,fail\nb,pass\n\nc,fail\nd,\n") == "2 of 4");
}

TEST_CASE("a line that may or may not be a row leaves no count") {
  const std::string rows = "page,result\na,fail\nb,pass\nc,pass\n";
  CHECK(tally("a.csv", rows + "\nWritten on Monday\n") == "line 6 has one cell where the header has 2");
  CHECK(tally("a.csv", rows + "Written on Monday,\n") == "line 5 may be a row or a footer");
  CHECK(tally("a.csv", rows + "Generated,2026-05-01\n") == "line 5 may be a row or a footer");
  CHECK(tally("a.csv", rows + "result,page\npass,d\n") == "line 5 may be the header of another table");
  CHECK(tally("a.csv", rows + "d,passpage,result\ne,pass\n") == "line 5 may be the header of another table");
  CHECK(tally("a.csv", rows + "Subtotal,3\nd,pass\n") == "line 5 may be a row or a subtotal");
  CHECK(tally("a.csv", rows + "Smith, Jo,fail\n") == "line 5 has more cells than the header");
  CHECK(tally("a.csv", "page,result\na,fail,x\nb,pass,y\nc,pass,z\n") ==
        "either line 1 or line 2 may be its header");
}

TEST_CASE("values are compared by meaning, and all tests must pass") {
  const std::string text = "name,size,note\ncafe\xCC\x81,\"1,200\",\ncaf\xC3\xA9,1200.0,x\ntea,1.2e3,\n";
  CHECK(tally("a.csv", text, {{"name", "Café"}}) == "2 of 3");
  CHECK(tally("a.csv", text, {{"size", "1200"}}) == "3 of 3");
  CHECK(tally("a.csv", text, {{"note", ""}}) == "2 of 3");
  CHECK(tally("a.csv", text, {{"note", ""}, {"name", "café"}}) == "1 of 3");
}

TEST_CASE("JSON lists, lines and Markdown tables") {
  CHECK(tally("a.json", R"([{"result": "fail"}, {"result": "pass", "n": NaN},])") == "1 of 2");
  CHECK(tally("a.json", "// audit\n{\"v\": 1, \"tags\": [1], \"rows\": [{\"result\": \"FAIL\"}, {}]}") ==
        "1 of 2");
  CHECK(tally("a.json", R"({"a": {"result": "fail"}, "b": {"result": "pass"}})") == "1 of 2");
  CHECK(tally("a.json", R"([{"run": {"ok": true}}, {"run": {"ok": false}}])", {{"run.ok", "true"}}) ==
        "1 of 2");
  CHECK(tally("a.json", "[]") == "0 of 0");
  CHECK(tally("a.jsonl", "{\"result\": \"fail\"}\r\n\r\n{\"result\": \"pass\"}") == "1 of 2");
  CHECK(tally("a.md", "| Page | Result |\n|---|---|\n| a | fail |\n| b | pass |\n") == "1 of 2");
}

TEST_CASE("a table that cannot be counted says why") {
  CHECK(tally("a.csv", "page,reslt\na,fail\n") == "it has no column `result`; did you mean `reslt`?");
  CHECK(tally("a.csv", "page,result\na,fail\n\"b,pass\n") == "the quote on line 3 is never closed");
  CHECK(tally("a.csv", "") == "it is empty");
  CHECK(tally("a.jsonl", "{}\n{\"a\": \n") == "line 2 is not valid JSON");
  CHECK(tally("a.json", "[\n{},\n{oops}]") == "line 3 is not valid JSON");
  CHECK(contains(tally("a.json", std::string(100'000, '[')), "limit"));
  CHECK(contains(tally("a.xlsx", std::string("PK\3\4\0\0\1", 7)), "export it as CSV"));
}

}  // namespace
}  // namespace carry::project::table_test
