# shellcheck shell=bash
# The packages that bootstrap needs, and the ways to get them. Read by bootstrap, which sets `unpacked`.
: "${unpacked:?}"

# A name that ends in .h or .hpp is a header, and any other but clang-runtime a program. "-" means that there is no package.
#
# for    shown by               Debian              Fedora             Arch          Alpine            Homebrew
package_table='
build    c++                    g++                 gcc-c++            gcc           g++               -
build    git                    git                 git                git           git               git
build    npm                    npm                 nodejs-npm         npm           npm               node
build    cmake                  cmake               cmake              cmake         cmake             cmake
build    ninja                  ninja-build         ninja-build        ninja         samurai           ninja
build    git2.h                 libgit2-dev         libgit2-devel      libgit2       libgit2-dev       libgit2
build    zlib.h                 zlib1g-dev          zlib-devel         zlib          zlib-dev          -
build    yaml-cpp/yaml.h        libyaml-cpp-dev     yaml-cpp-devel     yaml-cpp      yaml-cpp-dev      yaml-cpp
build    CLI/CLI.hpp            libcli11-dev        cli11-devel        cli11         cli11-dev         cli11
build    fmt/format.h           libfmt-dev          fmt-devel          fmt           fmt-dev           fmt
build    md4c.h                 libmd4c-dev         md4c-devel         md4c          md4c-dev          md4c
build    nlohmann/json.hpp      nlohmann-json3-dev  json-devel         nlohmann-json nlohmann-json     nlohmann-json
build    utf8proc.h             libutf8proc-dev     utf8proc-devel     libutf8proc   utf8proc-dev      utf8proc
build    re2/re2.h              libre2-dev          re2-devel          re2           re2-dev           re2
build    libstemmer.h           libstemmer-dev      libstemmer-devel   libstemmer    libstemmer-dev    snowball
build    tl/expected.hpp        libexpected-dev     expected-devel     tl-expected   tl-expected       tl-expected
build    toml++/toml.h          libtomlplusplus-dev tomlplusplus-devel tomlplusplus  tomlplusplus-dev  tomlplusplus
build    ini.h                  libinih-dev         inih-devel         libinih       inih-dev          inih
build    pugixml.hpp            libpugixml-dev      pugixml-devel      pugixml       pugixml-dev       pugixml
build    csv.h                  libcsv-dev          libcsv-devel       -             -                 libcsv
build    uchardet/uchardet.h    libuchardet-dev     uchardet-devel     uchardet      uchardet-dev      uchardet
test     doctest/doctest.h      doctest-dev         doctest-devel      doctest       doctest-dev       doctest
test     rapidcheck.h           librapidcheck-dev   rapidcheck-devel   rapidcheck    rapidcheck-dev    rapidcheck
test     valijson/validator.hpp libvalijson-dev     valijson-devel     valijson      -                 valijson
test     ps                     procps              procps-ng          procps-ng     procps-ng         -
test     python3                python3             python3            python        python3           python
test     sqlite3                sqlite3             sqlite             sqlite        sqlite            sqlite
lint     clang-format           clang-format        clang-tools-extra  clang         clang-extra-tools clang-format
lint     clang-tidy             clang-tidy          clang-tools-extra  clang         clang-extra-tools llvm
lint     shellcheck             shellcheck          ShellCheck         shellcheck    shellcheck        shellcheck
lint     flake8                 flake8              python3-flake8     python-flake8 py3-flake8        flake8
lint     mypy                   mypy                python3-mypy       mypy          py3-mypy          mypy
sanitize clang++                clang               clang              clang         clang             -
sanitize clang-runtime          libclang-rt-dev     compiler-rt        compiler-rt   compiler-rt       -
sanitize mold                   mold                mold               mold          mold              -
fuzz     clang++                clang               clang              clang         clang             llvm
fuzz     clang-runtime          libclang-rt-dev     compiler-rt        compiler-rt   compiler-rt       -
bench    /usr/bin/time          time                time               time          -                 -
package  dpkg-shlibdeps         dpkg-dev            -                  -             -                 -
package  file                   file                -                  -             -                 -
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

package_manager() {
  local manager
  if [[ $(uname) == Darwin ]]; then echo brew && return; fi
  for manager in apt-get dnf pacman apk; do
    if have "$manager"; then echo "$manager" && return; fi
  done
}

# missing_packages PURPOSE...: prints this system's names for them. Where it has none, that is Debian's in brackets.
missing_packages() {
  local purpose sign debian fedora arch alpine homebrew name
  while read -r purpose sign debian fedora arch alpine homebrew; do
    if [[ -z $purpose || " $* " != *" $purpose "* ]] || is_present "$sign"; then continue; fi
    case $(package_manager) in
      dnf) name=$fedora ;;
      pacman) name=$arch ;;
      apk) name=$alpine ;;
      brew) name=$homebrew ;;
      *) name=$debian ;;
    esac
    if [[ $name != - ]]; then
      printf '%s ' "$name"
    elif [[ $sign == *.h || $sign == *.hpp ]]; then
      printf '[%s] ' "$debian"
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

install_command() {
  case $(package_manager) in
    apt-get) echo apt-get install ;;
    dnf) echo dnf install -y ;;
    pacman) echo pacman -S --needed --noconfirm ;;
    apk) echo apk add ;;
    brew) echo brew install ;;
  esac
}

install_packages() {
  local name packaged=() installer
  for name in "$@"; do [[ $name == \[* ]] || packaged+=("$name"); done
  ((${#packaged[@]} > 0)) || return 0
  read -r -a installer <<<"$(install_command)"
  case $(package_manager) in
    apt-get) if ((EUID == 0)) || is_present c++; then install_with_apt "${packaged[@]}"; fi ;;
    brew) "${installer[@]}" "${packaged[@]}" ;;
    ?*) if ((EUID == 0)); then "${installer[@]}" "${packaged[@]}" >&2; fi ;;
  esac
}

# require PURPOSE...: gets what is missing, or says what that is and stops.
require() {
  local names
  find_local_packages
  if [[ $(uname) == Darwin ]] && ! is_present c++; then die "no C++ compiler; run: xcode-select --install"; fi
  read -r -a names <<<"$(missing_packages "$@")"
  ((${#names[@]} > 0)) || return 0
  install_packages "${names[@]}" || true
  find_local_packages
  read -r -a names <<<"$(missing_packages "$@")"
  # CMake does without Ninja, and without npm once the grammars' tarballs are cached; it says so if not.
  if ((${#names[@]} == 0)) || [[ "${names[*]} " =~ ^((npm|nodejs-npm|node|ninja|ninja-build|samurai)\ )+$ ]]; then return 0; fi
  if [[ ${names[*]} == *\[* ]]; then
    die "missing: ${names[*]}. This system has no package for those in brackets: build them from source, or use the conda recipe in docs/install.md"
  fi
  if [[ $(uname) == Darwin ]]; then die "packages are missing; run: brew install ${names[*]}"; fi
  if [[ -n $(package_manager) ]]; then die "packages are missing; as root, run: $(install_command) ${names[*]}"; fi
  die "install your system's equivalents of these Debian packages, then run this again: ${names[*]}"
}
