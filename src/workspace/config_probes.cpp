#include <algorithm>
#include <set>

#include "carry/base/duration.hpp"
#include "carry/base/suggest.hpp"
#include "workspace/config_nodes.hpp"

namespace carry::workspace {
namespace {

constexpr size_t most_probes = 100;
constexpr auto default_reading_timeout = std::chrono::minutes(1);
constexpr auto default_run_timeout = std::chrono::minutes(30);

// A name is typed as an argument, and shown in commands that the reader is told to run.
bool is_probe_name(std::string_view name) {
  constexpr size_t longest = 64;
  if (name.empty() || name.size() > longest || name.starts_with('-')) return false;
  for (size_t at = 0; at < name.size();) {
    const char first = name[at];
    if (!is_word_character(next_code_point(name, at)) && !contains("-_.:", {&first, 1})) return false;
  }
  return true;
}

/// A setting of a probe. Faults are placed at its key, since an empty value has no line of its own.
struct ProbeSetting {
  YAML::Node key;
  YAML::Node value;
  std::string path;  ///< As "probes.tests.run".
};

Result<> read_command(const ProbeSetting& setting, std::vector<std::string>& words) {
  if (!setting.value.IsSequence() || setting.value.size() == 0) {
    return fault(setting.key, "`{}` must be a list of a program and its arguments, such as [npm, test]{}",
                 setting.path, setting.value.IsScalar() ? "; for a shell line, use [sh, -c, \"LINE\"]" : "");
  }
  for (const auto& word : setting.value) {
    if (!word.IsScalar() || contains(word.Scalar(), {"\0", 1}))
      return fault(word, "`{}` takes words, not {}; put the word in quotes", setting.path, quote(word));
    if (word.Scalar().starts_with("“") || word.Scalar().starts_with("‘"))
      return fault(word, "`{}` has {} in curly quotes; YAML needs straight ones", setting.path, quote(word));
    words.push_back(word.Scalar());
  }
  if (trim(words.front()).empty()) return fault(setting.key, "`{}` names no program", setting.path);
  return {};
}

Result<> read_span_of_time(const ProbeSetting& setting, std::chrono::milliseconds& time) {
  const auto parsed = parse_duration(ascii_lower(replace_all(setting.value.Scalar(), " ", "")));
  if (!parsed || parsed->count() == 0) {
    return fault(setting.key, "`{}` must be a duration above 0, such as 20s, 10m or 1h30m, not {}",
                 setting.path, quote(setting.value));
  }
  time = *parsed;
  return {};
}

Result<> read_setting(const ProbeSetting& setting, Probe& probe) {
  const std::string& key = setting.key.Scalar();
  if (key == "run") return read_command(setting, probe.run);
  if (key == "max_age") return read_span_of_time(setting, probe.max_age);
  if (key == "timeout") return read_span_of_time(setting, probe.timeout);
  if (key == "junit" && setting.value.IsNull()) return fault(setting.key, "`{}` takes a path", setting.path);
  if (key == "junit")
    return read_path(setting.value, setting.path).map([&](std::string path) {
      probe.junit = std::move(path);
    });
  probe.about = printable(trim(setting.value.Scalar()));
  if (probe.about.empty()) {
    return fault(setting.key, "`{}` takes the words that notes use, such as `open orders`, not {}",
                 setting.path, quote(setting.value));
  }
  return {};
}

Result<Probe> read_probe(const YAML::Node& name, const YAML::Node& settings) {
  Probe probe{.name = name.Scalar()};
  const std::string path = "probes." + probe.name;
  const bool is_forge = probe.name == forge_name;
  const auto keys = is_forge ? std::vector<std::string>{"max_age"}
                             : std::vector<std::string>{"run", "junit", "about", "max_age", "timeout"};
  if (!settings.IsMap()) {
    return fault(name, "`{}` takes settings, as in {{{}}}, not {}", path,
                 is_forge ? "max_age: 10m" : "run: [npm, test]", quote(settings));
  }
  std::set<std::string> given;
  for (const auto& entry : settings) {
    const std::string& key = entry.first.Scalar();
    if (std::ranges::find(keys, key) == keys.end()) {
      return fault(entry.first, "unknown key {} in `{}`; {}", quote(entry.first), path,
                   is_forge ? "that name is built in, and takes only max_age" : suggest(key, keys));
    }
    const ProbeSetting setting{entry.first, entry.second, fmt::format("{}.{}", path, key)};
    if (!given.insert(key).second) return fault(entry.first, "`{}` is given twice", setting.path);
    if (auto read = read_setting(setting, probe); !read) return fail(read.error());
  }
  if (is_forge) return probe;
  if (probe.run.empty()) return fault(name, "`{}` needs `run`, as in {{run: [npm, test]}}", path);
  if (probe.is_reading() && given.contains("junit"))
    return fault(name, "`{}` has `about`, so its output is its value and `junit` does not apply", path);
  if (!probe.is_reading() && given.contains("max_age"))
    return fault(name, "`{}` has `max_age` but no `about`; a run lasts while the code is the same", path);
  if (!given.contains("timeout"))
    probe.timeout = probe.is_reading() ? default_reading_timeout : default_run_timeout;
  return probe;
}

}  // namespace

Result<> read_probes(const YAML::Node& node, Config& config) {
  if (!node.IsMap())
    return fault(node, "`probes` maps names to settings, as in {{tests: {{run: [npm, test]}}}}");
  if (node.size() > most_probes) return fault(node, "`probes` has more than the limit of {}", most_probes);
  std::set<std::string> names;
  for (const auto& entry : node) {
    if (!is_probe_name(entry.first.Scalar())) {
      return fault(entry.first,
                   "{} cannot name one of the `probes`: use up to 64 letters, digits, - _ . and :",
                   quote(entry.first));
    }
    if (!names.insert(entry.first.Scalar()).second)
      return fault(entry.first, "`probes.{}` is given twice", entry.first.Scalar());
    auto probe = read_probe(entry.first, entry.second);
    if (!probe) return fail(probe.error());
    if (probe->name == forge_name) {
      config.forge_max_age = probe->max_age;
    } else {
      config.probes.push_back(std::move(*probe));
    }
  }
  return {};
}

}  // namespace carry::workspace
