#pragma once

#include "carry/check/context.hpp"
#include "carry/project/file_cache.hpp"
#include "carry/project/landmarks.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/figure.hpp"
#include "check/services.hpp"

// The services that figures are checked with.
namespace carry::check::count_kind {

using project::Measure;
using project::What;

inline constexpr std::string_view own_name = "count";

inline project::Measurer& measurer(Context& context) {
  return context.sources.cache.measurer;
}

inline Result<double> take(const Measure& measure, git::Snapshot& files, Context& context) {
  return measurer(context).take(measure, files);
}

inline const project::Landmarks& landmarks(Context& context) {
  const git::Oid tip = context.now.commit();
  return context.run.landmarks.get(tip ? context.repository.at(tip) : context.now);
}

inline const read::Sheet& sheet_of(Context& context) {
  return context.shared.sheet.get(context.note);
}

}  // namespace carry::check::count_kind
