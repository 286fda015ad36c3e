#pragma once

#include <string>
#include <unordered_map>

#include "carry/base/lazy.hpp"

// What several kinds share. Each is made on first use, so a note pays only for what it needs. State that
// one kind alone uses belongs in that kind's `Checker`.

namespace carry::observe {
class Record;
}

namespace carry::project {
struct Landmarks;
}  // namespace carry::project

namespace carry::read {
class Sheet;
}

namespace carry::evidence {
class ChangeTexts;
}

namespace carry::check {

class Ranking;
struct EarlierPages;

/// Shared by all the notes of a run.
struct RunServices {
  std::unordered_map<std::string, size_t> uses_of_ids;

  Lazy<project::Landmarks> landmarks;
  Lazy<evidence::ChangeTexts> change_texts;
  Lazy<observe::Record> record;
};

/// Shared by all the kinds at work on one note.
struct NoteServices {
  Lazy<read::Sheet> sheet;
  Lazy<Ranking> ranking;
  Lazy<EarlierPages> earlier_pages;
};

}  // namespace carry::check
