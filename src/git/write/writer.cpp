#include "carry/git/writer.hpp"

#include <algorithm>
#include <iterator>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "git/write/names.hpp"
#include "git/write/spare_index.hpp"
#include "git/write/write_call.hpp"

// Staging in the real index comes first. Were the commit first, an ordinary one could slip in before the
// index had caught up, and undo it.
namespace carry::git {
namespace {

using Paths = std::vector<std::string>;
/// "MODE HASH" by path.
using Listing = std::map<std::string, std::string>;

// git starts the editor after the pre-commit hook, on the index that it is about to commit, and gives up if
// the editor fails. So an "editor" can hold a commit back without a hook of ours, and without undoing one.
constexpr const char* checking_editor =
    R"(test "`git rev-parse ":0:$CARRY_CHECKED_PATH"`" = "$CARRY_CHECKED_BLOB" && :)";

constexpr const char* ignored_file_staged =
    "a git hook staged an ignored file that HEAD still has; commit that file's removal first";

std::vector<std::string> with_pathspecs(std::vector<std::string> arguments, const Paths& paths,
                                        const Paths& except = {}) {
  arguments.emplace_back("--");
  for (const auto& path : paths) arguments.push_back(literal(path.empty() ? "." : path));
  for (const auto& path : except) arguments.push_back(":(exclude,literal)" + path);
  return arguments;
}

std::string listed(const Listing& listing, const std::string& path) {
  const auto found = listing.find(path);
  return found == listing.end() ? "" : found->second;
}

/// From lines of "MODE HASH STAGE\tPATH" (the index) or "MODE TYPE HASH\tPATH" (a tree).
Result<Listing> read_listing(const Result<std::string>& output) {
  if (!output) return fail(output.error());
  Listing listing;
  for (const auto line : split(*output, '\0')) {
    const size_t tab = line.find('\t');
    const auto fields = split(line.substr(0, tab), ' ');
    if (tab == std::string_view::npos || fields.size() != 3) continue;
    const bool in_index = fields[2].size() == 1;
    if (in_index && fields[2] != "0") return fail("{} has an unresolved conflict", line.substr(tab + 1));
    listing.emplace(line.substr(tab + 1), fmt::format("{} {}", fields[0], fields[in_index ? 1 : 2]));
  }
  return listing;
}

/// The hash in git's summary, "[main (root-commit) 1a2b3c4] Subject". HEAD may be a peer's by now.
std::string hash_in_summary(std::string_view summary) {
  for (const auto word : split(summary, ' ')) {
    const size_t digits = word.find_first_not_of("0123456789abcdef");
    if (digits >= 4 && digits + 1 == word.size() && word.back() == ']') {
      return std::string(word.substr(0, digits));
    }
  }
  return "HEAD";
}

class PartialCommit {
 public:
  PartialCommit(Repository& repository, const CommitRequest& request)
      : repository_(&repository),
        request_(&request),
        start_(repository.head()),
        paths_(request.files),
        left_out_(request.left_out) {
    paths_.insert(paths_.end(), request.other_paths.begin(), request.other_paths.end());
  }

  Result<std::optional<Committed>> run() {
    if (auto found = find_ignored_in_head(); !found) return fail(found.error());
    const auto before = staged(paths_);
    if (!before) return fail(before.error());
    const Paths announced = intents_to_add();
    auto done = commit();
    if (done) return describe(*done);
    if (const auto restored = unstage(*before, announced); !restored) {
      done.error().message += "\nThe files are still staged: " + restored.error().message;
    } else if (contains(done.error().message, ignored_file_staged)) {
      return fail("{}", ignored_file_staged);
    } else if (contains(done.error().message, checking_editor)) {
      return std::nullopt;
    }
    return fail(done.error());
  }

 private:
  WriteCall call_of(std::vector<std::string> arguments, std::string input = {}) const {
    return {std::move(arguments), std::move(input), request_->environment, request_->patience};
  }

