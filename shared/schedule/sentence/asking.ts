/** Whether a note or a search begins "remind me". It is apart from the sentence reader, which the window does not load. */
export function isAskingForReminder(text: string): boolean {
  return /^\s*(?:(?:please |can you |could you )?remind me\b|请?提醒我)/i.test(text);
}
