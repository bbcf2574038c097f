/** The sessions as they stood when one was opened from All sessions, for going to the next and for coming back. */
export const listed: { ids: string[]; cursorId: string; position: number } = { ids: [], cursorId: '', position: 0 };
