// The CalDAV requests. tsdav builds and parses them, but reads a failure as an empty answer, so each is checked here.
import { randomUUID } from 'node:crypto';
import { type DAVResponse, davRequest } from 'tsdav';
import { hasCode } from '../../../shared/errors.ts';
import { pick } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { MOST_SYNCED_ITEMS } from '../../../shared/sync.ts';
import { type Answer, type Send, syncFault } from './http.ts';
import { cleanTitle } from './todo.ts';

const NAMESPACES = {
  'xmlns:d': 'DAV:',
  'xmlns:c': 'urn:ietf:params:xml:ns:caldav',
  'xmlns:cs': 'http://calendarserver.org/ns/',
};
const ONLY_TODOS = { 'c:comp': { _attributes: { name: 'VTODO' } } };
const MOST_LISTS = 1000;

export interface ServerList {
  url: string;
  name: string;
  onlyToDos: boolean;
}

export type Resource = { etag: string; body: string } | 'missing';

function textIn(value: unknown): string {
  const text = pick(value, '_cdata') ?? value;
  return typeof text === 'object' || text === undefined ? '' : String(text);
}

function odd({ status }: Pick<Answer, 'status'>): Error {
  return syncFault(
    worded(status === 403 ? 'sync.forbidden' : status < 300 ? 'sync.notCalDav' : 'sync.serverFailed', { status }),
  );
}

function addressOf(list: string, name: string): string {
  return `${list}${encodeURIComponent(name).replaceAll('%40', '@')}`;
}

/** Nothing for an address that is not directly in the list. */
function nameIn(list: string, href: unknown): string | undefined {
  try {
    const [folder, path] = [list, textIn(href)].map((one) => decodeURIComponent(new URL(one, list).pathname)) as [
      string,
      string,
    ];
    const name = path.slice(folder.length);
    return path.startsWith(folder) && /^[^/]{1,500}$/.test(name) ? name : undefined;
  } catch {
    return undefined;
  }
}

