export const LONGEST_ID = 4096;
export const LONGEST_REMINDER_TITLE = 120;
export const LONGEST_REMINDER_TEXT = 10_000;
export const LONGEST_SESSION_TITLE = 200;
export const LONGEST_NOTE = 100_000;
export const LONGEST_TIME_PHRASE = 1000;
/** Pasted at once, or piped to `dogear remind --lines`. */
export const MOST_LINES = 10_000;
export const MOST_SESSIONS_AT_ONCE = 10_000;
export const MOST_REMINDERS_AT_ONCE = 100_000;
/** How many acts back Undo reaches. */
export const KEPT_UNDOS = 50;
export const LONGEST_WARNING_DAYS = 366;
/** Entries of history kept for each reminder. A run of missed occurrences is one entry. */
export const KEPT_HISTORY = 1000;
/** For a calendar or a task file. */
export const LARGEST_REMINDER_FILE_BYTES = 20 * 1024 * 1024;
export const MOST_REMINDERS_OF_A_FILE = 10_000;
export const MOST_QUEUED_PROMPTS = 100;
export const MOST_STEPS = 50;
export const USUAL_STEPS_OF_A_RUN = 10;
export const LONGEST_SEARCH = 500;
export const LARGEST_IMAGE_BYTES = 32 * 1024 * 1024;
export const LONGEST_PROJECT = 4096;
export const LONGEST_QUOTE = 2000;
export const LONGEST_INSTRUCTIONS = 10_000;
export const MOST_ATTACHMENTS = 10;
export const LARGEST_TEXT_FILE_BYTES = 256 * 1024;
/** In base64 this is under the 5 MB that Anthropic takes, which is the least of the providers. */
export const LARGEST_SENT_IMAGE_BYTES = 3.5 * 1024 * 1024;

/** No model looks at more pixels than this, and some refuse far more. */
export const LONGEST_SENT_SIDE = 2576;
