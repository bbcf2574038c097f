// The window's one history of what the user has done. Ctrl+Z takes back the latest act, and says what that was.

import { KEPT_UNDOS } from '../../shared/limits.ts';
import { t } from '../../shared/locales/window/index.ts';
import { oneAtATime } from '../../shared/one-at-a-time.ts';
import { explain } from '../i18n.ts';
import { dismissToast, showToast } from './toasts.ts';

export interface Act {
  /** What was done, as a message says it. */
  text: string;
  /** Without it, the act cannot be taken back. Either may resolve to `ANNOUNCED`. */
  undo?(): Promise<unknown>;
  redo?(): Promise<unknown>;
  /** False once something else has made taking it back pointless, as when its session has been deleted. */
  isCurrent?(): boolean;
}

/** The undo or redo has shown a message of its own, which says more than the usual one. */
export const ANNOUNCED = Symbol('announced');

type Direction = 'undo' | 'redo';

const stacks: Record<Direction, Act[]> = { undo: [], redo: [] };
/** The message that offers to undo or redo each act. */
const offers = new WeakMap<Act, number>();
const afterOthers = oneAtATime();

/** Makes an undo wait for this act, so that one pressed right after it cannot take back the act before. */
export function inTurn<Result>(act: Promise<Result>): Promise<Result> {
  void afterOthers(() => act);
  return act;
}

/** For an act whose result is plain to see. */
export function record(act: Act): void {
  stacks.undo = [...stacks.undo, act].slice(-KEPT_UNDOS);
  stacks.redo = [];
}

function offer(act: Act, direction: Direction, text: string, topic: string): void {
  const action = act[direction] && { label: t(`undo.${direction}`), isBrief: true, run: () => take(direction, act) };
  offers.set(act, showToast({ text, topic, action }));
}

/** Records it, and says what was done. A later message on the same topic takes this one's place. */
export function announce(act: Act, topic: string, text: string = act.text): void {
  record(act);
  offer(act, 'undo', text, topic);
}

async function carryOut(direction: Direction, act: Act): Promise<void> {
  const { text } = act;
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  stacks[direction] = stacks[direction].filter((other) => other !== act);
  dismissToast(offers.get(act));
  if (!act[direction]) return void showToast({ topic: 'undo', text: t('undo.impossible', { text }) });
  try {
    const result = await act[direction]();
    if (act[opposite]) stacks[opposite].push(act);
    if (result !== ANNOUNCED) offer(act, opposite, t(`undo.done.${direction}`, { text }), 'undo');
  } catch (error) {
    showToast({ text: t(`undo.failed.${direction}`, { text, cause: explain(error) }), error: true });
  }
}

/** The latest act, or the one whose button was pressed. One at a time, so that quick presses keep their order. */
export function take(direction: Direction, chosen?: Act): void {
  void afterOthers(() => {
    const isWanted = (act: Act): boolean =>
      chosen ? act === chosen : direction === 'redo' || (act.isCurrent?.() ?? true);
    const act = stacks[direction].findLast(isWanted);
    return act ? carryOut(direction, act) : void showToast({ topic: 'undo', text: t(`undo.nothing.${direction}`) });
  });
}

export function dismissSpentOffers(): void {
  for (const act of stacks.undo) if (act.isCurrent?.() === false) dismissToast(offers.get(act));
}
