import { inEnglish } from '../../shared/locales/wording.ts';
import { type AgentActivity, stateInWords } from '../../shared/session/activity.ts';
import type { SourceKind } from '../../shared/sources.ts';
import { localTime, oneLine } from './output.ts';

/** "Codex asks for permission: npm install" */
export function describeActivity(activity: AgentActivity, agent: SourceKind | null | undefined): string {
  const { state, resetsAt, detail } = activity;
  const words = inEnglish(stateInWords(activity, agent));
  if (state === 'limited' && resetsAt) return `${words}, until ${localTime(resetsAt)}`;
  return oneLine(detail ? `${words}: ${detail}` : words);
}
