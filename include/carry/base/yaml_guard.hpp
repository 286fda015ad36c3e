#pragma once

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"
#include "carry/base/text.hpp"

// Loads a user's YAML within limits. It is all inline so that only modules that read YAML link yaml-cpp.
namespace carry::yaml {

inline constexpr size_t depth_limit = 64;
inline constexpr size_t node_limit = 200'000;
inline constexpr size_t byte_limit = size_t{256} << 10U;

struct Fault {
  size_t line = 1;  ///< From 1.
  std::string message;
  bool is_limit = false;
};

/// The line of a mark, from 1.
inline size_t line_of(const YAML::Mark& mark) {
  return static_cast<size_t>(std::max(mark.line, 0)) + 1;
}

/// Measures a document as if its aliases were written out, and throws Exceeded at a limit.
class Guard final : public YAML::EventHandler {
 public:
  struct Exceeded : YAML::Exception {
    using YAML::Exception::Exception;
  };

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(mark, anchor, {1, 0}); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& /*value*/) override {
    add(mark, anchor, {1, 0});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An anchor that is not finished yet holds its own alias, and so has no end.
    const auto found = anchors_.find(anchor);
    add(mark, YAML::NullAnchor, found == anchors_.end() ? Size{node_limit + 1, 0} : found->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Size {
    size_t nodes = 0;
    size_t depth = 0;
  };
  struct Collection {
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Size size{1, 1};
  };

  static void check(const YAML::Mark& mark, Size size) {
    if (size.depth > depth_limit) {
      throw Exceeded(mark, fmt::format("YAML is nested above the limit of {} levels", depth_limit));
    }
    if (size.nodes > node_limit) {
      throw Exceeded(mark, fmt::format("YAML aliases expand past the limit of {} values", node_limit));
    }
  }
  void add(const YAML::Mark& mark, YAML::anchor_t anchor, Size size) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = size;
    if (open_.empty()) return;
    Size& parent = open_.back().size;
    parent = {parent.nodes + size.nodes, std::max(parent.depth, size.depth + 1)};
    check(mark, parent);
  }
  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({mark, anchor});
    check(mark, {0, open_.size()});
  }
  void close() {
    const Collection closed = open_.back();
    open_.pop_back();
    add(closed.mark, closed.anchor, closed.size);
  }

  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Size> anchors_;
};

/// What typing or pasting has left on a fault's line or the one before. The parser's own words never say.
inline std::string_view hidden_cause(std::string_view text, size_t line) {
  const std::vector<std::string_view> lines = split_lines(text);
  for (size_t i = line > 2 ? line - 2 : 0; i < std::min(line, lines.size()); ++i) {
    if (contains(lines[i].substr(0, lines[i].find_first_not_of(" \t")), "\t"))
      return "; indent with spaces, not tabs";
    if (lines[i].starts_with("```")) return "; remove the Markdown fence";
    if (contains(lines[i], "\u00a0")) return "; a non-breaking space is no space in YAML";
  }
  return "";
}

/// The first document of UTF-8 text. Its marks' `pos` are byte offsets.
inline tl::expected<YAML::Node, Fault> load(std::string_view text) {
  // The scanner queues every open bracket before the guard sees one, so its input must be bounded too.
  const std::string bounded(text.substr(0, byte_limit));
  const bool too_long = text.size() > byte_limit;
  try {
    std::istringstream stream(bounded);
    Guard guard;
    YAML::Parser(stream).HandleNextDocument(guard);
    if (!too_long) return YAML::Load(bounded);
  } catch (const Guard::Exceeded& error) {
    return tl::unexpected(Fault{line_of(error.mark), error.msg, true});
  } catch (const YAML::Exception& error) {
    const size_t line = line_of(error.mark);
    if (!too_long)
      return tl::unexpected(
          Fault{line, fmt::format("not valid YAML: {}{}", error.msg, hidden_cause(text, line))});
  }
  return tl::unexpected(Fault{1, fmt::format("YAML is above the limit of {} KB", byte_limit >> 10U), true});
}

}  // namespace carry::yaml
