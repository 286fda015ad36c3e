#include "carry/app/cli/run.hpp"

int main(int argc, char** argv) {
  return carry::cli::run(argc, argv);
}
