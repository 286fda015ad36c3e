#pragma once

#include <memory>
#include <utility>

namespace carry {

/// A value that is made when it is first asked for. Its type need be complete only where `get` is called.
template <typename T>
class Lazy {
 public:
  /// The arguments go to the constructor, the first time only.
  template <typename... Args>
  T& get(Args&&... args) {
    if (!value_) value_ = std::make_shared<T>(std::forward<Args>(args)...);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_;
};

}  // namespace carry
