import { once } from 'node:events';
import { createServer } from 'node:http';

const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
const chunk = (delta, finish_reason = null) => event({ id: 'r', choices: [{ index: 0, delta, finish_reason }] });

/** One request, answered piece by piece in the wire format of chat completions. */
class Exchange {
  closed = false;

  constructor(request, response, body) {
    Object.assign(this, { headers: request.headers, response, body });
    response.on('close', () => {
      this.closed = true;
    });
  }

  get lastText() {
    return this.body.messages.at(-1).content;
  }

  raw(text) {
    if (!this.response.headersSent) this.response.writeHead(200, { 'content-type': 'text/event-stream' });
    this.response.write(text);
    return this;
  }

  say = (content) => this.raw(chunk({ content }));
  think = (reasoning_content) => this.raw(chunk({ reasoning_content }));

  end(reason = 'stop', usage = { prompt_tokens: 100, completion_tokens: 7 }) {
    this.raw(chunk({}, reason) + event({ id: 'r', choices: [], usage })).response.end('data: [DONE]\n\n');
  }

  call(name, args, id = `call_${Math.random().toString(36).slice(2)}`) {
    const text = typeof args === 'string' ? args : JSON.stringify(args);
    this.raw(chunk({ tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: text } }] }));
    this.end('tool_calls');
  }

  fail(status, message = 'It went wrong', headers = {}, more = {}) {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers });
    this.response.end(JSON.stringify({ error: { message, ...more } }));
  }
}

export const saying = (text) => (exchange) => exchange.say(text).end();
export const calling = (name, args) => (exchange) => exchange.call(name, args);
export const failing =
  (...how) =>
  (exchange) =>
    exchange.fail(...how);

/** A model server on loopback. A request gets the next of `script`, else `otherwise`, else waits for the test. */
export async function startModelServer() {
  const server = createServer(async (request, response) => {
    if (request.url.endsWith('/models')) {
      response.end(JSON.stringify({ data: [{ id: 'small', max_model_len: 32_000 }, { id: 'large' }] }));
      return;
    }
    const exchange = new Exchange(request, response, JSON.parse(Buffer.concat(await request.toArray())));
    model.requests.push(exchange);
    (model.script.shift() ?? model.otherwise)?.(exchange);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const model = {
    url,
    env: { DOGEAR_MODEL_URL: url, DOGEAR_MODEL: 'small' },
    requests: [],
    script: [],
    otherwise: undefined,
    /** The nth request, counting from 1, once it has come. */
    async request(number) {
      for (const end = Date.now() + 20_000; model.requests.length < number; ) {
        if (Date.now() > end) throw new Error(`Request ${number} never came`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
      return model.requests[number - 1];
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
  return model;
}
