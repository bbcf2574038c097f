import type { Socket } from 'node:net';
import type { Api } from '../../../shared/api/rpc.ts';
import { isObject, type JsonObject } from '../../../shared/json.ts';

export const HAND_OVER = 'owner.handOver';

/** Sent in its greeting by an app or `serve` that finds a command holding the folder, to have reminders fire meanwhile. */
export interface FiringRequest {
  hasModel: boolean;
  /** As in `OwnerAddress`. Absent for the app, whose models a command cannot use. */
  model?: string;
}

/** The owner's side of a command that it runs for another process. */
export interface CommandLink {
  api: Api;
  role: 'app' | 'serve';
  send(frame: object): void;
  /** Sends, and waits for the other's answer. */
  request(frame: object): Promise<string>;
}

/** Gives the exit status, or null to decline. */
export type CommandRunner = (command: JsonObject, link: CommandLink) => Promise<number | null>;

export function sendFrame(socket: Socket, frame: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(frame)}\n`);
}

/** One JSON object a line. Anything else, or a line past `longest` characters, ends the connection. */
export function receiveFrames(socket: Socket, longest: number, receive: (frame: JsonObject) => void): void {
  let partial = '';
  socket.setEncoding('utf8');
  socket.on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    for (const line of lines) {
      const frame = line.length <= longest ? parse(line) : undefined;
      if (!isObject(frame)) socket.destroy();
      else if (!socket.destroyed) receive(frame);
    }
    if (partial.length > longest) socket.destroy();
  });
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
