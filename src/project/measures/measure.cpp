#include "carry/project/measure.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/test_scan.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
namespace {

/// Beyond this many files, reading them all would be noticed.
constexpr size_t most_files_read = 5000;

bool is_housekeeping(std::string_view path) {
  const std::string name = ascii_lower(file_name(path));
  return name.starts_with('.') || name.starts_with('_') || contains(name, "template") ||
         is_one_of(file_stem(name), "readme index mod license base migration_lock");
}

bool has_part(std::string_view path, std::string_view part) {
  std::string folder = ascii_lower(folder_of(path));
  if (contains(part, "_")) return contains_word(folder, part);
  std::ranges::replace(folder, '_', '/');
  return contains_word(folder, part);
}

bool is_wanted(const Measure& measure, std::string_view path) {
  if (!measure.extensions.empty() && !is_one_of(ascii_lower(extension(path)), measure.extensions))
    return false;
  if (!measure.part.empty() && has_part(path, measure.part) == measure.is_inverted) return false;
  if (measure.what == What::test_sources && !is_test_file(path)) return false;
  if (is_about_tests(measure.what) && test_language(path).empty()) return false;
  if (is_leftover(path) && !is_leftover(measure.target)) return false;
  const bool counts_files = measure.what == What::files || measure.what == What::messages;
  return !counts_files || !measure.skips_filler || !is_housekeeping(path);
}

tl::unexpected<Error> unreadable(const std::string& path) {
  return fail("{} cannot be read: it is above 8 MB, not in this clone, or a link out of the repository",
              path);
}

Result<size_t> count_lines(const Measure& measure, const std::string& path, git::Snapshot& files,
                           const RE2* pattern) {
  const std::string* bytes = files.read(path);
  if (bytes == nullptr) return unreadable(path);
  if (is_binary(*bytes)) return 0;
  std::string text = decode(*bytes);
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
  return static_cast<size_t>(std::ranges::count_if(split_lines(text), [&](std::string_view line) {
    if (pattern != nullptr) return RE2::PartialMatch({line.data(), line.size()}, *pattern);
    return !measure.skips_filler || !trim(line).empty();
  }));
}

Result<size_t> count_definitions(const Measure& measure, const std::string& path, const std::string& bytes) {
  const auto outline = project::outline(path, bytes);
  if (!outline || outline->has_errors) return fail("{} could not be parsed", path);
  const auto type = measure.what == What::types ? Definition::Type::type : Definition::Type::function;
  const auto is_owned = [&](const Definition& definition) { return definition.owner == measure.owner; };
  if (!measure.owner.empty() && std::ranges::none_of(outline->definitions, is_owned))
    return fail("{} defines nothing in {}", path, shortened(measure.owner, 60));
  return static_cast<size_t>(std::ranges::count_if(outline->definitions, [&](const Definition& definition) {
    return definition.type == type && (is_owned(definition) || (measure.is_deep && measure.owner.empty())) &&
           (measure.what != What::tests || ascii_lower(definition.name).starts_with("test"));
  }));
}

Result<double> statistic_of(const Measure& measure, const std::vector<std::string_view>& cells) {
  std::vector<double> amounts;
  for (const std::string_view cell : cells) {
    if (const auto amount = amount_in(cell)) {
      amounts.push_back(*amount);
    } else if (!is_placeholder(cell)) {
      return fail("a cell of its column `{}` is no number", shortened(measure.column, 60));
    }
  }
  const double sum = std::accumulate(amounts.begin(), amounts.end(), 0.0);
  if (measure.what == What::sum) return sum;
  if (amounts.empty()) return fail("its column `{}` has no numbers", shortened(measure.column, 60));
  if (measure.what == What::mean) return sum / static_cast<double>(amounts.size());
  std::ranges::sort(amounts);
  if (measure.what == What::median)
    return (amounts[(amounts.size() - 1) / 2] + amounts[amounts.size() / 2]) / 2;
  return measure.what == What::highest ? amounts.back() : amounts.front();
}

Result<double> amount_of(const Measure& measure, const Table& table) {
  if (measure.what == What::columns) return static_cast<double>(table.columns.size());
  const auto rows = table.count(measure.where);
  if (!rows) return fail(rows.error());
  if (measure.what == What::rows) return static_cast<double>(*rows);
  if (measure.what == What::blank_cells) {
    size_t blanks = 0;
    for (const auto& column : table.columns) {
      const auto filled = table.cells(column.first, measure.where);
      if (!filled) return fail(filled.error());
      blanks += *rows - filled->size();
    }
    return static_cast<double>(blanks);
  }
  auto cells = table.cells(measure.column, measure.where);
  if (!cells) return fail(cells.error());
  if (measure.what != What::distinct) return statistic_of(measure, *cells);
  return static_cast<double>(std::unique(cells->begin(), cells->end()) - cells->begin());
}

bool is_pattern(const Measure& measure, git::Snapshot& files) {
  return is_glob(measure.target) && !files.exists(measure.target);
}

}  // namespace

