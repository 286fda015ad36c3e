# Prints a git fast-import stream that adds `entries` answers about made-up statements to the record's `ref`.
BEGIN {
  srand(1)
  per_commit = 100
  for (i = 0; i < entries; i++) {
    if (i % per_commit == 0) {
      printf "commit %s\ncommitter carry <> %d +0000\ndata 0\n", ref, 1750000000 + i
      if (i == 0) printf "from %s^0\n", ref
    }
    key = sprintf("%04x%04x%08x", int(rand() * 65536), int(rand() * 65536), i)
    text = sprintf("{\"answers\":[{\"commits\":[],\"evidence\":[],\"head\":null,\"paths\":[],\"time\":%d," \
                   "\"verdict\":\"holds\",\"why\":\"Answer %d\",\"written\":null}],\"schema\":1}", 1750000000 + i, i)
    printf "M 100644 inline v1/answers/%s/%s/%s/%s.json\ndata %d\n%s\n",
           substr(key, 1, 1), substr(key, 2, 1), substr(key, 3, 1), key, length(text), text
  }
}
