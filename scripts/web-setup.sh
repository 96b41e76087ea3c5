# Sourced by the scripts for bindings/web, after setup.sh. It finds a Rust that builds WebAssembly, and installs the npm tools.

TARGET=$(cd "$ROOT" && realpath -m "${CARGO_TARGET_DIR:-target}")
[[ $SKYWRIGHT != */* ]] || SKYWRIGHT=$(realpath "$SKYWRIGHT")
WEB=$TARGET/web
CONDA_RUST=1.96.0
PHASER_3=3.90.0
PHASER_4=4.3.0
VITE=8.4.6

need "a C linker" gcc libc6-dev
need_rust
command -v npm >/dev/null || need "Node.js 20.19 or later, and npm" nodejs npm
PACKED=$ROOT/target/web/skywright-$(node -p 'require(process.argv[1]).version' "$ROOT/bindings/web/package.json").tgz

WASM_PATH=$PATH
if [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; then
  if [[ -d $WEB/rust ]] || ! rustup target add wasm32-unknown-unknown >&2; then
    if ! command -v micromamba >/dev/null; then
      echo "The web package needs Rust's target wasm32-unknown-unknown. Install it, or rustup, or micromamba." >&2
      exit 1
    fi
    [[ -x $WEB/rust/bin/cargo ]] || micromamba create --yes --quiet --prefix "$WEB/rust" --override-channels --channel conda-forge \
      "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST" >&2
    WASM_PATH=$WEB/rust/bin:$PATH
  fi
fi

web_cargo() {
  PATH=$WASM_PATH CARGO_TARGET_DIR=$WEB cargo "$@"
}

mkdir -p "$WEB"
npm install --silent --no-audit --no-fund --prefer-offline --prefix "$WEB" \
  typescript@5.9.3 @types/node@20 "phaser@$PHASER_4" "vite@$VITE"
