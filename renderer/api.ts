import type { CallName } from '../shared/api/calls.ts';
import { type Bridge, type Caller, fromReply, typed } from '../shared/api/rpc.ts';

declare global {
  interface Window {
    dogear: Bridge;
  }
}

export const call: Caller<CallName> = typed<CallName>(async (name, args) =>
  fromReply(await window.dogear.call(name, args)),
);
