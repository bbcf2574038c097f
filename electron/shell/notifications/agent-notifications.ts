// What the user is told of agents: one that needs them, and a wake that one has proposed.

import { t } from '../../../shared/locales/window/index.ts';
import { inLanguage } from '../../../shared/locales/wording.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { type Need, stateInWords } from '../../../shared/session/activity.ts';
import { excerpt } from '../../../shared/text.ts';
import { maskSecrets } from '../../core/base/secrets.ts';
import { currentLocale } from '../locale.ts';
import { timeInWords } from '../upcoming.ts';
import type { DesktopNotification } from './desktop.ts';

/** Desktops cut a longer text short. */
const LONGEST_SHOWN_WHOLE = 160;

export function needNotification(need: Need, zone: string, onClick: () => void): DesktopNotification {
  const { title, detail, resetsAt } = need;
  const more = resetsAt
    ? t('needs.resetsAt', { time: timeInWords(Date.parse(resetsAt), zone) })
    : detail && excerpt(detail, 200);
  return {
    title: inLanguage(stateInWords(need, need.agent), currentLocale.language),
    body: [excerpt(title, 80), more].filter(Boolean).join('\n'),
    onClick,
    buttons: [],
    lasting: true,
  };
}

/** It can be approved here only if it shows the whole prompt. */
export function proposalNotification(
  { title, text, rule, nextAt, zone: ownZone }: Reminder,
  zone: string,
  { onClick, onApprove }: Record<'onClick' | 'onApprove', () => void>,
): DesktopNotification {
  const prompt = [title, text].filter(Boolean).join(': ');
  const shown = excerpt(maskSecrets(prompt), LONGEST_SHOWN_WHOLE);
  const when =
    repeats(rule) || !nextAt
      ? describeRule(rule, ownZone ?? zone, currentLocale.language)
      : timeInWords(Date.parse(nextAt), zone);
  // A command is allowed only where it is shown whole.
  const hasCommand = rule.kind === 'wait' && rule.command !== undefined;
  return {
    title: t(hasCommand ? 'waits.proposalTitle' : 'needs.proposalTitle'),
    body: `${excerpt(maskSecrets(when), LONGEST_SHOWN_WHOLE)}\n${shown}`,
    onClick,
    buttons:
      !hasCommand && shown === prompt.replace(/\s+/g, ' ').trim()
        ? [{ label: t('needs.approve'), run: onApprove }]
        : [],
    lasting: true,
  };
}
