#include "project/code/language.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

extern "C" {
const TSLanguage* tree_sitter_bash();
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_go();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_ruby();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}

namespace carry::project {
namespace {

using enum Definition::Type;

Language c_family(std::string_view extensions, const TSLanguage* (*grammar)()) {
  return {.extensions = extensions,
          .grammar = grammar,
          .rules = {{"function_definition", function, "declarator"},
                    {"preproc_function_def", function},
                    {"struct_specifier union_specifier enum_specifier class_specifier", type},
                    {"alias_declaration concept_definition", type},
                    {"type_definition", type, "declarator"},
                    {"namespace_definition", module},
                    {"preproc_def enumerator", constant},
                    {"declaration", constant, "declarator"},
                    {"field_declaration", field, "declarator", "default_value"}},
          .lambdas = "lambda_expression",
          .tests = {.prefixes = "test_",
                    .call_nodes = "identifier type_identifier",
                    .calls = "TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P TEST_CASE TEST_CASE_METHOD "
                             "TEST_CASE_FIXTURE TEST_CASE_TEMPLATE TEMPLATE_TEST_CASE SCENARIO START_TEST "
                             "BOOST_AUTO_TEST_CASE BOOST_FIXTURE_TEST_CASE TEST_METHOD ZTEST Test"}};
}

Language script_family(std::string_view extensions, const TSLanguage* (*grammar)()) {
  return {
      .extensions = extensions,
      .grammar = grammar,
      .rules = {{"function_declaration generator_function_declaration function_signature", function},
                {"method_definition method_signature abstract_method_signature", function},
                {"class_declaration abstract_class_declaration interface_declaration", type},
                {"type_alias_declaration enum_declaration", type},
                {"internal_module", module},
                {"variable_declarator enum_assignment", constant},
                {"enum_body", constant},
                {"public_field_definition property_signature", field},
                {"field_definition", field, "property"},
                {"pair", field, "key"},
                {"assignment_expression", field, "left", "right"}},
      .lambdas = "arrow_function function_expression generator_function",
      .tests = {.call_nodes = "expression_statement", .calls = "it test xit fit xtest specify Deno.test"}};
}

std::vector<Language> language_table() {
  return {
      c_family("c", tree_sitter_c),
      c_family("h cc cpp cxx c++ hh hpp hxx h++ ipp tpp inl ino cu cuh", tree_sitter_cpp),
      script_family("js jsx mjs cjs", tree_sitter_javascript),
      script_family("ts mts cts", tree_sitter_typescript),
      script_family("tsx", tree_sitter_tsx),
      {.extensions = "cs",
       .grammar = tree_sitter_c_sharp,
       .rules = {{"method_declaration constructor_declaration local_function_statement", function},
                 {"class_declaration struct_declaration interface_declaration record_declaration", type},
                 {"enum_declaration delegate_declaration", type},
                 {"namespace_declaration file_scoped_namespace_declaration", module},
                 {"enum_member_declaration", constant},
                 {"property_declaration event_declaration", field},
                 {"variable_declarator", field, "name", "="}},
       .lambdas = "lambda_expression anonymous_method_expression accessor_declaration",
       .tests = {.marker_nodes = "attribute",
                 .markers = "Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod UnityTest"}},
      {.extensions = "go",
       .grammar = tree_sitter_go,
       .rules = {{"function_declaration method_declaration method_elem", function},
                 {"type_spec type_alias", type},
                 {"const_spec var_spec", constant},
                 {"field_declaration", field}},
       .lambdas = "func_literal",
       .tests = {.prefixes = "Test Fuzz",
                 .helpers = "TestMain",
                 .call_nodes = "expression_statement",
                 .calls = "It Specify"}},
      {.extensions = "java",
       .grammar = tree_sitter_java,
       .rules = {{"method_declaration constructor_declaration", function},
                 {"class_declaration interface_declaration enum_declaration record_declaration", type},
                 {"annotation_type_declaration", type},
                 {"enum_constant", constant},
                 {"variable_declarator", field}},
       .lambdas = "lambda_expression static_initializer",
       .tests = {.marker_nodes = "marker_annotation annotation",
                 .markers = "Test ParameterizedTest RepeatedTest TestFactory"}},
      {.extensions = "py pyi pyw",
       .grammar = tree_sitter_python,
       .rules = {{"function_definition", function},
                 {"class_definition", type},
                 {"type_alias_statement", type, "left"},
                 {"assignment", constant, "left", "right"}},
       .lambdas = "lambda",
       .tests = {.prefixes = "test"}},
      {.extensions = "rb rake gemspec",
       .grammar = tree_sitter_ruby,
       .rules = {{"method singleton_method", function},
                 {"class", type},
                 {"module", module},
                 {"assignment", constant, "left", "right"}},
       .lambdas = "lambda do_block block",
       .tests = {.prefixes = "test_", .call_nodes = "call", .calls = "it specify scenario test xit"}},
      {.extensions = "rs",
       .grammar = tree_sitter_rust,
       .rules = {{"function_item function_signature_item macro_definition", function},
                 {"struct_item enum_item union_item trait_item type_item associated_type", type},
                 {"mod_item", module},
                 {"const_item static_item enum_variant", constant},
                 {"field_declaration", field}},
       .lambdas = "closure_expression",
       .scopes = "impl_item",
       .tests = {.marker_nodes = "attribute", .markers = "test rstest test_case wasm_bindgen_test"}},
      {.extensions = "sh bash bats",
       .grammar = tree_sitter_bash,
       .rules = {{"function_definition", function}, {"variable_assignment", constant}},
       .tests = {.prefixes = "test", .call_nodes = "command_name", .calls = "@test test_expect_success"}},
  };
}

}  // namespace

const Language* language_of(std::string_view path) {
  static const std::vector<Language> languages = language_table();
  const std::string ending = ascii_lower(extension(path));
  if (ending.empty()) return nullptr;
  for (const Language& language : languages) {
    if (is_one_of(ending, language.extensions)) return &language;
  }
  return nullptr;
}

bool has_grammar(std::string_view path) {
  return language_of(path) != nullptr;
}

}  // namespace carry::project
