#include "carry/os/heap.hpp"

#include <sys/mman.h>

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace carry::os {

void expect_large_heap() {
#ifdef __GLIBC__
  constexpr int huge_page = 2 << 20;
  constexpr int size = 14 * huge_page;
  [[maybe_unused]] static const bool is_done = [] {
    // With these limits the block comes from the heap itself, and stays there for reuse once it is freed.
    ::mallopt(M_MMAP_THRESHOLD, size + 2 * huge_page);
    ::mallopt(M_TRIM_THRESHOLD, 4 * size);
    ::mallopt(M_TOP_PAD, size / 2);
    void* const block = std::aligned_alloc(huge_page, size);
    ::madvise(block, size, MADV_HUGEPAGE);
    std::free(block);
    return true;
  }();
#endif
}

}  // namespace carry::os
