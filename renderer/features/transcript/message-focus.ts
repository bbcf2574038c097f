const MESSAGES = '.transcript-list .message';

/** The message that has the focus or the selection, or else the last one in view. */
export function currentMessage(): HTMLElement | undefined {
  const selected = getSelection()?.isCollapsed === false ? getSelection()?.anchorNode?.parentElement : undefined;
  const reached = selected?.closest<HTMLElement>(MESSAGES) ?? document.activeElement?.closest<HTMLElement>(MESSAGES);
  const bottom = document.querySelector('.transcript-list')?.getBoundingClientRect().bottom ?? 0;
  return reached ?? inOrder().findLast((message) => message.getBoundingClientRect().top < bottom);
}

/** The list keeps some far-off rows in the page, and not in their order. */
function inOrder(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(MESSAGES)].sort(
    (left, right) => Number(left.dataset.seq) - Number(right.dataset.seq),
  );
}

/** The message after this one, or else the one before. */
export function neighbourOf(seq: number): number | undefined {
  const others = inOrder().map(({ dataset }) => Number(dataset.seq));
  return others.find((other) => other > seq) ?? others.findLast((other) => other < seq);
}

/** Down from the last message is the message box. */
export function focusMessage(step: -1 | 1): void {
  const messages = inOrder();
  const focused = document.activeElement?.closest<HTMLElement>(MESSAGES);
  const next = focused ? messages[messages.indexOf(focused) + step] : currentMessage();
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
  if (!next && step === 1) document.querySelector<HTMLElement>('.composer textarea')?.focus();
}

/** As if its key had been pressed on it. */
export function remindAboutCurrentMessage(): void {
  currentMessage()?.dispatchEvent(new KeyboardEvent('keydown', { key: 'R', bubbles: true }));
}
