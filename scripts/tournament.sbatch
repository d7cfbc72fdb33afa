#!/usr/bin/env bash
#SBATCH --job-name=boardwright
#SBATCH --array=0-7
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#
# Plays one shard of a tournament in each task of a job array. Options given to sbatch override those above.
#
#   sbatch --wait --array=0-63 --cpus-per-task=8 scripts/tournament.sbatch big.json --out results/big
#   build/boardwright merge results/big
#
# The folder must be one that every node sees. After a time limit or a lost node, submit the same command again.
# BOARDWRIGHT names the program, if it is not build/boardwright under the folder that sbatch is run from.
set -euo pipefail

exec "${BOARDWRIGHT:-build/boardwright}" tournament "$@" --shard auto --concurrency "${SLURM_CPUS_PER_TASK:-1}"
