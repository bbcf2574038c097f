// The phone, through an ntfy server. Nothing here makes a request until the user has connected one.

import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../../shared/api/calls.ts';
import type { phoneCalls } from '../../../../shared/api/phone-calls.ts';
import { DogearError } from '../../../../shared/errors.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { oneAtATime } from '../../../../shared/one-at-a-time.ts';
import type { PhoneStatus } from '../../../../shared/phone.ts';
import type { Feature } from '../../base/feature.ts';
import type { NoticeBoard } from '../../base/notice-board.ts';
import { topicAt, tryTopic } from './connecting.ts';
import type { PhoneContext } from './context.ts';
import { idOf, type Link, Links, needsOrder } from './links.ts';
import { MessageRows } from './message-rows.ts';
import { messagesFor } from './messages.ts';
import { Ntfy } from './ntfy.ts';
import { PhoneRuntime } from './runtime.ts';

export type { RemindersPort } from './context.ts';

interface Dependencies extends Omit<PhoneContext, 'links' | 'rows' | 'waiting'> {
  db: Database;
  notices: NoticeBoard;
}

export interface Phone extends Feature<typeof phoneCalls> {
  start(): void;
  /** Resolves when the server has been brought up to date, or has failed. */
  catchUp(): Promise<void>;
}

const CHANGES = ['reminders.changed', 'reminder.delivered', 'due.cleared', 'zone.changed', 'settings.changed'];

export function openPhone({ db, notices, ...given }: Dependencies): Phone {
  const { host, queue, settings, outbox } = given;
  const links = new Links(dirname(db.name), host);
  const context: PhoneContext = { ...given, links, rows: new MessageRows(db), waiting: new Map() };
  let announced: PhoneStatus | undefined;
  const announce = (status: PhoneStatus): PhoneStatus => {
    if (!jsonEqual(status, announced)) notices.publish({ type: 'phone.changed', status });
    announced = status;
    return status;
  };
  const runtime = new PhoneRuntime(context, announce);
  outbox.reachesPhone = links.current !== undefined;

  notices.subscribe((notice) => {
    if (notice.type === 'work.changed') {
      const { work } = notice;
      const had = context.waiting.delete(work.sessionId);
      if (work.approval) context.waiting.set(work.sessionId, work);
      if (had || work.approval) runtime.changed();
    }
    const archives = notice.type === 'sessions.changed' && notice.sessions.some(({ archived }) => archived);
    const isNeed =
      (notice.type === 'need.rang' || notice.type === 'needs.changed') && settings.preferences().needsOnPhone;
    const isSyncing = notice.type === 'sync.changed' && settings.preferences().ntfyForSynced === false;
    if (archives || isNeed || isSyncing || CHANGES.includes(notice.type)) runtime.changed();
  });

  const use = async (link: Link | undefined, token: string | null = null): Promise<PhoneStatus> => {
    if (link && token) await links.keepToken(link, token);
    const isSame = link && links.current && idOf(link) === idOf(links.current);
    await queue.change(() => {
      if (!isSame) settings.set('phoneSince', host.clock.now());
      if (!isSame) outbox.forget(outbox.rowsOf('phone').map(({ id }) => id));
    });
    links.use(link, host.clock.now());
    outbox.reachesPhone = link !== undefined;
    runtime.changed();
    return announce(runtime.status());
  };
  const requireCurrent = (): Link => {
    if (links.current) return links.current;
    throw new DogearError('phone/failed', worded('phone.isOff'));
  };
  const tokenOf = async (link: Link | undefined): Promise<string | null> =>
    link?.hasToken ? links.tokenOf(link) : null;

  /** The phone has now had a message that is newer than all that the server holds for it. */
  const afterTest = async (link: Link): Promise<void> => {
    if (needsOrder(link)) await queue.change(() => context.rows.markLaterThan(idOf(link), host.clock.now()));
    runtime.changed();
  };

  const connect = async ({ address, token, locale = 'en' }: ArgsOf<'phone.connect'>): Promise<PhoneStatus> => {
    const { current } = links;
    const topic = topicAt(address, current);
    const used = token ?? (await tokenOf(current?.server === topic.server ? current : undefined));
    await use(
      await tryTopic(context, { ...topic, locale, details: current?.details ?? false }, used, runtime.signal),
      used,
    );
    await afterTest(requireCurrent());
    await runtime.catchUpBriefly();
    return runtime.status();
  };
  /** One at a time, so that a double click makes one topic. */
  const inTurn = oneAtATime();
  let turnedOff: { link: Link; token: string | null } | undefined;

  return {
    handlers: {
      'phone.status': async ({ fresh }) => {
        if (fresh) await runtime.catchUpBriefly();
        return runtime.status();
      },
      'phone.connect': (request) => inTurn(() => connect(request)),
      'phone.test': async () => {
        const link = requireCurrent();
        await new Ntfy(host, link.server, await tokenOf(link), runtime.signal).publish(
          messagesFor(context, link).test(),
        );
        await afterTest(link);
        return null;
      },
      'phone.set': ({ details }) => use({ ...requireCurrent(), details }),
      'phone.off': async () => {
        const link = links.current;
        if (link) turnedOff = { link, token: await tokenOf(link).catch(() => null) };
        return link || links.damage ? use(undefined) : runtime.status();
      },
      'phone.undoOff': () => (turnedOff && !links.current ? use(turnedOff.link, turnedOff.token) : runtime.status()),
    },
    start: () => runtime.start(),
    wake: () => runtime.changed(),
    stop: () => runtime.stop(),
    catchUp: () => runtime.catchUp(),
  };
}
