#include <algorithm>
#include <map>

#include "carry/base/text.hpp"
#include "check/kinds/derived/earlier.hpp"
#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {
namespace {

using read::Tokens;
using BlockType = read::Block::Type;

/// "PREMISE, so CONCLUSION" and its like.
struct Inference {
  Span premise;
  Span conclusion;
  size_t token = 0;  ///< The conclusion's first.
};

Span span_of(const read::Sentence& sentence, Tokens tokens) {
  while (tokens.last > tokens.first + 1 &&
         is_one_of(sentence.tokens[tokens.last - 1].text, ". , ; ! — – - 。"))
    --tokens.last;
  return {sentence.tokens[tokens.first].span.begin, sentence.tokens[tokens.last - 1].span.end};
}

/// "The importer has 2 defects. The exporter has 9."
bool are_parallel(const read::Note& note, size_t earlier, size_t later) {
  constexpr size_t most_tokens = 60;
  const read::Sentence& before = note.sentences[earlier];
  const read::Sentence& after = note.sentences[later];
  if (note.block_of(before).type != note.block_of(after).type ||
      before.tokens.size() + after.tokens.size() > most_tokens)
    return false;
  const auto first = read::read_figures(note, earlier);
  const auto second = read::read_figures(note, later);
  return first.size() == 1 && second.size() == 1 && first[0].unit == second[0].unit &&
         !first[0].nouns.empty() &&
         (second[0].nouns.empty() || read::shared(first[0].nouns, second[0].nouns) > 0);
}

/// The sentence before, with those that it is compared to, or the whole list or table that a paragraph
/// follows.
std::optional<Span> premise_before(const read::Note& note, size_t index) {
  constexpr size_t longest_list = 12;
  if (index == 0) return std::nullopt;
  const read::Block& own = note.block_of(note.sentences[index]);
  const read::Block& above = note.block_of(note.sentences[index - 1]);
  if (own.type == BlockType::row || own.type == BlockType::heading || above.type == BlockType::heading)
    return std::nullopt;
  size_t first = index - 1;
  while (own.type == BlockType::paragraph && above.type != BlockType::paragraph && first > 0 &&
         index - first < longest_list && note.block_of(note.sentences[first - 1]).type == above.type) {
    --first;
  }
  while (first > 0 && index - first < 3 && are_parallel(note, first - 1, first)) --first;
  return Span{note.sentences[first].span.begin, note.sentences[index - 1].span.end};
}

/// Whether only marks, "and" or a short label such as "Decision:" stand before a token.
bool is_opening(const read::Sentence& sentence, size_t token) {
  if (token > 3) return false;
  for (size_t i = token; i > 0 && sentence.tokens[i - 1].text != ":"; --i) {
    if (sentence.tokens[i - 1].type != read::Token::Type::mark && !sentence.covers("figure_and"_cue, i - 1))
      return false;
  }
  return true;
}

/// The tokens of a cell, or of a sentence that is no row.
Tokens extent_of(const read::Sentence& sentence, size_t token) {
  const size_t cell = sentence.tokens[token].cell;
  const auto first = std::ranges::lower_bound(sentence.tokens, cell, {}, &read::Token::cell);
  const auto last = std::ranges::upper_bound(sentence.tokens, cell, {}, &read::Token::cell);
  return {static_cast<size_t>(first - sentence.tokens.begin()),
          static_cast<size_t>(last - sentence.tokens.begin())};
}

std::optional<Inference> inference_with_so(const read::Note& note, size_t index, const read::CueMatch& cue,
                                           size_t end) {
  const read::Sentence& sentence = note.sentences[index];
  if (sentence.covers("derived_not_so"_cue, cue.first) || cue.last >= end) return std::nullopt;
  if (cue.first > 0 && sentence.covers("derived_arrow"_cue, cue.first)) return std::nullopt;
  const size_t begin = extent_of(sentence, cue.first).first;
  // "The release therefore waits" draws on the sentence before, and "A, so B" on its own first part.
  const bool follows_break =
      cue.first > begin && (sentence.tokens[cue.first - 1].type == read::Token::Type::mark ||
                            sentence.covers("figure_and"_cue, cue.first - 1));
  const bool is_adverb = sentence.covers("derived_therefore"_cue, cue.first) && !follows_break;
  if (is_opening(sentence, cue.first) || is_adverb) {
    const auto premise = premise_before(note, index);
    if (!premise) return std::nullopt;
    return Inference{*premise, span_of(sentence, {0, end}), 0};
  }
  // "Add a cache so it loads faster" gives a purpose.
  const bool is_comma_less = !follows_break || sentence.tokens[cue.first - 1].text == ")";
  const bool is_purpose =
      is_comma_less && (sentence.tokens[cue.first].stance.work == read::Work::pending ||
                        sentence.find("derived_can"_cue, cue.last, cue.last + 5) != nullptr);
  if (cue.first == begin || is_purpose) return std::nullopt;
  return Inference{span_of(sentence, {begin, cue.first}), span_of(sentence, {cue.first, end}), cue.first};
}

/// The rest of the block, or the list, that "because:" leads into.
std::optional<Span> premise_after(const read::Note& note, size_t index) {
  constexpr size_t longest_list = 12;
  const size_t block = note.sentences[index].block;
  size_t last = index;
  while (last + 1 < note.sentences.size() && last - index < longest_list &&
         (note.block_of(note.sentences[last + 1]).parent == block ||
          (last == index && note.sentences[last + 1].block == block))) {
    ++last;
  }
  if (last == index) return std::nullopt;
  return Span{note.sentences[index + 1].span.begin, note.sentences[last].span.end};
}

std::optional<Inference> inference_with_because(const read::Note& note, size_t index,
                                                const read::CueMatch& cue) {
  const read::Sentence& sentence = note.sentences[index];
  if (cue.first > 0 && (cue.last == sentence.tokens.size() ||
                        (cue.last + 1 == sentence.tokens.size() && sentence.tokens.back().text == ":"))) {
    const auto premise =
        sentence.covers("derived_since"_cue, cue.first) ? std::nullopt : premise_after(note, index);
    if (!premise) return std::nullopt;
    return Inference{*premise, span_of(sentence, {0, cue.first}), 0};
  }
  const Tokens cell = extent_of(sentence, cue.first);
  if (cue.last >= cell.last) return std::nullopt;
  size_t end = cue.last;
  if (is_opening(sentence, cue.first)) {
    while (end < cell.last && !is_one_of(sentence.tokens[end].text, ", ，")) ++end;
    if (end == cue.last || end + 1 >= cell.last) return std::nullopt;
    return Inference{span_of(sentence, {cue.last, end}), span_of(sentence, {end + 1, cell.last}), end + 1};
  }
  // "Since" and "as" are reasons only at a sentence's start or after a comma.
  if (cue.first == cell.first ||
      (sentence.covers("derived_since"_cue, cue.first) && sentence.tokens[cue.first - 1].text != ","))
    return std::nullopt;
  while (end < cell.last && sentence.tokens[end].clause == sentence.tokens[cue.last].clause) ++end;
  size_t begin = cue.first - 1;
  while (begin > cell.first && sentence.tokens[begin - 1].clause == sentence.tokens[cue.first - 1].clause)
    --begin;
  return Inference{span_of(sentence, {cue.last, end}), span_of(sentence, {begin, cue.first}), begin};
}

std::vector<Inference> inferences_in(const read::Note& note, size_t index) {
  constexpr size_t most_inferences = 4;
  const read::Sentence& sentence = note.sentences[index];
  std::vector<Inference> found;
  size_t next = 0;
  size_t tried = 0;
  for (const read::CueMatch& match : sentence.cues) {
    if ((match.cue != "derived_so"_cue && match.cue != "derived_because"_cue) || match.first < next) continue;
    // "As a result" and "because of that" begin like reasons.
    const read::CueMatch* so = sentence.starting_at("derived_so"_cue, match.first);
    const bool is_so = so != nullptr;
    const read::CueMatch& cue = is_so ? *so : *sentence.starting_at(match.cue, match.first);
    next = cue.last + 1;
    if (++tried > most_inferences) break;
    // "Given that, ..." points back.
    const bool is_bare = cue.last < sentence.tokens.size() && sentence.tokens[cue.last].text == ",";
    const auto inference = is_so || is_bare
                               ? inference_with_so(note, index, cue, extent_of(sentence, cue.first).last)
                               : inference_with_because(note, index, cue);
    if (!inference) continue;
    const read::Stance& stance = sentence.tokens[inference->token].stance;
    if (!stance.past && !stance.example && !stance.superseded) found.push_back(*inference);
  }
  return found;
}

/// Passes doubt from premises to conclusions, in the order of the text, so that it runs along chains.
class WordingPass {
 public:
  WordingPass(std::vector<Checked>& checked, Context& context) : checked_(&checked), context_(&context) {
    for (size_t i = 0; i < checked.size(); ++i) by_offset_.emplace(checked[i].claim.span.begin, i);
  }

