# shellcheck shell=bash
# The packages that bootstrap needs, and the ways to get them. Read by bootstrap, which sets `unpacked`.
: "${unpacked:?}"

# A name that ends in .h or .hpp is a header, and any other but clang-runtime a program. "-" means that there is no package.
#
# purpose  shown by               Debian              Homebrew
package_table='
build      c++                    g++                 -
build      git                    git                 git
build      npm                    npm                 node
build      cmake                  cmake               cmake
build      ninja                  ninja-build         ninja
build      git2.h                 libgit2-dev         libgit2
build      yaml-cpp/yaml.h        libyaml-cpp-dev     yaml-cpp
build      CLI/CLI.hpp            libcli11-dev        cli11
build      fmt/format.h           libfmt-dev          fmt
build      md4c.h                 libmd4c-dev         md4c
build      nlohmann/json.hpp      nlohmann-json3-dev  nlohmann-json
build      utf8proc.h             libutf8proc-dev     utf8proc
build      re2/re2.h              libre2-dev          re2
build      libstemmer.h           libstemmer-dev      snowball
build      tl/expected.hpp        libexpected-dev     tl-expected
build      zlib.h                 zlib1g-dev          -
build      toml++/toml.h          libtomlplusplus-dev tomlplusplus
build      ini.h                  libinih-dev         inih
build      pugixml.hpp            libpugixml-dev      pugixml
build      csv.h                  libcsv-dev          libcsv
build      uchardet/uchardet.h    libuchardet-dev     uchardet
test       doctest/doctest.h      doctest-dev         doctest
test       rapidcheck.h           librapidcheck-dev   rapidcheck
test       valijson/validator.hpp libvalijson-dev     valijson
test       ps                     procps              -
lint       clang-format           clang-format        clang-format
lint       clang-tidy             clang-tidy          llvm
lint       shellcheck             shellcheck          shellcheck
sanitize   clang++                clang               -
sanitize   clang-runtime          libclang-rt-dev     -
sanitize   mold                   mold                -
fuzz       clang++                clang               llvm
fuzz       clang-runtime          libclang-rt-dev     -
bench      /usr/bin/time          time                -
package    dpkg-shlibdeps         dpkg-dev            -
package    file                   file                -
'
# Only its headers are used, but Debian's package depends on Qt and Poco, so it is unpacked and never installed.
headers_only=libvalijson-dev
# These do not work from another folder than the one that they were built for.
need_root=' g++ git npm '

