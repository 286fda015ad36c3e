#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/private_note.hpp"
#include "carry/git/program.hpp"
#include "carry/git/writer.hpp"
#include "git/write/write_call.hpp"

namespace carry::git {
namespace {

Result<Oid> write_object(Repository& repository, std::vector<std::string> arguments, std::string input) {
  const auto done = write_with(repository, {.arguments = std::move(arguments), .input = std::move(input)});
  if (!done) return fail(done.error());
  if (const auto id = Oid::parse(trim(done->out))) return *id;
  return fail("git named no object: {}", trim(done->out));
}

Result<Oid> write_tree_of_one(Repository& repository, std::string_view path, const std::string& bytes) {
  auto id = write_object(repository, {"hash-object", "-w", "--no-filters", "--stdin"}, bytes);
  for (const char* type = "100644 blob"; id && !path.empty(); type = "040000 tree") {
    const auto entry = fmt::format("{} {}\t{}{}", type, id->hex(), file_name(path), '\0');
    id = write_object(repository, {"mktree", "-z"}, entry);
    path = folder_of(path);
  }
  return id;
}

bool signs_commits(Repository& repository) {
  const auto setting = ask(repository, {"config", "--type=bool", "--get", "commit.gpgSign"});
  return setting && trim(*setting) == "true";
}

}  // namespace

Result<Oid> commit_privately(Repository& repository, const std::string& path, const std::string& bytes,
                             const std::string& message, const Oid& head) {
  auto tree = write_tree_of_one(repository, path, bytes);
  if (!tree) return tree;
  const auto previous = private_tip(repository, path);
  std::vector<std::string> arguments{"commit-tree", tree->hex()};
  if (previous) arguments.insert(arguments.end(), {"-p", previous->hex()});
  if (signs_commits(repository)) arguments.emplace_back("-S");
  const auto head_trailer = head ? fmt::format("Carry-Head: {}\n", head.hex()) : "";
  auto save = write_object(repository, std::move(arguments), message + head_trailer);
  if (!save) return save;
  // Naming the old value makes git refuse rather than drop a save that came in between.
  const auto moved = write_with(repository, {.arguments = {"update-ref", private_ref(repository, path),
                                                           save->hex(), previous ? previous->hex() : ""}});
  if (!moved) return fail(moved.error());
  return save;
}

}  // namespace carry::git
