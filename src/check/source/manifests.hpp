#pragma once

#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/project/manifest.hpp"

namespace carry::check::source {

struct PlacedManifest {
  std::string path;
  const project::Manifest* manifest = nullptr;
};

struct Manifests {
  std::vector<PlacedManifest> all;  ///< Shallow ones first, without those of tests and examples.
  bool complete = true;
};

const Manifests& manifests_now(Context& context);
/// Empty and incomplete if `then` is not known.
const Manifests& manifests_then(Context& context, const Then& then);

}  // namespace carry::check::source
