#!/usr/bin/env bash
# Submits one search as a Slurm job array, and a last job that merges its results into FOLDER/answer.
#
#   slurm.sh FOLDER SHARDS count|best|solve FILE [FLAG...]    (solve needs --all)
#
# Every node must see FOLDER, FILE and dlx. A task that is requeued goes on from its checkpoint. If tasks time out or
# fail, the same command submits just those again. sbatch takes more settings from SBATCH_PARTITION, SBATCH_TIMELIMIT
# and the like.
set -euo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$(realpath "$0")")/common.sh"

# Lists such as 1-5,8,10-2000. Slurm takes at most 4,096 bytes of one, so scattered shards may need several arrays.
arrays=()
for ((place = 0; place < ${#unfinished[@]}; ++place)); do
    range=${unfinished[place]}
    while ((${unfinished[place + 1]:-0} == unfinished[place] + 1)); do ((++place)); done
    ((range == unfinished[place])) || range+=-${unfinished[place]}
    if ((${#arrays[@]} > 0)) && ((${#arrays[-1]} < 4000)); then arrays[-1]+=,$range; else arrays+=("$range"); fi
done

logs=${folder//%/%%}
after=() cpus=()
((${threads:-0} == 0)) || cpus=(--cpus-per-task "$threads")
usual_threads='"${SLURM_CPUS_PER_TASK:-1}"'
for tasks in "${arrays[@]}"; do
    # With exec, dlx itself gets the SIGTERM that precedes a timeout or a pre-emption, and saves its checkpoint.
    job=$(sbatch --parsable --job-name dlx --array "$tasks" "${cpus[@]}" --requeue --open-mode append \
        --output "$logs/%a.log" <<SCRIPT
#!/usr/bin/env bash
share=$(printf %q "$folder")/\$SLURM_ARRAY_TASK_ID
exec $(printf '%q ' "${search[@]}") --shard "\$SLURM_ARRAY_TASK_ID/$shards" --threads ${threads:-$usual_threads} \\
    --json --checkpoint "\$share.checkpoint" --output "\$share.json"
SCRIPT
    )
    after=(--dependency "${after[1]:-afterany}:${job%%;*}")
done

sbatch --job-name dlx-merge "${after[@]}" --output "$logs/merge.log" <<SCRIPT
#!/usr/bin/env bash
cd -- $(printf %q "$folder") && find . -maxdepth 1 -name '*.json' -exec cat {} + | dlx merge --output answer
SCRIPT