Result<size_t> Measurer::count_blocks(const Measure& measure, const std::string& path,
                                      const std::string& bytes) {
  if (!documents_.contains(&bytes)) documents_.emplace(&bytes, read::parse(bytes, path));
  const Result<read::Note>& page = documents_.at(&bytes);
  if (!page) return fail(page.error());
  return static_cast<size_t>(std::ranges::count_if(page->blocks, [&](const read::Block& block) {
    if (measure.what == What::sections) {
      return block.type == read::Block::Type::heading && block.level == (measure.is_deep ? 3U : 2U);
    }
    if (block.type != read::Block::Type::item || (!measure.is_deep && block.level > 1)) return false;
    if (measure.what == What::open_boxes) return block.box == read::Box::open;
    if (measure.what == What::ticked_boxes) return block.box == read::Box::ticked;
    return measure.what == What::items || block.box != read::Box::none;
  }));
}

Result<double> Measurer::take_from_table(const Measure& measure, const std::string& path,
                                         git::Snapshot& files) {
  const auto& tables = tables_of(path, files);
  if (!tables) return fail("{}: {}", path, tables.error().message);
  Result<double> amount = fail("it has no list `{}`", measure.table);
  // The longest table that has the columns asked for; else the longest one's complaint.
  for (auto table = tables->rbegin(); table != tables->rend(); ++table) {
    if (!measure.table.empty() && table->name != measure.table) continue;
    if (auto own = amount_of(measure, *table); own || !amount) amount = std::move(own);
  }
  if (!amount) return fail("{}: {}", path, amount.error().message);
  return amount;
}

Result<size_t> Measurer::count_tests(const Measure& measure, const std::string& path, git::Snapshot& files) {
  const bool parses = measure.parses && measure.what == What::tests && has_grammar(path);
  const auto blob = parses ? std::nullopt : files.blob(path);
  if (blob && scanned_tests_.contains(*blob)) return scanned_tests_.at(*blob);
  const std::string* bytes = files.read(path);
  if (bytes == nullptr) return unreadable(path);
  const Outline* outline = parses ? outlines_.of(path, *bytes) : nullptr;
  if (outline != nullptr && !outline->has_errors && outline->tests > 0) return outline->tests;
  const size_t tests = scan_tests(path, *bytes);
  if (blob) scanned_tests_[*blob] = tests;
  return tests;
}

Result<size_t> Measurer::count_in_file(const Measure& measure, const std::string& path,
                                       git::Snapshot& files) {
  if (measure.what == What::tests && measure.owner.empty()) return count_tests(measure, path, files);
  if (measure.what == What::test_files) {
    if (!is_test_file(path)) return 0;
    if (!measure.skips_filler) return is_test_file(file_name(path)) ? 1 : 0;
    return count_tests(measure, path, files).map([](size_t tests) { return std::min<size_t>(tests, 1); });
  }
  const std::string* bytes = files.read(path);
  if (bytes == nullptr) return unreadable(path);
  if (measure.what == What::bytes) return bytes->size();
  if (measure.what == What::functions || measure.what == What::types || measure.what == What::tests)
    return count_definitions(measure, path, *bytes);
  return count_blocks(measure, path, *bytes);
}

