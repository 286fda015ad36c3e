// Manifests that are programs, or have a syntax of their own. Only their plain declarations are read.
#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/entries.hpp"
#include "project/manifests/formats.hpp"

namespace carry::project {
namespace {

struct CommentSigns {
  std::string_view line;
  std::string_view open;
  std::string_view close;
};

std::string without_comments(std::string_view text, const CommentSigns& signs, std::string_view quotes) {
  std::string code;
  while (!text.empty()) {
    size_t end = 1;
    const bool is_block = text.starts_with(signs.open);
    const bool is_comment = is_block || text.starts_with(signs.line);
    if (is_block) {
      end = std::min(text.find(signs.close, signs.open.size()), text.size()) + signs.close.size();
    } else if (is_comment) {
      end = text.find('\n');
    } else if (contains(quotes, text.substr(0, 1))) {
      end = std::min(text.find_first_of(std::string{text.front(), '\n'}, 1), text.size()) + 1;
    }
    code += is_comment ? " " : text.substr(0, end);
    text.remove_prefix(std::min(end, text.size()));
  }
  return code;
}

std::vector<std::string_view> words_of_line(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trim(line)).empty()) {
    words.push_back(line.substr(0, line.find_first_of(" \t\r\n")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

/// All the versions of `gem "rails", ">= 7.0", "< 8"`.
std::string gem_requirement(std::string_view line) {
  std::vector<std::string> bounds;
  const auto arguments = split(line, ',');
  for (size_t i = 1; i < arguments.size() && !contains(arguments[i], ":"); ++i)
    bounds.emplace_back(first_quoted(arguments[i]));
  return join(bounds, ", ");
}

}  // namespace

void read_script(std::string_view path, std::string_view text, Manifest& manifest) {
  const std::string code = contains(file_name(path), ".gradle")
                               ? without_comments(text, {"//", "/*", "*/"}, "\"'")
                               : without_comments(text, {"#", R"(""")", R"(""")"}, "\"'");
  for (std::string_view line : split_lines(code)) {
    line = trim(line);
    const std::string_view word = line.substr(0, line.find_first_of(" =:("));
    const std::string_view quoted = first_quoted(line);
    if (is_one_of(word, "version versionName __version__ VERSION @version") && manifest.version.empty()) {
      manifest.version = quoted;
    } else if (word == "ruby") {
      manifest.depend("ruby", quoted, true);
    } else if (word == "gem") {
      manifest.depend(quoted, gem_requirement(line));
    } else if (line.starts_with("{:")) {
      manifest.depend(line.substr(2, line.find(',') - 2), quoted);
    } else if (const auto parts = split(quoted, ':'); parts.size() == 3 && !contains(quoted, " ")) {
      manifest.depend(parts[1], parts[2]);
    }
  }
}

void read_go_module(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  bool is_in_require = false;
  for (const std::string_view line : split_lines(text)) {
    auto words = words_of_line(line.substr(0, line.find("//")));
    if (words.size() < 2) continue;
    if (words[1] == "(") is_in_require = words[0] == "require";
    if (words[0] == "go") manifest.depend("go", words[1], true);
    const bool is_single = words[0] == "require";
    if (is_single) words.erase(words.begin());
    if (!(is_single || is_in_require) || words.size() != 2 || !words[1].starts_with('v') ||
        trim(line).ends_with("indirect"))
      continue;
    const std::string_view name = words[0];
    const bool ends_in_major = file_name(name).starts_with('v') && all_digits(file_name(name).substr(1));
    manifest.depend(file_name(ends_in_major ? folder_of(name) : name), words[1]);
  }
}

void read_cmake(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  const std::string code = without_comments(text, {"#", "#[[", "]]"}, "\"");
  for (const std::string_view command : split(code, ')')) {
    const size_t open = command.find('(');
    if (open == std::string_view::npos || ascii_lower(trim(command.substr(0, open))) != "project") continue;
    const auto arguments = words_of_line(command.substr(open + 1));
    if (!arguments.empty()) manifest.name = arguments.front();
    const auto label = std::ranges::find(arguments, "VERSION");
    if (arguments.end() - label > 1) manifest.version = replace_all(label[1], "\"", "");
    return;
  }
}

void read_version_file(std::string_view path, std::string_view text, Manifest& manifest) {
  const std::string_view name = file_name(path);
  for (const std::string_view line : split_lines(text)) {
    const auto words = words_of_line(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    if (name == ".tool-versions") {
      for (size_t i = 1; i < words.size(); ++i)
        manifest.depend(words[0] == "golang" ? "go" : words[0], words[i], true);
    } else if (name.starts_with('.')) {
      manifest.depend(name == ".nvmrc" ? "node" : name.substr(1, name.find('-') - 1), words[0], true);
    } else if (manifest.version.empty()) {
      manifest.version = words[0];
    }
  }
}

}  // namespace carry::project
