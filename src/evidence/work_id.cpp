#include "carry/evidence/work_id.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/read/note.hpp"
#include "carry/text/words.hpp"

namespace carry::evidence {
namespace {

// "3", "4b", "02-01", "1.2". Words after a dash, as in "04-music-player", are no part of it.
std::vector<int> read_numbers(std::string_view text) {
  constexpr size_t most_digits = 6;
  std::vector<int> numbers;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    while (at < text.size() && is_digit(text[at])) ++at;
    if (at - begin > most_digits) return {};
    if (at > begin) numbers.push_back(std::stoi(std::string(text.substr(begin, at - begin))));
    if (at == text.size()) break;
    const bool is_lone_letter = is_lower(text[at]) && (at + 1 == text.size() || !is_letter(text[at + 1]));
    if (is_lone_letter) {
      numbers.push_back(text[at] - 'a' + 1);
    } else if (is_letter(text[at])) {
      return at > begin ? std::vector<int>{} : numbers;
    } else if (text[at] != '.' && text[at] != '-' && text[at] != '_') {
      break;
    }
    ++at;
  }
  return numbers;
}

WorkId id_of_unit(std::string_view unit, std::vector<int> numbers, bool is_phase) {
  const bool is_plan = unit.starts_with("plan") && numbers.size() > 1;
  WorkId id{.family = is_phase || is_plan ? "phase" : stem_of(unit), .numbers = std::move(numbers)};
  id.is_staged = id.family == "phase" || word_has("staged_unit"_cue, unit, "en");
  id.is_local = id.numbers.size() == 1 && word_has("local_unit"_cue, unit, "en");
  return id;
}

std::optional<WorkId> read_unit_and_number(const read::Sentence& sentence, size_t unit) {
  const auto& tokens = sentence.tokens;
  if (sentence.starting_at("work_unit"_cue, unit) == nullptr) return std::nullopt;
  const size_t at = unit + (unit + 1 < tokens.size() && tokens[unit + 1].text == ":" ? 2 : 1);
  if (at >= tokens.size() || tokens[at].cell != tokens[unit].cell) return std::nullopt;
  const std::string& number = tokens[at].folded;
  const bool is_capital =
      is_upper(tokens[at].text[0]) && at == unit + 1 && (number.size() == 1 || is_digit(number[1]));
  auto numbers = is_digit(number[0]) || is_capital ? read_numbers(number) : std::vector<int>{};
  if (numbers.empty() || number.ends_with('%') || numbers[0] > 1900) return std::nullopt;
  WorkId id = id_of_unit(tokens[unit].folded, std::move(numbers),
                         sentence.starting_at("phase_unit"_cue, unit) != nullptr);
  if (is_capital) id.family += " letter";
  id.text = tokens[unit].text + " " + tokens[at].text;
  return id;
}

// "02-01", or the "02" of "feat(02):".
bool is_plan_number(const read::Sentence& sentence, size_t at) {
  const std::string& text = sentence.tokens[at].text;
  const auto parts = split(text, '-');
  const bool is_scope = at == 2 && sentence.tokens[1].text == "(";
  if (parts[0].size() > 4 || !is_digit(text[0]) || (parts[0].size() > 2 && !contains(parts[0], ".")))
    return false;
  if (is_scope) return parts[0].size() >= 2 || parts.size() > 1;
  return parts.size() >= 2 && parts[0].size() >= 2 && parts[1].size() == 2 && parts[1][0] == '0' &&
         (parts.size() == 2 || !is_digit(parts[2][0]));
}

std::optional<WorkId> read_joined(std::string_view written, std::string_view text) {
  const size_t digit = text.find_first_of("0123456789");
  if (digit == 0 || digit == std::string_view::npos || digit > 14) return std::nullopt;
  auto family = text.substr(0, digit);
  const bool has_dash = family.ends_with('-') || family.ends_with('_');
  if (has_dash) family.remove_suffix(1);
  auto numbers = read_numbers(text.substr(digit));
  if (numbers.empty() || family.empty() || contains(text, "/") || word_has("not_an_id"_cue, family, "en"))
    return std::nullopt;
  if (family == "#") return WorkId{"#", std::move(numbers)};
  if (!std::ranges::all_of(family, [](char c) { return is_lower(c) || c == '-'; })) return std::nullopt;
  if (word_has("work_unit"_cue, family, "en"))
    return id_of_unit(family, std::move(numbers), family == "phase");
  if (contains(text.substr(digit), "_")) return std::nullopt;
  const bool is_padded = text.size() - digit >= 3 && text[digit] == '0';
  if (!is_padded &&
      (has_dash ? family.size() > 8 && !is_upper(written[0]) : family.size() > 2 || text.size() > 6))
    return std::nullopt;
  const bool is_short = family.size() == 1 && !has_dash &&
                        text.find_first_not_of("0123456789", digit) == std::string_view::npos &&
                        text.size() <= 2;
  return WorkId{.family = std::string(family),
                .numbers = std::move(numbers),
                .is_staged = family == "m" || family == "v",
                .is_local = is_short && family != "m"};
}

}  // namespace

IdMatch compare_ids(const WorkId& wanted, const WorkId& seen) {
  if (wanted.family != seen.family) return IdMatch::none;
  const auto [want, have] = std::ranges::mismatch(wanted.numbers, seen.numbers);
  if (want == wanted.numbers.end()) return have == seen.numbers.end() ? IdMatch::same : IdMatch::part;
  if (have == seen.numbers.end() || !wanted.is_staged || wanted.is_local) return IdMatch::none;
  constexpr int farthest_step = 6;
  return *have > *want && *have - *want <= farthest_step ? IdMatch::passed : IdMatch::none;
}

std::vector<WorkId> ids_in(const read::Sentence& sentence) {
  std::vector<WorkId> ids;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    if (token.type == read::Token::Type::mark || token.type == read::Token::Type::link) continue;
    std::optional<WorkId> id = read_unit_and_number(sentence, i);
    const size_t first = i;
    if (id) {
      i += sentence.tokens[i + 1].text == ":" ? 2U : 1U;
    } else if (is_plan_number(sentence, i)) {
      id = WorkId{"phase", read_numbers(token.folded), token.text, 0, true};
    } else if ((id = read_joined(token.text, token.folded))) {
      id->text = token.text;
    }
    if (!id || id->numbers.empty()) continue;
    id->token = first;
    id->is_label =
        first <= 2 && i + 1 < sentence.tokens.size() && is_one_of(sentence.tokens[i + 1].text, ": ) ] - —");
    // "Phase 11 Plan 01" is plan 11-01.
    if (id->family == "plan" && !ids.empty() && ids.back().family == "phase" &&
        ids.back().numbers.size() == 1 && first - ids.back().token <= 3) {
      ids.back().numbers.push_back(id->numbers[0]);
      continue;
    }
    ids.push_back(std::move(*id));
  }
  return ids;
}

}  // namespace carry::evidence
