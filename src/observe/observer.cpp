#include "carry/observe/observer.hpp"

#include <algorithm>
#include <csignal>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/observe/trust.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/file.hpp"
#include "carry/os/signals.hpp"
#include "carry/os/watched_run.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"
#include "carry/workspace/discovery.hpp"
#include "observe/tree_watch.hpp"

namespace carry::observe {
namespace {

constexpr size_t most_run_output = size_t{256} << 20U;
constexpr size_t most_reading_output = size_t{1} << 20U;
constexpr size_t longest_value = 200;

/// The last lines of a stream.
class OutputTail {
 public:
  void feed(std::string_view bytes) {
    bytes_ += bytes;
    if (bytes_.size() > 2 * kept_bytes) bytes_.erase(0, bytes_.size() - kept_bytes);
  }

  std::string last_lines(size_t count) const {
    std::vector<std::string> lines;
    const std::string text = without_credentials(bytes_);
    for (const std::string_view line : split_lines(text)) {
      if (!trim(line).empty()) lines.push_back(shortened(printable(line), longest_value));
    }
    // The first may have been cut, in the middle of a credential too.
    const size_t whole = lines.size() - (bytes_.size() >= kept_bytes && !lines.empty() ? 1 : 0);
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(std::min(count, whole)));
    return join(lines, "\n");
  }

 private:
  static constexpr size_t kept_bytes = 16384;
  std::string bytes_;
};

// Reports are usually in an ignored folder, so they are looked for on disk.
void add_reports(const std::string& root, const std::string& folder, const Glob& pattern,
                 std::vector<std::string>& paths) {
  for (const auto& entry : os::list_folder(join_path(root, folder))) {
    const std::string path = join_path(folder, entry.name);
    if (entry.type != os::FileType::folder) {
      if (pattern.matches(path)) paths.push_back(path);
    } else if (entry.name != ".git" && !is_vendored(entry.name)) {
      add_reports(root, path, pattern, paths);
    }
  }
}

std::vector<std::string> reports_at(const std::string& root, std::string place) {
  if (os::inspect_target(join_path(root, place)).type == os::FileType::folder) place += "/**/*.xml";
  if (!is_glob(place)) return {place};
  std::vector<std::string> paths;
  add_reports(root, std::string(folder_of(place.substr(0, place.find_first_of("*?{")))), Glob(place), paths);
  return paths;
}

/// Follows one run from before its start until it is recorded.
class RunRecorder {
 public:
  RunRecorder(const workspace::Workspace& workspace, const std::vector<std::string>& arguments,
              const std::string& folder, const workspace::Probe* probe)
      : repository_(*workspace.repository),
        junit_(probe != nullptr ? probe->junit : ""),
        run_{.probe = probe != nullptr ? probe->name : "",
             .arguments = arguments_without_credentials(arguments),
             .folder = folder},
        watch_(TreeWatch::start(repository_.root(), reports_of(workspace.config),
                                [&config = workspace.config](std::string_view path) {
                                  return workspace::is_note(config, path);
                                })) {}

  void hear(os::Stream stream, std::string_view bytes) {
    (stream == os::Stream::output ? output_ : errors_).feed(bytes);
  }

  Result<Run> record(os::Exit exit) {
    if (!watch_) return fail(watch_.error());
    run_.status = exit.number + (exit.by_signal ? os::signal_status_base : 0);
    if (run_.status == os::status_not_found || run_.status == os::status_not_runnable)
      return fail("a program could not be started (exit {})", run_.status);
    // Being stopped from outside says nothing about the code, as a crash does.
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGPIPE, SIGTERM}) {
      if (run_.status == os::signal_status_base + signal)
        return fail("it was ended by {}", os::signal_name(signal));
    }
    if (auto tree = watch_->finish()) {
      run_.tree = std::move(*tree);
    } else {
      run_.doubt = tree.error().message;
    }
    auto tally = read_tally();
    if (tally) run_.tally = *tally;
    if (!tally && run_.status == 0) run_.doubt = tally.error().message;
    run_.time = os::now();
    Record record(repository_);
    return store_run(record, run_).map([&] { return run_; });
  }

 private:
  // One probe's report must not outdate another's run.
  static std::vector<std::string> reports_of(const workspace::Config& config) {
    std::vector<std::string> reports;
    for (const workspace::Probe& probe : config.probes) {
      if (!probe.junit.empty()) reports.push_back(probe.junit);
    }
    return reports;
  }

  Result<std::optional<Tally>> read_tally() {
    std::optional<Tally> summaries = output_.finish();
    if (const auto more = errors_.finish()) summaries = (summaries.value_or(Tally{}) += *more);
    std::optional<Tally> reported;
    for (const std::string& path :
         junit_.empty() ? std::vector<std::string>{} : reports_at(repository_.root(), junit_)) {
      const std::string file = join_path(repository_.root(), path);
      if (!watch_->is_fresh(file)) continue;  // an earlier run's
      const auto tally = os::read_file(file, largest_junit_report).and_then(read_junit);
      if (!tally) return fail("its report {} cannot be used: {}", path, tally.error().message);
      reported = (reported.value_or(Tally{.is_filtered = summaries && summaries->is_filtered}) += *tally);
    }
    if (!junit_.empty() && !reported && !summaries) return fail("it wrote no report at {}", junit_);
    return reported ? reported : summaries;
  }

  git::Repository& repository_;
  std::string junit_;
  Run run_;
  Result<TreeWatch> watch_;
  SummaryReader output_;
  SummaryReader errors_;
};

