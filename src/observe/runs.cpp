#include "carry/observe/runs.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/observe/observations.hpp"

namespace carry::observe {
namespace {

constexpr Topic runs_topic{"runs", 64};
constexpr Topic readings_topic{"readings", 200};

std::string key_from(const Json& identity) {
  return fmt::format("{:016x}", stable_hash(identity.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

Json tally_json(const std::optional<Tally>& tally) {
  if (!tally) return {};
  return {{"passed", tally->passed},
          {"failed", tally->failed},
          {"skipped", tally->skipped},
          {"filtered", tally->is_filtered},
          {"packages", tally->counts_packages}};
}

std::optional<Tally> tally_from(const Json& json) {
  if (!json.is_object()) return std::nullopt;
  const auto count = [&](std::string_view name) {
    return static_cast<size_t>(std::max<int64_t>(number_field(json, name).value_or(0), 0));
  };
  return Tally{count("passed"), count("failed"), count("skipped"), field(json, "filtered") == true,
               field(json, "packages") == true};
}

Run run_from(const Observation& seen) {
  const Json& json = seen.value;
  Run run{.probe = text_field(json, "probe"),
          .arguments = texts_field(json, "arguments"),
          .folder = text_field(json, "folder"),
          .status = static_cast<int>(number_field(json, "status").value_or(1)),
          .tally = tally_from(field(json, "tally")),
          .tree = {.head = git::Oid::parse(text_field(json, "head")).value_or(git::Oid{}),
                   .outputs = texts_field(json, "outputs")},
          .doubt = text_field(json, "doubt"),
          .time = seen.time};
  for (const auto& entry : field(json, "uncommitted").items()) {
    if (entry.value().is_string()) run.tree.uncommitted[entry.key()] = entry.value().get<std::string>();
  }
  return run;
}

// A reading of another command, or of the same about something else, is not this probe's.
std::string reading_key(const workspace::Probe& probe) {
  return key_from(Json::array({probe.name, probe.run, probe.about}));
}

}  // namespace

std::string outcome_of(const Run& run) {
  std::vector<std::string> details;
  if (run.tally) details.push_back(describe(*run.tally));
  if (run.status != 0 && (!run.tally || run.tally->failed == 0))
    details.push_back(fmt::format("exit {}", run.status));
  const std::string word = run.passed() ? "passed" : "failed";
  return details.empty() ? word : fmt::format("{} ({})", word, join(details, "; "));
}

std::vector<Run> recorded_runs(Record& record) {
  std::vector<Run> runs;
  for (const Observation& seen : read_observations(record, runs_topic)) {
    if (Run run = run_from(seen); !run.arguments.empty()) runs.push_back(std::move(run));
  }
  return runs;
}

Result<> store_run(Record& record, const Run& run) {
  Json json = {{"arguments", run.arguments},
               {"folder", run.folder},
               {"head", run.tree.head ? Json(run.tree.head.hex()) : Json()},
               {"uncommitted", run.tree.uncommitted}};
  const std::string key = key_from(json);
  json.update({{"probe", run.probe},
               {"status", run.status},
               {"tally", tally_json(run.tally)},
               {"outputs", run.tree.outputs},
               {"doubt", run.doubt}});
  return store_observations(record, runs_topic, {{key, run.time, std::move(json)}});
}

bool Reading::is_current(const workspace::Probe& probe, int64_t now) const {
  // One from the future was read by a clock that has since been set back.
  return time <= now && std::chrono::seconds(now - time) <= probe.max_age;
}

std::optional<Reading> recorded_reading(Record& record, const workspace::Probe& probe) {
  const auto all = read_observations(record, readings_topic);
  const auto found = std::ranges::find(all, reading_key(probe), &Observation::key);
  if (found == all.end()) return std::nullopt;
  return Reading{text_field(found->value, "value"), found->time};
}

Result<> store_reading(Record& record, const workspace::Probe& probe, const Reading& reading) {
  const Json json = {{"probe", probe.name}, {"about", probe.about}, {"value", reading.value}};
  return store_observations(record, readings_topic, {{reading_key(probe), reading.time, json}});
}

}  // namespace carry::observe
