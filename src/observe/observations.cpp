#include "carry/observe/observations.hpp"

#include <algorithm>
#include <set>

namespace carry::observe {
namespace {

/// Each write holds all of a topic, so only the latest is read. Writes are numbered, since their times tie
/// within a second and a clock can be set back.
struct TopicFile {
  int64_t number = 0;
  std::vector<Observation> observations;
};

std::string file_of(const Topic& topic) {
  return fmt::format("observations/{}.json", topic.name);
}

TopicFile latest_file(Record& record, const Topic& topic) {
  TopicFile latest;
  for (const std::string* text : record.read(Record::Part::local, file_of(topic))) {
    const Json file = parse_json(*text).value_or(Json());
    const int64_t number = number_field(file, "number").value_or(0);
    if (number <= latest.number) continue;
    latest = {number};
    for (const Json& entry : field(file, "observations")) {
      latest.observations.push_back(
          {text_field(entry, "key"), number_field(entry, "time").value_or(0), field(entry, "value")});
    }
  }
  return latest;
}

}  // namespace

std::vector<Observation> read_observations(Record& record, const Topic& topic) {
  return latest_file(record, topic).observations;
}

Result<> store_observations(Record& record, const Topic& topic, const std::vector<Observation>& fresh) {
  return record.write(Record::Part::local, fmt::format("Record {}", topic.name), [&] {
    const TopicFile before = latest_file(record, topic);
    Json kept = Json::array();
    std::set<std::string> keys;
    for (const auto* observations : {&fresh, &before.observations}) {
      for (const Observation& seen : *observations) {
        if (kept.size() < topic.most_kept && keys.insert(seen.key).second)
          kept.push_back({{"key", seen.key}, {"time", seen.time}, {"value", seen.value}});
      }
    }
    return git::DataFiles{
        {file_of(topic), record_file({{"number", before.number + 1}, {"observations", std::move(kept)}})}};
  });
}

}  // namespace carry::observe