# Lets this script and its children use the packages that were unpacked, and Homebrew's.
find_local_packages() {
  local folder
  include_flags=(-I"$unpacked/usr/include")
  if [[ -d $unpacked/usr/bin && $PATH != "$unpacked"/* ]]; then
    PATH=$unpacked/usr/bin:$PATH
    for folder in "$unpacked"/usr/lib/*-linux-* "$unpacked"/lib/*-linux-*; do
      if [[ -d $folder ]]; then export LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; fi
    done
  fi
  if [[ $(uname) == Darwin ]] && have brew; then
    folder=$(brew --prefix)
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:-$folder}
    PATH=$PATH:$folder/opt/llvm/bin
  fi
  while IFS= read -r -d : folder; do include_flags+=(-I"$folder/include"); done <<<"${CMAKE_PREFIX_PATH:-/usr}:"
}

is_present() {
  case $1 in
    c++) have "${CXX:-c++}" ;;
    clang-runtime) echo 'int main() {}' | clang++ -fsanitize=address -x c++ - -o /dev/null 2>/dev/null ;;
    *.h | *.hpp)
      printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
        "${CXX:-c++}" "${include_flags[@]}" -E -x c++ - >/dev/null 2>&1
      ;;
    *) have "$1" ;;
  esac
}

# missing_packages PURPOSE...: prints the names that this system's package manager has for them.
missing_packages() {
  local purpose sign debian homebrew
  while read -r purpose sign debian homebrew; do
    if [[ -z $purpose || " $* " != *" $purpose "* ]] || is_present "$sign"; then continue; fi
    if [[ $(uname) != Darwin ]]; then
      [[ $purpose == package ]] && ! have dpkg || printf '%s ' "$debian"
    elif [[ $homebrew != - ]]; then
      printf '%s ' "$homebrew"
    fi
  done <<<"$package_table"
}

# Downloads packages, without root, and unpacks them into the build folder.
unpack_packages() {
  local archive link target downloads=$unpacked/downloads
  mkdir -p "$downloads"
  (cd "$downloads" && apt-get "${apt_options[@]}" -o APT::Sandbox::User="$(id -un)" download "$@") || return
  for archive in "$downloads"/*.deb; do dpkg -x "$archive" "$unpacked" && rm "$archive" || return; done
  # A -dev package links to its library, which may be installed already and so was not fetched.
  while IFS= read -r link; do
    target=$(readlink "$link")
    [[ $target == /* ]] || target=$(dirname "${link#"$unpacked"}")/$target
    if [[ -e $unpacked$target ]]; then target=$unpacked$target; fi
    if [[ -e $target ]]; then ln -sfn "$target" "$link"; fi
  done < <(find "$unpacked" -xtype l)
}

install_as_root() {
  apt-get "${apt_options[@]}" update || return
  if (($# > 0)); then
    DEBIAN_FRONTEND=noninteractive apt-get "${apt_options[@]}" install -y --no-install-recommends "$@" >/dev/null
  fi
}

install_without_root() {
  local name plan wanted=() all=()
  # Lists of its own, because the system's may be absent or name versions that are gone.
  mkdir -p "$unpacked/apt/lists/partial"
  apt_options+=(-o Dir::State::Lists="$unpacked/apt/lists" -o Dir::Cache="$unpacked/apt" -o Debug::NoLocking=1)
  apt-get "${apt_options[@]}" update 2>"$unpacked/apt/log" || {
    cat "$unpacked/apt/log" >&2
    return 1
  }
  for name in "$@"; do [[ $need_root == *" $name "* ]] || wanted+=("$name"); done
  ((${#wanted[@]} > 0)) || return 0
  plan=$(LC_ALL=C apt-get "${apt_options[@]}" install --simulate --no-install-recommends "${wanted[@]}") || return
  read -r -a all <<<"$(awk '$1 == "Inst" { printf "%s ", $2 }' <<<"$plan")"
  ((${#all[@]} == 0)) || unpack_packages "${all[@]}"
}

install_with_apt() {
  local names route=install_without_root
  apt_options=(-qq)
  read -r -a names <<<"${*/$headers_only/}"
  if ((EUID == 0)); then
    route=install_as_root
    say "installing with apt-get: $*"
  else
    say "unpacking into $unpacked, without root: $*"
  fi
  "$route" ${names[@]+"${names[@]}"} || return
  if [[ " $* " == *" $headers_only "* ]]; then unpack_packages "$headers_only"; fi
}

# require PURPOSE...: gets what is missing, or says what that is and stops.
require() {
  local names
  find_local_packages
  if [[ $(uname) == Darwin ]] && ! is_present c++; then die "no C++ compiler; run: xcode-select --install"; fi
  read -r -a names <<<"$(missing_packages "$@")"
  ((${#names[@]} > 0)) || return 0
  if [[ $(uname) == Darwin ]]; then
    if have brew; then brew install "${names[@]}" || true; fi
  elif have apt-get && { ((EUID == 0)) || is_present c++; }; then
    install_with_apt "${names[@]}" || true
  fi
  find_local_packages
  read -r -a names <<<"$(missing_packages "$@")"
  # CMake does without Ninja, and without npm once the grammars' tarballs are cached; it says so if not.
  if ((${#names[@]} == 0)) || [[ "${names[*]} " =~ ^((npm|node|ninja|ninja-build)\ )+$ ]]; then return 0; fi
  if [[ $(uname) == Darwin ]]; then die "packages are missing; run: brew install ${names[*]}"; fi
  if have apt-get; then die "packages are missing; as root, run: apt-get install ${names[*]}"; fi
  die "install your system's equivalents of these Debian packages, then run this again: ${names[*]}"
}
