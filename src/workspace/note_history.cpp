#include "carry/workspace/note_history.hpp"

#include <algorithm>
#include <unordered_map>

#include "carry/base/text.hpp"
#include "carry/text/encoding.hpp"

namespace carry::workspace {
namespace {

// A line that is older still is dated to the oldest of these, where it also stood.
constexpr size_t most_versions = 48;
constexpr size_t most_cached_texts = 4 * most_versions;

git::Oid head_at(git::Repository& repository, git::Oid tip, int64_t time) {
  const git::Commit* commit = tip ? repository.commit(tip) : nullptr;
  while (commit != nullptr && commit->time > time && !repository.deadline().passed()) {
    commit = commit->parents.empty() ? nullptr : repository.commit(commit->parents.front());
  }
  return commit != nullptr ? commit->id : git::Oid{};
}

bool is_ticked_line(std::string_view line) {
  return contains(line.substr(0, 40), "[x]") || contains(line.substr(0, 40), "[X]") || contains(line, "✅");
}

/// The words without which an earlier wording is another claim: all of a short one, and the ids of a
/// long one, since "plan phase 3" is no rewording of "plan phase 2".
std::vector<std::string_view> anchors_of(Span claimed, std::optional<size_t> in_sentence,
                                         const read::Note& note) {
  constexpr size_t few_tokens = 3;
  if (!in_sentence) return {};
  const read::Sentence& sentence = note.sentences[*in_sentence];
  const Span line = note.lines.line(note.lines.line_of(claimed.begin));
  std::vector<std::string_view> words;
  std::vector<std::string_view> ids;
  const auto first = std::ranges::lower_bound(sentence.tokens, claimed.begin + 1, {},
                                              [](const read::Token& token) { return token.span.end; });
  for (auto token = first;
       token != sentence.tokens.end() && token->span.begin < std::min(claimed.end, line.end); ++token) {
    if (token->type == read::Token::Type::mark || token->span.size() == 0) continue;
    const auto text = note.text_of(token->span);
    words.push_back(text);
    const auto index = static_cast<size_t>(token - sentence.tokens.begin());
    const bool is_numbered = sentence.ending_before("work_unit"_cue, index) != nullptr ||
                             (is_letter(text.front()) && text.find_first_of("./") == std::string_view::npos);
    if (is_numbered && std::ranges::any_of(text, is_digit)) ids.push_back(text);
  }
  const bool is_whole_sentence = claimed.begin <= sentence.span.begin && claimed.end >= sentence.span.end;
  return words.size() <= few_tokens && !is_whole_sentence ? words : ids;
}

}  // namespace

NoteHistory::NoteHistory(git::Repository& repository, const git::Oid& tip, const std::string& path,
                         const read::Note& note, std::optional<int64_t> modified,
                         const git::Oid& private_save)
    : repository_(&repository), note_(&note), saved_(repository, tip, path, private_save) {
  auto newest = load(next_saved_++);
  exhausted_ = !newest;
  if (!newest || newest->text->lines != split_lines(note.text)) {
    const auto declared =
        note.front_matter.commit ? repository.resolve(*note.front_matter.commit) : std::nullopt;
    versions_.push_back({.text = text_of(note.text),
                         .beside = declared   ? *declared
                                   : modified ? head_at(repository, tip, *modified)
                                              : tip});
  }
  if (newest) versions_.push_back(std::move(*newest));
}

std::shared_ptr<const NoteHistory::Text> NoteHistory::text_of(std::string decoded) {
  auto text = std::make_shared<Text>();
  text->decoded = std::move(decoded);
  text->lines = split_lines(text->decoded);
  return text;
}

std::optional<NoteHistory::Version> NoteHistory::load(size_t saved_index) {
  // Kept by content, since `log` dates each of many versions against the same earlier ones.
  static std::unordered_map<git::Oid, std::shared_ptr<const Text>> texts;
  auto save = saved_.at(saved_index);
  const std::string* const bytes = save ? repository_->blob(save->revision.blob) : nullptr;
  if (!save || bytes == nullptr || bytes->size() > read::size_limit) return std::nullopt;
  if (texts.size() > most_cached_texts) texts.clear();
  auto& text = texts[save->revision.blob];
  if (!text) text = text_of(read::note_text(*bytes));
  // A shallow clone's boundary only seems to have written every file.
  const git::Commit* const beside = save->beside ? repository_->commit(save->beside) : nullptr;
  const bool is_known = beside != nullptr && (!beside->is_boundary || save->is_private);
  return Version{.text = text, .save = save, .beside = is_known ? save->beside : git::Oid{}};
}

NoteHistory::Version* NoteHistory::at(size_t index) {
  while (index >= versions_.size() && !exhausted_) {
    auto older = versions_.size() < most_versions ? load(next_saved_++) : std::nullopt;
    exhausted_ = !older;
    if (older) versions_.push_back(std::move(*older));
  }
  return index < versions_.size() ? &versions_[index] : nullptr;
}

LineSource NoteHistory::source(size_t index, size_t line) {
  static std::map<std::pair<git::Oid, git::Oid>, std::shared_ptr<const std::vector<LineSource>>> matches;
  Version& newer = versions_[index];
  if (!newer.sources) {
    const Version* const older = at(index + 1);
    if (older == nullptr) return {};
    if (matches.size() > most_cached_texts) matches.clear();
    auto& cached = newer.save && older->save
                       ? matches[{newer.save->revision.blob, older->save->revision.blob}]
                       : newer.sources;
    if (!cached)
      cached = std::make_shared<std::vector<LineSource>>(match_lines(newer.text->lines, older->text->lines));
    newer.sources = cached;
  }
  return line >= 1 && line <= newer.sources->size() ? (*newer.sources)[line - 1] : LineSource{};
}

Then NoteHistory::then_at(size_t index, size_t reworded) const {
  const Version& first = versions_[index];
  return {.commit = first.beside,
          .committed = first.beside && first.save && !first.save->is_private,
          .reworded = versions_[reworded].beside};
}

Then NoteHistory::date(Span claimed, std::optional<size_t> in_sentence) {
  const read::Block* const block = in_sentence ? &note_->block_of(note_->sentences[*in_sentence]) : nullptr;
  if (const auto checked =
          block != nullptr && block->checked ? repository_->resolve(*block->checked) : std::nullopt) {
    return {.commit = *checked, .dismissed = true, .reworded = *checked};
  }
  size_t line = note_->lines.line_of(claimed.begin);
  const auto anchors = anchors_of(claimed, in_sentence, *note_);
  size_t index = 0;
  std::optional<size_t> reworded;
  for (LineSource from = source(index, line); from.line != 0; from = source(index, line)) {
    if (!from.is_same) {
      const std::string_view wording = versions_[index + 1].text->lines[from.line - 1].substr(0, 4000);
      const std::string_view later = versions_[index].text->lines[line - 1].substr(0, 4000);
      if (!reworded) reworded = index;
      if (is_ticked_line(wording) != is_ticked_line(later)) break;
      if (!std::ranges::all_of(anchors,
                               [&](std::string_view anchor) { return contains_word(wording, anchor); }))
        break;
    }
    line = from.line;
    ++index;
  }
  return then_at(index, reworded.value_or(index));
}

const std::vector<Wording>& NoteHistory::lineage(size_t line) {
  const auto [entry, is_new] = lineages_.try_emplace(line);
  for (size_t index = 0; is_new && line >= 1 && line <= versions_[index].text->lines.size(); ++index) {
    entry->second.push_back(
        {std::string(versions_[index].text->lines[line - 1]), line, index, versions_[index].beside});
    line = source(index, line).line;
  }
  return entry->second;
}

const std::string* NoteHistory::version(size_t index) {
  const Version* const found = at(index);
  return found != nullptr ? &found->text->decoded : nullptr;
}

}  // namespace carry::workspace
