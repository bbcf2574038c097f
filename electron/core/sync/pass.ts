// One pass brings the lists into step: it takes in the server's changes, sends ours, and looks again until nothing is left.
// The queue is never held across a request, so no act waits for the server.
import { asMessage, hasCode, wordsOf } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { maskSecretsIn } from '../base/secrets.ts';
import type { SyncContext } from './context.ts';
import { syncFault } from './http.ts';
import { newOrders } from './order.ts';
import { type Step, stepsFor } from './plan.ts';
import { type Pulled, pull, questionAbout } from './pull.ts';
import type { List } from './rows.ts';
import type { Server } from './server.ts';
import { type Faults, isStill, takeIn } from './take-in.ts';
import { reminderIdOf } from './todo.ts';

const MOST_ROUNDS = 6;
/** Changing, making and removing, with one to spare. */
const MOST_STEPS = 4;

export interface Pass extends SyncContext {
  server: Server;
  /** The reminders that may differ from their to-dos. Each stays in it until it is known not to. */
  changed: Set<string>;
  /** The lists whose every reminder has been put in `changed` since Dogear started. */
  checked: Set<string>;
  listName(sessionId: string): string;
  home: string;
}

/** Gives the lists that have been read. */
async function pullAll(pass: Pass, lists: List[], faults: Faults): Promise<Set<string>> {
  const { queue, rows, server } = pass;
  const ready = new Set<string>();
  const all: Pulled[] = [];
  const ask = ({ sessionId }: List, question: List['question']): Promise<void> =>
    queue.change(() => rows.changeList(sessionId, { question, answer: undefined }));
  for (let list of lists) {
    try {
      let pulled = await pull(pass, server, list);
      if (pulled === 'missing' && list.answer === 'keep') {
        const name = pass.listName(list.sessionId);
        const { url, onlyToDos } =
          (await server.lists(pass.home)).find((one) => one.name === name) ?? (await server.makeList(pass.home, name));
        list = { ...list, url, onlyToDos, tag: undefined };
        await queue.change(() => rows.changeList(list.sessionId, { url, onlyToDos, tag: undefined }));
        pulled = await pull(pass, server, list);
      }
      if (pulled === 'missing') await ask(list, { about: 'list-gone' });
      else if (pulled) all.push(pulled);
      else ready.add(list.sessionId);
    } catch (error) {
      if (hasCode(error, 'sync/unreachable')) throw error;
      faults.set(list.sessionId, error);
    }
  }
  const elsewhere = new Set(all.flatMap(({ fetched }) => fetched.map(({ reading }) => reminderIdOf(reading.uid))));
  for (const { list, missing, fault } of all) {
    const vanished = missing.filter(({ reminderId }) => !elsewhere.has(reminderId));
    const question = !list.answer && vanished.length > 0 && questionAbout(vanished, rows.inList(list.sessionId));
    if (question) await ask(list, question);
    else ready.add(list.sessionId);
    if (fault) faults.set(list.sessionId, fault);
  }
  const taken = all.filter(({ list }) => ready.has(list.sessionId));
  for (const { fetched, missing } of taken) {
    for (const { reading } of fetched) pass.changed.add(reminderIdOf(reading.uid));
    for (const { reminderId } of missing) pass.changed.add(reminderId);
  }
  if (taken.length > 0) await queue.inTurns((transaction) => takeIn(pass, transaction, taken, faults));
  return ready;
}

/** Each step is stored as sent before its request is made. */
function* plan(
  pass: Pass,
  ids: string[],
  ready: Set<string>,
  orders: Map<string, number>,
  faults: Faults,
): Generator<void, Step[]> {
  const steps: Step[] = [];
  for (const id of ids) {
    const own = stepsFor(pass, id, ready, orders.get(id));
    if (own?.length === 0) pass.changed.delete(id);
    for (const step of own ?? []) {
      pass.rows.save(step.item);
      steps.push(step);
    }
    for (const sessionId of own ? [] : pass.rows.ofReminder(id).map((item) => item.sessionId))
      if (ready.has(sessionId) && !faults.has(sessionId))
        faults.set(sessionId, syncFault(worded('sync.waitsForOther')));
    yield;
  }
  return steps;
}

