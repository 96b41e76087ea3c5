# Sourced by the other scripts. It finds what the machine lacks, and on Debian and Ubuntu installs it.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ -d $HOME/.cargo/bin ]] && PATH=$PATH:$HOME/.cargo/bin

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
BUILD_PACKAGES=(gcc git libc6-dev libegl1 libgl1-mesa-dri libvulkan1 mesa-vulkan-drivers python3)
WINDOW_PACKAGES=(libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0)

# need DESCRIPTION PACKAGE...
need() {
  local description=$1 missing=() package sudo=()
  shift
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. Skywright needs $description." >&2
    return
  fi
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing system packages: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_rust() {
  local found
  found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || true
  if [[ -z $found || $(printf '%s\n' "$RUST_VERSION" "$found" | sort -V | head -n 1) != "$RUST_VERSION" ]]; then
    echo "Skywright needs Rust $RUST_VERSION or later${found:+, and found $found}. Install it from https://rustup.rs" >&2
    exit 1
  fi
}

need_build_tools() {
  need "a C linker, git, Python 3 for one test, and a Vulkan, Metal or DirectX 12 driver (Mesa's lavapipe will do without a GPU)" "${BUILD_PACKAGES[@]}"
  need_rust
}

need_window() {
  # File dialogs come from a desktop portal, or else from zenity.
  local chooser=(zenity)
  [[ -e /usr/libexec/xdg-desktop-portal ]] && chooser=()
  need "on Linux, the X11 or Wayland client libraries with libxkbcommon, and a desktop portal or zenity" \
    "${WINDOW_PACKAGES[@]}" "${chooser[@]}"
}

# Makes projects/NAME again from projects/NAME.ron. The other arguments go to `skywright new`.
rebuild_sample() {
  local name=$1
  shift
  cd "$ROOT"
  if [[ -z $SKYWRIGHT ]]; then
    need_build_tools
    cargo build --locked
    SKYWRIGHT=${CARGO_TARGET_DIR:-target}/debug/skywright
  fi
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  "$SKYWRIGHT" new "$scratch/$name" "$@"
  "$SKYWRIGHT" apply "$scratch/$name" "projects/$name.ron" --repeatable
  "$SKYWRIGHT" check "$scratch/$name" --deny-warnings
  rm -rf "projects/$name" "$scratch/$name/.skywright"
  mv "$scratch/$name" projects/
}
