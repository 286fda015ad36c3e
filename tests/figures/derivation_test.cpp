#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/read/derivation.hpp"
#include "support/sandbox.hpp"

// Seeded properties of the edges between figures.
namespace carry::check::derivation_test {
namespace {

using namespace read::derivations;
using read::Figure;
using read::Sheet;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  // The standard's distributions differ between libraries, and its engines do not.
  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }
  std::string one_of(std::string_view choices) {
    const auto all = split(choices, '|');
    return std::string(all[static_cast<size_t>(between(0, static_cast<int>(all.size()) - 1))]);
  }

 private:
  std::mt19937 engine_;
};

/// A note with "{k}", "{n}" and "{m}" for its inputs, "{x}" for its conclusion, and how that is computed.
struct Generated {
  std::string text;
  std::function<std::vector<double>(double k)> conclusion;
  int decimals = 0;
  std::string joint;

  std::string figure(double k, bool has_two_digits) const {
    std::vector<std::string> numbers;
    for (const double value : conclusion(k)) {
      int places = decimals;
      while (has_two_digits && std::abs(value - std::round(value)) > 1e-9 &&
             value * std::pow(10, places) < 10)
        ++places;
      numbers.push_back(fmt::format("{:.{}f}", value + 1e-9, places));
    }
    return join(numbers, joint);
  }
  std::string note(int k, int concluded_from) const {
    return replace_all(replace_all(text, "{k}", std::to_string(k)), "{x}", figure(concluded_from, false));
  }
};

Generated generate(Dice& dice, int n) {
  const std::string tally = dice.one_of(
      "{k} of {n} NOUN failed|{k}/{n} NOUN failed|Failed NOUN: {k} out of {n}|We sampled {n} NOUN and {k} "
      "failed|"
      "{k} of the {n} NOUN are broken");
  const int m = dice.between(3, 90);
  Generated made{.decimals = dice.between(0, 1), .joint = dice.one_of("–|-| to ")};
  const int sort = dice.between(0, 4);
  if (sort == 0) {
    made.text = tally + dice.one_of(" ({x}%).|. That is {x}%.|.\n\nThe failure rate is {x} percent.");
    made.conclusion = [n](double k) { return std::vector{100 * k / n}; };
  } else if (sort == 1) {
    made.text = tally + dice.one_of(" (95% CI {x}%).|.\n\nThe true rate is {x}%.|. Interval: {x} percent.");
    made.conclusion = [n](double k) {
      const double z = 1.959964;
      const double spread = z * std::sqrt(k * (n - k) / n + z * z / 4);
      return std::vector{100 * (k + z * z / 2 - spread) / (n + z * z),
                         100 * (k + z * z / 2 + spread) / (n + z * z)};
    };
    made.decimals = 1;
  } else if (sort == 2) {
    made.text = tally + dice.one_of(". That leaves {x}.|; {x} NOUN remain.|.\n\nRemaining: {x}");
    made.conclusion = [n](double k) { return std::vector{n - k}; };
    made.decimals = 0;
  } else if (sort == 3) {
    made.text = dice.one_of(
        "East has {k} NOUN and west has {m}, {x} in total.|- East: {k} NOUN\n- West: {m} NOUN\n- Total: {x} "
        "NOUN");
    if (dice.between(0, 2) == 0)
      made.text = "| Site | NOUN |\n|---|---|\n| east | {k} |\n| west | {m} |\n| Total | {x} |";
    made.conclusion = [m](double k) { return std::vector{k + m}; };
    made.decimals = 0;
  } else {
    made.text = dice.one_of(
        "East took {k} ms and west {m} ms, {x} ms on average.|- East: {k} ms\n- West: {m} ms\n- Mean: {x} "
        "ms");
    made.conclusion = [m](double k) { return std::vector{(k + m) / 2}; };
    made.decimals = 1;
  }
  made.text = replace_all(replace_all(made.text, "{n}", std::to_string(n)), "{m}", std::to_string(m));
  made.text = replace_all(made.text, "NOUN", dice.one_of("pages|widgets|invoices|sensors|parcels")) + "\n";
  return made;
}

