// The lines that a reader is shown as a question's evidence.
#include <algorithm>

#include "carry/check/paths.hpp"
#include "carry/evidence/present_files.hpp"
#include "carry/workspace/disclosure.hpp"
#include "check/ranking.hpp"

namespace carry::check {
namespace {

using evidence::Field;
using evidence::MatchedLine;

constexpr size_t longest_quoted_line = 200;
constexpr size_t most_message_lines = 3;
constexpr size_t most_file_lines = 4;
// A line is telling if it holds this share of the statement, and this share of what the best line holds.
constexpr double least_line_score = 0.15;
constexpr double least_share_of_best = 0.5;

class Quoter {
 public:
  explicit Quoter(Context& context) : context_(&context), disclosure_(context.repository, context.now) {}

  /// Quotes the message, and the file that the evidence names or else the one that matches best.
  void quote(const std::vector<MatchedLine>& lines, QuestionEvidence& found) {
    if (found.path.empty()) found.path = best_path(lines);
    for (const bool is_message : {true, false}) {
      double best = 0;
      size_t room = is_message ? most_message_lines : most_file_lines;
      for (const MatchedLine& line : lines) {
        const bool belongs =
            is_message ? line.field() == Field::body
                       : line.field() != Field::path && !found.path.empty() && line.path() == found.path;
        if (!belongs) continue;
        best = std::max(best, line.score);
        if (room-- == 0 || line.score < std::max(least_line_score, least_share_of_best * best)) break;
        found.lines.push_back({text_of(line, found), is_message, line.line, line.score});
      }
    }
    std::ranges::stable_sort(found.lines, std::greater{}, &QuotedLine::score);
  }

 private:
  static std::string best_path(const std::vector<MatchedLine>& lines) {
    const auto best =
        std::ranges::find_if(lines, [](const MatchedLine& line) { return !line.path().empty(); });
    return best != lines.end() ? std::string(best->path()) : "";
  }

  std::string text_of(const MatchedLine& line, const QuestionEvidence& found) {
    const std::string shown = disclosure_.shown(line.document->text_of(line.line),
                                                found.commit ? "" : found.path, context_->note.text);
    const std::string text = shortened(printable(shown), longest_quoted_line);
    if (line.field() == Field::present)
      return fmt::format("{}: {}", line.document->lines()[line.line].number, text);
    return line.field() == Field::body ? text
                                       : fmt::format("{} {}", line.field() == Field::added ? '+' : '-', text);
  }

  Context* context_;
  workspace::Disclosure disclosure_;
};

std::vector<std::string> files_named_in(const evidence::Statement& statement, Context& context) {
  constexpr size_t most_named = 6;
  std::vector<std::string> paths;
  for (size_t i = statement.first_sentence; i < statement.end_sentence; ++i) {
    for (const read::Token& token : context.note.sentences[i].tokens) {
      const auto mention = paths.size() < most_named ? read::read_path(token) : std::nullopt;
      if (!mention || !mention->sure || mention->is_glob) continue;
      if (const Located located = locate(mention->path, context.now, context)) paths.push_back(located.path);
    }
  }
  return paths;
}

}  // namespace

void Ranking::quote_evidence(NoteReport& report) {
  // A prompt has room for the evidence of far fewer.
  constexpr size_t most_quoted_questions = 300;
  constexpr double least_file_score = 0.3;
  std::vector<Question*> open;
  for (Question& question : report.questions) {
    if (question.standing != Question::Standing::settled) open.push_back(&question);
  }
  std::ranges::stable_sort(open, std::greater{}, &Question::score);
  open.resize(std::min(open.size(), most_quoted_questions));
  std::vector<std::vector<std::string>> named;
  std::vector<std::string> all_named;
  for (const Question* question : open) {
    named.push_back(files_named_in(statements_[statement_at(question->span.begin)], *context_));
    all_named.insert(all_named.end(), named.back().begin(), named.back().end());
  }
  const evidence::PresentFiles present(sources_, queries_, all_named);
  Quoter quoter(*context_);
  for (size_t i = 0; i < open.size(); ++i) {
    const size_t statement = statement_at(open[i]->span.begin);
    for (QuestionEvidence& found : open[i]->evidence)
      quoter.quote(retrieval_.best_lines(statement, context_->repository.commit(found.commit)), found);
    for (const evidence::PresentFile& file : present.find(queries_[statement], named[i])) {
      if (file.score < least_file_score) continue;
      open[i]->evidence.push_back({.summary = "the file as it is now",
                                   .path = file.path,
                                   .score = file.score,
                                   .is_present_file = true});
      quoter.quote(file.lines, open[i]->evidence.back());
    }
  }
}

}  // namespace carry::check
