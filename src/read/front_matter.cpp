#include "carry/read/front_matter.hpp"

#include <algorithm>
#include <set>

#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"
#include "read/front_matter_fences.hpp"

namespace carry::read {
namespace {

/// Turns the YAML between the fences into values, and its faults into diagnostics.
class DeclarationReader {
 public:
  DeclarationReader(std::string_view text, Span yaml, FrontMatter& result)
      : text_(text), yaml_(yaml), result_(&result) {}

  void read(const YAML::Node& root) {
    if (!root.IsMap()) return;
    const YAML::Node foreign_commit = root["git_commit"];
    if (foreign_commit && foreign_commit.IsScalar()) result_->commit = foreign_commit.Scalar();
    const YAML::Node ours = root["carry"];
    if (!ours) return;
    for (const Field& field :
         fields(ours, "`carry`", {"status", "commit", "load", "counts", "conclusions"})) {
      if (field.value.IsNull()) continue;
      if (field.name == "status") read_status(field);
      if (field.name == "commit") result_->commit = scalar(field);
      if (field.name == "load") read_load(field);
      if (field.name == "counts") {
        for (const Field& count : fields(field.value, "`counts`", {})) read_count(count);
      }
      if (field.name == "conclusions") read_conclusions(field);
    }
  }

 private:
  struct Field {
    std::string name;
    YAML::Node key;
    YAML::Node value;
  };

  // The opening fence is the note's first line.
  static size_t line_of(const YAML::Node& node) { return yaml::line_of(node.Mark()) + 1; }

  void complain(const YAML::Node& node, const std::string& message) {
    result_->diagnostics.push_back({{}, line_of(node), "front matter: " + message});
  }

  /// A scalar's own characters, or the rest of its line if escapes or folding changed them.
  Span span_of(const YAML::Node& node) const {
    size_t begin = std::min(yaml_.begin + static_cast<size_t>(std::max(node.Mark().pos, 0)), yaml_.end);
    if (text_[begin] == '"' || text_[begin] == '\'') ++begin;
    const std::string_view rest = text_.substr(begin);
    if (rest.starts_with(node.Scalar())) return {begin, begin + node.Scalar().size()};
    return {begin, begin + std::min(rest.find_first_of("\r\n"), rest.size())};
  }

  /// A map's entries, less repeated ones and, if `known` names any, unknown ones.
  std::vector<Field> fields(const YAML::Node& map, std::string_view owner,
                            const std::vector<std::string>& known) {
    std::vector<Field> found;
    if (!map.IsMap()) {
      if (!map.IsNull()) complain(map, fmt::format("{} must hold keys with values", owner));
      return found;
    }
    std::set<std::string> seen;
    for (const auto& entry : map) {
      const std::string& name = entry.first.Scalar();
      if (!known.empty() && std::ranges::find(known, name) == known.end()) {
        complain(entry.first,
                 fmt::format("unknown key `{}` in {}; {}", shortened(name, 60), owner, suggest(name, known)));
      } else if (!seen.insert(name).second) {
        complain(entry.first, fmt::format("`{}` is given twice in {}", shortened(name, 60), owner));
      } else {
        found.push_back({name, entry.first, entry.second});
      }
    }
    return found;
  }

  std::optional<std::string> scalar(const Field& field) {
    if (field.value.IsScalar()) return field.value.Scalar();
    complain(field.key, fmt::format("`{}` must be a single value", shortened(field.name, 60)));
    return std::nullopt;
  }

  void read_status(const Field& field) {
    const auto given = scalar(field);
    if (!given) return;
    const std::vector<std::string> names = {"active", "blocked", "done"};
    const auto found = std::ranges::find(names, ascii_lower(*given));
    if (found != names.end()) {
      result_->status = static_cast<Status>(found - names.begin());
    } else {
      complain(field.key,
               fmt::format("unknown status `{}`; {}", shortened(*given, 60), suggest(*given, names)));
    }
  }

  void read_load(const Field& field) {
    const auto add = [&](const YAML::Node& path) {
      if (path.IsScalar()) {
        result_->load.push_back(path.Scalar());
      } else {
        complain(field.key, "`load` must be a list of paths");
      }
    };
    if (!field.value.IsSequence()) {
      add(field.value);
      return;
    }
    for (const YAML::Node& path : field.value) add(path);
  }

