import { randomBytes } from 'node:crypto';
import { DogearError } from '../../../../shared/errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { PhoneContext } from './context.ts';
import type { Link } from './links.ts';
import { messagesFor, REPLY_TAG } from './messages.ts';
import { Ntfy, ServerFault } from './ntfy.ts';

/** A server does not say how far ahead it takes messages, so these are tried in turn. */
export const REACHES = [30 * DAY, 7 * DAY, 3 * DAY, DAY, 6 * HOUR, HOUR];
const USUAL = { reach: 3 * DAY, keeps: 12 * HOUR, messagesADay: 250 };
const PROBE = 'dogear-probe';

/** A server's address alone keeps the topic that Dogear has there, or else gets a new one. */
export function topicAt(address: string, current: Link | undefined): Pick<Link, 'server' | 'topic'> {
  const url = URL.parse(address.includes('://') ? address : `https://${address}`);
  const [, topic] = /^\/([\w-]{0,64})\/?$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash || topic === undefined)
    throw new DogearError('api/invalid-arguments', worded('phone.badAddress'));
  const kept = current?.server === url.origin ? current.topic : undefined;
  return { server: url.origin, topic: topic || kept || `dogear-${randomBytes(16).toString('hex')}` };
}

function unlessForbidden(request: Promise<unknown>): Promise<boolean> {
  return request.then(
    () => true,
    (error: unknown) => {
      if (error instanceof ServerFault && (error.status === 401 || error.status === 403)) return false;
      throw error;
    },
  );
}

/** On the reply topic, which no phone shows. */
async function findReach(server: Ntfy, replies: string): Promise<number> {
  let refusal: unknown;
  for (const reach of REACHES) {
    try {
      const delay = String(Math.floor((server.now() + reach - MINUTE) / SECOND));
      await server.publish({ topic: replies, sequence_id: PROBE, message: 'Dogear', delay });
      await server.withdraw(replies, PROBE);
      return reach;
    } catch (error) {
      if (!(error instanceof ServerFault && error.isTooFarAhead)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Finds out what the server allows, and sends a test. It stores nothing. */
export async function tryTopic(
  context: PhoneContext,
  given: Pick<Link, 'server' | 'topic' | 'locale' | 'details'>,
  token: string | null,
  signal: AbortSignal,
): Promise<Link> {
  const server = new Ntfy(context.host, given.server, token, signal);
  await server.list([given.topic], REPLY_TAG);
  const replies = `${given.topic.slice(0, 56)}-replies`;
  let reach = USUAL.reach;
  const probe = async (): Promise<void> => {
    await server.list([replies], REPLY_TAG);
    reach = await findReach(server, replies);
  };
  const hasReplies = await unlessForbidden(probe());
  // A button is readable by whoever reads the message, so it never carries the token.
  const asPhone = new Ntfy(context.host, given.server, null, signal);
  const takesPresses =
    hasReplies && (!token || (await unlessForbidden(asPhone.publish({ topic: replies, message: 'Dogear' }))));
  const link: Link = {
    ...given,
    ...USUAL,
    reach,
    replies: hasReplies ? replies : null,
    buttons: !takesPresses ? 'none' : token ? 'online' : 'all',
    hasToken: token !== null,
    messagesADay: (await server.messagesADay()) ?? USUAL.messagesADay,
  };
  const test = { ...messagesFor(context, link).test(), sequence_id: `test-${randomBytes(8).toString('hex')}` };
  const { time, expires = time } = await server.publish(test);
  return expires > time ? { ...link, keeps: (expires - time) * SECOND } : link;
}
