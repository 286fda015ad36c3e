#pragma once

#include <map>
#include <memory>
#include <optional>

#include "carry/check/context.hpp"
#include "check/kinds/derived/formula.hpp"

// A note's figures as they stood in its earlier versions.
namespace carry::check::derived_kind {

/// A text read for its figures.
class Page {
 public:
  explicit Page(read::Note note);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() = default;

  const Sheet& sheet() const { return sheet_; }
  /// The figure that reads the same as another text's and has most words in common with it; null if none.
  const Figure* twin_of(const Figure& figure) const;
  /// The first sentence with this very text.
  std::optional<size_t> sentence_with(std::string_view text) const;

 private:
  read::Note note_;
  Sheet sheet_;
  std::multimap<double, const Figure*> by_value_;
  std::map<std::string_view, size_t> by_text_;
};

/// Null if the text is no note, or this run has already read as many as it may for one note.
const Page* page_of(const std::string& text, const std::string& path, Context& context);

/// The earlier versions worth asking about the words at a span: the oldest in which its line has had them
/// without a break, the one before the present, and the one before the line was written. None from before a
/// `checked` comment.
std::vector<const Page*> versions_with(Span words, size_t sentence, Context& context);

bool read_the_same(const Figure& left, const Figure& right);
/// How surely two figures count the same thing, whatever their values; 0 if they do not.
size_t likeness(const Figure& before, const Figure& after);

/// A derivation that held in an earlier version, carried over to the figures that now stand for its inputs.
struct Outdated {
  Derivation derivation;
  std::vector<double> old_inputs;
};
std::optional<Outdated> find_outdated(const Site& site, const std::vector<Derivation>& candidates,
                                      const Sheet& sheet, Context& context);

/// Cites the save, or the unsaved edit, that gave a figure of this note its present value.
void cite_edit(Finding& finding, const Figure& figure, Context& context);

}  // namespace carry::check::derived_kind
