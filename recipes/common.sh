# shellcheck shell=bash
# What the recipes share. It checks their arguments and their folder, and sets:
#
#   folder, shards   the first two arguments
#   search           the command that each shard starts with
#   threads          what --threads gives each shard, or nothing
#   unfinished       the numbers of the shards that have no result

refuse() {
    echo "$1" >&2
    exit 2
}

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]{0,6}$ || ! $3 =~ ^(count|best|solve)$ ]] || (($2 > 1000000)); then
    refuse "usage: $0 FOLDER SHARDS count|best|solve FILE [FLAG...], with up to 1000000 shards"
fi
folder=$1 shards=$2 file=$4
shift 2
words=() threads=
while (($# > 0)); do
    case $1 in
    --threads) threads=${2:-missing} && shift $(($# > 1)) ;;
    --threads=*) threads=${1#*=} ;;
    *) words+=("$1") ;;
    esac
    shift
done
[[ $threads =~ ^(0|[1-9][0-9]*)?$ ]] || refuse "--threads takes a number"
set -- "${words[@]}"
search=(dlx "$@")
if [[ $1 == solve && (" $* " != *" --all "* || " $* " == *" --max"[\ =]*) ]]; then
    refuse "the shards of solve can be merged only with --all, and without --max"
fi

# Bad input would fail in every shard, so it is tried once here, with no work allowed.
trial=()
for ((place = 0; place < ${#search[@]}; ++place)); do
    case ${search[place]} in
    --work-limit) ((++place)) ;;
    --work-limit=*) ;;
    *) trial+=("${search[place]}") ;;
    esac
done
complaint=$("${trial[@]}" --shard 1/1 --threads "${threads:-1}" --json --work-limit 0 --output /dev/null 2>&1) ||
    (($? != 2)) || refuse "$complaint"

# Finished shards are not run again, so the folder must not be left from another search.
identity="$(cksum <"$file") $shards $*"
mkdir -p -- "$folder"
[[ -e $folder/search ]] || printf '%s\n' "$identity" >"$folder/search"
earlier=$(<"$folder/search")
[[ ${earlier/ --split?[12]/} == "${identity/ --split?[12]/}" ]] || refuse "$folder holds another search; use a new folder"

# All shards must be cut alike, so a run keeps the split with which it began.
begun=$(find "$folder/" -maxdepth 1 -size +0 \( -name '*.json' -o -name '*.checkpoint' \) -print -quit)
if [[ $begun && " $* " != *" --split"[\ =]* && $(head -c 100000 -- "$begun") =~ \"split\":([12]) ]]; then
    search+=(--split "${BASH_REMATCH[1]}")
fi

unfinished=()
for ((shard = 1; shard <= shards; ++shard)); do
    [[ -s $folder/$shard.json ]] || unfinished+=("$shard")
done
