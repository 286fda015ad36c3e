#include "carry/observe/replies.hpp"

#include <algorithm>
#include <map>

#include "carry/base/text.hpp"
#include "carry/observe/json.hpp"
#include "carry/text/encoding.hpp"

namespace carry::observe {
namespace {

constexpr size_t most_replies = 10'000;
constexpr size_t none = std::string_view::npos;

// A prompt's data stands between two copies of one mark. Some clients print the prompt before the reply.
std::string without_quoted_data(std::string_view text) {
  std::string kept;
  const auto lines = split_lines(text);
  std::map<std::string_view, size_t> last_copy;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).starts_with(data_mark)) last_copy[trim(lines[i])] = i;
  }
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto mark = last_copy.find(trim(lines[i]));
    if (mark == last_copy.end()) {
      kept.append(lines[i]).append("\n");
      continue;
    }
    const auto after = lines.begin() + static_cast<std::ptrdiff_t>(i) + 1;
    const auto is_copy = [&](std::string_view line) { return trim(line) == mark->first; };
    if (i < mark->second) i = static_cast<size_t>(std::find_if(after, lines.end(), is_copy) - lines.begin());
  }
  return kept;
}

/// Where the object that opens at `begin` closes; npos if it never does.
size_t end_of_object(std::string_view text, size_t begin) {
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = begin; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string && c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (!in_string && c == '{') ++depth;
    if (!in_string && c == '}' && --depth == 0) return at + 1;
  }
  return none;
}

Reply reply_from(const Json& entry) {
  Reply reply{.id = std::string(trim(text_field(entry, "id"))),
              .verdict = ascii_lower(trim(text_field(entry, "verdict"))),
              .citations = texts_field(entry, "cite"),
              .why = text_field(entry, "why")};
  const Json& cited = field(entry, "cite");
  if (reply.id.empty()) reply.fault = "it needs an `id`, as text";
  if (cited.is_object() || cited.size() != reply.citations.size())
    reply.fault = "`cite` takes a list of commits and paths, as text";
  std::erase_if(reply.citations, [](const std::string& citation) { return trim(citation).empty(); });
  return reply;
}

class ReplyFinder {
 public:
  Result<std::vector<Reply>> all(std::string_view text) {
    search(text, 0);
    if (bytes_tried_ > most_bytes_tried)
      return fail("the input has too much broken JSON to search for answers");
    if (replies_.size() > most_replies)
      return fail("the input has more than the limit of {} answers", most_replies);
    if (replies_.empty() && has_list_ && client_error_.empty())
      return fail("the input's list of answers is empty, so there is nothing to record");
    if (replies_.empty()) {
      return fail(R"(the input has no answers; expected {{"answers": [{{"id": ..., "verdict": ...}}]}}{})",
                  client_error_.empty() ? "" : ", and it reports: " + client_error_);
    }
    return std::move(replies_);
  }

 private:
  /// Each brace may start a search to the end, so the searches are bounded together.
  static constexpr size_t most_bytes_tried = 8 * largest_reply_text;
  static constexpr int deepest_wrapping = 3;

  // Where the whole is broken, as by a stray comma or a cut, the sound answers within it are still found.
  void search(std::string_view printed, int wrapping) {
    const std::string text = without_quoted_data(printed);
    for (size_t at = text.find('{'); at != none && bytes_tried_ <= most_bytes_tried;
         at = text.find('{', at + 1)) {
      const size_t key = text.find_first_not_of(" \t\n", at + 1);
      if (key == none || text[key] != '"') continue;
      const size_t end = std::min(end_of_object(text, at), text.size());
      const std::string_view object = std::string_view(text).substr(at, end - at);
      bytes_tried_ += object.size();
      if (const auto json = parse_json(object)) {
        take(*json, wrapping);
        at = end - 1;
      } else {
        take_broken(object);
      }
    }
  }

  void take_broken(std::string_view object) {
    constexpr size_t longest_start = 200;
    const auto parts = split(object.substr(0, longest_start), '"');
    // The prompt's own pattern has its id without quotes, and is no answer.
    if (parts.size() > 4 && parts[1] == "id" && trim(parts[2]) == ":")
      add({.id = std::string(parts[3]), .fault = "it is not valid JSON"});
  }

  void take(const Json& json, int wrapping) {
    if (json.is_string() && wrapping < deepest_wrapping) search(json.get<std::string>(), wrapping + 1);
    if (json.is_array()) {
      for (const Json& item : json) take(item, wrapping);
    }
    if (!json.is_object()) return;
    if (field(json, "answers").is_array()) {
      has_list_ = true;
      for (const Json& entry : field(json, "answers")) add(reply_from(entry));
    } else if (json.contains("id") && json.contains("verdict")) {
      add(reply_from(json));
    } else {
      take_wrapped(json, wrapping);
    }
  }

  // A client's events also hold the prompt, the model's thinking and its tools' output.
  void take_wrapped(const Json& event, int wrapping) {
    constexpr size_t longest_error = 200;
    const std::string sort = text_field(event, "type") + " " + text_field(event, "role");
    for (const std::string_view other : split("user system tool command reasoning thinking", ' ')) {
      if (contains(sort, other)) return;
    }
    std::string error = text_field(field(event, "error"), "message");
    if (field(event, "is_error") == true) error = text_field(event, "result");
    if (!error.empty()) client_error_ = shortened(printable(error), longest_error);
    for (const std::string_view name :
         split("item data message choices content text response result structured_output", ' '))
      take(field(event, name), wrapping);
  }

  void add(Reply reply) {
    if (replies_.size() > most_replies) return;
    if (reply.id.empty()) reply.id = fmt::format("answer {}", replies_.size() + 1);
    const auto [place, is_new] = places_.try_emplace(reply.id, replies_.size());
    if (is_new) replies_.emplace_back();
    replies_[place->second] = std::move(reply);
  }

  std::vector<Reply> replies_;
  std::map<std::string, size_t> places_;  // by id
  std::string client_error_;
  size_t bytes_tried_ = 0;
  bool has_list_ = false;
};

}  // namespace

Result<std::vector<Reply>> read_replies(std::string_view text) {
  return ReplyFinder().all(decode(text));
}

}  // namespace carry::observe
