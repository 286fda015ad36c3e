# Prints a git fast-import stream of a repository with `count` of one thing. `sort` is "messages", each in an
# inbox and a commit of its own, or "counts", each of a table that has since gained a row.

function data(text) { printf "data %d\n%s\n", length(text), text }

function commit(subject) {
  printf "commit refs/heads/main\ncommitter Bench <bench@example.org> %d +0000\n", 1600000000 + 600 * ++commits
  data(subject)
}

function put(path, text) {
  printf "M 100644 inline %s\n", path
  data(text)
}

# A different made-up word for each number.
function word(n,  text, i) {
  for (i = 0; i < 3; ++i) {
    text = text substr("bdfgklmnprstvz", n % 14 + 1, 1) substr("aeiou", (n + i) % 5 + 1, 1)
    n = int(n / 14)
  }
  return text
}

function put_tables(more,  n, text, row) {
  for (n = 0; n < count; ++n) {
    text = "page,result\n"
    for (row = 0; row < n % 40 + 5 + more; ++row) text = text "p" row ",pass\n"
    put("data/" word(n) ".csv", text)
  }
}

BEGIN {
  note = "# Handoff\n\n"
  for (i = 0; sort == "counts" && i < count; ++i) note = note sprintf("- `data/%s.csv` has %d rows.\n", word(i), i % 40 + 5)
  commit("Save the handoff")
  put("HANDOFF.md", note)
  put("src/app.py", "READY = 1\n")
  if (sort == "counts") {
    put_tables(0)
    commit("Add a row to each table")
    put_tables(1)
  }
  for (i = 0; sort == "messages" && i < count; ++i) {
    commit("Send message " i)
    put("inbox/" word(i) ".md", sprintf("Please read `src/app.py`.\n\n- [ ] Add a %s to the %s\n", word(i + 700), word(i + 1400)))
  }
}
