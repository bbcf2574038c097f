import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { inEnglish, worded } from '../../../shared/locales/wording.ts';
import { type PhoneStatus, type StrayMessage, USUAL_PHONE_SERVER } from '../../../shared/phone.ts';
import type { Invocation } from '../invocation.ts';
import { count, lines, localTime, oneLine, styled, type Text, warn } from '../output.ts';
import { timerOwner } from '../reach-core.ts';

const SHORTEST_SECRET_TOPIC = 20;

const BUTTONS = {
  all: false,
  online: 'A snooze from the phone rings again only while Dogear is running.',
  none: 'There are no Done and Snooze buttons, since the phone may not write to the topic for replies.',
} as const;

const MOST_NAMED = 10;

function nameStray(messages: StrayMessage[]): string {
  const named = messages
    .slice(0, MOST_NAMED)
    .map(({ title, at }) => `${title === null ? 'a message' : `"${oneLine(title)}"`} at ${localTime(at).slice(0, 16)}`);
  return [...named, ...(messages.length > MOST_NAMED ? [`and ${messages.length - MOST_NAMED} more`] : [])].join(', ');
}

/** What the user should hear of, wherever the phone comes up. */
export function phoneWarnings({ mayStillRing, waiting, fault, lostAt }: PhoneStatus): string[] {
  return [
    waiting > 0 &&
      `Not yet with your phone's server: ${count(waiting, 'message')}. The app and "dogear serve" go on sending.`,
    mayStillRing.length > 0 && `${mayStillRing.length} may still ring on your phone: ${nameStray(mayStillRing)}.`,
    fault?.message,
    lostAt && `The server lost messages. Reminders up to ${localTime(lostAt)} may not have rung on your phone.`,
  ].filter((warning) => typeof warning === 'string');
}

export async function warnIfPhoneIsBehind(run: Invocation): Promise<void> {
  const isBehind = ({ mayStillRing, waiting }: PhoneStatus): boolean => mayStillRing.length + waiting > 0;
  if (!existsSync(join(run.dataDir, 'phone.json')) || !isBehind(await run.call('phone.status', {}))) return;
  const status = await run.call('phone.status', { fresh: true });
  if (isBehind(status)) warn(phoneWarnings(status).join(' '));
}

function describe(status: PhoneStatus): Text {
  const { address, coveredUntil, othersUntil, scheduled, buttons } = status;
  const warnings = phoneWarnings(status).map((warning) => styled('yellow', warning));
  if (!address) return lines(['No phone is connected.', ...warnings]);
  return lines([
    `Topic: ${address}`,
    coveredUntil ? `Your phone is covered until ${localTime(coveredUntil)}.` : 'Your phone is not covered.',
    othersUntil !== null && `Reminders that ring six times a day or less are covered until ${localTime(othersUntil)}.`,
    `Scheduled: ${count(scheduled, 'message')}.`,
    BUTTONS[buttons],
    ...warnings,
  ]);
}

export function addPhoneCommands(program: Command, run: Invocation): void {
  const phone = program.command('phone').description('have reminders ring on your phone, through an ntfy server');
  const print = (status: PhoneStatus, before: Text | false = false): void =>
    run.print({ ...status, mayStillRing: status.mayStillRing.length, stillRinging: status.mayStillRing }, () =>
      lines([before, describe(status)]),
    );

  phone
    .command('connect')
    .description('use a topic, or make one on a server, and send a test; a token comes from DOGEAR_PHONE_TOKEN')
    .argument('<url>', 'a topic’s address, or a server’s')
    .action(async (url: string) => {
      const token = process.env.DOGEAR_PHONE_TOKEN?.trim() || undefined;
      const status = await run.call('phone.connect', { address: url, token, locale: run.locale });
      const address = new URL(status.address as string);
      const code =
        process.stdout.isTTY === true && (await import('uqr')).renderUnicodeCompact(address.href, { border: 2 });
      print(status, lines([code, 'Subscribe to this topic in the ntfy app. A test is waiting there.']));
      warn(`The people who run ${address.host}, and anyone who can read this topic, can read your reminders' titles.`);
      if (!token && address.pathname.length <= SHORTEST_SECRET_TOPIC)
        warn('This topic is short enough to be guessed. Give the server’s address alone to have a long one made.');
      if (token && (await timerOwner(run.dataDir)) !== 'app')
        warn('With the app closed the token cannot be stored. Keep DOGEAR_PHONE_TOKEN set wherever Dogear runs.');
      if (address.origin === USUAL_PHONE_SERVER || run.json) return;
      if (!(await run.confirm('Subscribe on your phone. Did the test arrive there?')))
        warn(inEnglish(worded('phone.ifNoTest')));
    });
  phone
    .command('status')
    .description('say how long the phone is covered')
    .action(async () => print(await run.call('phone.status', { fresh: true })));
  phone
    .command('test')
    .description('send a test')
    .action(async () => run.print({ sent: (await run.call('phone.test', {})) === null }, () => 'A test was sent.'));
  phone
    .command('send')
    .description('choose what leaves this machine')
    .addArgument(phone.createArgument('<what>').choices(['titles', 'details']))
    .action(async (what: string) => print(await run.call('phone.set', { details: what === 'details' })));
  phone
    .command('off')
    .description('stop, and take back what the server holds')
    .action(async () => {
      await run.call('phone.off', {});
      print(await run.call('phone.status', { fresh: true }));
    });
}
