
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>

#include "carry/base/text.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

/// Each definition as "TYPE owner.name=value", with "?" after a placeholder.
std::string listed(std::string_view path, std::string_view source) {
  constexpr std::array<std::string_view, 5> types = {"fn", "type", "const", "field", "mod"};
  std::vector<std::string> parts;
  const Outline found = outline(path, source).value();
  for (const Definition& definition : found.definitions) {
    parts.push_back(fmt::format("{} {}{}{}{}", types.at(static_cast<size_t>(definition.type)),
                                definition.owner.empty() ? "" : definition.owner + ".", definition.name,
                                definition.value ? "=" + *definition.value : "",
                                definition.is_placeholder ? "?" : ""));
  }
  return join(parts, ", ");
}

std::string repeated(std::string_view text, size_t times) {
  return replace_all(std::string(times, '.'), ".", text);
}

TEST_CASE("Python definitions") {
  CHECK(listed("a.py", R"(from auth import check_token
# def gone(): pass
LIMIT: int = 3
low, high = 1, 2
class Session:
    ttl = 30
    def refresh(self):
        local = 1
        self.token = local
    async def close(self):
        """Closes it."""
        raise NotImplementedError
def later(): pass
)") == "const LIMIT=3, const low=1, const high=2, type Session, field Session.ttl=30, fn Session.refresh, "
       "field Session.token=local, fn Session.close?, fn later?");
}

TEST_CASE("JavaScript definitions") {
  CHECK(listed("a.js", R"(const fs = require('fs');
export const PORT = 8080;
const config = {retries: 2};
function App() { const n = 1; const onClick = () => go(n); }
class Pool { size = 4; take() { throw new Error('Not implemented'); } }
exports.run = function () { return 1; };
)") == "const PORT=8080, const config={retries: 2}, field config.retries=2, fn App, fn onClick, type Pool, "
       "field Pool.size=4, fn Pool.take?, fn exports.run");
}

TEST_CASE("TypeScript and TSX definitions") {
  CHECK(listed("a.ts", R"(import {x} from './x';
interface Row { id: string; load(): void }
type Id = string;
enum Mode { Fast, Slow = 2 }
export function parse(s: string) {
  // TODO
  return null;
}
)") == "type Row, field Row.id, fn Row.load, type Id, type Mode, const Mode.Fast, const Mode.Slow=2, fn "
       "parse?");
  CHECK(listed("a.tsx", "export const Card = () => <div>hi</div>;") == "fn Card");
}

TEST_CASE("C and C++ definitions") {
  CHECK(listed("a.c", R"(#define SIZE 64 // bytes
static const int limit = 3;
typedef struct node { int key; } node_t;
int *find(struct stat *s) { int local = 0; return &local; }
)") == "const SIZE=64, const limit=3, type node_t, type node, field node.key, fn find");
  CHECK(listed("a.cpp", R"(namespace n {
enum class Mode { fast = 1 };
class Pool { int size_ = 4; int& acquire(); };
int& Pool::acquire() { return size_; }
using Id = int;
}
TEST(Pool, Works) { run(); }
)") == "mod n, type n.Mode, const Mode.fast=1, type n.Pool, field Pool.size_=4, fn Pool.acquire, "
       "fn Pool.acquire, type n.Id");
}

TEST_CASE("C# definitions") {
  CHECK(listed("A.cs", R"(namespace App { class Pool {
  const int MaxSize = 4;
  public int Size { get; set; } = 2;
  void Take() { var local = 1; }
  void Give() => throw new NotImplementedException();
} })") == "mod App, type App.Pool, field Pool.MaxSize=4, field Pool.Size=2, fn Pool.Take, fn Pool.Give?");
}

