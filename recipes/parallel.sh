#!/usr/bin/env bash
# Spreads one search over GNU parallel, and prints the merged answer.
#
#   parallel.sh FOLDER SHARDS count|best|solve FILE [FLAG...]    (solve needs --all)
#
# FOLDER holds the job log, the checkpoints and the results, so the same command goes on after a stop or a reboot.
# GNU parallel takes more flags from $PARALLEL, such as "--jobs 8" or "--sshloginfile hosts --workdir .".
set -euo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$(realpath "$0")")/common.sh"

if ((${#unfinished[@]} > 0)); then
    log=$folder/jobs.log
    [[ ! -e $log ]] || log=+$log
    # The more threads a shard has, the fewer run at once. With 0, each takes every core.
    [[ -z $threads ]] || export PARALLEL="--jobs $((threads > 0 && threads < 100 ? 100 / threads : 1))% ${PARALLEL:-}"
    # Each job is one quoted line, so no character in a name means anything to the shell or to parallel.
    for shard in "${unfinished[@]}"; do
        printf '%q ' "${search[@]}" --shard "$shard/$shards" --threads "${threads:-1}" --json \
            --checkpoint "$folder/$shard.checkpoint" --output "$folder/$shard.json"
        echo
    done | PARALLEL_SHELL=$BASH parallel --joblog "$log" --retries 3 ||
        echo "some shards failed; see $folder/jobs.log, then run the same command again" >&2
fi

find "$folder/" -maxdepth 1 -name '*.json' -exec cat {} + | dlx merge
