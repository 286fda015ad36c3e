#pragma once

#include <string>
#include <vector>

#include "carry/observe/answers.hpp"
#include "carry/observe/replies.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::check {

struct AnswerOutcome {
  struct Recorded {
    std::string id;
    std::string path;
    size_t line = 0;
    std::string text;  ///< The statement's.
    observe::Judgement judgement = observe::Judgement::unknown;
    bool is_shared = false;  ///< It is in the part of the record that clones may exchange.
  };
  struct Refused {
    std::string id;  ///< As it was given.
    std::string why;
  };
  std::vector<Recorded> recorded;
  std::vector<Refused> refused;
};

/// Checks each reply against the notes and git, and records the sound ones. Fails only if the notes cannot be
/// checked or the record cannot be written.
Result<AnswerOutcome> record_answers(const workspace::Workspace& workspace,
                                     const std::vector<observe::Reply>& replies);

}  // namespace carry::check
