#include "carry/text/credentials.hpp"

#include <doctest/doctest.h>

#include <array>

#include "carry/base/text.hpp"
#include "support/made_up.hpp"

namespace carry::test {
namespace {

TEST_CASE("a credential is found, and only the secret is taken out") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"Push with `", "ghp_" + made_up(36), "`."},
      {"GITHUB_TOKEN=", "github_pat_" + made_up(22) + "_" + made_up(59), " make release"},
      {"The runner has ", "glpat-" + made_up(20), "."},
      {"id ", std::string("AKIA") + "Q7ZP2LM4XC5RT3WB", ", in the profile"},
      {"(", "sk-ant-api03-" + made_up(90), ")"},
      {"bot: ", "xoxb-1234567890-1234567890-" + made_up(24), ""},
      {"cookie ", "eyJ" + made_up(30) + ".eyJ" + made_up(40) + "." + made_up(43), "."},
      {"postgres://shop:", "tulip-harbour", "@db.example.org/shop"},
      {"curl -H 'Authorization: Bearer ", made_up(32), "'"},
      {"DB_PASSWORD = \"", "Autumn2031!", "\""},
      {"{\"apiKey\": \"", made_up(24), "\"}"},
      {"aws_secret_access_key=", made_up(20) + "/" + made_up(19), ""},
      {"**API key:** `", "made-up-4c1d9e2b", "`"},
      {"| password | ", "Autumn2031", " |"},
      {"DB_PASSWORD=", "sunshineflower", " make migrate"},
      {"Run with `PGPASSWORD=", "moonlight", "`."},
      {"export CLIENT_SECRET='", "PurpleMonkeyDish", "'"},
      {"host=db password=", "tulip-harbour", " dbname=shop"},
      {"  password: ", "sunshineflower", "\n"},
      {"{\"password\": \"", "marigold", "\"}"},
      {"The admin password is `", "sunshineflower", "`."},
      {"The staging password is ", made_up(14), "."},
      {key_fence("BEGIN") + "\n", made_up(64) + "\n" + made_up(64) + "\nQq==", "\n" + key_fence("END")},
      {key_fence("BEGIN") + "\r\nProc-Type: 4,ENCRYPTED\r\n\r\n", made_up(64), "\r\n\r\nThe rest is lost."},
  };
  for (const auto& [before, secret, after] : cases) {
    const std::string text = before + secret + after;
    CHECK(without_credentials(text) == before + "[credential]" + after);
    const std::string masked = with_credentials_masked(text);
    CHECK(masked.size() == text.size());
    CHECK_FALSE(contains(masked, secret));
    CHECK(find_credentials(masked).empty());
  }
}

TEST_CASE("a comment waives the credential on its own line, and no other") {
  const std::string token = "ghp_" + made_up(36);
  CHECK(find_credentials(token + " <!-- not a secret -->\nTOKEN=" + token + " # not a secret").empty());
  CHECK(find_credentials(token + " // not a secret\n" + token + " /* not a secret */").empty());
  CHECK(find_credentials(token + "\n" + token + " <!-- not a secret -->\n" + token).size() == 2);
  CHECK(find_credentials(token + ". The bucket's name is not a secret.").size() == 1);
}

TEST_CASE("talk of secrets, placeholders and hashes are no credentials") {
  for (const std::string& text : std::vector<std::string>{
           "The token is in `$GITHUB_TOKEN` and starts with `ghp_`, as in ghp_....",
           "GITHUB_TOKEN=ghp_" + std::string(36, 'x'),
           "Keys start with " + key_fence("BEGIN") + " and end with " + key_fence("END") + ".",
           "API_TOKEN = \"changeme\", password: <your password>, secret: ${VAULT_SECRET_2}",
           "token = read_token2fa(), password = os.environ['PASSWORD1']",
           "postgres://postgres:postgres@localhost:5432/shop and https://user:password@host/",
           "ssh://git@example.org:2222/shop.git, https://example.org:8080/a@b",
           "The branch sk-learn-pipeline-with-2-stages and task-1234567890abcdefghijklmnop",
           "max_token: 100000000, token_limit = 4096tokens, sort_key: created2024, first_pass: 2024abcd12",
           "The token is base64encoded. The password is rotated monthly. Secret: projects/shop/secrets/db",
           "Basic authentication-middleware-v2 landed; the API key is OPENAI_API_KEY_V2.",
           "Password: regenerated\nToken: authentication\nForgot password: frontend\nsecret: unchanged",
           "The password is `required`; DB_PASSWORD=mysecretpassword is the image's own example.",
           "login(token=response, password=userInput), EOS_TOKEN = \"endoftext\", PWD=workspace",
           "| password | charactervarying |\nThe password is confidential",
           "DB_PASSWORD: somewhere in the vault",
           "sha256:" + made_up(64) + " at 8f7a6b5c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a"}) {
    CHECK(without_credentials(text) == text);
  }
}

}  // namespace
}  // namespace carry::test
