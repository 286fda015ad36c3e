# Prints a git fast-import stream: `files` Python files, `older` commits, a note of at least `bytes` bytes,
# and `since` commits after it. With `roles`, each role has such a note, about other files. The same numbers
# always give the same repository.

function path(n) { return sprintf("src/area%d/part%d/unit%d.py", int(n / 1000), int(n / 40) % 25, n) }
function word(n) { return words[n % word_count + 1] }
function topic(n) { return word(n) " " word(int(n / word_count) + 3 * n + 1) }
function data(text) { printf "data %d\n%s\n", length(text), text }

function put(n, revision) {
  printf "M 100644 inline %s\n", path(n)
  data(sprintf("LIMIT_%d = %d\n\n\ndef load_unit%d(source):\n    return source.read(%d)\n\n\nclass Unit%d:\n    def run(self):\n        return %d\n",
    n, n, n, n, n, revision))
}

function commit(subject) {
  printf "commit refs/heads/main\ncommitter Bench <bench@example.org> %d +0000\n", 1600000000 + 600 * ++commits
  data(subject)
}

function change(i, n) {
  n = (i * 7919) % files
  commit(sprintf("Tune the %s (#%d)", topic(i), i))
  put(n, i)
}

function section(i, n) {
  n = (i * 613) % files
  return sprintf("## Part %d\n" \
    "- The %s lives in `%s`, and `load_unit%d()` reads it.\n" \
    "- `LIMIT_%d` is %d; see `%s:4`.\n" \
    "- `src/area%d/part%d/` has 40 files, and `unit%d.py` is the one to read first.\n" \
    "- %d of 17 samples failed, which is why the %s stays as it is for the time being.\n" \
    "- [x] Added `Unit%d` for the %s.\n" \
    "- [ ] Add a %s to the %s.\n\n",
    i, topic(i), path(n), n, n, n, path(n), int(n / 1000), int(n / 40) % 25, n, i % 17, topic(i + 5), n, topic(i + 9), topic(i + 2), word(i + 11))
}

function note(file, skipped,  head, size, count, i) {
  head = "# Handoff\n\nOn branch `main`; the working tree is clean. PR #999999 is open.\n\n"
  for (size = length(head); size < bytes; size += length(section(skipped + count))) ++count
  commit("Save the handoff")
  printf "M 100644 inline %s\ndata %d\n%s", file, size, head
  for (i = 1; i <= count; ++i) printf "%s", section(skipped + i)
  printf "\n"
}

BEGIN {
  word_count = split("cache parser queue ledger router uploader session index report token budget schema worker filter " \
    "export search billing webhook cursor quota digest mailer planner gateway archive sampler tracer", words, " ")
  commit("Import the sources")
  for (n = 0; n < files; ++n) put(n, 0)
  if (roles) {
    print "M 100644 inline .carry.yml"
    data("carry: roles/{role}/CARRY.md\n")
  }
  for (i = 1; i < older; ++i) change(i)
  if (!roles) note("HANDOFF.md", 0)
  for (i = 1; i <= roles; ++i) note("roles/role" i "/CARRY.md", 20 * i)
  for (i = 0; i < since; ++i) change(1000000 - since + i - 1)
}
