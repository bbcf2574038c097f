import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';

const escaped = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const found = (href, props) =>
  `<response><href>${href}</href><propstat><prop>${props}</prop><status>HTTP/1.1 200 OK</status></propstat></response>`;
const multi = (parts) => ({
  status: 207,
  body: `<multistatus xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">${parts.join('')}</multistatus>`,
});

/** Its address when it is reached through `fetch`, with no network. */
export const CALDAV = 'https://caldav.invalid';

/** A CalDAV server in memory. `fault` may answer a request in its place, and is given the means to carry it out. */
export class CalDavStandIn {
  lists = new Map();
  requests = [];
  fault = null;
  #version = 0;

  /** With a `path`, it outlives a killed process. */
  constructor(path = undefined) {
    this.path = path;
    if (path && existsSync(path)) [this.lists, this.#version] = deserialize(readFileSync(path));
  }

  #save() {
    if (!this.path) return;
    writeFileSync(`${this.path}.new`, serialize([this.lists, this.#version]));
    renameSync(`${this.path}.new`, this.path);
  }

  fetch = async (url, { method, headers, body }) => {
    const request = { method, path: new URL(url).pathname, headers: Object.fromEntries(headers), body: body ?? '' };
    const answer = this.#answer(request);
    return new Response(answer.body ?? null, answer);
  };

  async listen() {
    this.server = createServer(async (incoming, response) => {
      const request = {
        method: incoming.method,
        path: incoming.url,
        headers: incoming.headers,
        body: await text(incoming).catch(() => ''),
      };
      this.requests.push(request);
      const answer = (await this.fault?.(request, () => this.#answer(request))) ?? this.#answer(request);
      if (answer === 'drop') response.destroy();
      else if (answer !== 'hang') response.writeHead(answer.status, answer.headers).end(answer.body);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  close() {
    this.server.close().closeAllConnections();
  }

  makeList(name, path = `/me/${this.lists.size}/`) {
    this.lists.set(path, { name, items: new Map(), tag: ++this.#version });
    this.#save();
    return this.list(name);
  }

  list(name) {
    return this.lists.values().find((list) => list.name === name);
  }

  put(list, name, body) {
    list.tag = ++this.#version;
    if (body === null) list.items.delete(name);
    else list.items.set(name, { body, etag: `"${this.#version}"` });
    this.#save();
  }

  #answer({ method, path, headers, body }) {
    const [, folder, name] = /^(.*\/)([^/]*)$/.exec(decodeURIComponent(path));
    const list = this.lists.get(folder);
    const about = ({ name, tag }) =>
      `<displayname>${escaped(name)}</displayname><resourcetype><C:calendar/></resourcetype><getctag>${tag}</getctag>`;
    if (method === 'PROPFIND' && (path === '/' || path === '/me/')) {
      const home =
        '<current-user-principal><href>/me/</href></current-user-principal><C:calendar-home-set><href>/me/</href></C:calendar-home-set>';
      return multi([found(path, home), ...this.lists.entries().map(([href, one]) => found(href, about(one)))]);
    }
    if (method === 'MKCALENDAR') return this.makeList(/displayname>(.*?)</.exec(body)[1], folder) && { status: 201 };
    if (!list) return { status: 404 };
    if (method === 'PROPFIND') return multi([found(path, about(list))]);
    if (method === 'REPORT') {
      const asked =
        body.includes('multiget') &&
        [...body.matchAll(/href>[^<]*\/([^/<]+)</g)].map(([, one]) => decodeURIComponent(one));
      return multi(
        (asked || [...list.items.keys()]).map((one) => {
          const [item, href] = [list.items.get(one), folder + encodeURIComponent(one)];
          if (!item) return `<response><href>${href}</href><status>HTTP/1.1 404 Not Found</status></response>`;
          return found(
            href,
            `<getetag>${item.etag}</getetag>${asked ? `<C:calendar-data>${escaped(item.body)}</C:calendar-data>` : ''}`,
          );
        }),
      );
    }
    if (method === 'DELETE' && !name) return this.lists.delete(folder) && { status: 204 };
    const item = list.items.get(name);
    if (method === 'GET')
      return item ? { status: 200, body: item.body, headers: { etag: item.etag } } : { status: 404 };
    if (item ? headers['if-match'] !== item.etag : headers['if-none-match'] !== '*') return { status: 412 };
    this.put(list, name, method === 'PUT' ? body : null);
    return method === 'PUT' ? { status: 201, headers: { etag: list.items.get(name).etag } } : { status: 204 };
  }
}

/** A list as a phone's app sees and changes it. */
export function plainClient(server, listName) {
  const list = () => server.list(listName);
  const all = () =>
    [...list().items].map(([name, item]) => {
      const body = item.body.replace(/\r\n /g, '');
      const own = body.replace(/BEGIN:(VALARM|VTIMEZONE).*?END:\1/gs, '').split('END:VTODO')[0];
      return {
        ...Object.fromEntries(own.matchAll(/^([A-Z-]+)[^:\r\n]*:(.*)/gm).map(([, key, value]) => [key, value])),
        name,
        body,
      };
    });
  const open = () =>
    all()
      .filter(({ STATUS }) => !/COMPLETED|CANCELLED/.test(STATUS))
      .sort((left, right) => left['X-APPLE-SORT-ORDER'] - right['X-APPLE-SORT-ORDER'] || 0);
  const find = (title) => (title.name ? title : [...open(), ...all()].find(({ SUMMARY }) => SUMMARY === title));
  const rewrite = (title, change) => server.put(list(), find(title).name, change(find(title).body));
  return {
    all,
    open,
    find,
    rewrite,
    titles: () => open().map(({ SUMMARY }) => SUMMARY),
    add: (uid, ...lines) =>
      server.put(
        list(),
        `${uid}.ics`,
        [
          'BEGIN:VCALENDAR',
          'VERSION:2.0',
          'BEGIN:VTODO',
          `UID:${uid}`,
          ...lines,
          'END:VTODO',
          'END:VCALENDAR',
          '',
        ].join('\r\n'),
      ),
    /** Each line takes the place of the one with its name. A bare name removes that. */
    set: (title, ...lines) =>
      rewrite(title, (body) =>
        lines.reduce(
          (edited, line) =>
            edited
              .replace(new RegExp(`^${/^[\w-]+/.exec(line)}[;:](?!Reminder\r).*\r\n`, 'm'), '')
              .replace('BEGIN:VTODO\r\n', (begin) => (line.includes(':') ? `${begin}${line}\r\n` : begin)),
          body,
        ),
      ),
    remove: (title) => server.put(list(), find(title).name, null),
  };
}
