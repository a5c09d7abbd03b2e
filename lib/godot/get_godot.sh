#!/usr/bin/env bash
# Prints the path of a Godot 4: the one in $GODOT, or on PATH, or else Debian unstable's, which it
# unpacks into FOLDER with its libraries. Nothing is installed. Status 3 if there is none to be had.
# usage: get_godot.sh FOLDER
set -euo pipefail
folder=$(realpath -m "${1:?usage: get_godot.sh FOLDER}")

give_up() {
    echo "$1 Put Godot 4 on PATH as godot, or name it in the variable GODOT." >&2
    exit 3
}

is_godot_4() {
    [[ $(timeout 60 "$1" --headless --version 2>/dev/null) == 4.* ]]
}

if [[ -n ${GODOT-} ]]; then
    is_godot_4 "$GODOT" || { echo "GODOT is $GODOT, which does not run as Godot 4." >&2 && exit 2; }
    realpath -s "$(command -v "$GODOT")"
    exit
fi
for program in godot godot4 "$folder/godot"; do
    if is_godot_4 "$program"; then
        command -v "$program"
        exit
    fi
done

keyring=/usr/share/keyrings/debian-archive-keyring.gpg
[[ -f $keyring ]] || give_up "This is not Debian."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work" # for the user that apt downloads as
mkdir -p "$work"/{lists,archives}/partial
# With a state of its own, apt needs no root, and takes nothing for installed.
apt=(apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Dir::State::Status=/dev/null
    -o Acquire::Languages=none -o Acquire::Retries=2)

# find_mirror APT...
find_mirror() {
    # shellcheck disable=SC2016 # this is apt's variable
    mirror=$("$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]]
}

# A container often has no lists.
find_mirror apt-get || { "${apt[@]}" update >&2 || true; find_mirror "${apt[@]}"; } ||
    give_up "apt knows no mirror of Debian."
echo "deb [signed-by=$keyring] $mirror unstable main" >"$work/sources.list"
apt+=(-o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-)
echo "Unpacking Debian unstable's Godot into $folder" >&2
{ "${apt[@]}" update --error-on=any && "${apt[@]}" install --download-only --no-install-recommends godot; } >&2 ||
    give_up "Debian unstable's Godot cannot be downloaded."

rm -rf "$folder/root"
mkdir -p "$folder/root"
printf '%s\0' "$work"/archives/*.deb | xargs -0 -P "$(nproc)" -I {} dpkg-deb --extract {} "$folder/root"

# Its C library is newer than the system's, so it is started by its own ld.so.
cat >"$folder/godot" <<'END'
#!/bin/sh
root=$(dirname "$(realpath "$0")")/root
for loader in "$root"/usr/lib/*/ld-linux*.so.*; do
    libraries=${loader%/*}
    exec "$loader" --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
done
END
chmod +x "$folder/godot"
is_godot_4 "$folder/godot" || give_up "Debian unstable's Godot does not run here as Godot 4."
echo "$folder/godot"
