#include "carry/check/check.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "carry/base/jobs.hpp"
#include "carry/base/path.hpp"
#include "carry/check/apart.hpp"
#include "carry/check/conclusions.hpp"
#include "carry/check/kind.hpp"
#include "carry/check/series.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "carry/project/file_cache.hpp"
#include "carry/project/sources.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/note_history.hpp"
#include "carry/workspace/second_copy.hpp"
#include "check/answers.hpp"
#include "check/proof.hpp"
#include "check/ranking.hpp"
#include "check/services.hpp"
#include "check/upstream.hpp"
#include "check/withhold.hpp"

namespace carry::check {
namespace {

void order_by_position(std::vector<Checked>& claims) {
  const auto position = [](const Checked& checked) { return checked.claim.span.begin; };
  if (!std::ranges::is_sorted(claims, {}, position)) std::ranges::stable_sort(claims, {}, position);
}

std::vector<size_t> unchecked_lines_of(const NoteReport& report) {
  const read::Note& note = report.note;
  std::vector<bool> has_claim(note.blocks.size());
  for (const auto& checked : report.claims) {
    if (checked.claim.sentence && !is_unchecked_statement(checked))
      has_claim[note.sentences[*checked.claim.sentence].block] = true;
  }
  std::vector<size_t> lines;
  for (size_t i = 0; i < note.blocks.size(); ++i) {
    using Type = read::Block::Type;
    const read::Block& block = note.blocks[i];
    const read::Sentence* const first = note.first_sentence(i);
    const bool is_prose =
        block.type == Type::paragraph || block.type == Type::item || block.type == Type::row;
    if (is_prose && !has_claim[i] && first != nullptr && is_in_force(*first))
      lines.push_back(note.lines.line_of(block.span.begin));
  }
  return lines;
}

void report_bad_revisions(git::Repository& repository, const NoteReport& report,
                          std::vector<Diagnostic>& diagnostics) {
  for (const read::Block& block : report.note.blocks) {
    if (!block.checked || repository.resolve(*block.checked)) continue;
    diagnostics.push_back(
        {report.path, report.note.lines.line_of(block.span.begin),
         fmt::format("the 'checked' comment names '{}', which is no commit here", *block.checked)});
  }
}

class Run {
 public:
  bool reads_answers = true;
  bool relates_notes = true;

  Run(const workspace::Workspace& workspace, git::Snapshot& now, project::FileCache* files = nullptr)
      : workspace_(workspace),
        repository_(*workspace.repository),
        now_(now),
        files_(files != nullptr ? *files : own_files_.emplace(repository_.deadline())) {
    for (const Kind& kind : kinds()) factories_.push_back(kind.start());
  }

  Result<Report> run(std::vector<NoteSource> sources, Excerpts excerpts = Excerpts::none) {
    report_.discovered = sources.empty();
    if (report_.discovered) sources = discovered_sources();
    if (sources.empty()) return no_note();
    for (const NoteSource& source : sources) {
      if (!paths_.insert(source.path).second) continue;
      const auto read = read_source(source);
      if (!read && !report_.discovered) return fail(read.error());
      if (!read) report_.diagnostics.push_back({source.path, 0, read.error().message});
    }
    if (report_.notes.empty()) return fail(Error{report_.diagnostics.back().message});
    report_.repository = state_of(repository_, now_);
    std::vector<Context*> contexts;
    for (size_t i = 0; i < report_.notes.size(); ++i)
      contexts.push_back(&check_note(report_.notes[i], modified_[i], *origins_[i]));
    if (relates_notes) conclude_across(report_.notes, contexts);
    for (size_t i = 0; i < contexts.size(); ++i)
      require_plain_assertion(report_.notes[i].claims, *contexts[i]);
    for (size_t i = 0; i < contexts.size(); ++i) Ranking::of(*contexts[i]).add_questions(report_.notes[i]);
    for (size_t i = 0; i < contexts.size() && reads_answers; ++i)
      apply_answers(report_.notes[i], *contexts[i]);
    for (size_t i = 0; i < contexts.size() && excerpts == Excerpts::quoted; ++i)
      Ranking::of(*contexts[i]).quote_evidence(report_.notes[i]);
    for (NoteReport& note : report_.notes) {
      for (Checked& checked : note.claims) fit_to_basis(checked.finding);
      note.unchecked_lines = unchecked_lines_of(note);
    }
    workspace::Disclosure disclosure(repository_, now_);
    for (NoteReport& note : report_.notes) withhold_private_text(note, disclosure);
    report_.complete = !repository_.deadline().passed();
    return std::move(report_);
  }

