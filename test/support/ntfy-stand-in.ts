import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';

export const STAND_IN = 'http://phone.invalid';
const [SECOND, HALF_A_DAY, THREE_DAYS] = [1000, 43_200, 259_200];

const refusal = (status, code, error) => Response.json({ code, http: status, error }, { status });

/**
 * What Dogear uses of ntfy, on a clock that the test moves, with the faults that the real server cannot be asked for.
 * With a `path`, it outlives a killed process.
 */
export class NtfyStandIn {
  /** 429, 500, 'hang', 'offline', 'old' or 'loses answers'; or a function of the method that gives one. */
  fault = undefined;
  requests = [];
  reach = THREE_DAYS;
  #state = { count: 0, listed: [], rung: [] };

  constructor(now = Date.now, path = undefined) {
    Object.assign(this, { now, path });
    if (path && existsSync(path)) this.#state = JSON.parse(readFileSync(path, 'utf8'));
  }

  #tick() {
    const now = this.now() / SECOND;
    const { listed, rung } = this.#state;
    for (const message of listed.filter(({ waits, time }) => waits && time <= now).sort((a, b) => a.time - b.time)) {
      message.waits = false;
      rung.push(message);
    }
    this.#state.listed = listed.filter(({ expires }) => expires > now);
    return Math.floor(now);
  }

  #shown = (messages) => messages.filter(({ topic, title }) => !topic.endsWith('-replies') && title !== 'Dogear');

  /** All that a phone has shown, but for Dogear's own words. */
  get rung() {
    this.#tick();
    return this.#shown(this.#state.rung);
  }

  get all() {
    this.#tick();
    return [...this.#state.rung, ...this.#state.listed.filter(({ waits }) => waits)];
  }

  get scheduled() {
    this.#tick();
    return this.#shown(this.#state.listed.filter(({ waits }) => waits)).sort((a, b) => a.time - b.time);
  }

  /** As a server with no cache file does. */
  restart() {
    this.#tick();
    this.#state.listed = [];
  }

  async press({ actions }, label) {
    const { url, body } = actions.find((action) => action.label.startsWith(label));
    const response = this.#answer('POST', new URL(url), body);
    if (!response.ok) throw new Error(await response.text());
  }

  #add(event, fields, delay) {
    const now = this.#tick();
    const time = delay
      ? /[ms]$/.test(delay)
        ? now + Number.parseInt(delay, 10) * (/m$/.test(delay) ? 60 : 1)
        : Number(delay)
      : now;
    if (delay && time < now + 10) return refusal(400, 40005, 'invalid delay parameter: too small');
    if (time > now + this.reach) return refusal(400, 40006, 'invalid delay parameter: too large');
    const { topic, sequence_id: id } = fields;
    const kept = this.#state.listed.filter(
      (old) => !(id && old.waits && old.topic === topic && old.sequence_id === id),
    );
    const message = { ...fields, id: `m${++this.#state.count}`, event, time, expires: time + HALF_A_DAY };
    this.#state.listed = [...kept, { ...message, waits: event === 'message' }];
    if (this.path) {
      writeFileSync(`${this.path}.new`, JSON.stringify(this.#state));
      renameSync(`${this.path}.new`, this.path);
    }
    return Response.json(message);
  }

  #answer(method, { pathname, searchParams }, body) {
    const [, topic, last] = pathname.split('/');
    const tag = searchParams.get('tags');
    if (method === 'DELETE') return this.#add('message_delete', { topic, sequence_id: last });
    if (method === 'POST' && topic)
      return this.#add('message', { topic, message: body, tags: tag ? [tag] : [] }, searchParams.get('delay'));
    if (method === 'POST') {
      const { delay, ...fields } = JSON.parse(body);
      return this.#add('message', this.fault === 'old' ? { ...fields, sequence_id: undefined } : fields, delay);
    }
    if (last !== 'json') return refusal(404, 40401, 'page not found');
    this.#tick();
    const found = this.#state.listed.filter(
      (message) => topic.split(',').includes(message.topic) && (!tag || message.tags?.includes(tag)),
    );
    return new Response(found.map((message) => `${JSON.stringify(message)}\n`).join(''));
  }

  fetch = async (url, { method, body, signal }) => {
    this.requests.push({ method, url, body });
    const fault = typeof this.fault === 'function' ? this.fault(method, body) : this.fault;
    if (fault === 'hang' && !signal.aborted) await once(signal, 'abort');
    if (fault === 'hang' || fault === 'offline') throw new TypeError('fetch failed');
    if (fault === 429) return refusal(429, 42901, 'limit reached: too many requests');
    if (fault === 500) return refusal(500, 50001, 'internal server error');
    const response = this.#answer(method, new URL(url), body);
    if (fault === 'loses answers') throw new TypeError('fetch failed');
    return response;
  };

  /** For a host whose other requests are real. */
  fetchBeside = (url, init) => (String(url).startsWith(STAND_IN) ? this.fetch(url, init) : fetch(url, init));

  /** On loopback, for other processes. */
  async listen() {
    const server = createServer(async (request, response) => {
      const closed = new AbortController();
      response.on('close', () => closed.abort());
      const body = Buffer.concat(await request.toArray()).toString();
      try {
        const answer = await this.fetch(STAND_IN + request.url, {
          method: request.method,
          body,
          signal: closed.signal,
        });
        response.writeHead(answer.status).end(await answer.text());
      } catch {
        response.destroy();
      }
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = () => server.close().closeAllConnections();
    return { url: `http://127.0.0.1:${server.address().port}`, [Symbol.dispose]: stop };
  }
}
