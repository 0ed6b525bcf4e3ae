#!/usr/bin/env bash
# Spreads one search over GNU parallel, and prints the merged answer.
#
#   parallel.sh FOLDER SHARDS count|best|solve FILE [FLAG...]
#
# FOLDER holds the job log, the checkpoints and the results, so the same command goes on after a stop or a reboot.
# GNU parallel takes more flags from $PARALLEL, such as "--jobs 8" or "--sshloginfile hosts --workdir .".
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 FOLDER SHARDS count|best|solve FILE [FLAG...]" >&2
    exit 2
fi
folder=$1 shards=$2 file=$4
shift 2

# Finished shards are not run again, so the folder must not be left from another search.
search="$(cksum <"$file") $shards $*"
mkdir -p -- "$folder"
[[ -e $folder/search ]] || printf '%s\n' "$search" >"$folder/search"
if [[ $(<"$folder/search") != "$search" ]]; then
    echo "$folder holds another search; use a new folder" >&2
    exit 2
fi

# Each job is one quoted line, so no character in a name means anything to the shell or to parallel.
for ((shard = 1; shard <= shards; ++shard)); do
    printf '%q ' dlx "$@" --shard "$shard/$shards" --threads 1 --json \
        --checkpoint "$folder/$shard.checkpoint" --output "$folder/$shard.json"
    echo
done | PARALLEL_SHELL=$BASH parallel --joblog "$folder/jobs.log" --resume-failed --retries 3 ||
    echo "some shards failed; see $folder/jobs.log, then run the same command again" >&2

find "$folder/" -maxdepth 1 -name '*.json' -exec cat {} + | dlx merge
