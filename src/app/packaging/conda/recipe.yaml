# Builds carry against conda-forge's libraries: rattler-build build --recipe src/app/packaging/conda
package:
  name: carry
  version: "0.2.0"

source:
  - path: ../../../..
    target_directory: carry
  # conda-forge has none of these four small C libraries, so build.sh compiles them.
  - url: https://github.com/mity/md4c/archive/release-0.4.8.tar.gz
    sha256: 4a457df853425b6bb6e3457aa1d1a13bccec587a04c38c622b1013a0da41439f
    target_directory: md4c
  - url: https://github.com/snowballstem/snowball/archive/refs/tags/v2.2.0.tar.gz
    sha256: 425cdb5fba13a01db59a1713780f0662e984204f402d3dae1525bda9e6d30f1a
    target_directory: snowball
  - url: https://github.com/benhoyt/inih/archive/refs/tags/r59.tar.gz
    sha256: 062279922805f5e9a369551a08d5ddb506140fe50774183ffdbb7c22bb97e3f4
    target_directory: inih
  - url: https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz
    sha256: d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4
    target_directory: libcsv

build:
  number: 0
  script:
    file: build.sh
    # The build has a home of its own, so this lets it share the grammars' tarballs with other builds.
    env:
      XDG_CACHE_HOME: ${{ env.get("XDG_CACHE_HOME", default=env.get("HOME") ~ "/.cache") }}

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake
    - make
    - ninja
    - nodejs
    - perl
  host:
    - cli11
    - cpp-expected
    - fmt
    - libgit2
    - libiconv
    - libutf8proc
    - nlohmann_json
    - pugixml
    - re2
    - tomlplusplus
    - uchardet
    - yaml-cpp
    - zlib
  run:
    - git
    - tomlplusplus
    - uchardet

tests:
  - script:
      - git init --quiet shop && cd shop && touch cart.py
      - printf 'The cart is in `cart.py`.\n\nAdd a coupon field.\n' >HANDOFF.md
      - carry check --all | grep holds
      - carry ask | grep coupon

about:
  summary: Checks an agent's handoff note against git
