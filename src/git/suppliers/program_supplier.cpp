// The primitives from the git program, for repositories that libgit2 cannot read.
#include <charconv>

#include "carry/base/text.hpp"
#include "carry/os/coprocess.hpp"
#include "git/supplier.hpp"

namespace carry::git {
namespace {

// A git command that answers one question after another. It is started again if a question ends it.
class Oracle {
 public:
  explicit Oracle(os::Command command) : command_(std::move(command)) {
    command_.environment["GIT_FLUSH"] = "1";
  }

  /// Null if it cannot be asked.
  os::Coprocess* ask(std::string_view question) {
    if (!process_ || !process_->is_sound()) process_ = os::Coprocess::start(command_);
    return process_ && process_->send(question) ? process_.get() : nullptr;
  }
  void drop() { process_.reset(); }

 private:
  os::Command command_;
  std::unique_ptr<os::Coprocess> process_;
};

class ProgramSupplier final : public Supplier {
 public:
  ProgramSupplier(const Location& location, Deadline deadline)
      : location_(location),
        deadline_(deadline),
        objects_(reading_command(location, {"cat-file", "--batch"}, deadline)),
        ignores_(reading_command(
            location, {"check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index"},
            deadline)) {}

  Object read(const Oid& id, Object::Type /*expected*/) override {
    auto found = look_up(id.hex());
    return found.first == id ? std::move(found.second) : Object{};
  }

  std::optional<Oid> expand(const std::string& prefix) override {
    const auto id = look_up(prefix + "^{commit}").first;
    return id ? std::optional(id) : std::nullopt;
  }

  std::optional<Oid> target(const std::string& ref) override {
    const auto id = look_up(ref).first;
    if (id) return id;
    // HEAD keeps its value even if its commit is missing.
    return ref == "HEAD" ? Oid::parse(line_from({"rev-parse", "--verify", "--quiet", ref}).value_or(""))
                         : std::nullopt;
  }

  std::optional<std::string> symbolic_target(const std::string& ref) override {
    return line_from({"symbolic-ref", "--quiet", ref});
  }

  std::vector<Ref> refs(const std::string& prefix) override {
    const std::string listing =
        line_from({"for-each-ref", "--format=%(objectname) %(refname)", prefix}).value_or("");
    std::vector<Ref> all;
    for (const auto line : split_lines(listing)) {
      const size_t space = line.find(' ');
      if (const auto id = Oid::parse(line.substr(0, space)))
        all.push_back({std::string(line.substr(space + 1)), *id});
    }
    return all;
  }

  std::optional<std::string> upstream(const std::string& branch) override {
    const std::string ref = "refs/heads/" + branch;
    const std::string line =
        line_from({"for-each-ref", "--count=1", "--format=%(refname) %(upstream)", ref}).value_or("");
    return line.starts_with(ref + " ") ? std::optional(line.substr(ref.size() + 1)) : std::nullopt;
  }

  bool is_ignored(const std::string& path) override {
    os::Coprocess* const git = ignores_.ask("./" + path + '\0');
    if (git == nullptr) return false;
    git->receive_until('\0');  // the file that holds the rule
    git->receive_until('\0');  // its line
    const std::string rule = git->receive_until('\0');
    git->receive_until('\0');  // the path
    return !rule.empty() && !rule.starts_with('!');
  }

 private:
  std::optional<std::string> line_from(std::vector<std::string> arguments) const {
    const auto output = output_of(reading_command(location_, std::move(arguments), deadline_));
    return output ? std::optional(std::string(trim(*output))) : std::nullopt;
  }

  // The answer is "HASH TYPE SIZE", then the content; or "NAME missing".
  std::pair<Oid, Object> look_up(const std::string& name) {
    os::Coprocess* const git = objects_.ask(name + '\n');
    const std::string header = git != nullptr ? git->receive_until('\n') : "";
    const auto fields = split(header, ' ');
    const auto id = fields.size() == 3 ? Oid::parse(fields[0]) : std::nullopt;
    if (!id) return {};
    size_t size = 0;
    std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), size);
    Object object{.type = object_type_named(fields[1])};
    if (object.type == Object::Type::blob && size > largest_blob) {
      objects_.drop();
      return {*id, {.type = Object::Type::too_large}};
    }
    object.data = git->receive(size);
    git->receive(1);
    if (!git->is_sound()) return {};
    return {*id, std::move(object)};
  }

  Location location_;
  Deadline deadline_;
  Oracle objects_;
  Oracle ignores_;
};

}  // namespace

std::unique_ptr<Supplier> program_supplier(const Location& location, Deadline deadline) {
  return std::make_unique<ProgramSupplier>(location, deadline);
}

}  // namespace carry::git
