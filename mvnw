#!/bin/sh
# Runs Maven: the installed one if it is 3.8.7 or newer, otherwise a pinned version, fetched once and checked.
set -eu

version=3.9.16
sha512=831a8591fe20c8243b1dbe7d71e3244f31d1665b0804b2e825e38cbbe5ce0cafb8338851f90780735568773e0a6cd07bbec107cda0b896b008b861075358b6f6
url=${MVNW_BASE_URL:-https://archive.apache.org/dist/maven/maven-3}/$version/binaries/apache-maven-$version-bin.tar.gz
store=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper
pinned=$store/apache-maven-$version

fail() {
    printf 'mvnw: %s\n' "$1" >&2
    exit 1
}

installed_maven_will_do() {
    command -v mvn >/dev/null || return 1
    # shellcheck disable=SC2046 # One word for each part of the version.
    set -- $(mvn -B -v </dev/null 2>/dev/null | sed -n 's/.*Apache Maven \([0-9]*\)\.\([0-9]*\)\.\([0-9]*\).*/\1 \2 \3/p')
    [ $# -eq 3 ] && [ $(($1 * 1000000 + $2 * 1000 + $3)) -ge 3008007 ]
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --silent --show-error --location --connect-timeout 30 --output "$2" "$1"
        return
    fi
    # A JDK is the one thing that every machine that builds this has.
    cat >"$draft/Fetch.java" <<'JAVA'
class Fetch {
    public static void main(String[] args) throws Exception {
        var connection = java.net.URI.create(args[0]).toURL().openConnection();
        connection.setConnectTimeout(30_000);
        connection.setReadTimeout(120_000);
        java.nio.file.Files.copy(connection.getInputStream(), java.nio.file.Path.of(args[1]));
    }
}
JAVA
    "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$draft/Fetch.java" "$1" "$2"
}

checksum() {
    if command -v sha512sum >/dev/null; then sha512sum; else shasum -a 512; fi
}

fetch() {
    printf 'mvnw: fetching %s\n' "$url" >&2
    mkdir -p "$store"
    draft=$(mktemp -d "$store/draft.XXXXXX")
    trap 'rm -rf "$draft"' EXIT
    trap 'exit 1' HUP INT TERM
    download "$url" "$draft/maven.tar.gz" </dev/null >&2 ||
        fail "cannot fetch $url. Install Maven 3.8.7 or newer, or set MVNW_BASE_URL to a mirror."
    found=$(checksum <"$draft/maven.tar.gz")
    [ "${found%% *}" = "$sha512" ] || fail "$url does not have the expected SHA-512, and was thrown away."
    tar -xzf "$draft/maven.tar.gz" -C "$draft"
    # One rename, which fails if another run got there first.
    mv "$draft/apache-maven-$version" "$store/" 2>/dev/null || [ -x "$pinned/bin/mvn" ] ||
        fail "cannot put Maven in $pinned. Remove that folder and try again."
}

if installed_maven_will_do; then
    exec mvn "$@"
fi
[ -x "$pinned/bin/mvn" ] || (fetch)
exec "$pinned/bin/mvn" "$@"
