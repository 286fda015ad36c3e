#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/read/path.hpp"

namespace carry::read {
namespace {

constexpr std::string_view known_extensions =
    "c h cc cpp cxx hpp hh hxx m mm cs go java kt kts scala swift rs py pyi ipynb rb php pl lua luau r jl ex "
    "exs erl hs ml clj "
    "dart zig nim sol js jsx mjs cjs ts tsx mts cts vue svelte astro html htm css scss sass less sh bash zsh "
    "fish ps1 bat "
    "sql prisma graphql gql proto tf tfvars hcl nix cmake mk gradle csproj sln xaml razor cshtml plist "
    "xcodeproj pbxproj gd "
    "tscn md mdx rst adoc txt tex org json jsonl jsonc json5 ndjson yml yaml toml ini cfg conf xml "
    "properties lock csv tsv "
    "parquet db sqlite log pdf docx xlsx pptx png jpg jpeg gif svg webp ico mp3 mp4 wav ttf woff2 zip gz "
    "patch diff "
    "service j2 hbs ejs erb glsl wgsl wasm example";
constexpr std::string_view known_names =
    "Makefile Dockerfile Justfile justfile Gemfile Rakefile Procfile Jenkinsfile Caddyfile Podfile Pipfile "
    "CODEOWNERS LICENSE Containerfile Vagrantfile Brewfile Tiltfile "
    "go.mod go.sum .gitignore .gitattributes .gitmodules .dockerignore .editorconfig .npmrc .nvmrc "
    ".prettierrc .eslintrc";

size_t leading_number(std::string_view& text) {
  size_t value = 0;
  for (size_t digits = 0; !text.empty() && is_digit(text.front()) && digits < 8;
       ++digits, text.remove_prefix(1)) {
    value = value * 10 + static_cast<size_t>(text.front() - '0');
  }
  return value;
}

// Takes ":12-20", "#L12-L20", "#section" or "::test_name" off the end.
void take_suffix(std::string& text, PathMention& mention) {
  const size_t at = text.find_first_of(":#");
  if (at == std::string::npos) return;
  auto rest = std::string_view(text).substr(at + 1);
  const bool may_be_lines = text[at] == ':' || rest.starts_with('L');
  if (rest.starts_with('L') || rest.starts_with('~')) rest.remove_prefix(1);
  mention.first_line = mention.last_line = may_be_lines ? leading_number(rest) : 0;
  for (const std::string_view dash : {"-L", "-", "–", ".."}) {
    if (mention.first_line == 0 || !rest.starts_with(dash)) continue;
    rest.remove_prefix(dash.size());
    mention.last_line = std::max(mention.first_line, leading_number(rest));
    break;
  }
  if (text[at] == '#' && mention.first_line == 0) mention.anchor = text.substr(at + 1);
  text.erase(at);
}

std::string percent_decoded(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string digits = text[i] == '%' ? ascii_lower(text.substr(i + 1, 2)) : "";
    const bool is_escape = digits.size() == 2 && digits.find_first_not_of(hex) == std::string::npos;
    plain += is_escape ? static_cast<char>(hex.find(digits[0]) * 16 + hex.find(digits[1])) : text[i];
    if (is_escape) i += 2;
  }
  return plain;
}

bool is_template(std::string_view text) {
  if (text.find_first_of("<>$=|\"'%;") != std::string_view::npos ||
      (contains(text, "{") && !contains(text, ",")))
    return true;
  // "[...slug]" is a real folder's name in several web frameworks.
  if (contains(text, "...") && !contains(text, "[...")) return true;
  return std::ranges::any_of(std::initializer_list<std::string_view>{"…", "YYYY", "XXX", "NNN", "xxx",
                                                                     "path/to/", "-XX", "XX-", "/NN-"},
                             [&](std::string_view sign) { return contains(text, sign); });
}

bool is_host(std::string_view part) {
  return is_one_of(ascii_lower(extension(part)), "com org net io dev ai app co edu gov me");
}

bool has_file_shape(std::string_view path) {
  const auto name = file_name(path);
  if (is_one_of(name, known_names) || name == ".env" || name.starts_with(".env.")) return true;
  const auto ending = extension(path);
  // Node.js and its like are products, and "res.json" or "console.log" may be code.
  const bool is_product = path == name && ending == "js" &&
                          (is_upper(name.front()) || is_one_of(name, "node.js next.js vue.js three.js"));
  const bool is_abbreviation =
      ending.size() == 1 && file_stem(path).size() == 1 && path == name && ending != "c" && ending != "h";
  return is_one_of(ascii_lower(ending), known_extensions) && !is_product && !is_abbreviation &&
         name != "console.log";
}

}  // namespace

std::optional<PathMention> read_path(const Token& token) {
  using Type = Token::Type;
  constexpr size_t longest_path = 400;
  if (token.type == Type::mark || token.text.size() > longest_path) return std::nullopt;
  if (token.text.find_first_of("./\\") == std::string::npos && token.type != Type::link &&
      !is_one_of(token.text, known_names))
    return std::nullopt;
  std::string text = token.type == Type::link ? percent_decoded(token.text) : token.text;
  if (contains(text, "://") || text.starts_with("mailto:") || text.ends_with("()")) return std::nullopt;
  std::ranges::replace(text, '\\', '/');
  if (token.type == Type::word && token.folded.ends_with("'s")) text.erase(text.find_last_of("'\xE2"));
  PathMention mention;
  take_suffix(text, mention);
  if (text.starts_with('@') && has_file_shape(text)) text.erase(0, 1);
  // Outside a link, "/src/a.py" may as well be a route or a place on the machine.
  const bool may_be_absolute = token.type != Type::link && text.starts_with('/');
  if (text.starts_with('/') && (!may_be_absolute || (text.rfind('/') > 0 && has_file_shape(text))))
    text.erase(0, 1);
  while (text.starts_with("./")) text.erase(0, 2);
  if (text.size() < 2 || contains("/~@-#+", text.substr(0, 1)) || is_template(text) || contains(text, "//"))
    return std::nullopt;
  const bool is_folder = text.ends_with('/');
  if (is_folder) text.pop_back();
  const bool has_slash = contains(text, "/");
  if (has_slash && is_host(split(text, '/').front())) return std::nullopt;
  if (std::ranges::all_of(text, [](char c) { return is_digit(c) || contains("./-*,+", {&c, 1}); }))
    return std::nullopt;
  const bool has_spaces = contains(text, " ") && token.type != Type::link;
  const bool is_file = has_file_shape(text);
  if (!is_file && (has_spaces || (!has_slash && !is_folder && token.type != Type::link))) return std::nullopt;
  mention.sure = (is_file || is_folder || token.type == Type::link) && !has_spaces && !may_be_absolute;
  mention.is_glob = is_glob(text);
  mention.path = composed(text);
  return mention;
}

}  // namespace carry::read
