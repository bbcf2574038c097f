// Another agent's transcript may be written again from some event on. This tells the search index from where.

/** `hasRemovedText` asks for the words to be cleared out of the index's file too. */
export type Rewrites = [edition: number, from: number, hasRemovedText: boolean][];

const MOST_KEPT = 20;

export function editionOf(rewrites: Rewrites): number {
  return rewrites.at(-1)?.[0] ?? 0;
}

function together(some: Rewrites): Rewrites[number] {
  return [editionOf(some), Math.min(...some.map(([, from]) => from)), some.some(([, , removed]) => removed)];
}

export function withRewrite(rewrites: Rewrites, from: number, hasRemovedText: boolean): Rewrites {
  const all: Rewrites = [...rewrites, [editionOf(rewrites) + 1, from, hasRemovedText]];
  return all.length > MOST_KEPT ? [together(all.slice(0, 2)), ...all.slice(2)] : all;
}

/** What one who last saw `edition` has to read again. */
export function rewrittenSince(rewrites: Rewrites, edition: number): { from: number; hasRemovedText: boolean } {
  const [, from, hasRemovedText] = together(rewrites.filter(([one]) => one > edition));
  return { from, hasRemovedText };
}