  void read_count_field(const Field& field, DeclaredCount& count) {
    if (field.name == "where") {
      count.where_line = line_of(field.key);
      for (const Field& test : fields(field.value, "`where`", {})) {
        count.where[test.name] = test.value.IsNull() ? "" : scalar(test).value_or("");
      }
      return;
    }
    const auto given = scalar(field);
    if (!given) return;
    if (field.name == "match") {
      count.match = given;
      count.match_line = line_of(field.key);
    } else if (field.name == "value") {
      constexpr size_t longest_count = 15;
      std::string digits = *given;
      std::erase_if(digits, [](char c) { return c == ',' || c == '_'; });
      if (!all_digits(digits) || digits.size() > longest_count) {
        complain(field.key, fmt::format("`value` must be a whole number, not `{}`", shortened(*given, 60)));
        return;
      }
      count.value = std::stod(digits);
      count.value_span = span_of(field.value);
    } else if (count.measure.empty()) {
      count.measure = field.name;
      count.target = *given;
    } else {
      complain(field.key, fmt::format("a count has both `{}` and `{}`; keep one", count.measure, field.name));
    }
  }

  void read_count(const Field& entry) {
    const size_t faults_before = result_->diagnostics.size();
    const std::string owner = fmt::format("the count `{}`", shortened(entry.name, 60));
    DeclaredCount count{.name = entry.name, .span = span_of(entry.key)};
    for (const Field& field :
         fields(entry.value, owner, {"value", "rows", "lines", "files", "tests", "where", "match"})) {
      read_count_field(field, count);
    }
    // Counting without a part that was mistyped would give a wrong figure.
    if (result_->diagnostics.size() != faults_before) return;
    if (count.value_span.size() == 0) {
      complain(entry.key, owner + " has no `value`");
    } else if (count.measure.empty()) {
      complain(entry.key, owner + " needs one of `rows`, `lines`, `files` or `tests`");
    } else if (!count.where.empty() && count.measure != "rows") {
      complain(entry.key, owner + " has `where`, which goes only with `rows`");
    } else if (count.match && count.measure != "lines") {
      complain(entry.key, owner + " has `match`, which goes only with `lines`");
    } else {
      result_->counts.push_back(std::move(count));
    }
  }

  void read_conclusions(const Field& list) {
    if (!list.value.IsSequence()) {
      complain(list.key, "`conclusions` must be a list of {says: ..., while: ...}");
      return;
    }
    for (const YAML::Node& entry : list.value) {
      const size_t faults_before = result_->diagnostics.size();
      DeclaredConclusion conclusion;
      for (const Field& field : fields(entry, "a conclusion", {"says", "while"})) {
        if (field.name == "says") {
          conclusion.says = trim(scalar(field).value_or(""));
          conclusion.span = span_of(field.value);
        } else {
          conclusion.condition = trim(scalar(field).value_or(""));
          conclusion.condition_line = line_of(field.key);
        }
      }
      if (!conclusion.says.empty() && !conclusion.condition.empty()) {
        result_->conclusions.push_back(std::move(conclusion));
      } else if (result_->diagnostics.size() == faults_before) {
        complain(entry, "a conclusion needs both `says` and `while`");
      }
    }
  }

  std::string_view text_;
  Span yaml_;
  FrontMatter* result_;
};

/// Non-breaking spaces look like indentation and are none to YAML, whose own message would mislead.
void name_odd_spaces(std::string_view text, Span ours, FrontMatter& result) {
  auto number = static_cast<size_t>(std::ranges::count(text.substr(0, ours.begin), '\n'));
  for (const std::string_view line : split_lines(ours.of(text))) {
    ++number;
    if (!trim(line).starts_with("\xC2\xA0") && !contains(line, ":\xC2\xA0")) continue;
    result.diagnostics = {{{}, number, "front matter: a non-breaking space, where YAML needs a plain one"}};
    return;
  }
}

}  // namespace

FrontMatter read_front_matter(std::string_view text) {
  FrontMatter result;
  const Fences fences = find_fences(text);
  if (fences.is_unclosed) {
    result.diagnostics.push_back({{}, 1, "front matter: there is no closing `---` line"});
  }
  if (fences.whole.size() == 0) return result;
  result.span = fences.whole;
  const auto root = yaml::load(fences.yaml.of(text));
  if (root || !root.error().is_limit) result.prose = fences.foreign_lines;
  if (root) {
    DeclarationReader(text, fences.yaml, result).read(*root);
  } else {
    // The parser notices an unfinished list only at the end, which is the closing fence.
    const auto last_line = static_cast<size_t>(std::ranges::count(fences.yaml.of(text), '\n'));
    result.diagnostics.push_back(
        {{}, std::min(root.error().line, last_line) + 1, "front matter: " + root.error().message});
  }
  name_odd_spaces(text, fences.ours, result);
  return result;
}

}  // namespace carry::read
