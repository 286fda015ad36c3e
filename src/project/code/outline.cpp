
#include <tree_sitter/api.h>

#include <memory>

#include "carry/base/deadline.hpp"
#include "carry/base/jobs.hpp"
#include "carry/base/text.hpp"
#include "carry/text/file_types.hpp"
#include "project/code/language.hpp"
#include "project/code/walk.hpp"

namespace carry::project {
namespace {

/// Files that nobody wrote by hand, and that would cost more than a whole check.
bool is_generated(std::string_view source) {
  constexpr size_t most_bytes = size_t{1} << 20U;
  constexpr size_t least_minified_bytes = 20'000;
  constexpr size_t most_bytes_per_line = 1000;
  if (source.size() > most_bytes) return true;
  if (source.size() < least_minified_bytes) return false;
  return source.size() / split_lines(source).size() > most_bytes_per_line;
}

const char* read_source(void* payload, uint32_t offset, TSPoint /*position*/, uint32_t* size) {
  const std::string_view source = *static_cast<std::string_view*>(payload);
  const std::string_view rest = source.substr(std::min<size_t>(offset, source.size()));
  *size = static_cast<uint32_t>(rest.size());
  return rest.data();
}

Outline parse(const Language& language, std::string_view source, bool in_test_file) {
  if (is_generated(source)) return {.has_errors = true};
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), language.grammar());
  // Recovery from errors can take quadratic time. The largest sound file needs a tenth of this.
  Deadline deadline(std::chrono::seconds(3));
  const TSParseOptions options{
      &deadline, [](TSParseState* state) { return static_cast<Deadline*>(state->payload)->passed(); }};
  const TSInput input{&source, read_source, TSInputEncodingUTF8, nullptr};
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_with_options(parser.get(), nullptr, input, options), ts_tree_delete);
  if (!tree) return {.has_errors = true};
  return walk(tree.get(), source, language, in_test_file);
}

std::tuple<std::string, size_t, size_t> key_of(std::string_view path, std::string_view source) {
  return {std::string(path), source.size(), std::hash<std::string_view>{}(source)};
}

}  // namespace

std::optional<Outline> outline(std::string_view path, std::string_view source) {
  const Language* language = language_of(path);
  return language == nullptr ? std::nullopt : std::optional(parse(*language, source, is_test_file(path)));
}

void Outlines::prepare(std::string_view path, std::string_view before, std::string_view after) {
  // Starting a thread costs as much as parsing this much.
  constexpr size_t least_bytes = 2000;
  if (after.size() < least_bytes || after == before) return;
  const auto [entry, is_new] = known_.try_emplace(key_of(path, after));
  std::optional<Outline>& later = entry->second;
  Jobs second(is_new ? 1 : 0, [&](size_t, Jobs::Thread) { later = outline(path, after); });
  of(path, before);
  second.finish();
}

const Outline* Outlines::of(std::string_view path, std::string_view source) {
  const auto [entry, is_new] = known_.try_emplace(key_of(path, source));
  std::optional<Outline>& known = entry->second;
  if (is_new) known = outline(path, source);
  return known ? &*known : nullptr;
}

}  // namespace carry::project
