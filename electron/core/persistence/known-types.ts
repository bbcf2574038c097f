const TYPES_BY_GROUP: Record<string, string[]> = {
  agent: ['inbox/spliced'],
  'agent-preset': ['selected'],
  approval: ['policy', 'asked', 'decided'],
  assistant: ['message', 'chunk'],
  command: ['run', 'done'],
  compaction: ['start', 'summary', 'prune', 'end'],
  feedback: ['record'],
  goal: ['change'],
  hook: ['invoked', 'result'],
  llm: ['retry', 'retry-started'],
  permission: ['preset'],
  plan: ['mode'],
  request: ['header', 'context'],
  sandbox: ['mode'],
  schedule: ['change'],
  session: ['end-seed', 'title', 'title-llm-request'],
  step: ['start', 'end'],
  subagent: ['descriptor'],
  team: ['member', 'task', 'message/queued', 'message/delivered'],
  todo: ['write'],
  tool: ['call', 'result', 'code-dispatch-start', 'code-dispatch'],
  'tool-workflow': ['run-start', 'run-end', 'agent-start', 'agent-end'],
  turn: ['start', 'end'],
  user: ['message'],
  web: ['deepseek-search-llm-request'],
};

/** The event types of format 0. Any other must be marked ignorable. */
export const KNOWN_TYPES: ReadonlySet<string> = new Set(
  Object.entries(TYPES_BY_GROUP).flatMap(([group, names]) => names.map((name) => `${group}/${name}`)),
);