  Result<> write(std::vector<std::string> arguments, std::string input = {}) {
    return write_with(*repository_, call_of(std::move(arguments), std::move(input)))
        .map([](const os::Completed&) {});
  }

  Result<Listing> staged(const Paths& paths) {
    return read_listing(ask(*repository_, with_pathspecs({"ls-files", "--stage", "-z"}, paths)));
  }

  Result<Listing> committed(const std::string& revision, const Paths& paths) {
    return read_listing(ask(*repository_, with_pathspecs({"ls-tree", "-r", "-z", revision}, paths)));
  }

  Paths names_from(std::vector<std::string> arguments) {
    return names_in(ask(*repository_, std::move(arguments)).value_or(""));
  }

  // `git commit --only FOLDER` takes every file that HEAD has there, also after `git rm --cached`.
  Result<> find_ignored_in_head() {
    Paths dropped = names_from({"diff", "--cached", "--name-only", "--no-renames", "--diff-filter=D", "-z"});
    std::erase_if(dropped, [&](const std::string& path) { return is_deleted(path); });
    return covered_by_ignore_rules(*repository_, dropped).map([&](Paths&& ignored) {
      left_out_.insert(left_out_.end(), ignored.begin(), ignored.end());
      ignored_in_head_ = std::move(ignored);
    });
  }

  bool is_deleted(const std::string& path) const {
    return os::inspect(join_path(repository_->root(), path)).type == os::FileType::none;
  }

  /// What `git add -N` announced, which a listing shows as empty files.
  Paths intents_to_add() {
    return names_from(with_pathspecs({"diff-files", "--name-only", "--diff-filter=A", "-z"}, paths_));
  }

  Result<> write_for(std::vector<std::string> arguments, const Paths& paths, const Paths& except = {}) {
    return paths.empty() ? Result<>{} : write(with_pathspecs(std::move(arguments), paths, except));
  }

  Result<> stage() {
    // `git add` fails on a deleted file that has already left the index.
    const auto is_gone = [&](const std::string& path) { return is_deleted(path); };
    Paths files = request_->files;
    Paths others = request_->other_paths;
    Paths deleted;
    std::ranges::copy_if(paths_, std::back_inserter(deleted), is_gone);
    std::erase_if(files, is_gone);
    std::erase_if(others, is_gone);
    if (auto added = write_for({"add", "--force"}, files); !added) return added;
    if (auto added = write_for({"add", "--all"}, others, request_->left_out); !added) return added;
    return write_for({"rm", "-r", "--cached", "--force", "--ignore-unmatch"}, deleted);
  }

  // The index that hooks see starts from HEAD, so their `git add -u` takes such a file too.
  void set_editor(WriteCall& call) const {
    std::string editor;
    if (!ignored_in_head_.empty()) {
      editor = "git diff --cached --quiet --diff-filter=M --";
      for (const auto& path : ignored_in_head_) editor += " " + shell_word(literal(path));
      editor += R"( || { echo "$CARRY_REFUSAL" >&2; exit 1; }; )";
      call.environment["CARRY_REFUSAL"] = ignored_file_staged;
    }
    call.environment["GIT_EDITOR"] = editor + (request_->checked ? checking_editor : ":");
  }

  Result<os::Completed> commit() {
    const SpareIndex spare(*repository_);
    WriteCall call = call_of(with_pathspecs(
        {"commit", "--only", "--allow-empty", "--cleanup=whitespace", "--no-status", "--no-verbose",
         request_->checked || !ignored_in_head_.empty() ? "--edit" : "--no-edit", "--message",
         request_->message},
        paths_, left_out_));
    if (const auto& checked = request_->checked) {
      auto blob = write_with(*repository_,
                             call_of({"hash-object", "--stdin", "--path=" + checked->path}, checked->bytes));
      if (!blob) return blob;
      call.environment["CARRY_CHECKED_PATH"] = checked->path;
      call.environment["CARRY_CHECKED_BLOB"] = trim(blob->out);
    }
    set_editor(call);
    call.environment["GIT_INDEX_FILE"] = spare.path();
    call.needs_quiet_branch = true;
    call.prepare = [&] { return stage().and_then([&] { return spare.refresh(); }); };
    return write_with(*repository_, call);
  }

