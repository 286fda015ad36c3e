#include "carry/workspace/note_history.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::workspace {
namespace {

// How far back a line is followed.
constexpr size_t most_versions = 1000;
constexpr size_t most_bytes_of_versions = size_t{32} << 20U;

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

NoteHistory::NoteHistory(const Workspace& workspace, const git::Oid& tip, const std::string& path,
                         const read::Note& note, std::optional<int64_t> modified,
                         const git::Oid& private_save)
    : repository_(workspace.repository.get()),
      cache_(workspace.versions.get()),
      note_(&note),
      saved_(*repository_, tip, path, private_save) {
  git::Repository& repository = *repository_;
  auto newest = load(next_saved_++);
  exhausted_ = !newest;
  if (!newest || newest->text->lines != split_lines(note.text)) {
    const auto declared =
        note.front_matter.commit ? repository.resolve(*note.front_matter.commit) : std::nullopt;
    versions_.push_back({.text = &unsaved_.emplace(note.text),
                         .beside = declared   ? *declared
                                   : modified ? head_at(repository, tip, *modified)
                                              : tip});
  }
  if (newest) versions_.push_back(std::move(*newest));
}

std::optional<NoteHistory::Version> NoteHistory::load(size_t saved_index) {
  if (saved_index >= recent_saves_) return std::nullopt;
  const auto save = saved_.at(saved_index);
  const bool is_in_bounds = saved_index < most_versions && bytes_loaded_ < most_bytes_of_versions;
  const VersionText* const text = save && is_in_bounds ? cache_->text(save->revision.blob) : nullptr;
  if (!save || text == nullptr) {
    is_cut_short_ = saved_index > 0 && (save || saved_.is_cut_short());
    return std::nullopt;
  }
  bytes_loaded_ += text->decoded.size();
  // A shallow clone's boundary only seems to have written every file.
  const git::Commit* const beside = save->beside ? repository_->commit(save->beside) : nullptr;
  const bool is_known = beside != nullptr && (!beside->is_boundary || save->is_private);
  return Version{.text = text, .save = save, .beside = is_known ? save->beside : git::Oid{}};
}

NoteHistory::Version* NoteHistory::at(size_t index) {
  while (index >= versions_.size() && !exhausted_) {
    auto older = load(next_saved_++);
    exhausted_ = !older;
    if (older) versions_.push_back(std::move(*older));
  }
  return index < versions_.size() ? &versions_[index] : nullptr;
}

LineSource NoteHistory::source(size_t index, size_t line) {
  Version& newer = versions_[index];
  if (newer.sources == nullptr) {
    const Version* const older = at(index + 1);
    if (older == nullptr) return {};
    if (!newer.save) unsaved_sources_ = match_lines(newer.text->lines, older->text->lines);
    newer.sources = newer.save ? &cache_->sources(*newer.text, *older->text) : &unsaved_sources_;
  }
  return line >= 1 && line <= newer.sources->size() ? (*newer.sources)[line - 1] : LineSource{};
}

Then NoteHistory::then_at(size_t index, size_t reworded) const {
  const Version& first = versions_[index];
  const bool is_oldest = index + 1 == versions_.size();
  return {.commit = first.beside,
          .committed = first.beside && first.save && !first.save->is_private,
          .reworded = versions_[reworded].beside,
          .is_cut_short = is_oldest && is_cut_short_ && first.beside};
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
    entry->second.push_back({versions_[index].text->lines[line - 1], line, index, versions_[index].beside});
    line = source(index, line).line;
  }
  return entry->second;
}

const std::string* NoteHistory::version(size_t index) {
  const Version* const found = at(index);
  return found != nullptr ? &found->text->decoded : nullptr;
}

}  // namespace carry::workspace
