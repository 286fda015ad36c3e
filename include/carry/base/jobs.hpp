#pragma once

#include <atomic>
#include <functional>
#include <future>

namespace carry {

/// Numbered jobs that do not depend on each other. A second thread starts on them at once, and `finish` does
/// those that it has not reached.
class Jobs {
 public:
  enum class Thread { own, second };
  using Job = std::function<void(size_t number, Thread)>;

  Jobs(size_t count, Job job);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// Jobs that have not begun are dropped.
  ~Jobs();

  void finish();

 private:
  void work(Thread thread);

  size_t count_;
  Job job_;
  std::atomic<size_t> next_ = 0;
  std::future<void> second_;
};

}  // namespace carry
