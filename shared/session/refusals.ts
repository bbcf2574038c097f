export type Refusal = 'denied' | 'unanswered' | 'stopped';

const BY_CODE = new Map<string, Refusal>([
  ['REJECTED', 'denied'],
  ['UNAPPROVED', 'unanswered'],
]);

/** Other agents mark a refusal only by the words that they give their model as the call's result. */
const BY_WORDS: [RegExp, Refusal][] = [
  // Claude Code
  [
    /^(The user doesn't want to (proceed with this tool use|take this action)|User refused permission|Permission (to use|for) .{1,300} (has been|was) denied)/s,
    'denied',
  ],
  [/^\[Request interrupted by user for tool use\]/, 'stopped'],
  // Codex says "aborted" both for a refusal and for a command that was cut off.
  [/^(exec command |patch )?rejected by user$/, 'denied'],
  [/^(Wall time: [\d.]+ seconds\n)?aborted( by user( after [\d.]+s)?)?$/, 'stopped'],
  // Gemini CLI
  [/^(Tool "[^"]*" was canceled by the user|\[Operation Cancelled\]|Tool execution (for "[^"]*" )?denied)/, 'denied'],
  // OpenCode
  [/^(Error: )?The user (rejected permission|has specified a rule which prevents|declined this tool call)/, 'denied'],
  [/^Tool execution (aborted|interrupted)$/, 'stopped'],
];

/** Whether a call did not run, or not to its end, because it was not allowed to. */
export function refusalOf(errorCode: string, output: string): Refusal | undefined {
  return BY_CODE.get(errorCode) ?? BY_WORDS.find(([words]) => words.test(output))?.[1];
}
