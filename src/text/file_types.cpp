#include "carry/text/file_types.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr std::array<Spelling, 14> spellings = {{
    {"c h cc cpp cxx c++ hh hpp hxx h++ ipp tpp inl ino cu cuh m mm cs java kt kts scala groovy swift dart "
     "zig sol proto d glsl hlsl wgsl metal gleam vala prisma",
     "//", "/*", "*/"},
    {"rs v sv fs fsx", "//", "/*", "*/", "\""},
    {"js jsx mjs cjs ts tsx mts cts go vue svelte astro gs", "//", "/*", "*/", "\"'`"},
    {"php", "//", "/*", "*/", "\"'", "# "},
    {"tf hcl nix", "#", "/*", "*/", "\""},
    {"py pyi pyw pyx gd ex exs jl mojo graphql", "#", R"(""")", R"(""")"},
    {"rb rake gemspec sh bash bats zsh fish pl pm r cr nim tcl awk cmake coffee", "#"},
    {"ps1 psm1", "#", "<#", "#>"},
    {"sql", "--", "/*", "*/"},
    {"lua luau", "--", "--[[", "]]"},
    {"hs elm purs lean", "--", "{-", "-}", "\""},
    {"ml mli pas", "//", "(*", "*)", "\""},
    {"clj cljs cljc el lisp scm rkt asm s", ";", "", "", "\""},
    {"erl hrl", "%", "", "", "\""},
}};

bool has_test_name(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('.'));
  const std::string lower = ascii_lower(name);
  if (stem.ends_with("Test") || stem.ends_with("Tests") || stem.ends_with("Spec")) return true;
  if (extension(lower) == "bats" || is_one_of(stem, "test tests")) return true;
  if (lower.starts_with("test_") || lower.starts_with("test-")) return true;
  return std::ranges::any_of(
      split("_test. _tests. -test. -tests. .test. .tests. _spec. .spec. -spec. _unittest. .cy.", ' '),
      [&](std::string_view part) { return contains(lower, part); });
}

bool is_test_folder(std::string_view name) {
  return is_one_of(ascii_lower(name), "test tests spec __tests__ e2e unittest unittests") ||
         name.ends_with("Tests") || name.ends_with(".Test") || name.ends_with("_tests") ||
         name.ends_with("-tests");
}

}  // namespace

const Spelling* spelling_of(std::string_view path) {
  static const auto by_extension = [] {
    std::unordered_map<std::string_view, const Spelling*> map;
    for (const Spelling& spelling : spellings) {
      for (const std::string_view ending : split(spelling.extensions, ' ')) map[ending] = &spelling;
    }
    return map;
  }();
  const auto found = by_extension.find(ascii_lower(extension(path)));
  return found == by_extension.end() ? nullptr : found->second;
}

bool is_source(std::string_view path) {
  return spelling_of(path) != nullptr;
}

bool is_document(std::string_view path) {
  return is_one_of(ascii_lower(extension(path)), "md markdown mdc mdx txt rst org adoc");
}

bool is_test_file(std::string_view path) {
  // Most paths have none of the words, and whole trees are asked about.
  const std::string lower = ascii_lower(path);
  const auto has = [&](std::string_view word) { return contains(lower, word); };
  if (!has("test") && !has("spec") && !has("e2e") && !has(".cy.") && !lower.ends_with("bats")) return false;
  return has_test_name(file_name(path)) || std::ranges::any_of(split(folder_of(path), '/'), is_test_folder);
}

bool is_leftover(std::string_view path) {
  const std::string name = ascii_lower(file_name(path));
  const std::string_view ending = extension(name);
  const bool is_swap_file = name.starts_with('.') && ending.size() == 3 && ending.starts_with("sw");
  const bool is_second_ending = !extension(file_stem(name)).empty() && is_one_of(ending, "old save backup");
  return is_swap_file || is_second_ending || name.ends_with('~') || name.ends_with('#') ||
         name.starts_with(".#") || name.starts_with("~$") || name.starts_with("._") ||
         name.starts_with(".nfs") || name.starts_with(".goutputstream-") || contains(name, "___jb_") ||
         is_one_of(ending, "swp swo bak bkp orig rej tmp kate-swp crswap") ||
         is_one_of(name, ".ds_store thumbs.db desktop.ini 4913");
}

}  // namespace carry
