#pragma once

namespace carry::os {

/// Asks for the heap in huge pages, where the system has them. A check touches tens of megabytes once, and
/// the page faults are a tenth of its time.
void expect_large_heap();

}  // namespace carry::os
