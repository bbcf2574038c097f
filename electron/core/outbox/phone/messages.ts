// What the phone is shown, and how its buttons are read back.

import { createHmac } from 'node:crypto';
import type { Approval } from '../../../../shared/agent/work.ts';
import { dateFormat } from '../../../../shared/date-formats.ts';
import { MINUTE, SECOND } from '../../../../shared/instants.ts';
import { languageOf } from '../../../../shared/locales/language.ts';
import { inLanguage, type Wording, worded } from '../../../../shared/locales/wording.ts';
import { PHONE_SNOOZE, type Press, type Ringing } from '../../../../shared/phone.ts';
import { type Need, stateInWords } from '../../../../shared/session/activity.ts';
import { inert } from '../../../../shared/text.ts';
import { maskSecrets } from '../../base/secrets.ts';
import type { PhoneContext } from './context.ts';
import type { Link } from './links.ts';
import type { Button, Listed, Publication } from './ntfy.ts';

/** On all that comes back from the phone, so that the frequent look for it is small. The phone draws it as 💤. */
export const REPLY_TAG = 'zzz';
/** Each snooze is carried whole inside the button of the one before. */
const MOST_SNOOZES = 2;
const HIGH_PRIORITY = 4;
const OURS = /^(dg[0-9a-f]{32})(?:-([12]))?$/;

const WORDS = {
  due: 'phone.due',
  nag: 'phone.stillDue',
  warning: 'phone.coming',
  result: 'phone.result',
  failure: 'phone.failure',
} as const;

/** The same ring always has the same key, so that a retry or a restored backup replaces a message and adds none. */
export function keyOf({ topic }: Link, ...name: string[]): string {
  return `dg${createHmac('sha256', topic).update(name.join(' ')).digest('hex').slice(0, 32)}`;
}

export function isOurs(sequenceId: string | undefined): sequenceId is string {
  return OURS.test(sequenceId ?? '');
}

/** The server decodes "=?…?=" in a title as mail does. */
function plain(text: string, most: number): string {
  const characters = [...inert(maskSecrets(text).slice(0, most * 2 + 1)).toWellFormed()];
  return (characters.slice(0, most).join('') + (characters.length > most ? '…' : '')).replaceAll('=?', '=\u200b?');
}

/** Words the messages of one link. */
export function messagesFor({ settings, zone }: Pick<PhoneContext, 'settings' | 'zone'>, link: Link) {
  const { server, topic, replies, buttons, details, locale, reach } = link;
  const chosen = settings.preferences().language;
  const language = chosen === 'system' ? languageOf(locale) : chosen;
  const say = (wording: Wording): string => inLanguage(wording, language);
  const options = { weekday: 'short', day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' } as const;
  const times = dateFormat(language === languageOf(locale) ? locale : language, { ...options, timeZone: zone() });
  const withDetails = (line: string, text: string): string => (details && text ? `${line}\n${plain(text, 500)}` : line);

  const buttonsFor = (key: string, title: string, snoozes: number): Button[] => {
    const button = (label: Wording, url: string, body: string): Button => ({
      action: 'http',
      label: say(label),
      url,
      body,
      clear: true,
    });
    // The server drops a message twelve hours after its time. A press is therefore dated as far ahead as it allows.
    const delay = Math.floor((reach - MINUTE) / SECOND);
    const toDogear = `${server}/${replies}?tags=${REPLY_TAG}&delay=${delay}s`;
    const done = button(worded('phone.done'), toDogear, `done ${key} ${delay}`);
    if (buttons === 'online') return [done, button(worded('phone.snooze'), toDogear, `snooze ${key} ${delay}`)];
    if (snoozes === MOST_SNOOZES) return [done];
    const again: Publication = {
      topic,
      sequence_id: `${key}-${snoozes + 1}`,
      title,
      message: say(worded('phone.snoozed')),
      priority: HIGH_PRIORITY,
      tags: [REPLY_TAG],
      delay: `${PHONE_SNOOZE / MINUTE}m`,
      actions: buttonsFor(key, title, snoozes + 1),
    };
    return [done, button(worded('phone.snooze'), `${server}/`, JSON.stringify(again))];
  };

  return {
    test: (): Publication => ({ topic, title: 'Dogear', message: say(worded('phone.test')), priority: HIGH_PRIORITY }),
    ringing: (key: string, { kind, dueAt, text, answerable, ...ringing }: Ringing): Publication => {
      const title = plain(ringing.title, 120);
      const message = withDetails(say(worded(WORDS[kind], { time: times.format(dueAt) })), text);
      const actions = answerable && buttons !== 'none' && { actions: buttonsFor(key, title, 0) };
      return { topic, title, message, priority: HIGH_PRIORITY, ...actions };
    },
    /** It says nothing of the session, also where details are sent. */
    need: (need: Need): Publication => ({
      topic,
      title: 'Dogear',
      message: say(stateInWords(need, need.agent)),
      priority: HIGH_PRIORITY,
    }),
    /** It has no buttons: nothing that comes from the phone may approve a call. */
    approval: ({ server: asker, tool }: Approval): Publication => ({
      topic,
      title: 'Dogear',
      message: withDetails(say(worded('phone.approval')), `${asker}: ${tool}`),
      priority: HIGH_PRIORITY,
    }),
  };
}

export interface Reply extends Pick<Press, 'button' | 'at'> {
  key: string;
  /** Which of that message's buttons, as one bit. */
  bit: number;
  /** The message with which the phone has the server ring again. */
  again?: Listed;
}

/** Anyone who knows a topic can write anything to it, so all else is passed over. */
export function replyIn(link: Link, listed: Listed): Reply | undefined {
  if (listed.event !== 'message') return undefined;
  const at = listed.time * SECOND;
  if (listed.topic === link.topic) {
    const [, key, snoozes] = OURS.exec(listed.sequence_id ?? '') ?? [];
    if (!key || !snoozes) return undefined;
    return { key, button: 'snooze', at: at - PHONE_SNOOZE, bit: 2 ** Number(snoozes), again: listed };
  }
  const [, button, key, delay = 0] =
    /^(done|snooze) (dg[0-9a-f]{32})(?: (\d{1,8}))?$/.exec(String(listed.message)) ?? [];
  const pressedAt = at - Number(delay) * SECOND;
  return key ? { key, button: button as Press['button'], at: pressedAt, bit: button === 'done' ? 1 : 2 } : undefined;
}
