#!/usr/bin/env bash
# Submits one search as a Slurm job array, and a last job that merges its results into FOLDER/answer.
#
#   slurm.sh FOLDER SHARDS count|best|solve FILE [FLAG...]
#
# Every node must see FOLDER, FILE and dlx. A task that is requeued goes on from its checkpoint. If tasks time out or
# fail, the same command submits just those again. sbatch takes more settings from SBATCH_PARTITION, SBATCH_TIMELIMIT
# and the like.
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

unfinished=
for ((shard = 1; shard <= shards; ++shard)); do
    [[ -e $folder/$shard.json ]] || unfinished+=${unfinished:+,}$shard
done

logs=${folder//%/%%}
after=()
if [[ $unfinished ]]; then
    # With exec, dlx itself gets the SIGTERM that precedes a timeout or a pre-emption, and saves its checkpoint.
    array=$(sbatch --parsable --job-name dlx --array "$unfinished" --requeue --open-mode append \
        --output "$logs/%a.log" <<SCRIPT
#!/usr/bin/env bash
share=$(printf %q "$folder")/\$SLURM_ARRAY_TASK_ID
exec $(printf '%q ' dlx "$@") --shard "\$SLURM_ARRAY_TASK_ID/$shards" --threads "\${SLURM_CPUS_PER_TASK:-1}" --json \\
    --checkpoint "\$share.checkpoint" --output "\$share.json"
SCRIPT
    )
    after=(--dependency "afterany:${array%%;*}")
fi

sbatch --job-name dlx-merge "${after[@]}" --output "$logs/merge.log" <<SCRIPT
#!/usr/bin/env bash
cd -- $(printf %q "$folder") && find . -maxdepth 1 -name '*.json' -exec cat {} + | dlx merge --output answer
SCRIPT