  /// An empty entry removes the path.
  Result<> set_entries(const Listing& entries, const Listing& present) {
    std::string input;
    for (const auto& [path, entry] : entries) {
      const std::string old = listed(present, path);
      if (entry == old) continue;
      const auto removal = [&] { return "0" + old.substr(old.find(' ')); };
      input += fmt::format("{}\t{}{}", entry.empty() ? removal() : entry, path, '\0');
    }
    if (input.empty()) return {};
    return write({"update-index", "-z", "--index-info"}, input);
  }

  Result<> unstage(const Listing& before, Paths announced) {
    const auto present = staged(paths_);
    if (!present) return fail(present.error());
    if (*present == before) return {};
    Listing wanted = before;
    for (const auto& entry : *present) wanted.emplace(entry.first, "");
    // Where a peer's commit has taken the staged file along, the old entry would stage its reversal.
    const Listing at_head = committed("HEAD", paths_).value_or(Listing{});  // an unborn branch has none
    const Listing at_start = committed(start_.hex(), paths_).value_or(Listing{});
    std::erase_if(wanted, [&](const auto& entry) {
      return listed(at_head, entry.first) != listed(at_start, entry.first);
    });
    std::erase_if(announced, [&](const std::string& path) { return !wanted.contains(path); });
    for (const auto& path : announced) wanted[path] = "";
    return set_entries(wanted, *present).and_then([&] {
      return write_for({"add", "--intent-to-add"}, announced);
    });
  }

  // What the hooks put into the commit is not in the real index, and the next ordinary commit would undo it.
  Result<> catch_index_up(const std::string& commit, const Paths& extra_files) {
    Paths paths = names_from({"diff-tree", "-r", "-z", "--name-only", commit, "HEAD"});
    paths.insert(paths.end(), paths_.begin(), paths_.end());
    paths.insert(paths.end(), extra_files.begin(), extra_files.end());
    auto at_head = committed("HEAD", paths);
    if (!at_head) return fail(at_head.error());
    Listing& wanted = *at_head;
    const auto present = staged(paths);
    if (!present) return fail(present.error());
    if (*present == wanted) return {};
    const Listing parent = committed(commit + "^", paths).value_or(Listing{});
    for (const auto& entry : parent) wanted.emplace(entry.first, "");
    std::erase_if(wanted, [&](const auto& entry) {
      const std::string& path = entry.first;
      return !was_asked_for(path) && listed(*present, path) != listed(parent, path);  // a peer's staged work
    });
    return set_entries(wanted, *present);
  }

  bool was_asked_for(const std::string& file) const {
    const auto holds_it = [&](const std::string& path) { return is_within(file, path); };
    return std::ranges::any_of(paths_, holds_it) && std::ranges::none_of(left_out_, holds_it);
  }

  Result<Committed> describe(const os::Completed& done) {
    const auto hash = ask(*repository_, {"rev-parse", "--verify", hash_in_summary(done.out) + "^{commit}"});
    const auto id = hash ? Oid::parse(trim(*hash)) : std::nullopt;
    if (!id) return fail("cannot find the commit that git made: {}", trim(done.out));
    Committed made{.id = *id, .output = done.err};
    made.extra_files =
        names_from({"diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", id->hex()});
    std::erase_if(made.extra_files, [&](const std::string& file) { return was_asked_for(file); });
    if (const auto synced = catch_index_up(id->hex(), made.extra_files); !synced) {
      made.output += fmt::format("The index lacks what a hook changed: {}\n", synced.error().message);
    }
    return made;
  }

  Repository* repository_;
  const CommitRequest* request_;
  Oid start_;
  Paths paths_;
  Paths left_out_;
  Paths ignored_in_head_;
};

}  // namespace

Result<std::optional<Committed>> commit_only(Repository& repository, const CommitRequest& request) {
  return PartialCommit(repository, request).run();
}

}  // namespace carry::git
