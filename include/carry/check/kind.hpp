#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/check/context.hpp"

namespace carry::check {

/// Checks a claim as of its date and gives it an id that none of the note's other claims has.
/// A proof that ran into a gap in the repository becomes `unknown`.
std::optional<Checked> check_claim(std::string_view kind, const Claim& claim, Context& context,
                                   const std::function<std::optional<Finding>(const Then&)>& check);

/// Whether claims are looked for in the sentence: it is neither an example nor superseded.
bool is_in_force(const read::Sentence& sentence);

/// One kind at work on one note. What the kind remembers about the note is a member of its checker.
class Checker {
 public:
  explicit Checker(Context& context) : context_(&context) {}
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  virtual ~Checker() = default;

  /// Adds the kind's claims, with their findings.
  virtual void add_claims(std::string_view /*kind*/, std::vector<Checked>& /*checked*/) {}
  /// Runs after every kind has added its claims, to revise its own findings in the light of the rest.
  virtual void revise(std::vector<Checked>& /*checked*/) {}
  /// Runs last, to add or revise claims that rest on others.
  virtual void conclude(std::vector<Checked>& /*checked*/) {}

 protected:
  Context& context() const { return *context_; }

 private:
  Context* context_;
};

/// A checker whose claims are `Typed`s: a `Claim` with the operands that its check needs.
template <std::derived_from<Claim> Typed>
class CheckerOf : public Checker {
 public:
  using Checker::Checker;

  void add_claims(std::string_view kind, std::vector<Checked>& checked) override {
    std::vector<Typed> claims;
    declare(claims);
    for (size_t i = 0; i < context().note.sentences.size(); ++i) {
      if (is_in_force(context().note.sentences[i])) recognise(i, claims);
    }
    for (const Typed& claim : claims) {
      if (context().repository.deadline().passed()) break;
      auto result = check_claim(kind, claim, context(), [&](const Then& then) { return check(claim, then); });
      if (result) checked.push_back(std::move(*result));
    }
  }

 protected:
  /// Finds the claims that the front matter declares.
  virtual void declare(std::vector<Typed>& /*claims*/) {}
  /// Finds a sentence's claims by their words alone.
  virtual void recognise(size_t sentence, std::vector<Typed>& claims) = 0;
  /// Nothing means that the repository shows the words to be no claim after all.
  virtual std::optional<Finding> check(const Typed& claim, const Then& then) = 0;
};

/// Makes a kind's checker for each note of one run.
using CheckerFactory = std::function<std::unique_ptr<Checker>(Context&)>;

/// One sort of claim. `src/check/kinds/NAME.cpp`, or a file in `kinds/NAME/`, defines
/// `Kind carry::check::NAME_kind::describe()`; the build finds it by that name.
struct Kind {
  std::string_view name;
  Traits traits;
  /// Called once for each run: `with_checker<...>` or `with_functions<...>`.
  CheckerFactory (*start)() = nullptr;
};

const std::vector<Kind>& kinds();

/// `Kind::start` for a checker made as `Own(context)`.
template <typename Own>
CheckerFactory with_checker() {
  return [](Context& context) { return std::make_unique<Own>(context); };
}

/// `Kind::start` for a checker made as `Own(context, state)`, where all notes of a run share the state.
template <typename Own, typename RunState>
CheckerFactory with_checker() {
  return [state = std::make_shared<RunState>()](Context& context) {
    return std::make_unique<Own>(context, *state);
  };
}

/// `Kind::start` for a kind that remembers nothing, and so is just two functions.
template <typename Typed, void (*Recognise)(const read::Note&, size_t, std::vector<Typed>&),
          std::optional<Finding> (*Check)(const Typed&, const Then&, Context&)>
CheckerFactory with_functions() {
  struct Stateless : CheckerOf<Typed> {
    using CheckerOf<Typed>::CheckerOf;
    void recognise(size_t sentence, std::vector<Typed>& claims) override {
      Recognise(this->context().note, sentence, claims);
    }
    std::optional<Finding> check(const Typed& claim, const Then& then) override {
      return Check(claim, then, this->context());
    }
  };
  return with_checker<Stateless>();
}

/// An id for a claim that `conclude` adds.
std::string new_id(std::string_view kind, const Claim& claim, Context& context);

}  // namespace carry::check