/** Says whether the server has taken it. */
async function send(pass: Pass, { item, body }: Step): Promise<boolean> {
  const { queue, rows, server } = pass;
  const list = rows.list(item.sessionId);
  if (!list || list.ended) return false;
  const result = await server.write(list.url, item.name, item.where === 'there' ? (item.etag ?? '*') : null, body);
  await queue.change(() => {
    if (!isStill(pass, list)) return;
    if (result === 'behind') rows.changeList(list.sessionId, { tag: undefined });
    else if (body === undefined) rows.save({ ...item, where: 'gone', etag: null, sent: undefined });
    else
      rows.save({
        ...item,
        ...(item.sent as object),
        where: 'there',
        etag: result.etag,
        body,
        sent: undefined,
        needsMending: false,
      });
  });
  return result !== 'behind';
}

/** Gives the lists that were written to, or turned out to have changed. `refused` are not tried again in this pass. */
async function pushAll(pass: Pass, ready: Set<string>, refused: Set<string>, faults: Faults): Promise<Set<string>> {
  const { queue, rows, reminders, changed, checked } = pass;
  for (const sessionId of ready.difference(checked)) {
    for (const { id } of reminders.allIn(sessionId)) changed.add(id);
    for (const { reminderId } of rows.inList(sessionId)) changed.add(reminderId);
    checked.add(sessionId);
  }
  const homes = new Set([...changed].map((id) => reminders.sessionOf(id) ?? ''));
  const orders = new Map([...ready.intersection(homes)].flatMap((sessionId) => [...newOrders(pass, sessionId)]));
  for (const id of orders.keys()) changed.add(id);
  const touched = new Set<string>();
  let ids = [...changed.difference(refused)];
  for (let count = 0; count < MOST_STEPS && ids.length > 0; count++) {
    const steps = await queue.inTurns(() => plan(pass, ids, ready, orders, faults));
    const held = new Set<string>();
    for (const step of steps) {
      const { reminderId, sessionId, theirs, etag, where } = step.item;
      touched.add(sessionId);
      // With no ETag there could be no condition, so it is read again first.
      if (held.has(reminderId) || (where === 'there' && etag === null)) held.add(reminderId);
      else
        await send(pass, step).then(
          (isTaken) => isTaken || held.add(reminderId),
          (error: unknown) => {
            if (!hasCode(error, 'sync/failed')) throw error;
            for (const set of [held, refused]) set.add(reminderId);
            faults.set(sessionId, syncFault(worded('sync.notSent', { title: theirs.title, cause: wordsOf(error) })));
          },
        );
    }
    ids = [...new Set(steps.map(({ item }) => item.reminderId)).difference(held)];
  }
  return touched;
}

/** A collection that may hold events stays, and loses only its to-dos. */
async function removeFromServer({ queue, rows, server }: Pass, { sessionId, url, onlyToDos }: List): Promise<void> {
  if (onlyToDos) await server.deleteList(url);
  else
    for (const { name, etag, where } of rows.inList(sessionId))
      if (where === 'there' && etag) await server.write(url, name, etag, undefined);
  await queue.change(() => rows.list(sessionId)?.ended && rows.forgetList(sessionId));
}

export async function runPass(pass: Pass): Promise<void> {
  const { rows } = pass;
  const faults: Faults = new Map();
  const active = (): List[] => rows.lists().filter(({ ended, question }) => !ended && !question);
  const lists = active();
  try {
    const ready = await pullAll(pass, lists, faults);
    const refused = new Set<string>();
    for (let round = 1; ; round++) {
      const touched = await pushAll(pass, ready, refused, faults);
      if (touched.size === 0) break;
      if (round === MOST_ROUNDS) throw syncFault(worded('sync.keepsChanging'));
      const again = await pullAll(
        pass,
        active().filter(({ sessionId }) => touched.has(sessionId)),
        faults,
      );
      for (const sessionId of touched.difference(again)) ready.delete(sessionId);
    }
    for (const list of rows.lists().filter(({ ended }) => ended === 'removing'))
      await removeFromServer(pass, list).catch((error: unknown) => faults.set(list.sessionId, error));
  } catch (error) {
    for (const { sessionId } of lists) faults.set(sessionId, error);
  }
  await noteOutcome(pass, faults);
}

/** A list that has no fault and asks nothing is in step. */
export function noteOutcome({ queue, rows, present }: SyncContext, faults: Faults): Promise<void> {
  return queue.change(() => {
    for (const { sessionId, question, ended, hasBeenRead } of rows.lists()) {
      if (faults.has(sessionId))
        rows.changeList(sessionId, { fault: maskSecretsIn(asMessage(wordsOf(faults.get(sessionId)))) });
      else if (!ended)
        rows.changeList(sessionId, { fault: undefined, ...(!question && hasBeenRead && { syncedAt: present().now }) });
    }
  });
}