  void run() {
    for (size_t i = 0; i < context_->note.sentences.size(); ++i) {
      for (const Inference& inference : inferences_in(context_->note, i)) judge(inference, i);
    }
  }

 private:
  std::vector<const Checked*> claims_in(Span span) const {
    std::vector<const Checked*> found;
    for (auto entry = by_offset_.lower_bound(span.begin);
         entry != by_offset_.end() && entry->first < span.end; ++entry) {
      found.push_back(&(*checked_)[entry->second]);
    }
    return found;
  }

  /// After `checked REV`, only evidence later than REV counts.
  bool is_dismissed(const Finding& premise, const Claim& claim) const {
    const Then then = context_->history.date(claim.span, claim.sentence);
    return then.dismissed && std::ranges::none_of(premise.evidence, [&](const Evidence& evidence) {
             return evidence.uncommitted || (evidence.commit && context_->repository.is_ancestor(
                                                                    evidence.commit, then.commit) != true);
           });
  }

  std::optional<Finding> by_edit(const Inference& inference, size_t sentence) const {
    const read::Note& note = context_->note;
    const Sheet& sheet = context_->note_memo.get<Sheet>(note);
    const size_t first = sheet.from(inference.premise.begin);
    if (first == sheet.size() || sheet[first].span.begin >= inference.premise.end) return std::nullopt;
    for (const Page* page : versions_with(inference.conclusion, sentence, *context_)) {
      const auto old_premise = premise_in(*page, note.text_of(inference.conclusion));
      const size_t old_first = old_premise ? page->sheet().from(old_premise->begin) : 0;
      for (size_t i = 0; old_premise && first + i < sheet.size() && old_first + i < page->sheet().size();
           ++i) {
        const Figure& before = page->sheet()[old_first + i];
        const Figure& after = sheet[first + i];
        if (before.span.begin >= old_premise->end || after.span.begin >= inference.premise.end ||
            likeness(before, after) == 0)
          break;
        if (read_the_same(before, after)) continue;
        Finding found =
            finding(Verdict::suspect, "premise-edited",
                    fmt::format("drawn when line {} said {}; it now says {}", sheet.line_of(after),
                                page->sheet().note().text_of(before.span), note.text_of(after.span)));
        cite_edit(found, after, *context_);
        return found;
      }
    }
    return std::nullopt;
  }