TEST_CASE("Go definitions") {
  CHECK(listed("a.go", R"(package a
const Low, High = 1, 2
type Pool[T any] struct { size int }
func (p *Pool[T]) Take() { var local = 1; use(local) }
func Later() { panic("TODO") }
)") == "const Low=1, const High=2, type Pool, field Pool.size, fn Pool.Take, fn Later?");
}

TEST_CASE("Java definitions") {
  CHECK(listed("A.java", "class A { static final int MAX = 3; enum E { ON } void flush() { int i = 0; } }") ==
        "type A, const A.MAX=3, type A.E, const E.ON, fn A.flush");
}

TEST_CASE("Ruby definitions") {
  CHECK(listed("a.rb",
               "module M\n class Pool\n  MAX = 3\n  def take\n   @n = 1\n  end\n"
               "  def self.make\n  end\n end\nend\n") ==
        "mod M, type M.Pool, const Pool.MAX=3, fn Pool.take, field Pool.n=1, fn Pool.make?");
}

TEST_CASE("Rust definitions") {
  CHECK(listed("a.rs", R"(use other::Gone;
pub const MAX: u32 = 3;
struct Pool<T> { size: T }
enum Mode { Fast }
impl<T> Drop for Pool<T> { fn drop(&mut self) { todo!() } }
)") == "const MAX=3, type Pool, field Pool.size, type Mode, const Mode.Fast, fn Pool.drop?");
}

TEST_CASE("Bash definitions") {
  CHECK(listed("a.sh", "readonly PORT=80\ndeploy() { local x=1; echo $x; }\nfunction later { :; }\n") ==
        "const PORT=80, fn deploy, fn later?");
}

TEST_CASE("a definition has its lines") {
  const Definition found =
      outline("a.py", "\n@cache\ndef f():\n    a()\n    b()\n\nx = 1\n")->definitions.at(0);
  CHECK(found.line == 3);
  CHECK(found.end_line == 5);
}

TEST_CASE("tests of the usual frameworks are counted") {
  const std::string python =
      "def test_a(): pass\nclass TestB:\n  def test_b(self):\n    def test_inner(): pass\n";
  CHECK(outline("tests/test_a.py", python)->tests == 2);
  CHECK(outline("src/probe.py", python)->tests == 0);
  CHECK(outline("a.test.ts", R"(test.describe('x', () => {
  test.beforeEach(() => {});
  it('a', () => {
    test.skip(slow);
    /x/.test('x');
  });
  it.skip("b", () => {});
  test.each([1, 2])('c %d', () => {});
  // it('d', () => {});
});)")
            ->tests == 3);
  CHECK(
      outline("a_test.go", "package a\nfunc TestMain(m *M) {}\nfunc TestA(t *T) {}\nfunc help() {}")->tests ==
      1);
  CHECK(outline("a.rs", "#[cfg(test)]\nmod t { #[test] fn a() {} #[tokio::test] async fn b() {} }")->tests ==
        2);
  CHECK(
      outline("A.java", "class A { @Test void a() {} @Before void b() {} @Test(x=1) void c() {} }")->tests ==
      2);
  CHECK(outline("A.cs", "class A { [Fact] void A1() {} [TestCase(1)] [TestCase(2)] void B(int n) {} }")
            ->tests == 2);
  CHECK(outline("a.cpp", "TEST(A, B) {}\nTEST_CASE(\"c\") { CHECK(1); }\n// TEST(A, D) {}\n")->tests == 2);
  CHECK(outline("test/a.c", "void test_a(void);\nvoid test_a(void) {}\nvoid setUp(void) {}\n")->tests == 1);
  CHECK(outline("a_spec.rb", "describe A do\n  it 'a' do\n  end\n  it { ok }\nend\n")->tests == 2);
  CHECK(outline("a.bats", "@test \"a\" {\n  true\n}\n@test \"b\" {\n  true\n}\n")->tests == 2);
}

TEST_CASE("a file that does not parse says so") {
  CHECK(outline("a.py", "def f(:\n")->has_errors);
  CHECK_FALSE(outline("a.py", "")->has_errors);
  CHECK(outline("a.ex", "def f, do: 1") == std::nullopt);
}

TEST_CASE("minified and huge files are not parsed") {
  for (const std::string& source : {repeated("var a=1;", 10'000), repeated("var a = 1;\n", 200'000)}) {
    CHECK(outline("a.js", source)->has_errors);
    CHECK(outline("a.js", source)->definitions.empty());
  }
}

TEST_CASE("deep nesting exhausts no stack") {
  const std::string brackets = repeated("(\n", 20'000) + "1" + repeated(")\n", 20'000);
  CHECK(listed("a.js", "const deep = " + brackets) == "const deep");
  CHECK(listed("a.py", "deep = " + brackets) == "const deep");
  std::string indented;
  for (size_t depth = 0; depth < 1100; ++depth) indented += std::string(depth, ' ') + "if x:\n";
  CHECK(outline("a.py", indented)->definitions.empty());
  CHECK(outline("a.rb", repeated("\"#{\n", 2000))->has_errors);
  CHECK(outline("a.sh", repeated("cat <<END $(\n", 2000))->has_errors);
}

TEST_CASE("files are told apart by name") {
  CHECK(has_grammar("src/A.TSX"));
  CHECK_FALSE(has_grammar("lib/a.ex"));
  CHECK(is_source("lib/a.ex"));
  CHECK_FALSE(is_source("README.md"));
  CHECK(is_test_file("App.Tests/Pool.cs"));
  CHECK(is_test_file("src/pool.spec.ts"));
  CHECK_FALSE(is_test_file("src/latest.py"));
}

}  // namespace
}  // namespace carry::project
