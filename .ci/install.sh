#!/usr/bin/env bash
# Installs the packaged crate and the last commit, and runs each from an empty folder.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Unoptimised and in one build folder, so that the dependencies are compiled quickly, and once.
export CARGO_TARGET_DIR="$PWD/target"
install=(cargo install --locked --debug --config profile.dev.opt-level=0)

cargo package --locked --no-verify --allow-dirty
tar -xzf target/package/boardwright-*.crate -C "$scratch"
"${install[@]}" --path "$scratch"/boardwright-* --root "$scratch/from-package"

# A copy of the last commit, so that it does not matter how this checkout was cloned.
git init --quiet "$scratch/repository"
git archive HEAD | tar -x -C "$scratch/repository"
git -C "$scratch/repository" add --all
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message copy
"${install[@]}" --git "file://$scratch/repository" --root "$scratch/from-git" boardwright

for root in from-package from-git; do
  mkdir "$scratch/$root/empty"
  (
    cd "$scratch/$root/empty"
    ../bin/boardwright make star
    ../bin/boardwright check output/star-drill.pdf
  )
done
