import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { showToast } from '../../stores/toasts.ts';

/** About 15,000 tokens, which leaves any agent room to work. */
const LONGEST_TEXT = 60_000;
const ALL = Number.MAX_SAFE_INTEGER;

export async function copyPrompt(session: SessionSummary): Promise<void> {
  await call('shell.copy', { text: t('handOver.readIt', { id: session.id, title: titleOf(session) }) });
  showToast({ text: t('handOver.copiedPrompt') });
}

/** Of a long session, the start says what was asked for, and the end where it stands. */
export async function copyText(session: SessionSummary): Promise<void> {
  const read = { sessionId: session.id, size: LONGEST_TEXT };
  const end = await call('session.asText', { ...read, from: -ALL, limit: ALL });
  const start = end.hasEarlier
    ? [(await call('session.asText', { ...read, from: 0, limit: 2 })).text, `${t('handOver.gap')}\n`]
    : [];
  const record = [...start, end.text].join('');
  await call('shell.copy', {
    text: `${t('handOver.record', { title: titleOf(session) })}\n\n${record}${t('handOver.end')}\n`,
  });
  showToast({ text: t(end.hasEarlier ? 'handOver.copiedPart' : 'handOver.copiedText') });
}

export async function copyForAgent(session: SessionSummary): Promise<void> {
  const agents = new Set((await call('agents.connected', {})).map(({ kind }) => kind));
  // A chat from an export ran in no folder, so no agent's tools reach it.
  const isInReach = session.source === null || session.cwd !== null;
  if (agents.size > 0 && isInReach) openDialog({ kind: 'copy-for-agent', session, agents: [...agents] });
  else await copyText(session);
}
