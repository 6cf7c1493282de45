#!/usr/bin/env bash
#SBATCH --job-name=manet
#SBATCH --cpus-per-task=1
#
# One shard of a study for each task of a Slurm array:
#
#   sbatch --wait --array=1-8 cluster/study.sbatch shards ./manet run campus.toml --runs 1000
#   ./manet merge --out results shards/*
#
# After a time limit or a failure, submit the whole array again: each task makes only the runs that it lacks.
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-N study.sbatch FOLDER manet ARGUMENTS..." >&2
  exit 2
fi
folder=$1
shift
shard=$((SLURM_ARRAY_TASK_ID - ${SLURM_ARRAY_TASK_MIN:?} + 1))
# exec, so that Slurm's SIGTERM reaches manet.
exec "$@" --shard "$shard/$SLURM_ARRAY_TASK_COUNT" --out "$folder/$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" --summary
