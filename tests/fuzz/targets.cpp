#include "fuzz/targets.hpp"

#include <array>
#include <cmath>
#include <stdexcept>

#include "carry/app/hook/client.hpp"
#include "carry/app/hook/transcript.hpp"
#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/git/message.hpp"
#include "carry/project/assignments.hpp"
#include "carry/project/follow_lines.hpp"
#include "carry/project/manifest.hpp"
#include "carry/project/mentions.hpp"
#include "carry/project/table.hpp"
#include "carry/project/version.hpp"
#include "carry/read/condition.hpp"
#include "carry/read/figure.hpp"
#include "carry/text/credentials.hpp"
#include "check/kinds/tag/tag.hpp"
#include "fuzz/observe_targets.hpp"
#include "observe/forge/program.hpp"
#include "support/sandbox.hpp"

namespace carry::fuzz {
namespace {

void expect(bool holds, const char* contract) {
  if (!holds) throw std::logic_error(contract);
}

bool lies_in(Span span, std::string_view text) {
  return span.begin <= span.end && span.end <= text.size();
}

/// One name of a list, chosen by the input's size so that every input is a plain file of its sort.
std::string_view one_of(std::string_view names, std::string_view bytes) {
  const std::vector<std::string_view> all = split(names, ' ');
  return all[bytes.size() % all.size()];
}

void feed_note(std::string_view bytes) {
  const auto note = read::parse(
      bytes, one_of("HANDOFF.md HANDOFF.md HANDOFF.md progress.txt feature_list.json .planning/ROADMAP.md "
                    "backlog/tasks/task-1.md docs/sprint-status.yaml tasks/tasks.json",
                    bytes));
  if (!note) return;
  for (const read::Block& block : note->blocks)
    expect(lies_in(block.span, note->text), "a block lies in the note");
  for (const read::Sentence& sentence : note->sentences) {
    for (const read::Token& token : sentence.tokens)
      expect(lies_in(token.span, note->text), "a token lies in the note");
    for (const read::CueMatch& cue : sentence.cues)
      expect(cue.last <= sentence.tokens.size(), "a cue lies in its sentence");
  }
  const read::Sheet sheet(*note);
  for (const auto& figure : sheet.figures())
    expect(lies_in(figure.span, note->text), "a figure lies in the note");
}

/// A repository in which something of every kind has changed since its note was saved.
const workspace::Workspace& changed_repository() {
  static const test::Sandbox sandbox;
  static const workspace::Workspace workspace = [] {
    sandbox.sh(". '" + test::project_path("fixtures/fuzz/repository.sh") + "'");
    return workspace::open_workspace({.folder = sandbox.repo()}).value();
  }();
  return workspace;
}

void feed_check(std::string_view bytes) {
  const auto report = check::check_notes(changed_repository(), {{"HANDOFF.md", std::string(bytes)}});
  if (!report) return;
  const check::NoteReport& checked = report->notes.at(0);
  for (const check::Checked& each : checked.claims) {
    expect(lies_in(each.claim.span, checked.note.text), "a claim lies in the note");
    const auto& correction = each.finding.correction;
    expect(!correction || lies_in(correction->span, checked.note.text), "a correction lies in the note");
    expect(!correction || check::is_proven(each.finding.verdict), "only a proven fact is corrected");
  }
}

void feed_condition(std::string_view bytes) {
  const auto outcome =
      read::derivations::evaluate(bytes, {{"failed", 4}, {"audited", 17}, {"none", 0}, {"lost", NAN}});
  expect(outcome || !outcome.error().message.empty(), "a refusal names its cause");
}

void feed_table(std::string_view bytes) {
  for (const std::string_view path : {"a.csv", "a.tsv", "a.json", "a.jsonl"}) {
    const auto tables = project::read_tables(path, bytes);
    expect(tables ? !tables->empty() : !tables.error().message.empty(), "there is a table or a cause");
    if (!tables) continue;
    const project::Table& table = tables->front();
    expect(table.count({{"result", "fail"}}).value_or(0) <= table.rows, "no more rows match than there are");
  }
}

void feed_transcript(std::string_view bytes) {
  const hook::ContextSize size = hook::context_size(bytes);
  expect(size.found || !size.tokens, "a size that was not found is not known");
  hook::records_compaction(bytes);
}

void feed_hook(std::string_view bytes) {
  const auto input = hook::read_input(bytes);
  for (const hook::Client& client : hook::clients()) {
    if (input) hook::transcript_of(client, *input);
    const std::string_view shape = client.replies.start;
    expect(hook::reply_text(shape, hook::fill_reply(shape, bytes)).has_value(),
           "any text leaves a reply whole");
  }
}

void feed_config(std::string_view bytes) {
  const auto config = workspace::parse_config(bytes);
  expect(config || config.error().message.starts_with(workspace::config_file), "a refusal names the file");
  if (!config) return;
  for (const workspace::Probe& probe : config->probes)
    expect(!probe.name.empty() && !probe.run.empty(), "a probe has a name and a command");
}

void feed_credentials(std::string_view bytes) {
  size_t end = 0;
  for (const Credential& credential : find_credentials(bytes)) {
    expect(end <= credential.span.begin && credential.span.begin < credential.span.end &&
               credential.span.end <= bytes.size(),
           "credentials are in order, inside the text");
    end = credential.span.end;
  }
}

// A commit's message, a remote's address, a tag's name and a forge's reply.
void feed_forge(std::string_view bytes) {
  const size_t end = std::min(bytes.find('\n'), bytes.size());
  const git::Commit commit{.subject = std::string(bytes.substr(0, end)),
                           .body = std::string(bytes.substr(end))};
  for (const auto& merged : git::merge_record(commit).value_or(git::MergeRecord{}).requests)
    expect(all_digits(merged.reference.number), "a request has a number");
  const Address address = address_in(commit.subject);
  expect(is_same_repository(address, address), "a repository is itself");
  check::tag_kind::tag_name_in(commit.subject);

  const observe::Json reply = observe::parse_json(bytes).value_or(observe::Json());
  const std::vector<observe::ForgeSubject> asked = {{{"host", "acme/shop"}, false, "1"}};
  observe::ForgeReplies replies;
  const bool is_read =
      observe::read_github_reply(reply, asked, replies) || observe::read_gitlab_reply(reply, asked, replies);
  expect(replies.size() <= (is_read ? asked.size() : 0), "a reply is kept only about what was asked");
}

void feed_source(std::string_view bytes) {
  for (const std::string_view path :
       split("package.json pyproject.toml pubspec.yaml requirements.txt go.mod Gemfile pom.xml "
             "a.csproj setup.cfg build.gradle CMakeLists.txt .tool-versions Makefile justfile",
             ' ')) {
    const project::Manifest manifest = project::read_manifest(path, bytes);
    for (const auto& package : manifest.packages) project::VersionRange::read(package.second.requirement);
  }
  const size_t lines = split_lines(bytes).size();
  for (const std::string_view path : {"a.py", "a.ts", "a.lua", "a.yml"}) {
    for (const project::Mention& mention : project::mentions(path, bytes, "LIMIT")) {
      expect(mention.line <= lines && contains(mention.text, "LIMIT"), "a mention is on its line");
    }
    project::assignments({std::string(path), bytes}, "LIMIT");
  }
  const std::string_view before = bytes.substr(0, bytes.size() / 2);
  if (const size_t count = split_lines(before).size(); count > 0) {
    const auto followed =
        project::follow_lines(before, bytes.substr(before.size()), {(count + 1) / 2, count});
    expect(!followed.lines || (followed.lines->first > 0 && followed.lines->first <= followed.lines->last),
           "lines are in order");
  }
}

}  // namespace

std::span<const Target> targets() {
  static constexpr std::array<Target, 12> all = {{{"note", feed_note},
                                                  {"check", feed_check},
                                                  {"condition", feed_condition},
                                                  {"table", feed_table},
                                                  {"transcript", feed_transcript},
                                                  {"hook", feed_hook},
                                                  {"config", feed_config},
                                                  {"credentials", feed_credentials},
                                                  {"forge", feed_forge},
                                                  {"reply", feed_reply},
                                                  {"run", feed_run},
                                                  {"source", feed_source}}};
  return all;
}

}  // namespace carry::fuzz
