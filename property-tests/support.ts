/** fast-check parameters. A run repeats exactly unless BELAY_SEED or BELAY_RUNS asks for another. */
export const runs = (usual: number) => ({
  seed: Number(process.env.BELAY_SEED ?? 20_270_102),
  numRuns: Number(process.env.BELAY_RUNS ?? usual),
})
