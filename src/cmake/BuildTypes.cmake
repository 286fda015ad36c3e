# Release is what users get and CI tests. Sanitize is mostly unoptimised, because building takes as long as the tests.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_FLAGS_SANITIZE "-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  # A program with this many symbols links faster with mold, and starts faster at a fixed address.
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-fuse-ld=mold;-no-pie" HAS_MOLD)
  if(HAS_MOLD)
    add_link_options(-fuse-ld=mold -no-pie)
  endif()
endif()
set(CMAKE_CXX_FLAGS_FUZZ "${CMAKE_CXX_FLAGS_SANITIZE} -O1 -fsanitize=fuzzer-no-link")

# With CMAKE_UNITY_BUILD, each target is one translation unit, which parses the libraries' headers only once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
