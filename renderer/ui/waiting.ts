/** Past this many milliseconds, the window says that it is at work. Sooner, that would only flicker. */
export const NOTICEABLE_WAIT = 400;
