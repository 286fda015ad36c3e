#include "check/kinds/count/declared.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "check/kinds/count/recount.hpp"

namespace carry::check::count_kind {
namespace {

using read::Figure;

/// From the note's folder or the root, where it is now or else was in the tip.
std::string rooted(const std::string& target, Context& context) {
  if (is_glob(target) && !context.now.exists(target)) {
    const std::string beside = join_path(folder_of(context.note_path), target);
    const auto found = expand_glob(target, context.now, context);
    if (found.empty() || Glob(target).matches(found.front())) return target;
    return Glob(beside).matches(found.front()) ? beside : "**/" + target;
  }
  const Located place = locate(target, context.now, context);
  return place ? place.path : target;
}

}  // namespace

Result<Measure> measure_of(const read::DeclaredCount& count, Context& context) {
  const std::string written = replace_all(trim(count.target), "\\", "/");
  auto target = normal_path(written);
  if (!target && !written.starts_with('/'))
    target = normal_path(join_path(folder_of(context.note_path), written));
  if (!target) return fail("{} lies outside the repository", shortened(count.target, 80));
  if (const auto fault = count.match ? project::fault_of_pattern(*count.match) : std::nullopt) {
    return fail("`match` is not a valid pattern: {}", shortened(*fault, 120));
  }
  const std::map<std::string_view, What> sorts = {
      {"rows", What::rows}, {"lines", What::lines}, {"files", What::files}, {"tests", What::tests}};
  project::Where where;
  for (const auto& [column, value] : count.where) where.push_back({column, value});
  return Measure{.what = sorts.at(count.measure),
                 .target = target->empty() ? "" : rooted(*target, context),
                 .pattern = count.match,
                 .where = std::move(where)};
}

Finding check_declared(const read::DeclaredCount& count, const Then& then, Context& context) {
  const auto measure = measure_of(count, context);
  Finding found =
      measure
          ? recount_by({{.value = count.value, .span = count.value_span}}, *measure, then, context)
          : finding(Verdict::unknown, "bad-declaration", "cannot be recounted: " + measure.error().message);
  if (found.verdict != Verdict::unknown || context.repository.deadline().passed()) return found;
  size_t line = context.note.lines.line_of(count.span.begin);
  if (!measure && count.match && project::fault_of_pattern(*count.match)) line = count.match_line;
  if (measure && !count.where.empty() && take({What::rows, measure->target}, context.now, context))
    line = count.where_line;
  context.diagnostics.push_back(
      {context.note_path, line, fmt::format("the count `{}` {}", shortened(count.name, 60), found.message)});
  return found;
}

Declarations::Declarations(Context& context) : context_(&context) {
  if (context.note.front_matter.counts.empty()) return;
  for (const Figure& figure : sheet_of(context).figures()) {
    if (!figure.unit.empty()) continue;
    ++(figure.sentence ? uses_in_body_ : declared_)[figure.first.value];
    if (figure.form == read::Form::ratio) ++uses_in_body_[figure.second.value];
  }
}

std::optional<Finding> Declarations::check(const Figure& figure, size_t part, const Then& then) {
  Context& context = *context_;
  constexpr size_t weight_of_name = 4;
  constexpr size_t most_declarations = 200;
  constexpr double least_distinctive = 10;
  const auto& counts = context.note.front_matter.counts;
  if (counts.empty() || !figure.unit.empty()) return std::nullopt;
  const auto& sheet = sheet_of(context);
  const Stated said = stated(figure, part);
  const bool is_declared_pair =
      figure.form == read::Form::ratio && declared_.contains(figure.number(1 - part).value);
  const bool is_only_use = uses_in_body_[said.number.value] == 1 && declared_.contains(said.number.value);
  const read::DeclaredCount* best = nullptr;
  size_t most_shared = 0;
  std::vector<Measure> related;
  for (size_t i = 0; i < std::min(counts.size(), most_declarations); ++i) {
    const Figure& declared = sheet[std::min(sheet.from(counts[i].value_span.begin), sheet.size() - 1)];
    const size_t in_common = read::shared(declared.nouns, figure.words) * weight_of_name +
                             read::shared(declared.words, figure.words);
    if (counts[i].value == said.number.value && (best == nullptr || in_common > most_shared)) {
      best = &counts[i];
      most_shared = in_common;
    } else if (read::shared(declared.nouns, figure.words) > 0 || is_declared_pair) {
      if (auto measure = measure_of(counts[i], context)) related.push_back(std::move(*measure));
    }
  }
  // The declaration may have been corrected since, and the body not.
  if (best == nullptr) return recount(said, std::move(related), then, context);
  const bool is_tied = most_shared > 0 || is_declared_pair;
  const auto measure = measure_of(*best, context);
  if (!measure || !(is_tied || is_only_use)) return std::nullopt;
  Finding found = recount_by(said, *measure, then, context);
  if (!is_tied && said.number.value < least_distinctive && is_proven(found.verdict)) {
    found.verdict = Verdict::suspect;
    found.message = fmt::format("if this is the count `{}`: {}", shortened(best->name, 60), found.message);
    found.correction.reset();
  }
  return found;
}

}  // namespace carry::check::count_kind
