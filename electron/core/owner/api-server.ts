import { randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { type Api, toReply } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import { isObject, type JsonObject } from '../../../shared/json.ts';
import { verbatim, worded } from '../../../shared/locales/wording.ts';
import type { OwnerRole } from '../../../shared/owner.ts';
import { systemZone } from '../base/system-zone.ts';
import { UnderWay } from '../base/under-way.ts';
import { makeSocketPlace, modelMark, publishAddress } from './address.ts';
import { type CommandRunner, type FiringRequest, receiveFrames, sendFrame } from './frames.ts';

const LONGEST_REQUEST = 16 * 1024 * 1024;
const GOODBYE_WAIT = 2000;

export interface ApiServer {
  /** Resolves once no call is under way. */
  idle(): Promise<void>;
  /** Refuses new calls, answers those under way, and lets clients leave. */
  close(): Promise<void>;
}

interface Services {
  fireFor?: (request: FiringRequest) => Disposable;
  runCommand?: CommandRunner | undefined;
}

function sameToken(given: unknown, token: string): boolean {
  const bytes = Buffer.from(typeof given === 'string' ? given : '');
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}

/** Serves the api to this user's other processes, on a Unix socket or a named pipe. */
export async function serveApi(
  dataDir: string,
  role: OwnerRole,
  { call, subscribe }: Api,
  { fireFor, runCommand }: Services = {},
): Promise<ApiServer> {
  using setUp = new DisposableStack();
  const place = setUp.use(makeSocketPlace(dataDir));
  const token = randomUUID();
  const clients = new Set<Socket>();
  const answering = new UnderWay();
  let closing = false;

  const callUnlessClosing = async (name: unknown, args: unknown): Promise<unknown> => {
    if (closing) throw new DogearError('owner/closing', worded('sessions.dogearClosing'));
    if (typeof name !== 'string') throw new DogearError('api/unknown-call', verbatim('The request names no call.'));
    return call(name, args);
  };
  const answer = async (client: Socket, { id, name, args }: JsonObject): Promise<void> =>
    sendFrame(client, { id, ...(await toReply(() => callUnlessClosing(name, args))) });

  /** Gives what takes the client's later frames. Only the command's calls are waited for on closing, since it may wait for a person. */
  const serveCommand = (client: Socket, command: JsonObject): ((frame: JsonObject) => void) => {
    let asked: PromiseWithResolvers<string> | undefined;
    const send = (frame: object): void => sendFrame(client, frame);
    const request = (frame: object): Promise<string> => {
      asked = Promise.withResolvers();
      send(frame);
      return asked.promise;
    };
    client.on('close', () => asked?.reject(new Error('The command has ended')));
    const api: Api = { subscribe, call: (name, args) => answering.add(callUnlessClosing(name, args)) };
    const mayRun = runCommand && role !== 'command' && !closing;
    Promise.resolve(mayRun ? runCommand(command, { api, role, send, request }) : null).then(
      (status) => send({ status }),
      () => client.destroy(),
    );
    return (frame) => asked?.resolve(String(frame.answer));
  };
  const server = createServer((client) => {
    let take: ((frame: JsonObject) => void) | undefined;
    clients.add(client);
    client.on('close', () => clients.delete(client)).on('error', () => client.destroy());
    receiveFrames(client, LONGEST_REQUEST, (frame) => {
      if (take) take(frame);
      else if (!sameToken(frame.token, token)) client.destroy();
      else if (isObject(frame.command)) take = serveCommand(client, frame.command);
      else {
        take = (request) => void answering.add(answer(client, request)).catch(() => client.destroy());
        sendFrame(client, { role, zone: systemZone() });
        if (isObject(frame.fires) && fireFor && !closing) {
          const { hasModel, model } = frame.fires;
          const firing = fireFor({ hasModel: hasModel === true, ...(typeof model === 'string' && { model }) });
          client.on('close', () => firing[Symbol.dispose]());
        }
        if (frame.listens)
          client.on(
            'close',
            subscribe((notice) => sendFrame(client, { notice })),
          );
      }
    });
  });
  await once(server.listen(place.socket), 'listening');
  setUp.defer(() => void server.close());
  setUp.use(publishAddress(dataDir, { role, socket: place.socket, token, model: modelMark(process.env) }));

  const resources = setUp.move();
  return {
    async idle() {
      while (!answering.isEmpty) await answering.ended();
    },
    async close() {
      closing = true;
      const closed = once(server, 'close');
      resources.dispose();
      await answering.ended();
      const impatience = setTimeout(() => {
        for (const client of clients) client.destroy();
      }, GOODBYE_WAIT);
      await closed;
      clearTimeout(impatience);
    },
  };
}