  std::optional<Span> premise_in(const Page& page, std::string_view conclusion) const {
    struct Premises : std::map<const Page*, std::map<std::string_view, Span>> {};
    const auto [entry, is_new] = context_->note_memo.get<Premises>().try_emplace(&page);
    const read::Note& old = page.sheet().note();
    for (size_t i = 0; is_new && i < old.sentences.size(); ++i) {
      for (const Inference& inference : inferences_in(old, i))
        entry->second.emplace(old.text_of(inference.conclusion), inference.premise);
    }
    const auto found = entry->second.find(conclusion);
    return found == entry->second.end() ? std::nullopt : std::optional(found->second);
  }

  void judge(const Inference& inference, size_t sentence) {
    // A conclusion that arithmetic has judged, or that is flagged already, needs no guess.
    const auto is_judged = [](const Checked* claim) {
      return claim->kind == "derived" || is_flagged(claim->finding.verdict);
    };
    if (std::ranges::any_of(claims_in(inference.conclusion), is_judged)) return;
    const Claim claim{inference.conclusion, sentence, inference.token};
    std::optional<Finding> found;
    std::vector<std::string> ids;
    for (const Checked* premise : claims_in(inference.premise)) {
      if (!is_flagged(premise->finding.verdict) || premise->claim.span.overlaps(inference.conclusion) ||
          is_dismissed(premise->finding, claim))
        continue;
      const std::string_view message = premise->finding.message;
      const size_t line = context_->note.lines.line_of(premise->claim.span.begin);
      if (!found) {
        found = finding(Verdict::suspect, "premise",
                        premise->finding.reason == "premise"
                            ? fmt::format("rests on line {}, which is in doubt", line)
                            : fmt::format("rests on line {}: {}", line, message));
      }
      rest_on(*found, premise->finding);
      ids.push_back(premise->id);
    }
    if (!found) {
      found = by_edit(inference, sentence);
      for (const Checked* premise : claims_in(inference.premise)) ids.push_back(premise->id);
    }
    if (!found) return;
    add_claim(*checked_, "derived", claim, std::move(*found), std::move(ids), *context_);
    by_offset_.emplace(claim.span.begin, checked_->size() - 1);
  }

  std::vector<Checked>* checked_;
  Context* context_;
  std::multimap<size_t, size_t> by_offset_;
};

}  // namespace

void conclude_wording(std::vector<Checked>& checked, Context& context) {
  WordingPass(checked, context).run();
}

}  // namespace carry::check::derived_kind