Error with_last_line(const Error& error, const OutputTail& tail) {
  const std::string line = tail.last_lines(1);
  return {line.empty() ? error.message : fmt::format("{}: {}", error.message, line)};
}

Result<Observed> observe_run(const workspace::Workspace& workspace, const workspace::Probe& probe,
                             os::BoundedRun plan) {
  constexpr size_t lines_shown = 20;
  RunRecorder recorder(workspace, probe.run, "", &probe);
  OutputTail tail;
  plan.most_output = most_run_output;
  plan.listen = [&](os::Stream stream, std::string_view bytes) {
    recorder.hear(stream, bytes);
    tail.feed(bytes);
  };
  const auto exit = os::run_bounded(plan);
  if (!exit) return fail(exit.error());
  const auto run = recorder.record(*exit);
  if (!run) return fail(exit->is_clean() ? run.error() : with_last_line(run.error(), tail));
  if (!run->doubt.empty()) return fail("it {}, but {}", outcome_of(*run), run->doubt);
  return Observed{run->passed(), outcome_of(*run), run->passed() ? "" : tail.last_lines(lines_shown)};
}

Result<std::string> value_printed(std::string_view output) {
  const std::string text = decode(output);
  const std::string_view line = trim(text);
  std::string value(trim(printable(line)));
  if (value.empty()) return fail("it printed no value");
  if (contains(line, "\n") || value.size() > longest_value)
    return fail("it printed more than a value, which is one line of at most {} bytes", longest_value);
  if (!find_credentials(value).empty()) return fail("it printed what looks like a credential");
  return value;
}

Result<Observed> observe_reading(const workspace::Workspace& workspace, const workspace::Probe& probe,
                                 os::BoundedRun plan) {
  std::string output;
  OutputTail errors;
  plan.most_output = most_reading_output;
  plan.listen = [&](os::Stream stream, std::string_view bytes) {
    if (stream == os::Stream::output) output += bytes;
    if (stream == os::Stream::error) errors.feed(bytes);
  };
  const auto exit = os::run_bounded(plan);
  if (!exit) return fail(exit.error());
  if (!exit->is_clean()) return fail(with_last_line({fmt::format("it failed ({})", exit->text())}, errors));
  const auto value = value_printed(output);
  if (!value) return fail(value.error());
  Record record(*workspace.repository);
  return store_reading(record, probe, {*value, os::now()}).map([&] {
    return Observed{true, fmt::format("{}: {}", probe.about, *value)};
  });
}

}  // namespace

Result<const workspace::Probe*> probe_named(const workspace::Config& config, std::string_view name) {
  std::vector<std::string> names;
  for (const workspace::Probe& probe : config.probes) {
    if (probe.name == name) return &probe;
    names.push_back(probe.name);
  }
  if (names.empty()) return fail("there is no probe '{}': {} has no `probes`", name, workspace::config_file);
  return fail("{} has no probe '{}'; {}", workspace::config_file, name, suggest(name, names));
}

Result<> require_trust(const workspace::Workspace& workspace, const workspace::Probe& probe) {
  const auto terms = terms_of(workspace, probe);
  if (!terms) return fail(terms.error());
  return check_trust(workspace, *terms).map_error([](const Error& error) {
    return Error{error.message + "; a person can review it with `carry trust`"};
  });
}

Result<Observed> observe_probe(const workspace::Workspace& workspace, const workspace::Probe& probe,
                               const std::function<void()>& on_wait) {
  if (auto trusted = require_trust(workspace, probe); !trusted) return fail(trusted.error());
  os::BoundedRun plan{.arguments = probe.run,
                      .folder = workspace.repository->root(),
                      .timeout = probe.timeout,
                      .on_wait = on_wait};
  return probe.is_reading() ? observe_reading(workspace, probe, std::move(plan))
                            : observe_run(workspace, probe, std::move(plan));
}

Result<Passed> observe_command(const workspace::Workspace& workspace,
                               const std::vector<std::string>& arguments) {
  // Typing a probe's command is observing that probe. It needs no trust, since the user chose the words.
  const auto& probes = workspace.config.probes;
  const auto probe = std::ranges::find(probes, arguments, &workspace::Probe::run);
  const bool is_probe = probe != probes.end() && !probe->is_reading() && workspace.folder.empty();
  RunRecorder recorder(workspace, arguments, workspace.folder, is_probe ? &*probe : nullptr);
  const auto relayed =
      os::run_relayed(arguments, join_path(workspace.repository->root(), workspace.folder),
                      [&](os::Stream stream, std::string_view bytes) { recorder.hear(stream, bytes); });
  if (!relayed) return fail(relayed.error());
  if (relayed->was_interrupted) return Passed{relayed->exit, fail("it was interrupted")};
  return Passed{relayed->exit, recorder.record(relayed->exit)};
}

}  // namespace carry::observe
