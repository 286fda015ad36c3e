# Prints a Claude Code transcript of `replies` replies, each followed by 10 KB of a tool's output.

BEGIN {
  while (length(output) < 10000) output = output "one more line of output\\n"
  for (i = 1; i <= replies; ++i) {
    printf "{\"type\":\"assistant\",\"message\":{\"usage\":{\"input_tokens\":%d}}}\n", 1000 + i
    printf "{\"type\":\"user\",\"message\":{\"content\":\"%s\"}}\n", output
  }
}
