const priority = 'urgent' as const;
const load = () => import('./whole-log.ts');

export const readContentsTask = { name: 'readContents', priority, load: async () => (await load()).readContents };
export const findWordsTask = { name: 'findWords', priority, load: async () => (await load()).findWords };
export const readNotesTask = { name: 'readNotes', priority, load: async () => (await load()).readNotes };
export const readOutlineTask = { name: 'readOutline', priority, load: async () => (await load()).readOutline };
export const readAsTextTask = { name: 'readAsText', priority, load: async () => (await load()).readAsText };
