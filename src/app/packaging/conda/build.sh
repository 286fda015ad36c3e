#!/usr/bin/env bash
# Run by the recipe, in the folder that holds its sources.
set -euo pipefail

bundled=$PWD/bundled
mkdir -p "$bundled"/{include,lib} "$bundled"/share/licenses/{md4c,snowball,inih,libcsv}

# bundle NAME SOURCE: a static library of one C file.
bundle() {
  "$CC" -O2 -fPIC -c "$2" -o "$1.o"
  "$AR" rcs "$bundled/lib/lib$1.a" "$1.o"
}
bundle md4c md4c/src/md4c.c
bundle inih inih/ini.c
bundle csv libcsv/libcsv.c
make -C snowball -j"$CPU_COUNT" libstemmer.a CC="$CC" AR="$AR" CFLAGS="-O2 -fPIC" CPPFLAGS=-Iinclude
cp snowball/libstemmer.a "$bundled/lib"
cp md4c/src/md4c.h inih/ini.h libcsv/csv.h snowball/include/libstemmer.h "$bundled/include"
for licence in md4c/LICENSE.md snowball/COPYING inih/LICENSE.txt libcsv/COPYING.LESSER; do
  cp "$licence" "$bundled/share/licenses/$licence"
done

read -r -a conda_options <<<"$CMAKE_ARGS"
cmake -S carry -B build -G Ninja "${conda_options[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON \
  -DCARRY_TESTS=OFF -DCMAKE_PREFIX_PATH="$PREFIX;$bundled" -DCMAKE_FIND_ROOT_PATH="$PREFIX;$bundled"
cmake --build build --parallel "$CPU_COUNT"
cmake --install build --strip
