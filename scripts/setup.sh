# shellcheck shell=bash
# Shared by scripts/run and scripts/test: finds a recent enough Rust and installs missing system packages.
# Nothing here touches standard input or output, which belong to the program.

# To link and to build the sound back end, then the libraries that the window loads when it opens.
app_packages=(
    gcc libc6-dev pkg-config libasound2-dev
    libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
)

say() {
    printf 'petri: %s\n' "$*" >&2
}

# Usage: require_rust MANIFEST
require_rust() {
    local needed found needed_major needed_minor found_major found_minor
    needed=$(sed -n 's/^rust-version *= *"\(.*\)".*/\1/p' "$1")

    # A shell that was open while rustup installed Rust does not have it on its PATH yet.
    command -v cargo >/dev/null || PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
    if ! found=$(cargo --version 2>/dev/null); then
        say "cargo is missing or does not start. Install Rust $needed or later from https://rustup.rs and try again."
        exit 2
    fi

    read -r _ found _ <<<"$found"
    IFS=. read -r needed_major needed_minor _ <<<"$needed"
    IFS=. read -r found_major found_minor _ <<<"$found"
    if ((found_major * 1000 + found_minor < needed_major * 1000 + needed_minor)); then
        say "Rust $found is too old: Petri needs $needed or later. Run 'rustup update', or see https://rustup.rs."
        exit 2
    fi
}

is_installed() {
    # Newer releases supply this command from pkgconf.
    if [[ $1 == pkg-config ]] && command -v pkg-config >/dev/null; then
        return 0
    fi
    # A copy for another architecture, such as the 32-bit ones that games bring, is no use.
    dpkg-query --show --showformat '${db:Status-Status} ${Architecture}\n' "$1" 2>/dev/null |
        grep -Ex "installed (all|$(dpkg --print-architecture))" >/dev/null
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || return 1
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "$@"
}

# Usage: require_packages [PACKAGE...], naming any beyond those that the app needs.
# It carries on after a failure, since much works without them: the commands with no window, for one.
require_packages() {
    local package missing=()
    if [[ $(uname -s) != Linux ]]; then
        say "this system needs only a linker: Xcode's command line tools on macOS, the C++ build tools on Windows."
        return
    fi
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "this is not Debian or Ubuntu, so nothing is installed for you. If the next step fails, install" \
            "your system's equivalents of: ${app_packages[*]}" "$@"
        return
    fi

    for package in "${app_packages[@]}" "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        say "installing missing system packages: ${missing[*]}"
        apt_install "${missing[@]}" </dev/null >&2 ||
            say "could not install them; carrying on without. As root, run: apt-get install ${missing[*]}"
    fi
}
