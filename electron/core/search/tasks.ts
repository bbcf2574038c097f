const load = async () => (await import('./service.ts')).serveSearches;

export const serveSearchesTask = { name: 'serveSearches', priority: 'urgent' as const, load };

/** The same, while nobody is searching. */
export const keepIndexTask = { name: 'keepIndex', priority: 'lowest' as const, churns: true as const, load };
