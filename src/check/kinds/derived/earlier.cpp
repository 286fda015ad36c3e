#include "check/kinds/derived/earlier.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "carry/base/text.hpp"

namespace carry::check {

/// By the address of their text, which the repository keeps. Null for a text that is no note.
struct EarlierPages {
  std::map<const std::string*, std::unique_ptr<read::derivations::Page>> by_text;
};

}  // namespace carry::check

namespace carry::check::derived_kind {
namespace {

/// Without "%" and the like, whose spacing may have been retyped.
Span digits_of(const Site& site) {
  return site.figure != nullptr ? site.figure->first.span : site.span;
}

}  // namespace

const Page* page_of(const std::string& text, const std::string& path, Context& context) {
  constexpr size_t most_pages = 12;
  auto& pages = context.shared.earlier_pages.get().by_text;
  if (!pages.contains(&text) && pages.size() < most_pages && !context.repository.deadline().passed()) {
    auto parsed = read::parse(text, path);
    pages[&text] = parsed ? std::make_unique<Page>(std::move(*parsed)) : nullptr;
  }
  const auto found = pages.find(&text);
  return found == pages.end() ? nullptr : found->second.get();
}

std::vector<const Page*> versions_with(Span words, size_t sentence, Context& context) {
  constexpr size_t longest_line = 8000;
  const read::Note& note = context.note;
  const size_t line = note.lines.line_of(words.begin);
  if (context.history.version(1) == nullptr || note.lines.line(line).size() > longest_line) return {};
  const std::string_view text = note.text_of({words.begin, std::min(words.end, note.lines.line(line).end)});
  const auto& lineage = context.history.lineage(line);
  size_t oldest = 0;
  while (oldest + 1 < lineage.size() && contains(lineage[oldest + 1].text, text)) ++oldest;
  std::vector<size_t> versions = {oldest};
  if (oldest > 1) versions.push_back(1);
  if (oldest + 1 >= lineage.size()) versions.push_back(oldest + 1);
  const auto& checked = note.block_of(note.sentences[sentence]).checked;
  std::vector<const Page*> pages;
  for (const size_t index : versions) {
    const std::string* version = index > 0 ? context.history.version(index) : nullptr;
    if (version == nullptr || (checked && !contains(*version, "checked " + *checked))) continue;
    if (const Page* page = page_of(*version, context.note_path, context)) pages.push_back(page);
  }
  return pages;
}

std::optional<Outdated> find_outdated(const Site& site, const std::vector<Derivation>& candidates,
                                      const Sheet& sheet, Context& context) {
  for (const Page* page : versions_with(digits_of(site), site.sentence, context)) {
    if (auto outdated = carry_over(site, candidates, sheet, *page)) return outdated;
  }
  return std::nullopt;
}

void cite_edit(Finding& finding, const Figure& figure, Context& context) {
  const Then edit = context.history.date(figure.span, figure.sentence);
  cite(finding, edit.committed ? context.repository.commit(edit.commit) : nullptr, context.note_path);
  if (!edit.committed) finding.verify = {"git", "diff", "HEAD", "--", context.note_path};
}

}  // namespace carry::check::derived_kind
