# shellcheck shell=bash
# Installs the outside programs that the checks need, on Debian 12 with micromamba. What is not a
# system package goes under target/tools.

tools="$PWD/target/tools"
mkdir -p "$tools/bin"
export PATH="$tools/bin:$tools/python/bin:$PATH"

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

packages=(poppler-utils ghostscript qpdf shellcheck chromium fonts-dejavu-core python3-venv libpython3.11 libedit2 libtirpc3)
packages+=(admesh prusa-slicer unzip firefox-esr webkit2gtk-driver xvfb xauth)
command -v npm >/dev/null || packages+=(npm)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1 || [ ! -x "$tools/bin/rs274" ]; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi

if [ ! -x "$tools/python/bin/ruff" ]; then
  /usr/bin/python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet --requirement .ci/requirements.txt
fi

for program in actionlint geckodriver; do
  if [ ! -x "$tools/bin/$program" ]; then
    micromamba create --yes --quiet --prefix "$tools/$program" --channel conda-forge "$program"
    ln -s "$tools/$program/bin/$program" "$tools/bin/$program"
  fi
done

# Installing LinuxCNC would upgrade half the system, so its interpreter is only unpacked.
if [ ! -x "$tools/bin/rs274" ]; then
  (cd "$tools" && apt-get download -qq linuxcnc-uspace libboost-python1.74.0)
  for package in "$tools"/*.deb; do dpkg -x "$package" "$tools/linuxcnc"; done
  libraries="$tools/linuxcnc/usr/lib:$tools/linuxcnc/usr/lib/$(uname -m)-linux-gnu"
  printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$@"\n' \
    "$libraries" "$tools/linuxcnc/usr/bin/rs274" >"$tools/bin/rs274"
  chmod +x "$tools/bin/rs274"
fi
