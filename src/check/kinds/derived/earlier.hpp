#pragma once

#include <optional>

#include "check/kinds/derived/passes.hpp"

// A note's figures as they stood in its earlier versions.
namespace carry::check::derived_kind {

/// Null if the text is no note, or this run has already read as many as it may for one note.
const Page* page_of(const std::string& text, const std::string& path, Context& context);

/// The earlier versions worth asking about the words at a span: the oldest in which its line has had them
/// without a break, the one before the present, and the one before the line was written. None from before a
/// `checked` comment.
std::vector<const Page*> versions_with(Span words, size_t sentence, Context& context);

/// How the site was derived in an earlier version of the note.
std::optional<Outdated> find_outdated(const Site& site, const std::vector<Derivation>& candidates,
                                      const Sheet& sheet, Context& context);

/// Cites the save, or the unsaved edit, that gave a figure of this note its present value.
void cite_edit(Finding& finding, const Figure& figure, Context& context);

}  // namespace carry::check::derived_kind
