#include "carry/project/test_scan.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

struct TestSyntax {
  std::string_view extensions;
  std::string_view openings;  ///< Separated by '|'.
  bool is_inline = false;     ///< Tests lie in ordinary source files.
};

constexpr std::array<TestSyntax, 19> test_syntaxes = {{
    {"js jsx mjs cjs ts tsx mts cts",
     "it(|test(|it.each|test.each|it.only(|test.only(|it.skip('|test.skip('|it.skip(\"|test.skip(\"|"
     "it.concurrent|test.concurrent|it.skipIf(|test.skipIf(|it.runIf(|test.runIf(|it.effect(|Deno.test(|"
     "await test(|void test("},
    {"py", "def test|async def test"},
    {"go", "func Test"},
    {"rs",
     "#[test]|#[tokio::test|#[rstest|#[async_std::test|#[sqlx::test|#[actix_web::test|#[wasm_bindgen_test",
     true},
    {"java kt scala groovy", "@Test|@ParameterizedTest|@RepeatedTest|test(\""},
    {"cs fs", "[Fact|[Theory|[Test]|[Test,|[TestMethod|[DataTestMethod|[UnityTest|[<Fact|[<Test"},
    {"c cc cpp cxx",
     "TEST(|TEST_F(|TEST_P(|TYPED_TEST(|TEST_CASE(|TEST_CASE_|SCENARIO(|BOOST_AUTO_TEST_CASE("},
    {"rb", "it '|it \"|it {|it do|it(|test '|test \"|def test_|scenario '|scenario \""},
    {"swift gd", "func test|@Test|@MainActor func test"},
    {"php", "public function test|function test|#[Test]|it(|test("},
    {"dart", "test(|testWidgets(|blocTest"},
    {"lua luau", "it(|test("},
    {"sh bash bats ps1", "@test |It '|It \"|test_"},
    {"ex exs", "test \""},
    {"zig", "test \"", true},
    {"sol", "function test"},
    {"r R", "test_that("},
    {"clj cljs cljc", "(deftest "},
    {"jl", "@testset "},
}};

const TestSyntax* syntax_of(std::string_view path) {
  static const auto by_extension = [] {
    std::unordered_map<std::string_view, const TestSyntax*> map;
    for (const TestSyntax& syntax : test_syntaxes) {
      for (const std::string_view ending : split(syntax.extensions, ' ')) map[ending] = &syntax;
    }
    return map;
  }();
  const auto found = by_extension.find(extension(path));
  return found == by_extension.end() ? nullptr : found->second;
}

bool is_helper(std::string_view line) {
  return line.starts_with("func TestMain(") || line.starts_with("@TestInstance") ||
         line.starts_with("@TestMethodOrder") || (line.starts_with("test_") && !contains(line, "()"));
}

/// What ends the comment or long string that a line leaves open; empty if it leaves none.
std::string_view left_open(std::string_view line, bool is_python) {
  if (!is_python) return line.starts_with("/*") && !contains(line, "*/") ? "*/" : "";
  for (const std::string_view quotes : {R"(""")", "'''"}) {
    const size_t first = line.find(quotes);
    if (first != std::string_view::npos && first == line.rfind(quotes) && !line.starts_with('#'))
      return quotes;
  }
  return {};
}

}  // namespace

std::string_view test_language(std::string_view path) {
  const TestSyntax* syntax = syntax_of(path);
  if (syntax == nullptr || !(syntax->is_inline || is_test_file(path)) || is_vendored(path)) return {};
  return syntax->extensions;
}

size_t scan_tests(std::string_view path, std::string_view source) {
  const TestSyntax* syntax = syntax_of(path);
  if (syntax == nullptr) return 0;
  const auto openings = split(syntax->openings, '|');
  const bool is_python = syntax->extensions == "py";
  size_t tests = 0;
  std::string_view awaited;
  for (size_t begin = 0, end = 0; begin < source.size(); begin = end + 1) {
    end = std::min(source.find('\n', begin), source.size());
    while (begin < end && is_space(source[begin])) ++begin;
    const std::string_view line = source.substr(begin, end - begin);
    if (line.empty()) continue;
    if (!awaited.empty()) {
      if (contains(line, awaited)) awaited = {};
      continue;
    }
    const auto opens = [&](std::string_view opening) {
      return opening[0] == line[0] && line.starts_with(opening);
    };
    if (std::ranges::any_of(openings, opens) && !is_helper(line)) ++tests;
    awaited = left_open(line, is_python);
  }
  return tests;
}

bool multiplies_tests(std::string_view source) {
  const auto signs = split(
      "parametrize|parameterized|Parameterized|params=|.each|.for(|subTest|.Run(|Theory|TestCase(|DataRow|"
      "TEST_P(|SUBCASE(|SECTION(|rstest|test_case|macro_rules!|arguments:|shared_examples|dataProvider",
      '|');
  if (std::ranges::any_of(signs, [&](std::string_view sign) { return contains(source, sign); })) return true;
  // A test within two lines of the head of a loop.
  size_t since_loop = SIZE_MAX / 2;
  for (std::string_view line : split_lines(source)) {
    line = trim(line);
    since_loop = line.starts_with("for ") || line.starts_with("for(") || contains(line, ".forEach(")
                     ? 0
                     : since_loop + 1;
    if (since_loop <= 2 && (line.starts_with("it(") || line.starts_with("test(") ||
                            line.starts_with("describe(") || line.starts_with("test.describe("))) {
      return true;
    }
  }
  return false;
}

}  // namespace carry::project