export class Server {
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
  }

  async #ask(
    url: string,
    method: string,
    depth: string | undefined,
    body: object,
  ): Promise<Answer & { parts: DAVResponse[] | undefined }> {
    let answer: Answer | undefined;
    const parts = await davRequest({
      url,
      init: { method, headers: depth ? { depth } : {}, attributes: NAMESPACES, body } as never,
      fetch: async (_, request) => {
        answer = await this.#send(url, request ?? {});
        return new Response(answer.text, { headers: { 'content-type': 'text/xml' } });
      },
    });
    const isWhole =
      answer?.status === 207 &&
      pick(parts[0]?.raw, 'multistatus') &&
      /multistatus\s*>\s*$|<[^<]*multistatus[^<]*\/>\s*$/.test(answer.text);
    return { ...(answer as Answer), parts: isWhole ? parts.filter(({ href }) => href !== undefined) : undefined };
  }

  #properties(url: string, depth: string, names: string[]) {
    return this.#ask(url, 'PROPFIND', depth, {
      'd:propfind': { 'd:prop': Object.fromEntries(names.map((name) => [name, {}])) },
    });
  }

  async #linked(url: string, name: string, key: string): Promise<string | undefined> {
    const answer = await this.#properties(url, '0', [name]);
    const href = textIn([pick(answer.parts?.[0]?.props?.[key], 'href')].flat()[0]);
    return href ? URL.parse(href, answer.url)?.href : undefined;
  }

  /** The folder in which the user's lists are. */
  async findHome(url: string): Promise<string> {
    const principalAt = (address: string): Promise<string | undefined> =>
      this.#linked(address, 'd:current-user-principal', 'currentUserPrincipal');
    const principal = (await principalAt(url)) ?? (await principalAt(new URL('/.well-known/caldav', url).href));
    const home = principal && (await this.#linked(principal, 'c:calendar-home-set', 'calendarHomeSet'));
    if (!home) throw syncFault(worded('sync.notCalDav'));
    return home.replace(/\/?$/, '/');
  }

  async lists(home: string): Promise<ServerList[]> {
    const answer = await this.#properties(home, '1', [
      'd:displayname',
      'd:resourcetype',
      'c:supported-calendar-component-set',
    ]);
    if (!answer.parts?.length) throw odd(answer);
    return answer.parts.slice(0, MOST_LISTS).flatMap(({ href, props }) => {
      const kinds = [pick(props?.supportedCalendarComponentSet, 'comp') ?? []]
        .flat()
        .map((one) => pick(one, '_attributes', 'name'));
      const url = URL.parse(textIn(href), answer.url)?.href.replace(/\/?$/, '/');
      if (!url || !pick(props?.resourcetype, 'calendar') || (kinds.length > 0 && !kinds.includes('VTODO'))) return [];
      return {
        url,
        name: cleanTitle(textIn(props?.displayname) || (url.split('/').at(-2) ?? '')),
        onlyToDos: kinds.length === 1,
      };
    });
  }

  async makeList(home: string, name: string): Promise<ServerList> {
    const url = `${home}${randomUUID()}/`;
    const prop = { 'd:displayname': name, 'c:supported-calendar-component-set': ONLY_TODOS };
    const { status } = await this.#ask(url, 'MKCALENDAR', undefined, {
      'c:mkcalendar': { 'd:set': { 'd:prop': prop } },
    });
    if (status !== 201) throw syncFault(worded('sync.makesNoLists', { name, status }));
    return { url, name, onlyToDos: true };
  }

  /** It changes whenever the list does. Empty if the server keeps none. */
  async tagOf(list: string): Promise<string | 'missing'> {
    const answer = await this.#properties(list, '0', ['cs:getctag', 'd:sync-token', 'd:resourcetype']);
    if (answer.status === 404 || answer.status === 410) return 'missing';
    const props = answer.parts?.[0]?.props;
    if (!pick(props?.resourcetype, 'calendar')) throw odd(answer);
    return [props?.getctag, props?.syncToken]
      .map(textIn)
      .filter(Boolean)
      .map((tag) => `[${tag}]`)
      .join('');
  }

  /** Each to-do's ETag, by its name. */
  async etagsIn(list: string): Promise<Map<string, string>> {
    const named = (name: string, inner = {}): object => ({ 'c:comp-filter': { _attributes: { name }, ...inner } });
    const query = { 'd:prop': { 'd:getetag': {} }, 'c:filter': named('VCALENDAR', named('VTODO')) };
    const answer = await this.#ask(list, 'REPORT', '1', { 'c:calendar-query': query });
    if (!answer.parts) throw odd(answer);
    if (answer.parts.length > MOST_SYNCED_ITEMS)
      throw syncFault(worded('sync.tooMany', { n: MOST_SYNCED_ITEMS.toLocaleString('en') }));
    const entries = answer.parts.map(({ href, props }) => [nameIn(list, href), textIn(props?.getetag)]);
    return new Map(entries.filter((entry): entry is [string, string] => entry.every(Boolean)));
  }

  /** One that it does not give is left out, unless the server says of that very one that it does not have it. */
  async fetch(list: string, names: string[]): Promise<Map<string, Resource>> {
    const hrefs = names.map((name) => new URL(addressOf(list, name)).pathname);
    const request = {
      'c:calendar-multiget': { 'd:prop': { 'd:getetag': {}, 'c:calendar-data': {} }, 'd:href': hrefs },
    };
    const { parts = [] } = await this.#ask(list, 'REPORT', '1', request).catch((error: unknown) => {
      // One that is too large must not hold up the others.
      if (hasCode(error, 'sync/failed')) return { parts: [] };
      throw error;
    });
    const found = new Map<string | undefined, Resource>();
    for (const { href, status, props } of parts) {
      const etag = textIn(props?.getetag);
      const body = textIn(props?.calendarData);
      if (status === 404 || (etag && body)) found.set(nameIn(list, href), status === 404 ? 'missing' : { etag, body });
    }
    for (const name of names.filter((one) => !found.has(one))) {
      const { status, headers, text } = await this.#send(addressOf(list, name), { method: 'GET' });
      const etag = headers.get('etag');
      if (status === 404 || (status === 200 && etag))
        found.set(name, etag && status === 200 ? { etag, body: text } : 'missing');
    }
    return new Map(names.flatMap((name) => (found.has(name) ? [[name, found.get(name) as Resource]] : [])));
  }

  /** With no body it deletes, and with no ETag it only makes a new one. `behind`: someone else has changed it first. */
  async write(
    list: string,
    name: string,
    etag: string | null,
    body: string | undefined,
  ): Promise<{ etag: string | null } | 'behind'> {
    const condition: Record<string, string> = etag === null ? { 'if-none-match': '*' } : { 'if-match': etag };
    const headers = { ...condition, ...(body && { 'content-type': 'text/calendar; charset=utf-8' }) };
    const answer = await this.#send(addressOf(list, name), {
      method: body ? 'PUT' : 'DELETE',
      headers,
      body: body ?? null,
    });
    if ([404, 409, 412].includes(answer.status)) return 'behind';
    // A 207 stores nothing, and a page of HTML is a hotel's or a proxy's.
    const isStored = [200, 201, 204].includes(answer.status) && !/<html|<!doctype html/i.test(answer.text);
    if (!isStored) throw answer.status === 207 ? syncFault(worded('sync.notStored')) : odd(answer);
    return { etag: answer.headers.get('etag') };
  }

  async deleteList(list: string): Promise<void> {
    const answer = await this.#send(list, { method: 'DELETE' });
    if (![200, 204, 404].includes(answer.status)) throw odd(answer);
  }
}
