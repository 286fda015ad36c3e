#include "carry/upkeep/rewrite.hpp"

#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/os/file_time.hpp"
#include "carry/read/note.hpp"

namespace carry::upkeep {
namespace {

struct PendingWrite {
  const Rewrite* rewrite = nullptr;
  std::string file;
  int64_t modified = 0;
};

void restore(const std::vector<PendingWrite>& writes, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (os::write_file(writes[i].file, writes[i].rewrite->before)) {
      static_cast<void>(os::set_modified(writes[i].file, writes[i].modified));
    }
  }
}

}  // namespace

Result<> write_rewrites(const workspace::Workspace& workspace, const std::vector<Rewrite>& rewrites) {
  std::vector<PendingWrite> writes;
  for (const Rewrite& rewrite : rewrites) {
    if (!rewrite.changes()) continue;
    if (!workspace.now->is_working_tree()) return fail("cannot write {}: no working tree", rewrite.path);
    const std::string file = join_path(workspace.repository->root(), rewrite.path);
    const auto bytes = os::read_file(file, read::size_limit);
    if (!bytes) return fail(bytes.error());
    if (*bytes != rewrite.before) return fail("{} has just changed; nothing was written", rewrite.path);
    writes.push_back({&rewrite, file, os::inspect_target(file).modified});
  }
  for (size_t i = 0; i < writes.size(); ++i) {
    const PendingWrite& write = writes[i];
    auto done = os::write_file(write.file, write.rewrite->after);
    const size_t written = done ? i + 1 : i;
    if (done && write.rewrite->keeps_time) done = os::set_modified(write.file, write.modified);
    if (!done) {
      restore(writes, written);
      return done;
    }
  }
  return {};
}

}  // namespace carry::upkeep
