import { connect } from 'node:net';
import type { Notice, NoticeListener } from '../../../shared/api/notices.ts';
import { fromReply, type Reply, type UntypedCaller } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import { type JsonObject, pick } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { OwnerRole } from '../../../shared/owner.ts';
import { systemCode } from '../base/file-errors.ts';
import { readAddress } from './address.ts';
import { type FiringRequest, receiveFrames, sendFrame } from './frames.ts';

const GREETING_WAIT = 5000;

export interface OwnerConnection extends Disposable {
  role: OwnerRole;
  model: string;
  zone: string | undefined;
  call: UntypedCaller;
  isOpen(): boolean;
}

function isValid({ notice, error }: JsonObject): boolean {
  const hasText = (holder: unknown, key: string): boolean => typeof pick(holder, key) === 'string';
  return (
    (notice === undefined || hasText(notice, 'type')) &&
    (error === undefined || (hasText(error, 'code') && hasText(error, 'message')))
  );
}

/** Connects to whoever owns the data folder, if anyone is answering. */
export function connectToOwner(
  dataDir: string,
  listener?: NoticeListener,
  fires?: FiringRequest,
): Promise<OwnerConnection | undefined> {
  const address = readAddress(dataDir);
  if (!address) return Promise.resolve(undefined);

  const greeting = Promise.withResolvers<OwnerConnection | undefined>();
  const waiting = new Map<unknown, PromiseWithResolvers<Reply>>();
  const socket = connect(address.socket, () =>
    sendFrame(socket, { token: address.token, listens: listener !== undefined, fires }),
  );
  let lastId = 0;

  const call: UntypedCaller = async (name, args) => {
    // Nothing has been sent, so the caller may safely try the next owner.
    if (!socket.writable) throw new DogearError('owner/closing', worded('sessions.dogearClosing'));
    const reply = Promise.withResolvers<Reply>();
    waiting.set(++lastId, reply);
    sendFrame(socket, { id: lastId, name, args });
    return fromReply(await reply.promise);
  };
  socket.setTimeout(GREETING_WAIT, () => socket.destroy());
  socket.on('error', (error) => {
    // A sandbox refuses it, and waiting would not help.
    if (systemCode(error) === 'EPERM')
      greeting.reject(new DogearError('owner/blocked', worded('activity.socketBlocked')));
    socket.destroy();
  });
  socket.on('close', () => {
    greeting.resolve(undefined);
    const message = worded('sessions.dogearStoppedBefore');
    for (const reply of waiting.values()) reply.reject(new DogearError('owner/lost', message));
  });
  receiveFrames(socket, Number.POSITIVE_INFINITY, (frame) => {
    if (!isValid(frame)) return void socket.destroy();
    socket.setTimeout(0);
    greeting.resolve({
      role: address.role,
      model: address.model,
      zone: typeof frame.zone === 'string' ? frame.zone : undefined,
      call,
      isOpen: () => socket.writable,
      [Symbol.dispose]: () => void socket.end(),
    });
    if (frame.notice) listener?.(frame.notice as Notice);
    waiting.get(frame.id)?.resolve(frame as Reply);
    waiting.delete(frame.id);
  });
  return greeting.promise;
}