std::string root_of(const Measure& measure) {
  if (!is_glob(measure.target)) return measure.target;
  return std::string(folder_of(measure.target.substr(0, measure.target.find_first_of("*?{")) + "x"));
}

std::vector<std::string> files_of(const Measure& measure, git::Snapshot& files) {
  const bool globs = is_pattern(measure, files);
  if (!globs && files.type(measure.target) != git::EntryType::folder && !measure.target.empty()) {
    return {measure.target};
  }
  const std::string root = globs ? root_of(measure) : measure.target;
  std::vector<std::string> found;
  if (!globs && !measure.is_deep) {
    for (const git::Entry& entry : files.list(root)) {
      if (entry.type != git::EntryType::folder) found.push_back(join_path(root, entry.name));
    }
    std::erase_if(found, [&](const std::string& path) { return !is_wanted(measure, path); });
    return found;
  }
  const Glob pattern(measure.target);
  for (const std::string& path : files.files(root)) {
    if (is_wanted(measure, path) && (!globs || pattern.matches(path))) found.push_back(path);
  }
  return found;
}

// A note's figures are tried against the same few measures.
const std::vector<std::string>& Measurer::paths_for(const Measure& measure, git::Snapshot& files) {
  const std::string choice = fmt::format("{} {} {} {}|{}|{}|{}", static_cast<int>(measure.what),
                                         measure.is_deep, measure.skips_filler, measure.is_inverted,
                                         measure.extensions, measure.part, measure.target);
  const auto [known, is_new] = paths_.try_emplace({&files, choice});
  if (is_new) {
    known->second = files_of(measure, files);
  } else if (measure.is_deep && files.type(root_of(measure)) != git::EntryType::file) {
    files.files(root_of(measure));  // A listing with a gap in it has to say so each time.
  }
  return known->second;
}

const Result<std::vector<Table>>& Measurer::tables_of(const std::string& path, git::Snapshot& files) {
  const std::string* bytes = files.read(path);
  if (!tables_.contains(bytes)) {
    tables_.emplace(bytes, bytes != nullptr
                               ? read_tables(path, *bytes)
                               : fail("it is absent, above 8 MB, or a link out of the repository"));
  }
  return tables_.at(bytes);
}

std::optional<std::string> fault_of_pattern(const std::string& pattern) {
  const RE2 compiled(pattern, RE2::Quiet);
  return compiled.ok() ? std::nullopt : std::optional(compiled.error());
}

Result<double> Measurer::take(const Measure& measure, git::Snapshot& files) {
  if (!measure.target.empty() && !is_glob(measure.target) && !files.exists(measure.target)) {
    // Git keeps no empty folder.
    if (measure.what == What::messages) return 0;
    return fail("{} does not exist", measure.target);
  }
  if (measure.what == What::folders || measure.what == What::entries) {
    return static_cast<double>(
        std::ranges::count_if(files.list(measure.target), [&](const git::Entry& entry) {
          return (measure.what == What::entries || entry.type == git::EntryType::folder) &&
                 !(measure.skips_filler && is_housekeeping(entry.name)) && !is_leftover(entry.name);
        }));
  }
  const std::vector<std::string>& paths = paths_for(measure, files);
  if (measure.what == What::files || measure.what == What::test_sources || measure.what == What::messages)
    return static_cast<double>(paths.size());
  if (paths.size() > most_files_read)
    return fail("{} has more than {} files to read", place_of(measure), most_files_read);
  const auto pattern = measure.pattern ? std::make_unique<RE2>(*measure.pattern, RE2::Quiet) : nullptr;
  double total = measure.offset;
  for (const std::string& path : paths) {
    if (deadline_.passed()) return fail("the deadline came before the recount was done");
    const auto as_amount = [](size_t count) { return static_cast<double>(count); };
    const auto amount = measure.what >= What::rows ? take_from_table(measure, path, files)
                        : measure.what == What::lines
                            ? count_lines(measure, path, files, pattern.get()).map(as_amount)
                            : count_in_file(measure, path, files).map(as_amount);
    if (!amount) return fail(amount.error());
    total += *amount;
  }
  return total;
}

}  // namespace carry::project
