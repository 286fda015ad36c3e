#include "carry/os/quick_write.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>

#include "carry/os/descriptor.hpp"

namespace carry::os {
namespace {

Result<> write_once(const std::string& path, std::string_view bytes, int how) {
  const Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC | how, 0666));
  const ssize_t count = file ? ::write(file.get(), bytes.data(), bytes.size()) : -1;
  if (count == static_cast<ssize_t>(bytes.size())) return {};
  return fail("cannot write {}: {}", path, std::strerror(count < 0 ? errno : ENOSPC));
}

}  // namespace

Result<> append_to_file(const std::string& path, std::string_view bytes) {
  return write_once(path, bytes, O_APPEND);
}

Result<> overwrite_file(const std::string& path, std::string_view bytes) {
  return write_once(path, bytes, O_TRUNC);
}

}  // namespace carry::os
