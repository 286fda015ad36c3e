#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "carry/claims/claim.hpp"
#include "carry/config/config.hpp"
#include "carry/git/repository.hpp"
#include "carry/read/note.hpp"

namespace carry::claims {

/// Where a claim was first written.
struct Then {
  /// The commit whose files the author saw: the one that wrote the line, or for a line not yet committed
  /// the HEAD of its time. No object on an unborn branch or when history is cut short.
  git::Oid commit;
  bool committed = false;  ///< `commit` itself wrote the line, so its own changes may already outdate it.
  bool dismissed = false;  ///< Set by a `checked` comment: only later commits are evidence.
  git::Oid reworded;       ///< Like `commit`, for the line's present wording.
};

/// How a line read in an earlier version of its note.
struct Wording {
  std::string text;
  size_t line = 0;     ///< Its number there.
  size_t version = 0;  ///< For NoteHistory::version.
  git::Oid commit;     ///< The code that this version was written beside.
};

/// The past of one note.
class NoteHistory {
 public:
  NoteHistory() = default;
  NoteHistory(const NoteHistory&) = delete;
  NoteHistory& operator=(const NoteHistory&) = delete;
  virtual ~NoteHistory() = default;

  virtual Then date(const Claim& claim) = 0;
  /// A line in each version that has it, through rewording, newest first. The first is the line as it is.
  virtual const std::vector<Wording>& lineage(size_t line) = 0;
  /// The decoded text of a version: 0 is the one being checked, 1 the one before. Null past the oldest.
  virtual const std::string* version(size_t index) = 0;
};

/// One value per type, made on first use: where kinds keep what they share between claims.
class Memo {
 public:
  template <typename T, typename... Args>
  T& get(Args&&... args) {
    auto& slot = values_[typeid(T)];
    if (!slot) slot = std::make_shared<T>(std::forward<Args>(args)...);
    return *static_cast<T*>(slot.get());
  }

 private:
  std::map<std::type_index, std::shared_ptr<void>> values_;
};

/// What a check may look at. One lives as long as its note is being checked.
struct Context {
  git::Repository& repository;
  git::Snapshot& now;  ///< The working tree, or the commit of `--at`; `now.commit()` is the tip.
  const config::Config& config;
  const read::Note& note;
  std::string note_path;
  NoteHistory& history;
  /// Whether a path is a carry or a standing note.
  std::function<bool(std::string_view)> is_note;
  std::vector<Diagnostic>& diagnostics;
  Memo& run_memo;  ///< Shared by all notes of a run.
  Memo note_memo;

  const read::Sentence& sentence(const Claim& claim) const {
    return note.sentences.at(claim.sentence.value());
  }
  const read::Token& token(const Claim& claim) const { return sentence(claim).tokens.at(claim.token); }
  /// The files as they were; null if that is not known.
  git::Snapshot* files(const Then& then) const { return then.commit ? &repository.at(then.commit) : nullptr; }
  /// The commits after `then`, newest first; none if `then` is not known.
  const std::vector<const git::Commit*>& since(const Then& then) const {
    return repository.commits_between(then.commit ? then.commit : now.commit(), now.commit());
  }
};

}  // namespace carry::claims