 private:
  std::vector<NoteSource> discovered_sources() {
    const workspace::Notes notes = workspace::find_notes(workspace_);
    report_.diagnostics = notes.remarks;
    std::vector<NoteSource> sources;
    for (const auto* paths : {&notes.carries, &notes.standing}) {
      for (const std::string& path : *paths) {
        if (&now_ == workspace_.now || now_.exists(path)) sources.push_back({path});
      }
    }
    return sources;
  }

  tl::unexpected<Error> no_note() const {
    if (!report_.diagnostics.empty()) return fail("no note found: {}", report_.diagnostics.front().message);
    if (workspace_.config.carry)
      return fail("no note found: nothing matches 'carry: {}' in {}", *workspace_.config.carry,
                  workspace::config_file);
    return fail("no note found: name one, or start one with 'carry new --write'");
  }

  Result<std::string> bytes_of(const NoteSource& source) const {
    if (source.bytes) return *source.bytes;
    if (&now_ == workspace_.now) return workspace::read_note(workspace_, source.path);
    const std::string* const bytes = now_.read(source.path);
    if (bytes == nullptr) return fail("cannot read {} at {}", source.path, now_.commit().brief());
    return *bytes;
  }

  Result<> read_source(const NoteSource& source) {
    const auto bytes = bytes_of(source);
    if (!bytes) return fail(bytes.error());
    auto note = workspace::parse_note(workspace_, source.path, *bytes, now_.commit(), source.private_save);
    if (!note) return fail(note.error());
    // A draft has the file's age only if it is the file's text.
    const std::string file =
        source.path.starts_with('/') ? source.path : join_path(repository_.root(), source.path);
    const bool is_on_disk =
        !repository_.root().empty() &&
        (source.bytes && !source.has_file_time
             ? os::read_file(file, read::size_limit).value_or("") == *bytes && !bytes->empty()
             : now_.is_working_tree());
    modified_.push_back(is_on_disk ? std::optional(os::inspect_target(file).modified) : std::nullopt);
    origins_.push_back(&source);
    if (const auto& doubt = note->encoding_doubt)
      report_.diagnostics.push_back({source.path, doubt->line, doubt->message});
    for (const Diagnostic& diagnostic : note->front_matter.diagnostics) {
      report_.diagnostics.push_back({source.path, diagnostic.line, diagnostic.message});
    }
    report_.notes.push_back({.path = source.path, .note = std::move(*note)});
    return {};
  }

  void describe_age(NoteReport& report, const workspace::NoteHistory& dating,
                    std::optional<int64_t> modified) {
    report.written = dating.written();
    report.saved = dating.save().has_value();
    const git::Commit* const save =
        dating.save() && report.written ? repository_.commit(dating.save()->revision.commit) : nullptr;
    if (save != nullptr) report.written_time = save->time;
    if (!report.saved) report.written_time = modified;
    if (report.written)
      report.commits_since = repository_.commits_between(report.written, now_.commit()).size();
    report.newer_upstream = has_newer_note(repository_, report_.repository, report.path);
  }

