export const DAY_MS = 86_400_000;

/** As YYYY-MM-DD, in UTC. */
export const dayOf = (at: number): string => new Date(at).toISOString().slice(0, 10);
