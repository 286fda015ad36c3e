#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "carry/workspace/workspace.hpp"

// The Model Context Protocol over standard input and output: one JSON-RPC message to a line.
namespace carry::mcp {

/// Room for a draft of the largest note, however it is escaped.
inline constexpr size_t largest_message = size_t{32} << 20U;

/// It keeps nothing of the repository between messages, and so sees every change and does not grow.
class Server {
 public:
  Server(workspace::Place place, std::string version)
      : place_(std::move(place)), version_(std::move(version)) {}

  /// The reply to a message, without a line end; nothing if it needs none. Any bytes may be given.
  std::optional<std::string> reply_to(std::string_view message);

  /// Replies to standard input until it ends, or `send` returns false.
  void serve(const std::function<bool(std::string_view line)>& send);

 private:
  class Exchange;

  workspace::Place place_;
  std::string version_;
  bool is_initialized_ = false;
};

}  // namespace carry::mcp
