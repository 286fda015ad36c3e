#include "carry/base/jobs.hpp"

namespace carry {

Jobs::Jobs(size_t count, Job job) : count_(count), job_(std::move(job)) {
  if (count_ > 0)
    second_ = std::async(std::launch::async | std::launch::deferred, [this] { work(Thread::second); });
}

Jobs::~Jobs() {
  next_ = count_;
}

void Jobs::finish() {
  work(Thread::own);
  if (second_.valid()) second_.get();
}

void Jobs::work(Thread thread) {
  for (size_t number = next_++; number < count_; number = next_++) job_(number, thread);
}

}  // namespace carry