std::vector<Checked> conclusions_in(const workspace::Workspace& workspace, const std::string& path,
                                    const std::string& text) {
  std::vector<Checked> claims = check::check_notes(workspace, {{path, text}}).value().notes.at(0).claims;
  std::erase_if(claims, [](const Checked& claim) { return claim.kind != "derived"; });
  return claims;
}

TEST_CASE("a generated derivation is always found, and derived again after its input changes") {
  constexpr int runs = 400;
  struct Run {
    Generated made;
    int before = 0;
    int after = 0;
  };
  const test::Sandbox sandbox;
  Dice dice(20260501);
  std::vector<Run> all;
  for (int i = 0; i < runs; ++i) {
    const int n = dice.between(12, 400);
    const int before = dice.between(2, n / 2 - 1);
    all.push_back({generate(dice, n), before, before + dice.between(n / 20 + 1, n / 2 - 1)});
    sandbox.write(fmt::format("cases/{}.md", i), all.back().made.note(before, before));
  }
  sandbox.sh("record 'Save the notes'");
  const workspace::Workspace workspace = workspace::open_workspace({sandbox.repo()}).value();
  for (size_t i = 0; i < all.size(); ++i) {
    const Run& run = all[i];
    const std::string path = fmt::format("cases/{}.md", i);
    const std::string edited = run.made.note(run.after, run.before);
    CAPTURE(edited);
    const auto found = conclusions_in(workspace, path, run.made.note(run.before, run.before));
    REQUIRE(found.size() == 1);
    CHECK(found[0].finding.verdict == Verdict::unknown);
    CHECK_FALSE(found[0].depends_on.empty());
    const auto again = conclusions_in(workspace, path, edited);
    REQUIRE(again.size() == 1);
    REQUIRE(again[0].finding.verdict == Verdict::stale);
    CHECK(again[0].finding.now.value().starts_with(run.made.figure(run.after, true)));
    const auto mended =
        conclusions_in(workspace, path, apply_edits(edited, {again[0].finding.correction.value()}));
    CHECK(mended.at(0).finding.verdict == Verdict::unknown);
  }
}

TEST_CASE("notes of unrelated figures get a false edge in under 1% of runs") {
  constexpr int runs = 2000;
  Dice dice(7);
  int with_edge = 0;
  for (int run = 0; run < runs; ++run) {
    std::string text;
    for (int line = 0; line < 10; ++line) {
      std::string words = dice.one_of(
          "The office has A NOUN.|A NOUN arrived on Monday.|A of B NOUN are blue.|We ordered A NOUN and B "
          "OTHER.|"
          "The NOUN are P% wider than the OTHER.|Humidity near the NOUN is P%.|A NOUN are left.|Total NOUN: "
          "B|"
          "NOUN: A/B|Moving the NOUN took A minutes.|Expect A–B% more NOUN.|A NOUN failed.|On average A NOUN "
          "arrive.");
      const int low = dice.between(1, 20);
      constexpr std::string_view nouns =
          "desks|lamps|chairs|parcels|invoices|sensors|cables|badges|tickets|plants|printers|lockers|kettles|"
          "posters|"
          "ladders|crates|bolts|valves|mirrors|carpets|helmets|pallets|drills|fences|buckets|brooms|towels|"
          "clocks";
      // One draw per statement: compilers evaluate arguments in different orders.
      words = replace_all(words, "NOUN", dice.one_of(nouns));
      words = replace_all(words, "OTHER", dice.one_of(nouns));
      words = replace_all(replace_all(words, "A", std::to_string(low)), "B",
                          std::to_string(low + dice.between(1, 20)));
      text += "- " + replace_all(words, "P%", std::to_string(dice.between(1, 99)) + "%") + "\n";
    }
    const read::Note note = read::parse(text, "HANDOFF.md").value();
    const Sheet sheet(note);
    const auto has_edge = [&](const Site& site) {
      return derive(site, candidates_for(site, sheet), sheet).has_value();
    };
    with_edge += std::ranges::any_of(sites_of(sheet), has_edge) ? 1 : 0;
  }
  MESSAGE("false edges in ", with_edge, " of ", runs, " notes");
  CHECK(with_edge * 100 < runs);
}

}  // namespace
}  // namespace carry::check::derivation_test