  Context& check_note(NoteReport& report, std::optional<int64_t> modified, const NoteSource& source) {
    workspace::NoteHistory& dating = datings_.emplace_back(workspace_, now_.commit(), report.path,
                                                           report.note, modified, source.private_save);
    if (source.recent_saves) dating.look_back_only(*source.recent_saves);
    describe_age(report, dating, modified);
    report_bad_revisions(repository_, report, report_.diagnostics);
    const auto is_some_note = [&config = workspace_.config, own = report.path](std::string_view path) {
      return path == own || workspace::is_note(config, path);
    };
    contexts_.push_back({repository_, now_, workspace_.config, report.note, report.path, dating, is_some_note,
                         report_.diagnostics, services_, note_services_.emplace_back(), sources_});
    Context& context = contexts_.back();
    Ranking::of(context);
    std::vector<std::unique_ptr<Checker>> checkers;
    for (size_t i = 0; i < factories_.size(); ++i)
      checkers.emplace_back(factories_[i](context))->add_claims(kinds()[i].name, report.claims);
    for (const auto pass : {&Checker::revise, &Checker::conclude}) {
      // Before each pass, so that nothing is concluded from a proof that is none.
      require_plain_assertion(report.claims, context);
      for (const auto& checker : checkers) {
        order_by_position(report.claims);
        std::invoke(pass, checker, report.claims);
      }
    }
    require_plain_assertion(report.claims, context);
    order_by_position(report.claims);
    return context;
  }

  const workspace::Workspace& workspace_;
  git::Repository& repository_;
  git::Snapshot& now_;
  std::optional<project::FileCache> own_files_;
  project::FileCache& files_;
  Report report_;
  std::set<std::string, std::less<>> paths_;      // of its notes
  std::vector<std::optional<int64_t>> modified_;  // by note
  std::vector<const NoteSource*> origins_;        // likewise
  project::Sources sources_{repository_, now_, files_, [this](std::string_view path) {
                              return workspace::is_note(workspace_.config, path) || paths_.contains(path);
                            }};
  RunServices services_;
  std::vector<CheckerFactory> factories_;  // by kind
  std::deque<NoteServices> note_services_;
  std::deque<workspace::NoteHistory> datings_;
  std::deque<Context> contexts_;
};

}  // namespace

Result<Report> check_notes(const workspace::Workspace& workspace, std::vector<NoteSource> notes,
                           Excerpts excerpts) {
  if (workspace.now->is_working_tree()) git::start_status(*workspace.repository);
  return Run(workspace, *workspace.now).run(std::move(notes), excerpts);
}

Result<Report> check_without_answers(const workspace::Workspace& workspace, std::vector<NoteSource> notes) {
  Run run(workspace, *workspace.now);
  run.reads_answers = false;
  return run.run(std::move(notes));
}

Result<Report> check_at(const workspace::Workspace& workspace, git::Snapshot& now,
                        std::vector<NoteSource> notes) {
  return Run(workspace, now).run(std::move(notes));
}

Result<std::vector<NoteReport>> check_apart(const workspace::Workspace& workspace,
                                            std::vector<NoteSource> notes) {
  // With fewer, a second `git status` can cost more than the second thread saves.
  constexpr size_t fewest_to_share = 4;
  const auto check_some = [](const workspace::Workspace& own,
                             std::vector<NoteSource> some) -> Result<Report> {
    if (some.empty()) return Report();
    if (own.now->is_working_tree()) git::start_status(*own.repository);
    Run run(own, *own.now);
    run.relates_notes = false;
    return run.run(std::move(some));
  };
  const auto middle =
      notes.end() - static_cast<std::ptrdiff_t>(notes.size() < fewest_to_share ? 0 : notes.size() / 2);
  Result<Report> later = Report();
  Jobs second_half(middle != notes.end() ? 1 : 0, [&](size_t, Jobs::Thread) {
    later = workspace::second_copy(workspace).and_then([&](const workspace::Workspace& own) {
      return check_some(own, {middle, notes.end()});
    });
  });
  auto earlier = check_some(workspace, {notes.begin(), middle});
  second_half.finish();
  if (!earlier || !later) return fail(earlier ? later.error() : earlier.error());
  std::ranges::move(later->notes, std::back_inserter(earlier->notes));
  return std::move(earlier->notes);
}

Result<Report> Series::check_at(git::Snapshot& now, std::vector<NoteSource> notes) {
  return Run(*workspace_, now, &files_.get(workspace_->repository->deadline())).run(std::move(notes));
}

}  // namespace carry::check
