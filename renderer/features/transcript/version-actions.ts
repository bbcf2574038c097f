// Replacing turns of a conversation, and going back to what was replaced.

import type { ChangedVersion } from '../../../shared/agent/work.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { locale } from '../../i18n.ts';
import { findSession } from '../../stores/sessions.ts';
import { showToast } from '../../stores/toasts.ts';
import { goToEnd, useTranscript } from '../../stores/transcript.ts';
import { inTurn, record } from '../../stores/undo.ts';
import { focusSoon } from '../../ui/focus.ts';

function nameReminders(changed: ChangedVersion): void {
  const sentences = (['remindersRemoved', 'remindersBack', 'remindersLeft'] as const).flatMap((key) => {
    const titles = new Intl.ListFormat(locale).format(changed[key].map((title) => t('archive.one', { title })));
    return changed[key].length > 0 ? [t(`message.${key}`, { count: changed[key].length, titles })] : [];
  });
  const text = sentences.join(' ');
  if (text) showToast({ topic: 'version', text, isLasting: true });
}

/** Undo and redo are the same act here: choosing the version that the last change replaced. */
function recordChange(sessionId: string, text: string, first: ChangedVersion): void {
  let latest = first;
  const swap = async (): Promise<void> => {
    if (latest.earlierSeq === null) throw new Error(t('undo.nothing.redo'));
    latest = await call('session.chooseVersion', { sessionId, seq: latest.earlierSeq });
    nameReminders(latest);
  };
  nameReminders(first);
  record({ text, undo: swap, redo: swap, isCurrent: () => findSession(sessionId) !== undefined });
}

export async function resend(seq: number, text?: string): Promise<void> {
  const sessionId = useTranscript.getState().sessionId ?? '';
  const changed = await inTurn(call('session.resend', { sessionId, seq, text }));
  recordChange(sessionId, t(text === undefined ? 'undo.regenerated' : 'undo.promptEdited'), changed);
  goToEnd();
  focusSoon('.composer textarea');
}

export async function chooseVersion(seq: number): Promise<void> {
  const sessionId = useTranscript.getState().sessionId ?? '';
  recordChange(sessionId, t('undo.versionChosen'), await inTurn(call('session.chooseVersion', { sessionId, seq })));
  focusSoon(`.message[data-seq="${seq}"]`);
}
