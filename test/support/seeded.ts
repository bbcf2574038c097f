/** The same cases on every run, unless DOGEAR_SEED or DOGEAR_RUNS asks for others. */
export const SEEDED = (runs) => ({
  seed: Number(process.env.DOGEAR_SEED ?? 2027),
  numRuns: Number(process.env.DOGEAR_RUNS ?? runs),
});
