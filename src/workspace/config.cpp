#include "carry/workspace/config.hpp"

#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"
#include "carry/text/encoding.hpp"
#include "workspace/config_nodes.hpp"

namespace carry::workspace {
namespace {

// yaml-cpp takes neither a lone CR for a line end, nor for a space the non-breaking one of pasted text.
std::string with_plain_spacing(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n"), "\u00a0", " ");
}

struct Quantity {
  double number = 0;
  std::string unit;
};

// "350000", "350,000", "350_000", "1.5 KB". A comma or space must divide thousands, so "1,5" is refused.
std::optional<Quantity> read_quantity(const YAML::Node& node) {
  constexpr size_t most_digits = 12;
  const std::string_view text = node.IsScalar() ? trim(node.Scalar()) : "";
  const auto digits_at = [&](size_t at) {
    return text.substr(at, std::min(text.find_first_not_of("0123456789", at), text.size()) - at);
  };
  std::string digits(digits_at(0));
  size_t at = digits.size();
  while (at < text.size() && contains(",_ ", text.substr(at, 1)) && digits_at(at + 1).size() == 3) {
    digits += digits_at(at + 1);
    at += 4;
  }
  if (digits.empty() || digits.size() > most_digits) return std::nullopt;
  Quantity quantity{static_cast<double>(std::stoull(digits))};
  if (at < text.size() && text[at] == '.') {
    double place = 1;
    for (const char digit : digits_at(++at)) quantity.number += (digit - '0') * (place /= 10);
    at += digits_at(at).size();
  }
  quantity.unit = ascii_lower(trim(text.substr(at)));
  return quantity;
}

Result<> read_paths(const YAML::Node& node, std::string_view key, std::vector<std::string>& paths) {
  const auto add = [&](const YAML::Node& item) {
    return read_path(item, key).map([&](std::string path) { paths.push_back(std::move(path)); });
  };
  if (!node.IsSequence()) return add(node);
  for (const auto& item : node) {
    if (auto added = add(item); !added) return added;
  }
  return {};
}

Result<Budget> read_budget(const YAML::Node& glob, const YAML::Node& limit) {
  auto path = read_path(glob, "budgets");
  if (!path) return fail(path.error());
  const Quantity size = read_quantity(limit).value_or(Quantity{});
  double scale = size.unit.empty() || is_one_of(size.unit, "b byte bytes line lines") ? 1 : 0;
  if (is_one_of(size.unit, "k kb kib")) scale = 1024;
  if (is_one_of(size.unit, "m mb mib")) scale = 1024 * 1024;
  if (size.number * scale < 1) {
    return fault(glob, "the budget for {} must be a size such as 4KB, 1.5KB or 60 lines, not {}", quote(glob),
                 quote(limit));
  }
  return Budget{std::move(*path), static_cast<size_t>(size.number * scale), size.unit.starts_with("line")};
}

Result<> read_budgets(const YAML::Node& node, std::vector<Budget>& budgets) {
  if (!node.IsMap()) return fault(node, "`budgets` maps paths to sizes, as in {{HANDOFF.md: 4KB}}");
  for (const auto& entry : node) {
    auto budget = read_budget(entry.first, entry.second);
    if (!budget) return fail(budget.error());
    budgets.push_back(std::move(*budget));
  }
  return {};
}

Result<> read_context_tokens(const YAML::Node& node, std::optional<size_t>& tokens) {
  const Quantity count = read_quantity(node).value_or(Quantity{});
  double scale = count.unit.empty() && !contains(node.Scalar(), ".") ? 1 : 0;
  if (count.unit == "k") scale = 1e3;
  if (count.unit == "m") scale = 1e6;
  if (count.number * scale < 1) {
    return fault(node, "`context_tokens` must be a whole number above 0, such as 350000 or 350k, not {}",
                 quote(node));
  }
  tokens = static_cast<size_t>(count.number * scale);
  return {};
}

Result<> read_recheck(const YAML::Node& node, bool& is_required) {
  is_required = node.Scalar() == "required";
  if (is_required || node.Scalar() == "optional") return {};
  return fault(node, "`recheck` is required or optional, not {}", quote(node));
}

Result<> read_entry(const YAML::Node& name, const YAML::Node& value, Config& config) {
  const std::vector<std::string> keys = {"version", "carry",          "standing", "pinned", "budgets",
                                         "reviews", "context_tokens", "probes",   "recheck"};
  const std::string& key = name.Scalar();
  if (std::ranges::find(keys, key) == keys.end()) {
    return fault(name, "unknown key {}; {}", quote(name), suggest(key, keys));
  }
  if (value.IsNull()) return {};
  if (key == "carry")
    return read_path(value, key).map([&](std::string path) { config.carry = std::move(path); });
  if (key == "standing") {
    config.finds_standing = false;
    return read_paths(value, key, config.standing);
  }
  if (key == "pinned") return read_paths(value, key, config.pinned);
  if (key == "reviews") return read_paths(value, key, config.reviews);
  if (key == "probes") return read_probes(value, config);
  if (key == "recheck") return read_recheck(value, config.requires_recheck);
  if (key == "budgets") return read_budgets(value, config.budgets);
  if (key == "context_tokens") return read_context_tokens(value, config.context_tokens);
  if (value.Scalar() != "1") return fault(value, "this carry reads `version` 1, not {}", quote(value));
  return {};
}

}  // namespace

Result<std::string> read_path(const YAML::Node& node, std::string_view key) {
  if (node.IsMap()) return fault(node, "`{}` takes paths; put one that starts with {{ in quotes", key);
  if (!node.IsScalar()) return fault(node, "`{}` takes a path, not {}", key, quote(node));
  const std::string text = replace_all(trim(node.Scalar()), "\\", "/");
  if (text.starts_with("“") || text.starts_with("‘")) {
    return fault(node, "{} is in curly quotes; YAML needs straight ones", quote(node));
  }
  const auto path = text.starts_with("~/") ? std::nullopt : normal_path(text);
  if (!path || path->empty()) {
    return fault(node, "`{}` takes a path inside the repository, from its root, not {}", key, quote(node));
  }
  for (size_t open = path->find('{'); open != std::string::npos; open = path->find('{', open + 1)) {
    const auto inside = std::string_view(*path).substr(open + 1, path->find('}', open) - open - 1);
    if (inside != "role" && !contains(inside, ",")) {
      return fault(node, "{} has an unknown placeholder; the only one is {{role}}", quote(node));
    }
  }
  return *path;
}

Result<Config> parse_config(std::string_view bytes) {
  if (is_binary(bytes)) return fail("{} is not a text file", config_file);
  const auto root = yaml::load(with_plain_spacing(decode(bytes)));
  if (!root) return fail("{}:{}: {}", config_file, root.error().line, root.error().message);
  Config config;
  if (root->IsNull()) return config;
  if (!root->IsMap()) return fault(*root, "expected lines such as `carry: HANDOFF.md`, not {}", quote(*root));
  std::set<std::string> seen;
  for (const auto& entry : *root) {
    if (auto read = read_entry(entry.first, entry.second, config); !read) return fail(read.error());
    if (!seen.insert(entry.first.Scalar()).second) {
      return fault(entry.first, "{} is given twice", quote(entry.first));
    }
  }
  return config;
}

}  // namespace carry::workspace
