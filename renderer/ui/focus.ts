/** Where the keys are most useful in a view: the row or the line that it is for, or else its heading. */
export const PAGE_START = [
  'main .open-row .line-input input',
  'main [data-starts-in-line] .add-line input',
  'main .session-open[tabindex="0"]',
  'main .composer textarea',
  'main [role="grid"][tabindex="0"]',
  'main h1[tabindex]',
];

/** A line with nothing typed in it does not count: it has no typing to undo or to lose. */
export function isTyping(): boolean {
  return document.activeElement?.matches('textarea, input:not([type="checkbox"], [data-undoes-acts])') ?? false;
}

export function isCovered(): boolean {
  return document.querySelector('.modal, .popover') !== null;
}

/** After what is changing has been drawn, and a closing dialog has given the focus back. Of several, the first found. */
export function focusSoon(selectors: string | string[], needed: () => boolean = () => true): void {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (!needed() || isCovered()) return;
      [selectors]
        .flat()
        .flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? [])[0]
        ?.focus({ preventScroll: selectors === PAGE_START });
    }),
  );
}

/** For when what had the focus may have gone, and the keyboard would have to start from the top. */
export function keepPlace(): void {
  focusSoon(PAGE_START, () => document.activeElement === document.body);
}
